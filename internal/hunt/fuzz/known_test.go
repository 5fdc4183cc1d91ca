package fuzz

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var (
	seedFlag   = flag.Uint64("seed", FirstFrameSeed, "the series of scenes for TestEveryFailureIsAListedBug")
	firstFlag  = flag.Int("first", 0, "the index of its first scene")
	scenesFlag = flag.Int("scenes", 64, "how many scenes it judges")
	timeFlag   = flag.Duration("time", 0, "after this long it starts no scene; 0 for no limit")
	keepFlag   = flag.String("keep", "", "a folder for the scenes that it cannot explain")
)

// TestEveryFailureIsAListedBug judges random scenes on a real driver. A scene that fails must pass
// once the triggers of that driver's known bugs are taken out of it. Anything else is a new bug of
// the driver's, or a wrong verdict.
func TestEveryFailureIsAListedBug(t *testing.T) {
	device := workertest.Open(t)
	features, err := FeaturesOf(t.Context(), device)
	if err != nil {
		t.Fatal(err)
	}
	driver := device.Driver().Renderer + ", " + device.Driver().Version
	if strings.HasPrefix(driver, "zink") {
		features.DrawParameters = false // gl_BaseVertex crashes the process
	}
	series := triage{
		features: features,
		options:  judge.Options{Device: judge.Share(device), Timeout: time.Minute, DespiteProbe: true, VerdictOnly: true},
		bugs:     slices.DeleteFunc(slices.Clone(listedBugs), func(b listedBug) bool { return !b.drivers.MatchString(driver) }),
	}

	var mutex sync.Mutex
	counts := map[string]int{}
	group, ctx := errgroup.WithContext(t.Context())
	group.SetLimit(runtime.GOMAXPROCS(0))
	start, index := time.Now(), *firstFlag
	for ; index < *firstFlag+*scenesFlag && ctx.Err() == nil && (*timeFlag == 0 || time.Since(start) < *timeFlag); index++ {
		current := index
		group.Go(func() error {
			began := time.Now()
			outcome, err := series.outcome(ctx, t, current)
			if took := time.Since(began); took > 20*time.Second || current%500 == 0 {
				t.Logf("scene %d took %.1f s: %s", current, took.Seconds(), outcome)
			}
			mutex.Lock()
			defer mutex.Unlock()
			counts[outcome]++
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
	t.Logf("%s: scenes %d to %d of seed %d", driver, *firstFlag, index-1, *seedFlag)
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%6d %s", counts[outcome], outcome)
	}
}

// A triage sorts the scenes of one series on one driver.
type triage struct {
	features Features
	options  judge.Options
	bugs     []listedBug // those that the driver has
}

// outcome returns "pass", "unexplained", or the bugs that make a scene fail.
// A crash or a hang is an error, so that the run ends and does not provoke another.
func (tr triage) outcome(ctx context.Context, t *testing.T, index int) (string, error) {
	r, err := tr.judge(ctx, Generate(tr.features, *seedFlag, index), 1)
	if err == nil && r.Verdict == judge.Pass {
		return "pass", nil
	}
	if err == nil && r.Verdict == judge.Fail {
		r, err = tr.judgeWithout(ctx, index, tr.bugs)
	}
	if ctx.Err() != nil {
		return "interrupted", nil
	}
	if err != nil || r.Verdict != judge.Pass {
		t.Errorf("scene %d: %s: %s", index, r.Verdict, r.Reason)
		keep(t, index, r.Scene)
		return "unexplained", err
	}
	needed, err := tr.neededBugs(ctx, index)
	if len(needed) == 0 && err == nil {
		t.Errorf("scene %d failed once, and then passed %d times unchanged", index, reruns)
		keep(t, index, Generate(tr.features, *seedFlag, index))
		return "unexplained", nil
	}
	var headings []string
	for _, b := range needed {
		headings = append(headings, b.heading)
	}
	return "fail: " + strings.Join(headings, " + "), err
}

// neededBugs puts each trigger back in turn, and returns the bugs whose trigger makes the scene fail again.
func (tr triage) neededBugs(ctx context.Context, index int) ([]listedBug, error) {
	_, needed := tr.without(index, tr.bugs)
	for i := range slices.Backward(needed) {
		others := slices.Delete(slices.Clone(needed), i, i+1)
		r, err := tr.judgeWithout(ctx, index, others)
		if err != nil {
			return nil, err
		}
		if r.Verdict == judge.Pass {
			needed = others
		}
	}
	return needed, nil
}

// without returns a scene with the triggers of some bugs taken out, and the bugs whose trigger it had.
func (tr triage) without(index int, bugs []listedBug) (s *scene.Scene, triggered []listedBug) {
	s = Generate(tr.features, *seedFlag, index)
	for _, b := range bugs {
		found := false
		for _, step := range s.Steps {
			found = b.avoid(s, step) || found
		}
		if found {
			triggered = append(triggered, b)
		}
	}
	return s, triggered
}

// reruns is how often a scene that has failed must pass to count as cured. A bug can come and go
// with a race, or with the order of a compacted list.
const reruns = 32

func (tr triage) judgeWithout(ctx context.Context, index int, bugs []listedBug) (*judge.Result, error) {
	s, _ := tr.without(index, bugs)
	r, err := tr.judge(ctx, s, 1) // many runs that fail would each be examined at length
	if err != nil || r.Verdict != judge.Pass {
		return r, err
	}
	return tr.judge(ctx, s, reruns)
}

func (tr triage) judge(ctx context.Context, s *scene.Scene, runs int) (*judge.Result, error) {
	options := tr.options
	options.Repeat = runs
	r := judgeScene(ctx, "fuzz", s, options)
	if r.Verdict == judge.Crash || r.Verdict == judge.Timeout {
		return r, fmt.Errorf("the run ends at a %s; the driver said: %s", r.Verdict, r.Output)
	}
	return r, nil
}

func keep(t *testing.T, index int, s *scene.Scene) {
	if *keepFlag == "" {
		return
	}
	text, err := s.Encode()
	if err == nil {
		err = os.WriteFile(filepath.Join(*keepFlag, fmt.Sprintf("seed-%d-scene-%d.yaml", *seedFlag, index)), text, 0o644)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestListedBugsAreDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/driver-bugs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range listedBugs {
		if !regexp.MustCompile("(?m)^## " + regexp.QuoteMeta(b.heading) + "$").Match(page) {
			t.Errorf("docs/driver-bugs.md has no heading %q", b.heading)
		}
	}
}
