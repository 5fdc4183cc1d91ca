package replay

import (
	"slices"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference"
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
	waived, call := ruling.Waived{Step: h.Step, Resource: h.Resource}, r.Scene.Steps[h.Step].Call()
	for i, step := range r.Scene.Steps { // a hazard is reported for the first step that has it
		if other := step.Call(); h.Resource == "" && (i == h.Step || call != nil && other != nil && other.Program == call.Program) {
			waived.Steps = append(waived.Steps, i)
		}
	}
	r.waived = append(r.waived, waived)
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
		return h.Local && h.Position.File == cause.Position.File && h.Position.Line == cause.Position.Line
	})
}

// HasWaivedAny reports whether any hazard has been waived.
func (r *Runner) HasWaivedAny() bool { return len(r.waivedHazards) > 0 }
