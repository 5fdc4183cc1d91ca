// Package judge runs one case on the reference and on a device, and says whose
// fault a difference is. docs/verdicts.md has the reasoning.
//
// A difference proves a driver bug only if the scene has one right answer, so
// a case goes through these stages, a package or a file each:
//
//	device   can the device run it, and under which profile?
//	search   has it a hazard, a result that a free choice changes, or a fragile part?
//	expect   do its own checks hold on the reference?
//	driver   where does the driver differ? Package replay has the reference bound those
//	         cells, and examine.go words the outcome.
//	step     if it is wrong, in which step first?
//	control  if it is right, could the case have failed at all?
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/internal/judge/replay"
	"github.com/glcheck/glcheck/internal/judge/search"
	"github.com/glcheck/glcheck/internal/judge/waiver"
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
	Seed      uint64        // for the search for legal results close to the driver's; no verdict depends on it
	Force     bool          // give an undefined scene to the driver all the same
	NoHazards bool          // look for undefined behaviour only after a difference

	// Allow holds waivers besides those of the scene and its shaders.
	Allow []scene.Waiver

	// Findings and Warnings are what an importer has found in the scene. A finding makes it undefined.
	Findings, Warnings []scene.Finding

	// RerunsCrashes counts how often a crash comes back. A hunt does without: each crash may cost a GPU its context.
	RerunsCrashes bool

	// VerdictOnly spares the runs that only add warnings, or find the first wrong step.
	VerdictOnly bool

	// DespiteProbe runs a scene although a probe found the driver's partial sample
	// shading illegal. The verdict is then on what the scene itself shows.
	DespiteProbe bool

	// Progress, if set, is told which step a run of the reference is about to start.
	// It may be called from many goroutines.
	Progress func(step, steps int, isRerun bool)
}

// A trial is the judging of one case.
type trial struct {
	Options
	result *Result

	*replay.Runner
	search   *search.Search
	searched search.Depth
	waivers  *waiver.Set
}

// Case judges a case. It may be called from many goroutines at once. If ctx
// ends first, the verdict is [Error] and says nothing about the case.
func Case(ctx context.Context, c scene.Case, options Options) (result *Result) {
	t := &trial{Options: options, result: &Result{ID: c.ID}, Runner: &replay.Runner{Timeout: options.Timeout, Seed: options.Seed, OnStep: options.Progress}}
	defer Recover(c.ID, &result)
	var err error
	t.Scene, err = c.Load()
	if err == nil {
		err = t.judge(ctx)
	}
	t.result.Scene, t.result.Profile, t.result.Implementation = t.Scene, t.Profile, t.Driver
	if ctx.Err() != nil {
		return &Result{ID: c.ID, Verdict: Error, Reason: "interrupted"}
	}
	if err != nil {
		t.stop(err)
	}
	t.excuseNonconformant()
	t.sortWarnings()
	return t.result
}

// Refused returns the result of a case that an error has kept from being judged.
func Refused(id string, err error) *Result {
	t := &trial{result: &Result{ID: id}}
	t.stop(err)
	return t.result
}

// Recover turns a panic into the result of a case. It must be deferred.
func Recover(id string, result **Result) {
	if cause := recover(); cause != nil {
		*result = &Result{ID: id, Verdict: Error, Reason: fmt.Sprint("a bug in glcheck: ", cause), Output: string(debug.Stack())}
	}
}

func (t *trial) judge(ctx context.Context) error {
	if err := t.prepare(ctx); err != nil {
		return err
	}
	t.waivers = waiver.For(t.Scene, t.Allow)
	t.search = &search.Search{Runner: t.Runner, Accepts: t.accepts}
	if err := t.RunBase(ctx, !t.NoHazards); err != nil {
		return err
	}
	t.result.Reference, t.result.ReferenceTime = t.Base.Capture, t.Base.Capture.Elapsed
	if !t.NoHazards || len(t.Options.Findings) > 0 {
		undefined, err := t.findUndefined(ctx, search.Brief)
		switch {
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
		undefined, err := t.findUndefined(ctx, search.Brief)
		if undefined || err != nil {
			return err
		}
		t.result.Differences = misses.differences
		t.result.conclude(Fail, BlameScene, misses.findings...)
		return nil
	}
	if err := t.findFragile(ctx); err != nil {
		return err
	}
	t.keepOffHardware()
	if t.Device != nil {
		err := t.testDriver(ctx)
		isRefused := t.withdrawDevice(err)
		if !isRefused {
			return err
		}
	}
	t.warnIfStale()
	absent := cmp.Or(t.Absent, &scene.Refusal{Reason: "no driver was opened"})
	t.result.Verdict, t.result.Reason, t.result.Mend = ReferenceOnly, absent.Reason, absent.Mend
	return nil
}

// stop gives the verdict for an error that ended the trial.
func (t *trial) stop(err error) {
	r := t.result
	if fault, ok := errors.AsType[*worker.Fault](err); ok {
		verdict := Crash
		if fault.Timeout {
			verdict, r.Mend = Timeout, "if the machine is just slow or busy, raise --timeout"
		}
		// An undefined scene keeps its findings and its blame.
		r.Verdict, r.Blame, r.Reason, r.Output = verdict, cmp.Or(r.Blame, BlameDriver), fault.Cause, fault.Output
	} else if b, ok := errors.AsType[*device.Breach](err); ok {
		r.conclude(Fail, BlameDriver, b.Finding)
	} else if slow, ok := errors.AsType[*replay.SlowStep](err); ok {
		var notes []string
		for _, h := range slow.Hazards {
			notes = append(notes, fmt.Sprintf("before that, at %s: %s (%s)", h.Position, h.Message, h.Rule))
		}
		r.conclude(Timeout, BlameScene, scene.Finding{
			Notes:    notes,
			Position: t.StepPosition(slow.Index),
			Message:  fmt.Sprintf("%s was still running on the reference after %v", t.StepName(slow.Index), slow.After),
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
