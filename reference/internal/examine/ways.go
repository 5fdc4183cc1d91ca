package examine

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// A candidate is a suspect that is within the bound of way 0, but far from the reference.
//
// A single way may come close to it, which explains it. And if all the choices that it
// depends on have one owner, a few ways hold all their combinations: should none of them
// allow it, it is excluded after all. So a crack between two triangles is wrong, though
// either of them may leave the sample to the other.
type candidate struct {
	*suspect
	resource *resource
	owner    interval.Owner
	cause    interval.Cause

	witnesses []int // see line.go

	choices int  // the most that its owner has met in a way
	isHeld  bool // by some way
}

const (
	// shiftingWays are tried even if there is nothing to choose. They move the reference's
	// own value within the ranges that are no either-or, such as that of a level of detail.
	shiftingWays = 12

	// The first pair of ways is always tried. Further ones may together do as much work
	// as way 0 did, and this much more: some tenths of a second.
	spareWork = 1 << 23
)

func (e *examination) tryWays(ctx context.Context, options bounded.Options, v variant, candidates []*candidate) error {
	like, err := e.findWitnesses(ctx, options, candidates)
	if err != nil {
		return err
	}
	options.Like = like
	work, hasChoices := 0, false
	for _, way := range e.ways() {
		isSpent, isPointless := way > 2 && work > like.Work+spareWork, way > shiftingWays && !hasChoices
		if len(candidates) == 0 || isSpent || isPointless {
			break
		}
		options.Way, options.Cells = way, cellsOf(candidates)
		run, err := e.plan.Run(ctx, options)
		if err != nil {
			return err
		}
		e.work, work, hasChoices = e.work+run.Work, work+run.Work, hasChoices || run.Chose()
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return e.settles(run, v, c) })
	}
	for _, c := range candidates {
		c.leaveUnjudged()
	}
	for _, r := range e.resources {
		r.suspects = slices.DeleteFunc(r.suspects, func(s *suspect) bool { return s.isExplained })
	}
	return nil
}

func cellsOf(candidates []*candidate) map[string][]int {
	cells := map[string][]int{}
	for _, c := range candidates {
		cells[c.resource.name] = append(append(cells[c.resource.name], c.cell), c.witnesses...)
	}
	return cells
}

// ways returns the ways to try, in order.
func (e *examination) ways() (ways []int) {
	if e.OnlyRounding {
		return nil
	}
	if slices.ContainsFunc(e.Scene.Steps, func(s scene.Step) bool { return s.Draw != nil && s.Draw.State.AlphaToCoverage }) {
		ways = append(ways, bounded.AimedWay)
	}
	for way := range bounded.Ways {
		ways = append(ways, way+1)
	}
	return ways
}

func (c *candidate) leaveUnjudged() {
	if !c.isPossible {
		c.isPossible, c.suspect.cause = true, c.cause
	}
}

// settles reports whether a way leaves nothing more to learn about a candidate.
func (e *examination) settles(run *bounded.Run, v variant, c *candidate) bool {
	r := c.resource
	m := r.measure(run, c.cell)
	m.holds = m.holds && c.isWitnessed(run)
	if m.holds && m.isNear {
		r.explain(v.rule, e.ruleOf(r, c.cause))
		if kind := e.plan.Cause(c.cause).Kind; kind == bounded.Threshold || kind == bounded.TexelEdge {
			r.flipped.add(r, c.cause, c.cell)
		}
		c.isExplained = true
		return true
	}
	if run.Way == bounded.AimedWay {
		return false
	}
	c.isHeld, c.choices = c.isHeld || m.holds, max(c.choices, run.Choices(c.owner))
	isExhausted := c.owner != interval.Many && c.choices < 32 && run.Way >= 1<<c.choices
	if isExhausted && c.isHeld && run.Way >= shiftingWays {
		c.leaveUnjudged()
		return true
	}
	return isExhausted && !c.isHeld
}
