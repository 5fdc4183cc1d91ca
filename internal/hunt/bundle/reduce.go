// Package bundle turns a driver's failure into a report that stands alone: a
// small scene, a C program, pictures and a text to paste.
package bundle

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const (
	measuredRuns = 20  // runs to measure the rate of failure that a report gives
	trialRuns    = 2   // runs of each smaller scene, if the failure has shown in every run so far
	mostRuns     = 400 // the most runs of each smaller scene, if the failure is flaky
	crashRuns    = 3   // how often a crash is provoked to measure its rate
)

// A Failure is a fault of a driver, in a scene that is one file.
type Failure struct {
	*judge.Result
	Text   []byte // of the scene
	Driver *scene.Driver

	Name      string // of the case that it was found in
	Original  Size
	Timeout   time.Duration // the time limit that a hang exceeded
	OutOfTime bool          // shrinking stopped early
	ByProbe   bool          // a probe of the driver's profile found the fault, so the scene never ran
}

// Rate returns how many runs failed, and of how many. What a probe shows counts as one run.
func (f *Failure) Rate() (failures, runs int) { return max(f.Failures, 1), max(f.Runs, 1) }

// A Size says how much there is to a scene.
type Size struct {
	Steps     int `json:"steps"`
	Triangles int `json:"triangles"`
	Lines     int `json:"shader_lines"`
}

// SizeOf measures a scene.
func SizeOf(s *scene.Scene) Size {
	size := Size{Steps: len(s.Steps), Triangles: shrink.Triangles(s)}
	for _, p := range s.Programs {
		for _, shader := range p.Shaders {
			size.Lines += len(shader.Lines)
		}
	}
	return size
}

// Blames reports whether a result is the driver's fault.
func Blames(r *judge.Result) bool { return r.Blame == judge.BlameDriver }

// Measure judges a case often enough to tell how often it fails. Hazards are
// always looked for first, and no undefined scene reaches the driver.
func Measure(ctx context.Context, c scene.Case, options judge.Options) *judge.Result {
	options.Force, options.NoHazards, options.DespiteProbe = false, false, true
	r := judge.Case(ctx, c, options) // a large scene that fails at once is not worth many runs
	if r.Verdict == judge.Pass && options.Repeat == 0 {
		options.Repeat = measuredRuns
		r = judge.Case(ctx, c, options)
	}
	// A fault that only a probe finds is the last resort, since repro.c cannot show it.
	options.DespiteProbe, options.Repeat = false, 1
	if r.Verdict == judge.Pass {
		strict := judge.Case(ctx, c, options)
		if Blames(strict) {
			return strict
		}
	}
	return r
}

// A Reducer shrinks failures.
type Reducer struct {
	Judge  judge.Options
	Budget time.Duration

	Progress func(*scene.Scene) // if set, is told of each smaller scene
}

// Reduce shrinks the scene of a result that [Blames] the driver, and measures
// the failure of what is left.
func (r Reducer) Reduce(ctx context.Context, found *judge.Result) (*Failure, error) {
	r.Judge.Force, r.Judge.NoHazards, r.Judge.DespiteProbe = false, false, found.Runs > 0
	found, r.Judge.Allow = withWaivers(found, r.Judge.Allow), nil
	f := &Failure{ByProbe: found.Runs == 0, Driver: r.Judge.Device.Driver(), Name: found.ID, Original: SizeOf(found.Scene), Timeout: r.Judge.Timeout}
	limited, stop := context.WithTimeout(ctx, r.Budget)
	defer stop()
	t := &trial{Reducer: r, found: found, runs: runsFor(found)}
	var path []*scene.Scene // the accepted scenes, from the largest to the smallest
	shrink.Scene(limited, found.Scene, func(s *scene.Scene) bool {
		stillFails := t.fails(limited, s)
		if !stillFails {
			return false
		}
		path = append(path, s)
		if r.Progress != nil {
			r.Progress(s)
		}
		return true
	})
	deadline, _ := limited.Deadline()
	f.OutOfTime = r.Budget > 0 && time.Now().After(deadline)

	// Shrinking may have made a race too rare to show again, or made the failure depend on what
	// earlier scenes have left in the driver. If so, go back to larger scenes.
	for back := 1; back <= len(path); back *= 4 {
		err := t.confirm(ctx, path[len(path)-back], f)
		if err != nil || sameFailure(found, f.Result) {
			return f, err
		}
	}
	err := t.confirm(ctx, found.Scene, f)
	if err == nil && !sameFailure(found, f.Result) { // it did not fail again, so report the first failure
		once := *found
		once.Runs += f.Runs
		f.Result = &once
	}
	return f, err
}

// withWaivers writes into a result's scene those waivers of --allow that it
// needed. There they follow their lines as it shrinks, and travel with the bundle.
func withWaivers(r *judge.Result, extra []scene.Waiver) *judge.Result {
	needed := slices.DeleteFunc(slices.Clone(extra), func(w scene.Waiver) bool { return !slices.ContainsFunc(r.Waived, w.Accepts) })
	result, s := *r, *r.Scene
	s.Allow, result.Scene = slices.Concat(s.Allow, needed), &s
	return &result
}

// A trial tests smaller scenes for a failure.
type trial struct {
	isFinished bool // shrinking is over, so a result is for people to read

	Reducer
	found    *judge.Result
	runs     int
	portable bool // the best scene so far has [expectations] that every correct driver meets
}

func flaky(r *judge.Result) bool { return 0 < r.Failures && r.Failures < r.Runs }

// runsFor returns enough runs to see a failure several times.
func runsFor(r *judge.Result) int {
	const sightings = 8
	if flaky(r) {
		return min(sightings*r.Runs/r.Failures, mostRuns)
	}
	return trialRuns
}

func (t *trial) judge(ctx context.Context, s *scene.Scene, runs int, timeout time.Duration) *judge.Result {
	options := t.Judge
	options.Repeat, options.Timeout = runs, timeout
	options.VerdictOnly = !t.isFinished
	return judge.Case(ctx, scene.Case{ID: t.found.ID, Load: func() (*scene.Scene, error) { return s, nil }}, options)
}

// fails reports whether a smaller scene shows the same failure, often enough and no less portably.
func (t *trial) fails(ctx context.Context, s *scene.Scene) bool {
	// A loop that lost its exit, or a hang that is still there, must not use up the budget.
	const leastPatience, slack = 2 * time.Second, 20
	patience := leastPatience + slack*(t.found.ReferenceTime+t.found.DriverTime)
	r := t.judge(ctx, s, t.runs, min(patience, cmp.Or(t.Judge.Timeout, patience)))
	if ctx.Err() != nil || !sameFailure(t.found, r) {
		return false
	}
	if r.Verdict != judge.Fail || r.Runs == 0 {
		return true
	}
	if flaky(r) && t.runs == trialRuns { // it comes and goes after all
		t.runs = measuredRuns
		return t.fails(ctx, s)
	}
	if r.Failures < 2 { // accepting a scene that failed only once would make the failure ever rarer
		return false
	}
	_, portable := expectations(ctx, r, t.Judge.Device.Driver())
	if t.portable && !portable {
		return false
	}
	t.portable = portable
	return true
}

// confirm writes a scene as one file, judges what is read back from that, and stores both in f. The
// positions in its findings are thus those of the bundle's scene.yaml.
func (t *trial) confirm(ctx context.Context, s *scene.Scene, f *Failure) (err error) {
	clean := scrubbed(s, s != t.found.Scene)
	f.Text, s, err = shrink.Standalone(clean)
	if err != nil {
		return err
	}
	for i := range s.Steps { // the file keeps origins only as comments
		s.Steps[i].Origin = clean.Steps[i].Origin
	}
	err = t.Judge.Device.Reset(ctx) // repro.c starts in a new process too
	if err != nil {
		return err
	}
	switch t.found.Verdict {
	case judge.Crash: // a crash ends a case at that run, so the case is judged several times
		var runs, crashes int
		f.Result = nil
		for range crashRuns {
			r := t.judge(ctx, s, t.runs, t.Judge.Timeout)
			runs += max(r.Runs, 1)
			if r.Verdict == judge.Crash {
				crashes++
			}
			if f.Result == nil || r.Verdict == judge.Crash {
				f.Result = r
			}
		}
		f.Runs, f.Failures = runs, crashes
	default:
		t.isFinished = true
		f.Result = t.judge(ctx, s, max(t.runs, measuredRuns, t.Judge.Repeat), t.Judge.Timeout)
	}
	return ctx.Err()
}

// sameFailure keeps shrinking from drifting to another bug: the verdict must stay,
// and one of the same resources must be wrong, or else the same rule broken.
func sameFailure(found, r *judge.Result) bool {
	switch {
	case !Blames(r) || r.Verdict != found.Verdict:
		return false
	case len(found.Differences) > 0:
		return slices.ContainsFunc(r.Differences, func(d compare.Difference) bool {
			return slices.ContainsFunc(found.Differences, func(before compare.Difference) bool { return before.Resource == d.Resource })
		})
	case len(found.Findings) > 0 && found.Verdict == judge.Fail:
		return len(r.Differences) == 0 && slices.ContainsFunc(r.Findings, func(f scene.Finding) bool { return f.Rule == found.Findings[0].Rule })
	}
	return true
}
