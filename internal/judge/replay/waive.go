package replay

import (
	"slices"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// HasWaived reports whether a hazard has been given to [Runner.Waive].
func (r *Runner) HasWaived(h reference.Hazard) bool {
	return slices.ContainsFunc(r.waivedHazards, func(other reference.Hazard) bool {
		return other.Rule == h.Rule && other.Position == h.Position && other.Resource == h.Resource
	})
}

// Waive leaves unjudged what a hazard affects.
func (r *Runner) Waive(h reference.Hazard) {
	if r.HasWaived(h) {
		return
	}
	r.waivedHazards = append(r.waivedHazards, h)
	r.Revision++
	if h.Local { // a bound follows an undefined value by itself
		return
	}
	waived := ruling.Waived{Step: h.Step, Resource: h.Resource}
	for i := range r.Scene.Steps { // a hazard is reported for the first step that has it
		if h.Resource == "" && (i == h.Step || isRepeat(&r.Scene.Steps[i], &r.Scene.Steps[h.Step])) {
			waived.Steps = append(waived.Steps, i)
		}
	}
	r.waived = append(r.waived, waived)
}

// isRepeat reports whether a step may have the hazard of another: it runs the same program, or
// is the same transfer in another round of a `repeat` or in another frame.
func isRepeat(step, first *scene.Step) bool {
	switch {
	case step.Kind() != first.Kind() && (step.Call() == nil || first.Call() == nil):
		return false
	case step.Call() != nil:
		return step.Call().Program == first.Call().Program
	case step.Origin != nil && first.Origin != nil:
		return step.Origin.Name == first.Origin.Name && (slices.Equal(step.Writes(), first.Writes()) || len(first.Reads()) > 0 && slices.Equal(step.Reads(), first.Reads()))
	}
	return step.Position == first.Position
}

// WaiveResource leaves a resource unjudged.
func (r *Runner) WaiveResource(name string) {
	r.waived = append(r.waived, ruling.Waived{Step: max(r.WriterOf(name), 0), Resource: name})
	r.Revision++
}

func (r *Runner) isResourceWaived(name string) bool {
	return slices.ContainsFunc(r.waived, func(w ruling.Waived) bool { return w.Resource == name })
}

// IsWaived reports whether a waived finding is why some cells are unjudged.
func (r *Runner) IsWaived(cause ruling.Cause) bool {
	return cause.IsWaived || slices.ContainsFunc(r.waivedHazards, func(h reference.Hazard) bool {
		isSameStorage := h.Rule == "TR-2" && cause.Rule == h.Rule // every frame invalidates it anew
		return h.Local && (isSameStorage || h.Position.File == cause.Position.File && h.Position.Line == cause.Position.Line)
	})
}

// HasWaivedAny reports whether any hazard has been waived.
func (r *Runner) HasWaivedAny() bool { return len(r.waivedHazards) > 0 }
