package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/replay"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// To find the first wrong step, the driver runs ever longer prefixes of the steps. Each
// step is then judged alone, on what the driver had before it. The verdict is not at
// stake here: it comes from the unbroken run, since a readback hides races.

// maxPrefixes is the most runs that are spent on that. A longer scene is searched by halving.
const maxPrefixes = 64

// nameFirstWrongStep points a finding at the first step whose result is wrong. That
// is no later than the last one to write the first resource that is.
func (t *trial) nameFirstWrongStep(ctx context.Context, f *scene.Finding, latest int) {
	var writers []int
	for step := range latest + 1 {
		if len(t.Written[step]) > 0 {
			writers = append(writers, step)
		}
	}
	note := "it is last written by " + t.StepName(latest)
	switch {
	case len(writers) == 0:
		return
	case len(writers) == 1:
		note = t.StepName(latest) + " is the first whose result is wrong"
	case t.Recorded == nil && !t.VerdictOnly && !t.HasWaivedAny():
		find, verb := t.firstWrongStep, "is the first whose result is wrong"
		if len(writers) > maxPrefixes {
			find, verb = t.someWrongStep, "gives a wrong result"
		}
		step, d, err := find(ctx, writers)
		if d != nil {
			f.Position = t.StepPosition(step)
			note = fmt.Sprintf("%s %s: it leaves `%s` wrong in %s", t.StepName(step), verb, d.Resource, t.Tally(d.Resource, len(d.Cells), d.Total))
		} else if err == nil {
			note += "; no step can be shown wrong when its result is read back at once"
		}
	}
	f.Notes = append(f.Notes, note)
}

// firstWrongStep returns no difference if every step is right by itself.
func (t *trial) firstWrongStep(ctx context.Context, writers []int) (step int, d *compare.Difference, err error) {
	var before *scene.Capture
	for _, step := range writers {
		after, err := t.runUpTo(ctx, step)
		if err != nil {
			return 0, nil, err
		}
		given, err := t.sameRun(step, before, after)
		if err != nil {
			return 0, nil, err
		}
		if d, err := t.judgeAlone(ctx, step, given, after); d != nil || err != nil {
			return step, d, err
		}
		before = after
	}
	return 0, nil, nil
}

// runUpTo runs the steps up to one on the driver.
func (t *trial) runUpTo(ctx context.Context, last int) (*scene.Capture, error) {
	beginning := *t.Scene
	beginning.Steps, beginning.Checks, beginning.Goldens, beginning.Control = t.Scene.Steps[:last+1], nil, nil, nil
	return t.session().Run(ctx, &beginning)
}

// someWrongStep halves the scene. If the driver's final result follows from what it had
// in the middle, something before that went wrong; otherwise something after it did.
func (t *trial) someWrongStep(ctx context.Context, writers []int) (step int, d *compare.Difference, err error) {
	var before, after *scene.Capture
	for len(writers) > 1 {
		half := len(writers) / 2
		middle, err := t.runUpTo(ctx, writers[half-1])
		if err != nil {
			return 0, nil, err
		}
		rest := startingFrom(t.Scene, middle)
		rest.Steps = t.Scene.Steps[writers[half-1]+1:]
		r, err := t.runnerOf(ctx, rest)
		if err != nil {
			return 0, nil, err
		}
		d, err := firstWrong(ctx, r, &scene.Capture{Resources: t.result.Driver.Resources})
		switch {
		case err != nil:
			return 0, nil, err
		case d != nil:
			writers, before = writers[half:], middle
		default:
			writers, after = writers[:half], middle
		}
	}
	step, after = writers[0], cmp.Or(after, t.result.Driver)
	given, err := t.sameRun(step, before, after)
	if err == nil {
		d, err = t.judgeAlone(ctx, step, given, after)
	}
	return step, d, err
}

var errUnrepeatable = errors.New("the steps so far give another result on each run")

// sameRun returns the resources that a step started from, in the run whose result is after. Before is the result of
// a shorter run, which may have gone otherwise: it may have put an unordered list in another order.
func (t *trial) sameRun(step int, before, after *scene.Capture) (*scene.Capture, error) {
	if before == nil {
		return nil, nil
	}
	given, hasDiverged := &scene.Capture{Resources: maps.Clone(before.Resources)}, false
	for name, content := range after.Resources {
		if !slices.Contains(t.Written[step], name) {
			hasDiverged = hasDiverged || !slices.Equal(content, before.Resources[name])
			given.Resources[name] = content
		}
	}
	// What the step has overwritten is known only from the other run.
	isOverwritten := func(name string) bool { return slices.Contains(t.Written[step], name) }
	if hasDiverged && slices.ContainsFunc(slices.Concat(t.Written[:step]...), isOverwritten) {
		return nil, errUnrepeatable
	}
	return given, nil
}

// judgeAlone returns the first thing that is wrong with one step, given the driver's resources around it.
func (t *trial) judgeAlone(ctx context.Context, step int, before, after *scene.Capture) (*compare.Difference, error) {
	alone := startingFrom(t.Scene, before)
	alone.Steps = t.Scene.Steps[step:][:1]
	alone.Checks = slices.DeleteFunc(slices.Clone(alone.Checks), func(c scene.Check) bool { return c.Tolerance == 0 || len(c.OneOf) > 0 || c.Unordered != nil })
	r, err := t.runnerOf(ctx, alone)
	if err != nil {
		return nil, err
	}
	t.ignoreUnordered(r, step)
	got := *after
	got.Errors = map[int]scene.GLError{0: replay.ErrorOf(after, step)}
	return firstWrong(ctx, r, &got)
}

// runnerOf runs some of the case's steps on the reference.
func (t *trial) runnerOf(ctx context.Context, s *scene.Scene) (*replay.Runner, error) {
	plan, err := reference.Compile(s, t.Driver)
	if err != nil {
		return nil, err
	}
	r := &replay.Runner{Scene: s, Plan: plan, Profile: t.Profile, Driver: t.Driver, Timeout: t.Options.Timeout}
	return r, r.RunBase(ctx, false)
}

func firstWrong(ctx context.Context, r *replay.Runner, got *scene.Capture) (*compare.Difference, error) {
	c, err := r.Compare(ctx, got)
	if err != nil {
		return nil, err
	}
	for _, ruled := range c.Resources {
		for _, d := range c.Wrong(ruled) {
			return &d, nil
		}
	}
	return nil, nil
}

// startingFrom returns a copy of a scene whose resources start as in a capture, if there is one.
func startingFrom(s *scene.Scene, capture *scene.Capture) *scene.Scene {
	started := *s
	if capture == nil {
		return &started
	}
	started.Buffers, started.Images = maps.Clone(s.Buffers), maps.Clone(s.Images)
	for name, buffer := range s.Buffers {
		started.Buffers[name] = new(*buffer)
		started.Buffers[name].Data = capture.Resources[name]
	}
	for name, m := range s.Images {
		started.Images[name] = new(*m)
		started.Images[name].Data = capture.Resources[name]
	}
	return &started
}

// ignoreUnordered leaves out of a comparison what may depend on the order of a step's
// invocations. The search has ruled that out only for results that are compared as they are.
func (t *trial) ignoreUnordered(r *replay.Runner, step int) {
	usesOrder := r.Base.Freedoms&(reference.UsesSchedule|reference.UsesSubgroups) != 0
	for _, name := range t.Written[step] {
		isFree := usesOrder && t.WriterOf(name) != step || slices.ContainsFunc(t.Scene.Checks, func(c scene.Check) bool {
			return c.Resource == name && (c.Unordered != nil || usesOrder && (c.Ignore || c.Alternatives))
		})
		if isFree {
			r.Scene.Checks = append(r.Scene.Checks, scene.Check{Resource: name, Ignore: true})
		}
	}
}
