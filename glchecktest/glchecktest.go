// Package glchecktest runs scenes as Go subtests. It needs no cgo and no GPU:
//
//	func TestShaders(t *testing.T) { glchecktest.Run(t, "testdata/scenes") }
//
// If glcheck-gpu is on PATH and opens a driver, each scene is compared with that
// too. Three environment variables override the code:
//
//	GLCHECK_GPU=auto|require|off   as [Options.GPU]
//	GLCHECK_STRICT=1               as [Options.Strict]
//	GLCHECK_UPDATE_GOLDEN=1        as [Options.UpdateGolden]
package glchecktest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/internal/device/connection"
	"github.com/glcheck/glcheck/internal/output/baseline"
	"github.com/glcheck/glcheck/internal/output/report"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/internal/run"
	"github.com/glcheck/glcheck/scene"
)

// A GPU says whether to use a driver.
type GPU string

// The ways to use a driver.
const (
	Auto    GPU = "auto"    // if there is one
	Require GPU = "require" // fail if there is none
	Off     GPU = "off"
)

// Options are like the flags of `glcheck run`. The zero value has their defaults.
type Options struct {
	GPU          GPU
	Worker       string        // a shell command that starts glcheck-gpu
	Baseline     string        // a file of known results; their subtests are skipped
	Timeout      time.Duration // of a case; 0 means 30 seconds
	UpdateGolden bool          // rewrite the golden images that differ
	Strict       bool          // a warning fails its subtest; otherwise it is only logged
}

// Run runs each case of the named scene files, traces, folders or built-in patterns as a
// subtest. A case fails its subtest if it would fail `glcheck run`.
func Run(t *testing.T, paths ...string) {
	t.Helper()
	Options{}.Run(t, paths...)
}

// Run is like the function [Run], with options.
func (o Options) Run(t *testing.T, paths ...string) {
	t.Helper()
	finder := catalog.Finder{Loader: catalog.Loader(), PassedOver: func(file, why string) { t.Logf("passed over %s: %s", file, why) }}
	cases, err := finder.Find(paths...)
	if err != nil {
		t.Fatal(err)
	}
	var known *baseline.Baseline
	if o.Baseline != "" {
		known, err = baseline.Read(o.Baseline)
		if err != nil {
			t.Fatal(err)
		}
	}
	o.UpdateGolden = override(t, "GLCHECK_UPDATE_GOLDEN", o.UpdateGolden)
	o.Strict = override(t, "GLCHECK_STRICT", o.Strict)
	options := run.Options{Check: glcheck.Options{
		Driver: o.open(t), Timeout: cmp.Or(o.Timeout, run.DefaultTimeout), UpdateGolden: o.UpdateGolden,
	}}
	var driver *results.Driver
	if info := options.Check.Driver.Info(); info != nil {
		driver = results.DriverOf(info)
	}
	for _, c := range cases {
		t.Run(filepath.ToSlash(c.ID), func(t *testing.T) {
			checked, err := options.Case(t.Context(), c)
			if err != nil {
				t.Fatal(err)
			}
			result := results.CaseOf(checked)
			result.Strict, result.Standing = o.Strict, known.Standing(&result, driver)
			conclude(t, &result)
		})
	}
}

// open returns a driver until the test ends, or the reason for having none.
func (o Options) open(t *testing.T) *glcheck.Driver {
	t.Helper()
	mode := cmp.Or(GPU(os.Getenv("GLCHECK_GPU")), o.GPU, Auto)
	if mode == Off {
		return nil
	}
	if mode != Auto && mode != Require {
		t.Fatalf("the GPU mode is auto, require or off, not %q", mode)
	}
	ctx, cancel := context.WithTimeout(t.Context(), run.DefaultTimeout)
	defer cancel()
	driver, err := glcheck.OpenDriver(ctx, glcheck.DriverOptions{Worker: o.Worker})
	if refusal, isAbsent := errors.AsType[*scene.Refusal](err); isAbsent && mode == Auto {
		return connection.Absent(refusal)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(driver.Close)
	return driver
}

// conclude logs a case's result, and fails or skips its subtest accordingly.
func conclude(t *testing.T, c *results.Case) {
	var text strings.Builder
	report.Case(&text, c)
	fmt.Fprint(t.Output(), strings.ReplaceAll(text.String(), "--update-golden", "GLCHECK_UPDATE_GOLDEN=1"))
	switch {
	case c.ExitCode() != 0:
		t.Fail()
	case c.Standing.Known:
		t.Skip("known:", cmp.Or(c.Standing.Reason, "listed in the baseline"))
	case c.Standing.Fixed:
		t.Log("fixed: take it out of the baseline")
	}
}

// override returns the value of an environment variable if it is set, and else the option's own.
// A value that it cannot read fails the test, which would otherwise pass without the strictness that was asked for.
func override(t *testing.T, variable string, option bool) bool {
	t.Helper()
	text := os.Getenv(variable)
	if text == "" {
		return option
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		t.Fatalf("%s is 1 or 0, not %q", variable, text)
	}
	return value
}
