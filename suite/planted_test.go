package suite_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A bug is planted between the scene and the driver. One of the cases whose ids start with
// caughtBy must find it; others may too. The bugs are in the planted_*_test.go files.
type bug struct {
	name, caughtBy string
	plant          change
}

func TestSuiteCatchesPlantedBugs(t *testing.T) {
	llvmpipe := workertest.Open(t)
	wide := simulate(llvmpipe.Driver(), func(p *scene.Profile) { p.Schedule, p.SubgroupSize = scene.Reversed, 64 })
	for _, group := range []struct {
		device judge.Device
		bugs   []bug
	}{
		{llvmpipe, slices.Concat(maskBugs, fragmentBugs, queryBugs, transferBugs, stateBugs(), inputBugs,
			compactionBugs, atomicBugs, layoutBugs, compilerBugs, indirectBugs, assemblyBugs, conditionBugs, rangeBugs)},
		{serialLock{llvmpipe}, lockBugs},
		{wide, append(slices.Clone(simulatedBugs), staleClampBug)},
	} {
		for _, b := range group.bugs {
			t.Run(b.name, func(t *testing.T) { catch(t, b, group.device) })
		}
	}
}

// catch looks for a case that passes on the device, and fails on it with the bug.
func catch(t *testing.T, b bug, device judge.Device) {
	sound, buggy := judge.Share(device), judge.Share(wrapper{device, b.plant})
	for _, c := range cases(t, b.caughtBy) {
		if !touches(t, b.plant, c) {
			continue
		}
		// A bug is planted in the whole scene, so the device cannot be given just its first steps.
		result := judge.Case(t.Context(), c, judge.Options{Device: buggy, Repeat: 1, VerdictOnly: true})
		if result.Verdict != judge.Fail || result.Blame != judge.BlameDriver {
			continue
		}
		if len(result.Differences) == 0 && !strings.Contains(c.ID, "/errors/") {
			t.Fatalf("%s fails, but for no wrong value; is the bug planted badly? %s", c.ID, result.Reason)
		}
		if judge.Case(t.Context(), c, judge.Options{Device: sound, Repeat: 1}).Verdict == judge.Pass {
			t.Logf("%s: %s", c.ID, result.Reason)
			return
		}
	}
	t.Errorf("no case of %s catches it", b.caughtBy)
}

func touches(t *testing.T, apply change, c scene.Case) bool {
	s, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	before, after := clone(s), clone(s)
	apply(after)
	renumber := sources(func(text string) string { return text })
	renumber(before)
	renumber(after)
	return !reflect.DeepEqual(before, after)
}
