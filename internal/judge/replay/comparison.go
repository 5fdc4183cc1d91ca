package replay

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/scene"
)

// A Comparison is the ruling on a capture.
type Comparison struct {
	Want, Got *scene.Capture // Want has its lists in the order of Got
	Resources []*Ruled       // those with a cell in question, in the order in which they are settled
}

// A Ruled resource is one in which a capture differs from the reference or misses a check.
type Ruled struct {
	ruling.Ruling
	*compare.Resource
	Name string

	differing, missed []int
	misses            []compare.Difference
	agreed            int // cells that miss a check on both sides alike
}

// Compare rules on every cell in which a driver's capture differs from the reference or misses a check.
func (r *Runner) Compare(ctx context.Context, got *scene.Capture) (*Comparison, error) {
	replay := r.Base
	if r.needsReplay(got) {
		var err error
		replay, err = r.Follow(ctx, got, r.Profile, false)
		if err != nil {
			return nil, err
		}
	}
	c := r.newComparison(replay.Capture, got)
	c.addMisses(r, compare.Checks(r.Scene, got))
	err := r.rule(ctx, c, &ruling.Request{Readings: replay.Readings, Seed: r.Seed})
	for _, ruled := range c.Resources {
		if ruled.agreed > 0 && err == nil {
			ruled.Explained[r.copiedChoice(got)] += ruled.agreed
		}
	}
	c.addTrusted(r)
	return c, err
}

// addTrusted leaves unjudged the records of a full list that the reference has had to take from the driver.
func (c *Comparison) addTrusted(r *Runner) {
	for _, l := range r.lists {
		if !l.isSought || l.wouldBe != nil {
			continue
		}
		ours, _ := l.final(r.Base.Capture)
		theirs, _ := l.final(c.Got)
		step, size := r.WriterOf(l.check.Resource), l.check.Unordered.Record
		group := ruling.Group{Cause: ruling.Cause{Position: r.StepPosition(step), Step: step, Rule: "MEM-4", Why: ruling.OverflowWhy, Mend: ruling.OverflowMend}}
		for record, partner := range ours.Match(theirs) {
			for field := 0; field < size && partner < 0; field++ {
				group.Cells = append(group.Cells, l.check.At+record*size+field)
			}
		}
		if len(group.Cells) > 0 {
			ruled := c.resource(r, l.check.Resource)
			ruled.Unjudged = append(ruled.Unjudged, group)
		}
	}
}

// BeyondRounding returns where a rerun with its lists in the first run's order differs from
// that run by more than rounding, other than through a waived finding.
func (r *Runner) BeyondRounding(ctx context.Context, rerun *scene.Capture) (differences []compare.Difference, err error) {
	c := r.newComparison(r.Base.Capture, rerun)
	c.Resources = slices.DeleteFunc(c.Resources, func(ruled *Ruled) bool { return r.isResourceWaived(ruled.Name) })
	if err := r.rule(ctx, c, &ruling.Request{OnlyRounding: true}); err != nil {
		return nil, err
	}
	return c.Unexplained(func(cause ruling.Cause) bool { return !r.IsWaived(cause) }), nil
}

func (r *Runner) newComparison(want, got *scene.Capture) *Comparison {
	arranged := *want
	arranged.Resources = maps.Clone(want.Resources)
	for _, l := range r.lists {
		arranged.Resources[l.check.Resource] = compare.Arranged(r.Scene, l.check.Resource, want, got)
	}
	c := &Comparison{Want: &arranged, Got: got}
	for _, d := range compare.Captures(r.Scene, c.Want, got) {
		c.resource(r, d.Resource).differing = d.Cells
	}
	return c
}

func (c *Comparison) resource(r *Runner, name string) *Ruled {
	if i := slices.IndexFunc(c.Resources, func(ruled *Ruled) bool { return ruled.Name == name }); i >= 0 {
		return c.Resources[i]
	}
	ruled := &Ruled{Resource: r.Resource(name), Name: name}
	c.Resources = append(c.Resources, ruled)
	slices.SortStableFunc(c.Resources, func(a, b *Ruled) int { return cmp.Compare(r.WriterOf(a.Name), r.WriterOf(b.Name)) })
	return ruled
}

// addMisses adds the cells that miss a check. Where the reference has the same
// value, the check did not foresee a legal choice that the reference has copied.
func (c *Comparison) addMisses(r *Runner, misses []compare.Difference) {
	for _, miss := range misses {
		ruled := c.resource(r, miss.Resource)
		if check := miss.Check; check.Alternatives && r.Scene.Images[miss.Resource] == nil { // its elements stand or fall together
			miss.Cells = nil
			for i := range check.OneOf[0] {
				miss.Cells = append(miss.Cells, check.At+i)
			}
		}
		ruled.misses, ruled.missed = append(ruled.misses, miss), append(ruled.missed, miss.Cells...)
	}
	for _, ruled := range c.Resources {
		slices.Sort(ruled.missed)
		missed := slices.Compact(ruled.missed)
		ruled.missed = slices.DeleteFunc(missed, func(cell int) bool {
			return ruled.Text(c.Want.Resources[ruled.Name], cell) == ruled.Text(c.Got.Resources[ruled.Name], cell)
		})
		ruled.agreed = len(missed) - len(ruled.missed)
	}
}

// examinationSlowdown is how much longer than the first run all the bounded runs of a ruling may take, whatever the timeout.
const examinationSlowdown = 5000

func (r *Runner) rule(ctx context.Context, c *Comparison, request *ruling.Request) (err error) {
	if len(c.Resources) == 0 {
		return nil
	}
	request.Scene, request.Profile, request.Errors, request.Waived = r.Scene, r.Profile, r.errorsOf(c.Got), r.waived
	request.Want, request.Got, request.Cells, request.Missed = c.Want, c.Got, map[string][]int{}, map[string][]int{}
	for _, ruled := range c.Resources {
		request.Cells[ruled.Name], request.Missed[ruled.Name] = ruled.differing, ruled.missed
		if len(ruled.missed) > 0 {
			request.Cells[ruled.Name] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(ruled.differing, ruled.missed))))
		}
	}
	request.Given = r.givable()
	request.Lists, err = r.listsOf(ctx, c.Got)
	if err != nil {
		return err
	}
	timeout := r.limit(examinationSlowdown)
	limited, cancel := device.WithTimeout(ctx, timeout)
	defer cancel()
	rulings, err := r.Plan.Examine(limited, request)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return &SlowStep{Index: r.WriterOf(c.Resources[0].Name), After: timeout}
	}
	for _, ruled := range c.Resources {
		if err == nil {
			ruled.Ruling = *rulings[ruled.Name]
		}
	}
	return err
}

// givable returns the resources whose final content on the driver later steps may read in place of the reference's own.
// It leaves out scratch data and all that may legally be another value: mixed with the reference's data, that could make no sense.
func (r *Runner) givable() []string {
	isFree := map[string]bool{}
	for _, c := range r.Scene.Checks {
		isFree[c.Resource] = isFree[c.Resource] || c.Ignore || c.Alternatives || c.Unordered != nil && r.isUnpinned
	}
	return slices.DeleteFunc(slices.Concat(r.Scene.BufferNames(), r.Scene.ImageNames()), func(name string) bool { return isFree[name] })
}

// copiedChoice names the rule for a cell that misses a check on both sides alike. The reference has then copied
// one of the driver's legal choices, and this is the likeliest.
func (r *Runner) copiedChoice(got *scene.Capture) scene.RuleID {
	for step := range r.Scene.Steps {
		if ErrorOf(got, step) != ErrorOf(r.Base.Capture, step) {
			return r.LegalErrors(step).Rule
		}
	}
	switch {
	case r.needsReplay(got):
		return "MEM-4"
	case len(r.Profile.Patterns) > 0:
		return "SM-15"
	}
	return "RAS-2"
}

// Wrong describes the cells of a resource that a bound excludes. One that differs
// from the reference is not reported again for missing a check.
func (c *Comparison) Wrong(ruled *Ruled) (differences []compare.Difference) {
	isIn := func(cells []int, cell int) bool {
		_, found := slices.BinarySearch(cells, cell)
		return found
	}
	got := c.Got.Resources[ruled.Name]
	if cells := slices.DeleteFunc(slices.Clone(ruled.Ruling.Wrong), func(cell int) bool { return !isIn(ruled.differing, cell) }); len(cells) > 0 {
		differences = append(differences, ruled.Difference(cells, c.Want.Resources[ruled.Name], got))
	}
	for _, miss := range ruled.misses {
		cells := slices.DeleteFunc(slices.Clone(miss.Cells), func(cell int) bool { return !isIn(ruled.Ruling.Wrong, cell) || isIn(ruled.differing, cell) })
		if len(cells) > 0 {
			differences = append(differences, ruled.Miss(miss.Check, cells, got))
		}
	}
	return differences
}

// Unexplained describes the cells that are wrong, and those that are unjudged for some causes.
func (c *Comparison) Unexplained(counts func(ruling.Cause) bool) (differences []compare.Difference) {
	for _, ruled := range c.Resources {
		cells := slices.Clone(ruled.Ruling.Wrong)
		for _, group := range ruled.Unjudged {
			if counts(group.Cause) {
				cells = append(cells, group.Cells...)
			}
		}
		if len(cells) > 0 {
			slices.Sort(cells)
			differences = append(differences, ruled.Difference(cells, c.Want.Resources[ruled.Name], c.Got.Resources[ruled.Name]))
		}
	}
	return differences
}

// VisibleDifferences returns where a rerun differs from the first run by enough to see.
func (r *Runner) VisibleDifferences(rerun *scene.Capture) (differences []compare.Difference) {
	c := r.newComparison(r.Base.Capture, rerun)
	for _, ruled := range c.Resources {
		want, got := c.Want.Resources[ruled.Name], rerun.Resources[ruled.Name]
		cells := slices.DeleteFunc(ruled.differing, func(cell int) bool {
			for channel := range ruled.Channels() {
				number := ruled.Number(cell, channel)
				a, b := number.Value(ruled.Code(want, cell, channel)), number.Value(ruled.Code(got, cell, channel))
				if number.IsInteger() && a != b || math.Abs(a-b) > ruling.Visible*max(1, math.Abs(a)) {
					return false
				}
			}
			return true
		})
		if len(cells) > 0 && !r.isResourceWaived(ruled.Name) {
			differences = append(differences, ruled.Difference(cells, want, got))
		}
	}
	return differences
}
