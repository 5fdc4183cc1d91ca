package hazard

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// How findings speak of steps. Those of a trace are an application's calls, and the mends are in OpenGL's words.

// IsTrace reports whether the steps stand for an application's calls, so that advice on scene files is of no use.
func (d *Detector) IsTrace() bool { return d.isTrace }

// StepName reads "step 3", or "call 1234 (glDrawArrays)".
func (d *Detector) StepName(step int) string {
	if d.steps[step].Origin != nil {
		return d.scene.StepName(step)
	}
	return fmt.Sprint("step ", step+1)
}

// commandName reads "the draw of step 3", or "call 1234 (glDrawArrays)".
func (d *Detector) commandName(step int) string {
	if d.steps[step].Origin != nil {
		return d.scene.StepName(step)
	}
	return fmt.Sprintf("the %s of step %d", d.steps[step].Kind(), step+1)
}

// stepPlace reads "step 3 (scene.yaml:20:5)", or "call 1234".
func (d *Detector) stepPlace(step int) string {
	if origin := d.steps[step].Origin; origin != nil {
		return fmt.Sprint("call ", origin.Number)
	}
	return fmt.Sprintf("step %d (%s)", step+1, d.steps[step].Position)
}

// Advice picks the words that suit a scene file, or those that suit an application.
func (d *Detector) Advice(forScene, forTrace string) string {
	if d.isTrace {
		return forTrace
	}
	return forScene
}

// barrierName reads "command, uniform", or "GL_COMMAND_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT".
func (d *Detector) barrierName(bits scene.Barrier) string {
	switch {
	case !d.isTrace:
		return bits.String()
	case bits == scene.AllBarriers:
		return "GL_ALL_BARRIER_BITS"
	}
	return "GL_" + strings.ReplaceAll(strings.ToUpper(bits.String()), ", ", "_BARRIER_BIT | GL_") + "_BARRIER_BIT"
}

// groupNotes names the debug group that a step lies in, if any.
func (d *Detector) groupNotes(step int) []string {
	if origin := d.steps[step].Origin; origin != nil && origin.Group != "" {
		return []string{fmt.Sprintf("call %d is in the debug group %q", origin.Number, origin.Group)}
	}
	return nil
}

// placeOf tells the causes in one step from those in another. An application repeats its
// calls in every frame, so there all calls of one function are one place.
func (d *Detector) placeOf(step int) scene.Position {
	if origin := d.steps[step].Origin; origin != nil {
		return scene.Position{File: origin.Name}
	}
	return d.steps[step].Position
}
