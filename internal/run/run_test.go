package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// casesOf returns cases n=0 and up, of which those that meet a condition fail.
func casesOf(t *testing.T, count int, fails string) []scene.Case {
	numbers := make([]string, count)
	for i := range numbers {
		numbers[i] = fmt.Sprint(i)
	}
	cases, err := scene.Loader{}.Parse("s", fmt.Appendf(nil, `version: 1
matrix: {n: [%s]}
buffers: {b: {length: 4096}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer B { uint wrong; };
      void main() { wrong = uint(${%s}); }
steps: [dispatch: {program: p, groups: 1, bind: {B: b}}]
checks: [{buffer: b, equals: 0}]`, strings.Join(numbers, ","), fails))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func execute(t *testing.T, cases []scene.Case, options Options) *results.Run {
	run, err := NewPlan(cases, results.Shard{}).Execute(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

var exceptTimes = cmpopts.IgnoreTypes(results.Times{})

func TestResultsDoNotDependOnJobs(t *testing.T) {
	cases := casesOf(t, 60, "n % 20 == 17")
	for failFast, want := range map[bool]int{false: 60, true: 18} {
		one := execute(t, cases, Options{Jobs: 1, FailFast: failFast})
		if len(one.Cases) != want || one.NotRun != 60-want || one.ExitCode() != 1 {
			t.Errorf("fail-fast %t: %d results, %d not run, exit code %d", failFast, len(one.Cases), one.NotRun, one.ExitCode())
		}
		if diff := cmp.Diff(one, execute(t, cases, Options{Jobs: 16, FailFast: failFast}), exceptTimes); diff != "" {
			t.Errorf("fail-fast %t:\n%s", failFast, diff)
		}
	}
}

func TestLongRunsKeepOnlyResults(t *testing.T) {
	var heaps []int
	finished := 0
	execute(t, casesOf(t, 10_000, "n < 0"), Options{Progress: func(c *results.Case) {
		if c.Verdict != judge.ReferenceOnly {
			t.Errorf("%s: %s", c.ID, c.Reason)
		}
		finished++
		if finished == 1000 || finished == 10_000 {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heaps = append(heaps, int(memory.HeapAlloc))
		}
	}})
	// A result is some hundred bytes, and the buffer of its scene 16 KiB.
	if each := (heaps[1] - heaps[0]) / 9000; each > 1024 {
		t.Errorf("each case leaves %d bytes behind", each)
	}
}

func resume(t *testing.T, file string) *Journal {
	journal, err := OpenJournal(file, "settings", true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = journal.Close(false) })
	return journal
}

// attempt runs cases one by one with a journal, and returns the ids that it had to judge.
func attempt(t *testing.T, file string, cases []scene.Case) (run *results.Run, judged string) {
	journal := resume(t, file)
	run = execute(t, cases, Options{Jobs: 1, Journal: journal, Inspect: func(r *judge.Result, _ *results.Case) error {
		judged += strings.TrimPrefix(r.ID, "s/n=")
		return nil
	}})
	return run, judged
}

func TestResume(t *testing.T) {
	file, cases := filepath.Join(t.TempDir(), JournalName), casesOf(t, 5, "n == 1")
	whole, _ := attempt(t, file, cases)
	content, _ := os.ReadFile(file)
	if err := os.WriteFile(file, content[:strings.Index(string(content), "s/n=3")], 0o666); err != nil {
		t.Fatal(err)
	}
	resumed, judged := attempt(t, file, cases)
	if diff := cmp.Diff(whole, resumed, exceptTimes); diff != "" || judged != "34" {
		t.Errorf("after a torn line, %s were judged\n%s", judged, diff)
	}
	if _, judged := attempt(t, file, casesOf(t, 5, "n == 2")); judged != "12" {
		t.Errorf("after a change to 1 and 2, %s were judged", judged)
	}
	if _, err := OpenJournal(file, "other settings", true); err == nil {
		t.Error("a run was resumed under other settings")
	}
}

func TestResumeWithMoreTimeRerunsTimeouts(t *testing.T) {
	file, cases := filepath.Join(t.TempDir(), JournalName), casesOf(t, 1, "n < 0")
	for _, attempt := range []struct {
		timeout  time.Duration
		want     judge.Verdict
		isJudged bool
	}{{time.Nanosecond, judge.Timeout, true}, {time.Nanosecond, judge.Timeout, false}, {time.Minute, judge.ReferenceOnly, true}, {time.Hour, judge.ReferenceOnly, false}} {
		isJudged := false
		run := execute(t, cases, Options{Journal: resume(t, file), Check: glcheck.Options{Timeout: attempt.timeout}, InspectPart: func(*judge.Result) error {
			isJudged = true
			return nil
		}})
		if got := run.Cases[0].Verdict; got != attempt.want || isJudged != attempt.isJudged {
			t.Errorf("with %v the case is %s, and judged anew: %t", attempt.timeout, got, isJudged)
		}
	}
}

// A fatal device never returns from a run, like a GPU that takes the machine down.
type fatal struct{ judge.Device }

func (fatal) Driver() *scene.Driver { return &scene.Driver{} }

func (fatal) Run(context.Context, *scene.Scene) (*scene.Capture, error) { panic("down") }

func dieOnDriver(t *testing.T, file, id string) {
	journal := resume(t, file)
	defer func() { _ = recover() }()
	_, _ = journal.Watch(fatal{}).Run(withCase(t.Context(), id), nil)
}

func TestACaseThatTakesTheMachineDown(t *testing.T) {
	for deaths, want := range map[int]struct {
		judged  string
		verdict judge.Verdict
	}{1: {"021", judge.ReferenceOnly}, 2: {"02", judge.Crash}} {
		file := filepath.Join(t.TempDir(), JournalName)
		for range deaths {
			dieOnDriver(t, file, "s/n=1")
		}
		if run, judged := attempt(t, file, casesOf(t, 3, "n < 0")); judged != want.judged || run.Cases[1].Verdict != want.verdict {
			t.Errorf("after %d deaths, %s were judged, and the case is %s", deaths, judged, run.Cases[1].Verdict)
		}
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	full := errors.New("no space left on device")
	run, err := NewPlan(casesOf(t, 50, "n < 0"), results.Shard{}).Execute(t.Context(), Options{
		Jobs: 1, Inspect: func(*judge.Result, *results.Case) error { return full },
	})
	if !errors.Is(err, full) || run.NotRun != 50 {
		t.Errorf("got %v with %d cases not run", err, run.NotRun)
	}
}
