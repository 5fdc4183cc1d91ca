package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/glcheck/glcheck/internal/judge/replay"
	"github.com/glcheck/glcheck/internal/judge/search"
	"github.com/glcheck/glcheck/internal/judge/waiver"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// An Inspection is a scene that is ready to be looked into, as the judge would run it.
type Inspection struct {
	Scene   *scene.Scene // with the sample counts that the driver gives
	Plan    *reference.Plan
	Profile scene.Profile
	Driver  *scene.Driver // that the plan is compiled for; may be nil

	// RunUpTo runs the steps up to one on the driver. If it is nil, NoDriver says why.
	RunUpTo  func(ctx context.Context, step int) (*scene.Capture, error)
	NoDriver string
}

// Inspect prepares a scene without giving a verdict. As in [Case], no driver gets one that is undefined or may hang it.
func Inspect(ctx context.Context, s *scene.Scene, options Options) (*Inspection, error) {
	t := &trial{Options: options, result: &Result{}, Runner: &replay.Runner{Scene: s, Timeout: options.Timeout}}
	if err := t.prepare(ctx); err != nil {
		return nil, err
	}
	in := &Inspection{Scene: t.Scene, Plan: t.Plan, Profile: t.Profile, Driver: t.Driver}
	if t.Device != nil {
		t.waivers, t.search = waiver.For(t.Scene, t.Allow), &search.Search{Runner: t.Runner, Accepts: t.accepts}
		t.NoHazards = true // so that the search makes the first run
		isUndefined, err := t.findUndefined(ctx, search.Brief)
		if err != nil {
			return nil, err
		}
		if isUndefined && !t.Force {
			t.withdrawDevice(&scene.Refusal{Reason: "the scene is undefined: " + t.result.Reason})
		}
		t.keepOffHardware()
	}
	if t.Device == nil {
		in.NoDriver = cmp.Or(t.Absent, &scene.Refusal{Reason: "no driver was opened"}).Reason
		return in, nil
	}
	in.RunUpTo = func(ctx context.Context, step int) (*scene.Capture, error) {
		isLastWriter := !slices.ContainsFunc(t.Written[step+1:], func(names []string) bool { return len(names) > 0 })
		if isLastWriter { // a recording has only the whole scene
			return t.session().Run(ctx, t.Scene)
		}
		return t.runUpTo(ctx, step)
	}
	return in, nil
}
