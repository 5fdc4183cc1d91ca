package run

import (
	"context"

	"github.com/glcheck/glcheck"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A Phase is a kind of work on a case.
type Phase string

// The phases.
const (
	Loading   Phase = "loading"
	Skipping  Phase = "skipping" // the frames of a trace before the wanted ones
	Reference Phase = "reference"
	Rerun     Phase = "reference again" // under another profile, or to explain a difference
	Driver    Phase = "driver"
	Comparing Phase = "comparing"
	Reporting Phase = "reporting"
)

// An Activity is what a case is busy with.
type Activity struct {
	Case        string
	Phase       Phase
	Step, Steps int // the step counts from 0; Steps is 0 where a phase has none

	FirstFrame, LastFrame int // of a trace
}

type activityKey struct{}

// follow returns a context and options under which a case reports what it does.
func (o Options) follow(ctx context.Context, id string) (context.Context, *Options) {
	if o.Activity == nil {
		return ctx, &o
	}
	o.Check.Progress = func(p glcheck.Progress) {
		phase := Reference
		if p.Rerun {
			phase = Rerun
		} else if p.Steps == 0 {
			phase = Skipping
		}
		o.Activity(Activity{id, phase, p.Step, p.Steps, p.FirstFrame, p.LastFrame})
	}
	return context.WithValue(ctx, activityKey{}, func(phase Phase) { o.Activity(Activity{Case: id, Phase: phase}) }), &o
}

// enter reports that the case which runs under ctx has begun a phase.
func enter(ctx context.Context, phase Phase) {
	if report, ok := ctx.Value(activityKey{}).(func(Phase)); ok {
		report(phase)
	}
}

// Followed returns a device whose runs show in [Options.Activity].
func Followed(device judge.Device) judge.Device { return followed{device} }

type followed struct{ judge.Device }

func (f followed) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	enter(ctx, Driver)
	defer enter(ctx, Comparing)
	return f.Device.Run(ctx, s)
}
