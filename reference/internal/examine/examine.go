// Package examine gives each cell in which a driver differs one of three outcomes.
//
//   - It is explained if it is within a bound on the legal results, and close to one of them.
//   - It is wrong if the bound excludes it, under every reading of the rules.
//   - Otherwise it is unjudged: visibly off, but not provably so.
//
// Each stage takes the cells that the one before has left:
//
//	bracket.go  Does the value lie between two legal results? That settles nearly all of a large frame.
//	examine.go  Is it within the bound from package bounded, which holds both outcomes of every either-or choice?
//	ways.go     If it is, but far from the reference: does some single outcome of the choices come close to it?
//	variant.go  If it is not: is it under another of the choices that a driver makes for a whole draw?
package examine

import (
	"context"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

type examination struct {
	*ruling.Request
	plan         *bounded.Plan
	options      bounded.Options // what all runs share
	resources    []*resource
	work         int  // of all runs so far
	isOverBudget bool // see budget.go
	limits       limits
}

// A suspect is a cell that nothing has explained yet.
type suspect struct {
	cell        int
	isExplained bool

	// isPossible is set once a bound holds it that no way can narrow, so that it cannot be wrong. Cause is why that bound is wide.
	isPossible bool
	cause      interval.Cause

	// Over the variants so far: all that their bounds allow, and their own results give or take rounding.
	allowed, seen box
}

// Examine sorts the cells of a request.
func Examine(ctx context.Context, steps *pipeline.Plan, request *ruling.Request) (map[string]*ruling.Ruling, error) {
	return examineWithin(ctx, steps, request, limits{all: traceWork, sample: sampleWork, bracketed: leastBracketed})
}

func examineWithin(ctx context.Context, steps *pipeline.Plan, request *ruling.Request, limits limits) (map[string]*ruling.Ruling, error) {
	e := &examination{Request: request, plan: bounded.NewPlan(steps), limits: limits}
	e.options = bounded.Options{
		Errors: request.Errors, Seed: request.Seed, Given: map[string]scene.Words{}, Between: e.arrangeLists,
		UnknownResources: map[string]bounded.Cause{}, UnknownSteps: map[int]bounded.Cause{},
	}
	for _, name := range request.Given {
		e.options.Given[name] = request.Got.Resources[name]
	}
	for _, waived := range request.Waived {
		cause := bounded.Cause{Kind: bounded.Waived, Step: waived.Step}
		e.options.UnknownResources[waived.Resource] = cause
		for _, step := range waived.Steps {
			e.options.UnknownSteps[step] = cause
		}
	}
	for _, name := range slices.Sorted(maps.Keys(request.Cells)) {
		e.resources = append(e.resources, newResource(request, name))
	}
	cells, err := e.explainBracketed(ctx, steps)
	if err != nil {
		return nil, err
	}
	first, err := e.tryFirst(ctx, cells)
	if err != nil {
		return nil, err
	}
	e.options.Like = first.Likeness()
	if err := e.tryVariants(ctx, e.variants(first)); err != nil {
		return nil, err
	}
	rulings := map[string]*ruling.Ruling{}
	for _, r := range e.resources {
		rulings[r.name] = e.conclude(r)
	}
	return rulings, nil
}

// tryVariants tries the suspects under other choices. There may be hundreds of those, and
// one wrong cell decides the verdict. So a few cells go through all of them first. Once
// the verdict is settled, the other cells go through only as many as there is time for.
func (e *examination) tryVariants(ctx context.Context, variants []variant) error {
	allowance := 2*e.work + spareWork
	var others [][]*suspect
	for _, r := range e.resources {
		others = append(others, r.takeSample())
	}
	if err := e.tryUntil(ctx, variants, func() bool { return !e.hasExcluded() }); err != nil {
		return err
	}
	if e.isOverBudget {
		allowance = traceWork
	}
	isProved, limit := e.hasExcluded(), e.work+allowance
	for i, r := range e.resources {
		r.suspects, others[i] = others[i], r.suspects
	}
	err := e.tryUntil(ctx, variants, func() bool {
		isSpent := e.work > limit || e.options.SkipsWholePasses || e.isOverBudget && e.suspects() > manyCells
		return isSpent && (isProved || !e.hasExcluded())
	})
	for i, r := range e.resources {
		r.suspects = append(r.suspects, others[i]...)
		slices.SortFunc(r.suspects, func(a, b *suspect) int { return a.cell - b.cell })
	}
	return err
}

func (e *examination) tryUntil(ctx context.Context, variants []variant, isDone func() bool) error {
	for _, v := range variants {
		cells := e.pending()
		if len(cells) == 0 || isDone() {
			break
		}
		if _, err := e.try(ctx, v, cells, 0); err != nil {
			return err
		}
	}
	return nil
}

// hasExcluded reports whether every bound so far has excluded some suspect.
func (e *examination) hasExcluded() bool {
	return slices.ContainsFunc(e.resources, func(r *resource) bool {
		return slices.ContainsFunc(r.suspects, func(s *suspect) bool { return !s.isPossible })
	})
}

// takeSample keeps as suspects a few of those that are excluded so far, and returns the rest.
func (r *resource) takeSample() (rest []*suspect) {
	const sampleSize = 3
	var excluded []*suspect
	for _, s := range r.suspects {
		if !s.isPossible {
			excluded = append(excluded, s)
		}
	}
	rest, r.suspects = r.suspects, nil
	for i := 0; i < len(excluded); i += len(excluded)/sampleSize + 1 {
		r.suspects = append(r.suspects, excluded[i])
	}
	return slices.DeleteFunc(rest, func(s *suspect) bool { return slices.Contains(r.suspects, s) })
}

func (e *examination) pending() map[string][]int {
	cells := map[string][]int{}
	for _, r := range e.resources {
		for _, s := range r.suspects {
			cells[r.name] = append(cells[r.name], s.cell)
		}
	}
	return cells
}

// try compares some cells with the bounds of one variant, and keeps as suspects those that it does not explain.
func (e *examination) try(ctx context.Context, v variant, cells map[string][]int, workLimit int) (*bounded.Run, error) {
	options := e.options
	options.Profile, options.Cells, options.WorkLimit = v.profile, cells, workLimit
	run, err := e.plan.Run(ctx, options)
	if err != nil {
		return nil, err
	}
	e.work += run.Work
	var far []*candidate
	for _, r := range e.resources {
		earlier := r.suspects
		r.suspects = nil
		for i, cell := range cells[r.name] {
			m := r.measure(run, cell)
			if m.holds && m.isNear {
				r.explain(v.rule, e.ruleOf(r, m.cause))
				continue
			}
			s := &suspect{cell: cell}
			s.allowed, s.seen = r.boxes(run, cell)
			if earlier != nil {
				earlier[i].allowed.join(&s.allowed)
				earlier[i].seen.join(&s.seen)
				s = earlier[i]
			}
			liesBetween := v.liesBetween(r) && r.isWithin(cell, &s.seen)
			if liesBetween && !run.HasSkipped {
				r.explain(v.rule)
				continue
			}
			r.suspects = append(r.suspects, s)
			if m.holds || liesBetween {
				far = append(far, &candidate{suspect: s, resource: r, owner: m.owner, cause: m.cause})
			}
		}
	}
	options.Like, options.WorkLimit = run, 0
	return run, e.tryWays(ctx, options, v, e.affordable(run, far))
}

// maxAllowed is how many wrong cells have their bound described.
const maxAllowed = 4

func (e *examination) conclude(r *resource) *ruling.Ruling {
	result, unjudged := &ruling.Ruling{Explained: r.explained}, groups{}
	for _, s := range r.suspects {
		if s.isPossible {
			unjudged.add(r, s.cause, s.cell)
			continue
		}
		result.Wrong = append(result.Wrong, s.cell)
		if len(result.Allowed) < maxAllowed {
			result.Allowed = append(result.Allowed, r.describe(s))
		}
	}
	for _, cell := range r.skipped {
		unjudged.add(r, e.skipping(r), cell)
	}
	result.Unjudged, result.Flipped = e.list(r, unjudged), e.list(r, r.flipped)
	return result
}

// groups collect cells by their cause.
type groups map[interval.Cause]*ruling.Group

func (g groups) add(r *resource, cause interval.Cause, cell int) {
	if g[cause] == nil {
		g[cause] = &ruling.Group{Farthest: cell}
	}
	group := g[cause]
	group.Cells = append(group.Cells, cell)
	if distance := r.distance(cell); distance > group.Distance {
		group.Farthest, group.Distance = cell, distance
	}
}

// list returns groups with the largest first.
func (e *examination) list(r *resource, g groups) (list []ruling.Group) {
	for _, cause := range slices.Sorted(maps.Keys(g)) {
		c := e.plan.Cause(cause)
		if c.Kind == bounded.NoCause {
			c.Step = e.plan.LastWrite(r.name)
		}
		g[cause].Cause = describe(e.Scene, c)
		slices.Sort(g[cause].Cells)
		list = append(list, *g[cause])
	}
	slices.SortStableFunc(list, func(a, b ruling.Group) int { return len(b.Cells) - len(a.Cells) })
	return list
}

// ruleOf names the rule that lets a cell differ.
func (e *examination) ruleOf(r *resource, cause interval.Cause) scene.RuleID {
	if cause == 0 {
		return r.roundingRule()
	}
	return reasons[e.plan.Cause(cause).Kind].rule
}

// Survey returns the fragile decisions of a scene, given its capture on the reference.
func Survey(ctx context.Context, steps *pipeline.Plan, profile scene.Profile, capture *scene.Capture) ([]ruling.Fragility, error) {
	found, err := bounded.NewPlan(steps).Survey(ctx, profile, capture)
	fragilities := make([]ruling.Fragility, len(found))
	for i, f := range found {
		fragilities[i] = ruling.Fragility{Cause: describeFragility(steps.Scene(), f.Cause), Resource: f.Resource, Cell: f.Cell}
	}
	return fragilities, err
}
