package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene"
)

// writerOf returns the step that last writes a resource, or -1.
func (t *trial) writerOf(resource string) int {
	if step, written := t.lastWrite[resource]; written {
		return step
	}
	// Whatever changed it on the driver, it was most likely handed it.
	for i, step := range slices.Backward(t.scene.Steps) {
		if step.Binds(resource) {
			return i
		}
	}
	return -1
}

func (t *trial) stepPosition(index int) scene.Position {
	if len(t.scene.Steps) == 0 {
		return scene.Position{}
	}
	if index < 0 || index >= len(t.scene.Steps) {
		return scene.Position{File: t.scene.Steps[0].Position.File}
	}
	return t.scene.Steps[index].Position
}

func (t *trial) stepName(index int) string {
	if index < 0 || index >= len(t.scene.Steps) {
		return "the scene"
	}
	return fmt.Sprintf("step %d (%s)", index+1, t.scene.Steps[index].Kind())
}

// tally reads "3 of 64 pixels".
func (t *trial) tally(d compare.Difference) string {
	noun := "element"
	if m := t.scene.Images[d.Resource]; m != nil && m.Samples > 1 {
		noun = "sample"
	} else if m != nil {
		noun = "pixel"
	}
	if d.Total != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d of %d %s", len(d.Cells), d.Total, noun)
}

func (*trial) verb(d compare.Difference, one, many string) string {
	if len(d.Cells) == 1 {
		return one
	}
	return many
}

type side string

const (
	referenceSide side = "reference"
	driverSide    side = "driver"
)

// differenceFinding describes what a side got.
func (t *trial) differenceFinding(d compare.Difference, side side) scene.Finding {
	f, against := scene.Finding{Position: t.stepPosition(t.writerOf(d.Resource))}, "the reference"
	f.Message = fmt.Sprintf("`%s` differs from the reference in %s", d.Resource, t.tally(d))
	if d.Check != nil {
		f.Position, against = d.Check.Position, "the check"
		f.Message = fmt.Sprintf("`%s` misses a check on the %s in %s", d.Resource, side, t.tally(d))
	}
	for _, example := range d.Examples {
		f.Notes = append(f.Notes, fmt.Sprintf("%s: the %s has %s, %s %s", example.Place, side, example.Got, against, example.Want))
	}
	return f
}

// cite gives a driver's failure the first binding rule that the scene tests,
// unless it has a rule already, and owns up to those that are only inferred.
func (t *trial) cite(f scene.Finding) scene.Finding {
	cited := []scene.RuleID{f.Rule}
	if f.Rule == "" {
		cited = t.scene.Rules
	}
	var binding []string
	var admissions []string
	for _, id := range cited {
		rule, known := rules.Find(id)
		if !known || !rule.Is(rules.Must) {
			continue
		}
		if binding = append(binding, rule.ID); rule.Inferred() {
			admissions = append(admissions, fmt.Sprintf("part of %s is %s", rule.ID, rules.InferredMeaning))
		}
	}
	if len(binding) > 0 {
		f.Rule = scene.RuleID(binding[0])
	}
	if len(binding) > 1 {
		f.Notes = append(f.Notes, "the scene tests "+strings.Join(binding, ", "))
	}
	f.Notes = append(f.Notes, admissions...)
	return f
}

func either(codes []scene.GLError) string {
	names := make([]string, len(codes))
	for i, code := range codes {
		if names[i] = "GL_" + strings.ToUpper(string(code)); code == scene.NoError {
			names[i] = "no error"
		}
	}
	return strings.Join(names, " or ")
}
