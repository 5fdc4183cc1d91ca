package replay

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

// This file has the names that findings give to steps and resources.

// WriterOf returns the step that last writes a resource, or -1.
func (r *Runner) WriterOf(resource string) int {
	if step, isWritten := r.writers[resource]; isWritten {
		return step
	}
	// If the driver has changed it all the same, that was most likely in a step that binds it.
	for i, step := range slices.Backward(r.Scene.Steps) {
		if step.Binds(resource) {
			return i
		}
	}
	return -1
}

// StepPosition returns where a step is written, or the scene's file if there is no such step.
func (r *Runner) StepPosition(index int) scene.Position {
	if len(r.Scene.Steps) == 0 {
		return scene.Position{}
	}
	if index < 0 || index >= len(r.Scene.Steps) {
		return scene.Position{File: r.Scene.Steps[0].Position.File}
	}
	return r.Scene.Steps[index].Position
}

// StepName reads "step 3 (draw)", or "call 1234 (glDrawArrays)".
func (r *Runner) StepName(index int) string {
	if index < 0 || index >= len(r.Scene.Steps) {
		return "the scene"
	}
	return r.Scene.StepName(index)
}

// Resource returns a view of one of the scene's buffers or images.
func (r *Runner) Resource(name string) *compare.Resource { return compare.ResourceOf(r.Scene, name) }

// Tally reads "3 of 64 pixels".
func (r *Runner) Tally(resource string, cells, total int) string {
	noun := "element"
	switch m := r.Scene.Images[resource]; {
	case m == nil:
	case m.Samples > 1:
		noun = "sample"
	case m.Format.IsCompressed():
		noun = "block"
	default:
		noun = "pixel"
	}
	if total != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d of %d %s", cells, total, noun)
}
