package tracker

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A Frame collects the work since the last swap. Package apitrace documents the fields.
type Frame struct {
	Scene              *scene.Scene
	Results, Deleted   []string
	Gaps               []Gap
	Findings, Warnings []scene.Finding
}

// A Gap is a call that a scene cannot hold.
type Gap struct {
	Origin scene.Origin
	Before int
	Reason string
	Writes []string
}

func newFrame() *Frame {
	return &Frame{Scene: &scene.Scene{Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}, Programs: map[string]*scene.Program{}}}
}

// IsEmpty reports whether the frame has nothing to judge or to report. Fences and waits do not count.
func (f *Frame) IsEmpty() bool {
	works := slices.ContainsFunc(f.Scene.Steps, func(s scene.Step) bool { return s.Wait == nil && s.Fence == "" })
	return !works && len(f.Results)+len(f.Gaps)+len(f.Findings)+len(f.Warnings) == 0
}

func (t *Tracker) frameNumber() int { return t.swaps + 1 }

// EndFrame returns the frame so far, and starts the next.
func (t *Tracker) EndFrame() *Frame {
	t.observeMappings()
	frame := t.frame
	t.frame = newFrame()
	clear(t.observed)
	frame.Deleted = t.sweep()
	return frame
}

func (t *Tracker) origin() *scene.Origin {
	origin := &scene.Origin{Number: t.call.Number, Name: t.call.Name}
	if t.context != nil {
		origin.Group = strings.Join(t.groups, " > ")
	}
	return origin
}

func (t *Tracker) callName() string { return fmt.Sprintf("call %d (%s)", t.call.Number, t.call.Name) }

// emit adds a step for the current call.
func (t *Tracker) emit(step scene.Step) { t.emitFor(t.origin(), step) }

// emitFor adds a step for a call, which is an earlier one if the step has waited for its resource's first use.
func (t *Tracker) emitFor(origin *scene.Origin, step scene.Step) {
	step.Origin, step.Position = origin, scene.Position{File: t.file, Line: origin.Number}
	if reason := t.refusal(step); reason != "" {
		if step.Call() != nil {
			t.gap("%s", reason) // the step would count all that it binds as written
		}
		t.addGapFor(origin, reason, step.Writes()...)
		return
	}
	t.frame.Scene.Steps = append(t.frame.Scene.Steps, step)
	t.stepCount++
}

// refusal says why a scene cannot hold a step, or returns "". It validates the step as a scene of its own, so
// that the limits of scenes need not be repeated here.
func (t *Tracker) refusal(step scene.Step) string {
	if step.Wait != nil {
		return ""
	}
	all, alone := t.frame.Scene, newFrame().Scene
	for _, name := range slices.Concat(step.Reads(), step.Writes()) {
		if b := all.Buffers[name]; b != nil {
			alone.Buffers[name] = b
		} else {
			alone.Images[name] = all.Images[name]
		}
	}
	if call := step.Call(); call != nil {
		alone.Programs[call.Program] = all.Programs[call.Program]
	}
	alone.Steps = []scene.Step{withoutQueries(step)}
	if err, isRefused := errors.AsType[*scene.Error](alone.Validate()); isRefused {
		return "a scene cannot hold it: " + strings.TrimLeft(strings.TrimPrefix(err.Message, alone.StepName(0)), ":, ")
	}
	return ""
}

// withoutQueries returns a step that is valid with no step before it.
func withoutQueries(step scene.Step) scene.Step {
	switch {
	case step.Draw != nil:
		step.Draw = new(*step.Draw)
		step.Draw.Condition, step.Draw.Query = nil, nil
	case step.Condition() == nil:
	case step.Dispatch != nil:
		step.Dispatch = new(*step.Dispatch)
		step.Dispatch.Condition = nil
	case step.Blit != nil:
		step.Blit = new(*step.Blit)
		step.Blit.Condition = nil
	default:
		step.ClearFramebuffer = new(*step.ClearFramebuffer)
		step.ClearFramebuffer.Condition = nil
	}
	return step
}

// addGap records a gap for the current call, which goes on.
func (t *Tracker) addGap(reason string, writes ...string) { t.addGapFor(t.origin(), reason, writes...) }

func (t *Tracker) addGapFor(origin *scene.Origin, reason string, writes ...string) {
	slices.Sort(writes)
	t.frame.Gaps = append(t.frame.Gaps, Gap{Origin: *origin, Before: len(t.frame.Scene.Steps), Reason: reason, Writes: slices.Compact(writes)})
}

// observe marks a resource as one that the program can see.
func (t *Tracker) observe(name string) {
	if !t.observed[name] {
		t.frame.Results, t.observed[name] = append(t.frame.Results, name), true
	}
}

// warn adds a warning at the current call, unless its cause has had one.
func (t *Tracker) warn(cause string, warning scene.Finding) {
	if t.reported[cause] {
		return
	}
	t.reported[cause] = true
	warning.Position = scene.Position{File: t.file, Line: t.call.Number}
	if group := t.origin().Group; group != "" {
		warning.Notes = append(warning.Notes, "in the debug group "+group)
	}
	t.frame.Warnings = append(t.frame.Warnings, warning)
}
