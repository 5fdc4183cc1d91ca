package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/glcheck/glcheck/internal/bench"
	"github.com/glcheck/glcheck/internal/hunt/fuzz"
	"github.com/glcheck/glcheck/internal/judge"
)

func TestACrashThatIsNotShrunkKeepsItsSceneAndOutput(t *testing.T) {
	s, err := bench.Workload("mask")
	if err != nil {
		t.Fatal(err)
	}
	flags := fuzzFlags{folder: t.TempDir()}
	cause := &fuzz.Cause{Number: 3, Result: &judge.Result{Verdict: judge.Crash, Scene: s, Output: "last words"}}
	if err := flags.keep(t.Context(), cause); err != nil {
		t.Fatal(err)
	}
	place := filepath.Join(flags.folder, "seed-0", "cause-3")
	if output, err := os.ReadFile(place + ".log"); string(output) != "last words" {
		t.Errorf("the log holds %q: %v", output, err)
	}
	if _, err := os.Stat(place + ".yaml"); err != nil {
		t.Error(err)
	}
}
