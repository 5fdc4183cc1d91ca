// Package replay runs one case on the reference, as often as the judge needs, and holds
// other captures against it: a driver's, or its own under another choice.
package replay

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A Runner holds a compiled scene, and what its first run has shown.
type Runner struct {
	Scene   *scene.Scene
	Plan    *reference.Plan
	Profile scene.Profile
	Driver  *scene.Driver // that the shaders are compiled for; nil without one
	Timeout time.Duration // for each run; 0: none
	Seed    uint64        // for [ruling.Request]

	// OnStep, if set, is called before each step of each run.
	OnStep func(step, steps int, isRerun bool)

	Base    *reference.Result // of the first run, which the others are held against
	Written [][]string        // by step: the resources that it can change

	// FragmentStores is set if a multisampled draw writes more than its attachments.
	FragmentStores bool

	// Revision rises whenever a comparison would come out otherwise than before.
	Revision int

	writers    map[string]int // the last step that can change each resource
	lists      []*list
	isUnpinned bool
	changes    changes

	waived        []ruling.Waived
	waivedHazards []reference.Hazard
}

// rerunSlowdown is how much longer than the first run another may take, whatever
// the timeout: it may have no vector kernels, and the scene is known to end.
const rerunSlowdown = 50

// Run runs the scene.
func (r *Runner) Run(ctx context.Context, options reference.Options) (*reference.Result, error) {
	return r.RunPlan(ctx, r.Plan, options)
}

// RunPlan runs a scene that is derived from this one. It fails with a [*SlowStep] after the timeout.
func (r *Runner) RunPlan(ctx context.Context, plan *reference.Plan, options reference.Options) (*reference.Result, error) {
	timeout := r.limit(rerunSlowdown)
	limited, cancel := device.WithTimeout(ctx, timeout)
	defer cancel()
	options.SharesInputs = true
	step, between := 0, options.Between
	options.Between = func(next int, written []string, resources map[string]scene.Words) {
		step = next
		if steps := len(r.Scene.Steps); r.OnStep != nil && next < steps {
			r.OnStep(next, steps, r.Base != nil)
		}
		if between != nil {
			between(next, written, resources)
		}
	}
	result, err := plan.Run(limited, options)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		slow := &SlowStep{Index: step, After: timeout}
		if unfinished, ok := errors.AsType[*reference.UnfinishedError](err); ok {
			slow.Hazards = unfinished.Hazards
		}
		err = slow
	}
	return result, err
}

func (r *Runner) limit(slowdown int64) time.Duration {
	if r.Base != nil && r.Timeout > 0 {
		return max(r.Timeout, time.Duration(slowdown*r.Base.Capture.Elapsed.Nanoseconds()))
	}
	return r.Timeout
}

// A SlowStep is where a run of the reference outlasted the timeout.
type SlowStep struct {
	Index int
	After time.Duration

	Hazards []scene.Finding // that the run had met
}

func (*SlowStep) Error() string { return "the reference did not finish" }

// RunBase makes the first run, and learns from it what the reruns need.
func (r *Runner) RunBase(ctx context.Context, hazards bool) (err error) {
	r.Written, r.lists = make([][]string, len(r.Scene.Steps)), nil
	r.changes = changes{scene: r.Scene, seed: maphash.MakeSeed(), changed: map[string]bool{}, idle: map[int]bool{}, hashes: map[string]uint64{}}
	for i := range r.Scene.Checks {
		if check := &r.Scene.Checks[i]; check.Unordered != nil {
			r.lists = append(r.lists, newList(r.Scene, check))
		}
	}
	r.writers = map[string]int{}
	isTrace := r.Scene.IsTrace()
	watch := func(next int, written []string, resources map[string]scene.Words) {
		for _, name := range written {
			r.Written[next-1], r.writers[name] = written, next-1
			if step := &r.Scene.Steps[next-1]; step.Draw != nil && r.Scene.SampleCount(step.Draw) > 1 && step.Binds(name) && !slices.Contains(step.Draw.Attachments(), name) {
				r.FragmentStores = true
			}
		}
		if !isTrace { // an application may well draw nothing
			r.changes.watch(next, written, resources)
		}
		for _, l := range r.lists {
			l.watch(next, written, resources)
		}
	}
	r.Base, err = r.Run(ctx, reference.Options{Profile: r.Profile, Hazards: hazards, Between: watch})
	if err != nil {
		return err
	}
	for _, l := range r.lists {
		l.settle(r.Base.Capture)
	}
	return nil
}

// ErrorOf returns the error that a step raised in a capture.
func ErrorOf(capture *scene.Capture, step int) scene.GLError {
	return cmp.Or(capture.Errors[step], scene.NoError)
}

// LegalErrors returns the errors that a step may raise.
func (r *Runner) LegalErrors(step int) reference.LegalErrors {
	if legal, listed := r.Base.LegalErrors[step]; listed {
		return legal
	}
	return reference.LegalErrors{Errors: []scene.GLError{scene.NoError}}
}
