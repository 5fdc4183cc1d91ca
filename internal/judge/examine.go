package judge

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/replay"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/scene"
)

// An examination is the judgement on one run of the driver.
type examination struct {
	faults
	want, got  *scene.Capture
	excused    []Excuse
	warnings   []scene.Finding
	isCompared bool
	unjudged   []compare.Difference

	// mayBeUndefined is set if cells are unjudged for a reason that a thorough search may find to be the scene's fault.
	mayBeUndefined bool
}

// gravity ranks an examination: one with a finding comes above one with only a warning, and a clean one is 0.
func (e *examination) gravity() int { return 2*min(len(e.findings), 1) + min(len(e.warnings), 1) }

func (t *trial) examine(ctx context.Context, got *scene.Capture) (*examination, error) {
	e := &examination{want: t.Base.Capture, got: got, warnings: t.programWarnings(got)}

	// A missing program or draw explains whatever else differs.
	e.findings = t.programFindings(got)
	if len(e.findings) == 0 {
		e.findings = t.errorFindings(got)
	}
	if len(e.findings) > 0 {
		return e, nil
	}
	c, err := t.Compare(ctx, got)
	if err != nil {
		return nil, err
	}
	e.want, e.isCompared, e.unjudged = c.Want, true, unjudgedOf(c)
	for _, ruled := range c.Resources {
		for _, d := range c.Wrong(ruled) {
			f := t.differenceFinding(d, driverSide)
			for i := range d.Examples {
				if at := slices.Index(ruled.Ruling.Wrong[:len(ruled.Allowed)], d.Cells[i]); at >= 0 && ruled.Allowed[at] != "" {
					f.Notes[i] += "; the rules allow " + ruled.Allowed[at]
				}
			}
			e.differences, e.findings = append(e.differences, d), append(e.findings, f)
		}
		e.mayBeUndefined = e.mayBeUndefined || slices.ContainsFunc(ruled.Unjudged, func(g ruling.Group) bool { return g.IsUndefined || g.Rule == "RAS-1" })
		e.excused, e.warnings = append(e.excused, excusesOf(ruled)...), append(e.warnings, t.visibleWarnings(c, ruled)...)
	}
	return e, nil
}

func unjudgedOf(c *replay.Comparison) (unjudged []compare.Difference) {
	for _, ruled := range c.Resources {
		var cells []int
		for _, group := range ruled.Unjudged {
			cells = append(cells, group.Cells...)
		}
		if len(cells) > 0 {
			slices.Sort(cells)
			unjudged = append(unjudged, compare.Difference{Resource: ruled.Name, Cells: slices.Compact(cells), Total: ruled.Cells()})
		}
	}
	return unjudged
}

func excusesOf(ruled *replay.Ruled) (excuses []Excuse) {
	cells, unjudged := map[scene.RuleID]int{}, map[scene.RuleID]int{}
	maps.Copy(cells, ruled.Explained)
	for _, group := range ruled.Unjudged {
		cells[group.Rule] += len(group.Cells)
		unjudged[group.Rule] += len(group.Cells)
	}
	for _, rule := range slices.Sorted(maps.Keys(cells)) {
		excuses = append(excuses, Excuse{ruled.Name, rule, cells[rule], unjudged[rule], ruled.Cells()})
	}
	return excuses
}

// maxCauses is how many causes get a warning, for one resource.
const maxCauses = 3

// visibleWarnings returns warnings about the cells that are visibly off, though the driver cannot be blamed for them.
func (t *trial) visibleWarnings(c *replay.Comparison, ruled *replay.Ruled) (warnings []scene.Finding) {
	warn := func(group ruling.Group, message string) {
		want, got := c.Want.Resources[ruled.Name], c.Got.Resources[ruled.Name]
		f := scene.Finding{
			Position: group.Position, Excerpt: group.Excerpt, Rule: group.Rule, Mend: group.Mend, Notes: []string{group.Why},
			Message: fmt.Sprintf(message, ruled.Name, t.Tally(ruled.Name, len(group.Cells), ruled.Cells())),
		}
		if group.Distance > 0 {
			f.Notes = append(f.Notes, fmt.Sprintf("%s is off most, by %.3g: the driver has %s, the reference %s",
				ruled.Place(group.Farthest), group.Distance, ruled.Text(got, group.Farthest), ruled.Text(want, group.Farthest)))
		}
		warnings = append(warnings, f)
	}
	for _, group := range ruled.Unjudged {
		if !t.IsWaived(group.Cause) && len(warnings) < maxCauses {
			warn(group, "`%s` is unjudged in %s: the driver is visibly off, but no bound excludes that")
		}
	}
	// A picture has lines on which some decision is borderline. In a buffer, each element is a result.
	for _, group := range ruled.Flipped {
		isLine := t.Scene.Images[ruled.Name] != nil && float64(len(group.Cells)) <= ruling.Visible*float64(ruled.Cells())
		if !isLine && len(warnings) < maxCauses {
			warn(group, "`%s` differs in %s, as rounding allows")
		}
	}
	return warnings
}
