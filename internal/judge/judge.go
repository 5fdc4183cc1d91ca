// Package judge runs one case on the reference and on a device, and says whose
// fault a difference is. docs/verdicts.md has the reasoning.
//
// A difference proves a driver bug only if the scene has one right answer, so
// a case goes through these stages, a file each:
//
//	fit.go      can the device run it, and under which profile?
//	search.go   has it a hazard, or a result that a free choice changes?
//	expect.go   do its own checks hold on the reference?
//	examine.go  where does the driver differ, with lists in its order (list.go)?
//	spread.go   does a legal variant of the reference explain that?
//	control.go  could the case have failed at all?
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/internal/worker"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// Options say how to judge a case. The zero value runs the reference alone.
type Options struct {
	Device *Shared        // nil: the reference alone
	Absent *scene.Refusal // why there is no device

	// Recorded is set if the device is a recording. It tells how a scene's
	// control went, and the device is given each scene once.
	Recorded func(*scene.Scene) *Control

	Repeat    int           // runs on the driver; 0: several for a scene with a control, else one
	Timeout   time.Duration // for each run of the case, on either side; 0: none
	Seed      uint64        // for the extra reruns that sample the legal spread
	Force     bool          // give an undefined scene to the driver all the same
	NoHazards bool          // look for undefined behaviour only after a difference

	// Allow holds waivers besides those of the scene and its shaders.
	Allow []scene.Waiver

	// DespiteProbe runs a scene although a probe found the driver's partial sample
	// shading illegal. The verdict is then on what the scene itself shows.
	DespiteProbe bool
}

// A trial is the judging of one case.
type trial struct {
	Options
	result *Result

	scene   *scene.Scene
	plan    *reference.Plan
	profile scene.Profile

	base      *reference.Result // of the first run, which the others are held against
	lastWrite map[string]int    // the step that last wrote each resource
	lists     []*list
	searched  depth

	// fragmentStores is set if a multisampled draw writes more than its attachments.
	fragmentStores bool
}

// Case judges a case. It may be called from many goroutines at once. If ctx
// ends first, the verdict is [Error] and says nothing about the case.
func Case(ctx context.Context, c scene.Case, options Options) (result *Result) {
	t := &trial{Options: options, result: &Result{ID: c.ID}}
	defer func() {
		if cause := recover(); cause != nil {
			result = &Result{ID: c.ID, Verdict: Error, Reason: fmt.Sprint("a bug in glcheck: ", cause), Output: string(debug.Stack())}
		}
	}()
	var err error
	if t.scene, err = c.Load(); err == nil {
		err = t.judge(ctx)
	}
	t.result.Scene, t.result.Profile = t.scene, t.profile
	if ctx.Err() != nil {
		return &Result{ID: c.ID, Verdict: Error, Reason: "interrupted"}
	}
	if err != nil {
		t.stop(err)
	}
	return t.result
}

func (t *trial) judge(ctx context.Context) error {
	if err := t.prepare(ctx); err != nil {
		return err
	}
	if err := t.runBase(ctx, !t.NoHazards); err != nil {
		return err
	}
	t.result.Reference, t.result.ReferenceTime = t.base.Capture, t.base.Capture.Elapsed
	if !t.NoHazards {
		switch undefined, err := t.findUndefined(ctx, brief); {
		case err != nil:
			return err
		case undefined:
			return t.force(ctx)
		}
	}
	misses, err := t.unmetExpectations(ctx)
	if err != nil {
		return err
	}
	if len(misses.findings) > 0 {
		if undefined, err := t.findUndefined(ctx, brief); undefined || err != nil {
			return err
		}
		t.result.Differences = misses.differences
		t.result.conclude(Fail, BlameScene, misses.findings...)
		return nil
	}
	if t.Device != nil {
		if err := t.testDriver(ctx); !t.withdrawDevice(err) {
			return err
		}
	}
	absent := cmp.Or(t.Absent, &scene.Refusal{Reason: "no driver was opened"})
	t.result.Verdict, t.result.Reason, t.result.Mend = ReferenceOnly, absent.Reason, absent.Mend
	return nil
}

// rerunSlowdown is how much longer than the first run another may take, whatever
// the timeout: pushed arithmetic has no vector kernels, and the scene is known to end.
const rerunSlowdown = 50

// run runs the scene on the reference.
func (t *trial) run(ctx context.Context, options reference.Options) (*reference.Result, error) {
	return t.runPlan(ctx, t.plan, options)
}

func (t *trial) runPlan(ctx context.Context, plan *reference.Plan, options reference.Options) (*reference.Result, error) {
	timeout := t.Timeout
	if t.base != nil && timeout > 0 {
		timeout = max(timeout, rerunSlowdown*t.base.Capture.Elapsed)
	}
	limited, cancel := device.WithTimeout(ctx, timeout)
	defer cancel()
	step, between := 0, options.Between
	options.Between = func(next int, written []string, resources map[string]scene.Words) {
		if step = next; between != nil {
			between(next, written, resources)
		}
	}
	result, err := plan.Run(limited, options)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		err = &slowStep{step, timeout}
	}
	return result, err
}

// A slowStep is where a run of the reference outlasted the timeout.
type slowStep struct {
	index int
	after time.Duration
}

func (*slowStep) Error() string { return "the reference did not finish" }

// stop gives the verdict for an error that ended the trial.
func (t *trial) stop(err error) {
	r := t.result
	if fault, ok := errors.AsType[*worker.Fault](err); ok {
		verdict := Crash
		if fault.Timeout {
			verdict = Timeout
		}
		// An undefined scene keeps its findings and its blame.
		r.Verdict, r.Blame, r.Reason, r.Output = verdict, cmp.Or(r.Blame, BlameDriver), fault.Cause, fault.Output
	} else if b, ok := errors.AsType[*device.Breach](err); ok {
		r.conclude(Fail, BlameDriver, b.Finding)
	} else if slow, ok := errors.AsType[*slowStep](err); ok {
		r.conclude(Timeout, BlameScene, scene.Finding{
			Position: t.stepPosition(slow.index),
			Message:  fmt.Sprintf("%s was still running on the reference after %v", t.stepName(slow.index), slow.after),
			Mend:     "look for a loop that never ends; if the scene is just large, raise --timeout",
		})
	} else if input, ok := errors.AsType[*scene.Error](err); ok {
		verdict := Error
		if input.Unsupported {
			verdict = Unsupported
		}
		r.conclude(verdict, "", scene.Finding{Position: input.Position, Rule: input.Rule, Message: input.Message, Excerpt: input.Excerpt})
	} else {
		r.conclude(Error, "", scene.Finding{Message: err.Error()})
	}
}
