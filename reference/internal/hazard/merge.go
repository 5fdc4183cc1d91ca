package hazard

import (
	"cmp"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// Findings returns one finding for each cause and place, in the order of their steps and
// lines. Matters tells whether what a site reads or writes can reach a result: if not,
// its races are only warnings.
func (d *Detector) Findings(matters func(*ir.Site) bool) []*Finding {
	all := slices.SortedFunc(maps.Values(d.findings), func(a, b *Finding) int {
		return cmp.Or(a.Step-b.Step, cmp.Compare(a.rank, b.rank), a.serial-b.serial)
	})
	for _, f := range all {
		if f.Race && !f.Warning && !f.cause.matters(matters) {
			f.Warning, f.Notes = true, append(f.Notes, "the value reaches no result in this scene")
		}
	}
	var kept []*Finding
	for _, warnings := range [...]bool{false, true} { // so that a warning never stands in for a hazard
		for _, f := range all {
			isSymptom := func(other *Finding) bool { return (f.Warning || !other.Warning) && f.followsFrom(other) }
			if f.Warning == warnings && !slices.ContainsFunc(kept, f.repeats) && !slices.ContainsFunc(all, isSymptom) {
				kept = append(kept, f)
			}
		}
	}
	slices.SortFunc(kept, func(a, b *Finding) int {
		return cmp.Or(a.Step-b.Step, cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column,
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), slices.Compare(a.Notes, b.Notes))
	})
	return kept
}

// matters reports whether a race can change a result. If one side only reads, that side decides.
func (c cause) matters(matters func(*ir.Site) bool) bool {
	a, b := c.sites[0], c.sites[1]
	switch {
	case a == nil || b == nil:
		return true
	case !a.Changes():
		return matters(a)
	case !b.Changes():
		return matters(b)
	}
	return matters(a)
}

// lines returns where a finding's accesses are, or else the finding itself.
func (f *Finding) lines() []scene.Position {
	lines := []scene.Position{withoutColumn(f.Position)}
	for _, site := range f.cause.sites {
		if site != nil && f.cause.flaw != noBarrierBit {
			lines = append(lines, withoutColumn(site.Position()))
		}
	}
	return lines
}

// repeats reports whether a finding adds no cause and no place to an earlier one.
func (f *Finding) repeats(earlier *Finding) bool {
	a, b := f.cause, earlier.cause
	if a.rule != b.rule || a.subject != b.subject || a.flaw != b.flaw || a.barrier != b.barrier {
		return false
	}
	if a.place != (scene.Position{}) && a.place == b.place && a.sites[0] != nil && b.sites[0] != nil && line(a.sites[0].Pos) == line(b.sites[0].Pos) {
		return true // the same kind of call meets the same line in another frame
	}
	own, known := f.lines(), earlier.lines()
	isNew := func(line scene.Position) bool { return !slices.Contains(known, line) }
	return a.flaw == incoherentUnderLock || slices.Contains(own, known[0]) || !slices.ContainsFunc(own, isNew)
}

// followsFrom reports whether a finding is a symptom of another.
func (f *Finding) followsFrom(other *Finding) bool {
	c, root := f.cause, other.cause
	sameSubject, sameStep := c.subject == root.subject, f.Step == other.Step
	switch {
	case c.flaw == extrapolated: // it also goes wrong well inside the triangle
		return sameSubject && root.flaw == 0 && c.place == root.place
	case c.flaw == slowProgress:
		return root.flaw == waiting && sameStep
	case !f.Race || f == other:
		return false
	case c.flaw == noBarrierBit:
		return sameSubject && root.rule == "IL-6" // a sound lock needs no barrier (IL-5)
	case root.flaw == badIndex: // the run went on with a clamped index
		return sameStep && slices.Contains(f.lines(), root.place)
	case root.flaw == divergence: // or past a broken barrier
		return sameStep && (c.flaw == noBarrier || c.flaw == unpublished)
	case root.flaw == waiting: // or without what it waited for
		return sameStep
	}
	isNarrower := noBarrier <= c.flaw && c.flaw < root.flaw && root.flaw <= otherWorkgroup // the wider race needs the stronger mend
	return sameSubject && isNarrower && slices.ContainsFunc(other.lines(), func(line scene.Position) bool { return slices.Contains(f.lines(), line) })
}
