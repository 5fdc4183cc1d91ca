package glcheck_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/scene"
)

const sound = "atomicAdd(total, 1u);"

func TestInvalidScenesAreErrors(t *testing.T) {
	misspelt := counting(sound)
	misspelt.Steps[0].Dispatch.Program = "cuont"
	for want, s := range map[string]*scene.Scene{"cuont": misspelt, "count.comp:4": counting("totl++;"), "scene": nil} {
		result, err := glcheck.Check(t.Context(), s, glcheck.Options{})
		if _, isInput := errors.AsType[*scene.Error](err); !isInput || !strings.Contains(err.Error(), want) || result.Verdict != glcheck.Error {
			t.Errorf("got %s and %v, want an error about %s", result.Verdict, err, want)
		}
	}
}

func TestACancelledCheckGivesTheContextsError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := glcheck.Check(ctx, counting(sound), glcheck.Options{})
	if !errors.Is(err, context.Canceled) || result.OK() {
		t.Errorf("got %s and %v", result.Verdict, err)
	}
}

func TestCheckOnADriver(t *testing.T) {
	driver, err := glcheck.OpenDriver(t.Context(), glcheck.DriverOptions{Worker: workertest.Command(t)})
	if err != nil {
		workertest.Missing(t, err.Error())
	}
	defer driver.Close()
	s := counting(sound)
	before := digest.Whole(s)
	result, err := glcheck.Check(t.Context(), s, glcheck.Options{Driver: driver})
	if err != nil || result.Verdict != glcheck.Pass {
		t.Fatalf("got %s and %v", result.Verdict, err)
	}
	if got := result.Driver.Resources["total"][0]; got != 64 {
		t.Errorf("the driver counted %d of 64 invocations", got)
	}
	if digest.Whole(s) != before {
		t.Error("the scene was changed")
	}

	s.Checks = []scene.Check{{Resource: "total", OneOf: [][]float64{{63}}}}
	result, err = glcheck.Check(t.Context(), s, glcheck.Options{Driver: driver})
	if err != nil || result.Verdict != glcheck.Fail || result.Blame != glcheck.BlameScene {
		t.Errorf("a wrong check gives %s (%s) and %v", result.Verdict, result.Blame, err)
	}
}
