package judge

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/scene"
)

type side string

const (
	referenceSide side = "reference"
	driverSide    side = "driver"
)

// differenceFinding describes what a side got.
func (t *trial) differenceFinding(d compare.Difference, side side) scene.Finding {
	f, against := scene.Finding{Position: t.StepPosition(t.WriterOf(d.Resource))}, "the reference"
	f.Message = fmt.Sprintf("`%s` differs from the reference in %s", d.Resource, t.Tally(d.Resource, len(d.Cells), d.Total))
	if d.Check != nil {
		f.Position, against = d.Check.Position, "the check"
		f.Message = fmt.Sprintf("`%s` misses a check on the %s in %s", d.Resource, side, t.Tally(d.Resource, len(d.Cells), d.Total))
	}
	for _, example := range d.Examples {
		f.Notes = append(f.Notes, fmt.Sprintf("%s: the %s has %s, %s %s", example.Place, side, example.Got, against, example.Want))
	}
	return f
}

// cite names the binding rules behind a driver's failure, and says which of them are only inferred from the specification.
// A wrong result is put down to a rule only if the scene tests no other: nothing shows which of several is broken.
func (t *trial) cite(f scene.Finding, isWrongResult bool) scene.Finding {
	cited := []scene.RuleID{f.Rule}
	if f.Rule == "" {
		cited = t.Scene.Rules
	}
	var binding []string
	var admissions []string
	for _, id := range cited {
		rule, known := rules.Find(id)
		if !known || !rule.Is(rules.Must) {
			continue
		}
		binding = append(binding, rule.ID)
		if rule.Inferred() {
			admissions = append(admissions, fmt.Sprintf("part of %s is %s", rule.ID, rules.InferredMeaning))
		}
	}
	if len(binding) == 1 && isWrongResult {
		f.Rule = scene.RuleID(binding[0])
	}
	if len(binding) > 0 && f.Rule == "" {
		f.Notes = append(f.Notes, "the scene tests "+strings.Join(binding, ", "))
	}
	f.Notes = append(f.Notes, admissions...)
	return f
}

func either(codes []scene.GLError) string {
	names := make([]string, len(codes))
	for i, code := range codes {
		names[i] = "GL_" + strings.ToUpper(string(code))
		if code == scene.NoError {
			names[i] = "no error"
		}
	}
	return strings.Join(names, " or ")
}
