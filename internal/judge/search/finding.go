package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func findingsOf(hazards []reference.Hazard, notes ...string) (findings []scene.Finding) {
	for _, hazard := range hazards {
		hazard.Notes = slices.Concat(hazard.Notes, notes)
		findings = append(findings, hazard.Finding)
	}
	return findings
}

func (s *Search) subgroupMend() string {
	const mend = "take the lane from gl_SubgroupInvocationID, count with the ballot functions and assume no size"
	if s.Scene.IsTrace() {
		return mend
	}
	return mend + "; or list the sizes that the shader is meant for in `subgroup_sizes`"
}

// subgroupFindings reports the first hazard alone: the others follow from the same assumption.
func (s *Search) subgroupFindings(hazards []reference.Hazard, faulty, sound scene.Profile) []scene.Finding {
	f := hazards[0].Finding
	f.Notes = slices.Concat(
		[]string{s.describeSubgroups(sound) + ": nothing goes wrong", fmt.Sprintf("%s: %s (%s)", s.describeSubgroups(faulty), f.Message, f.Rule)},
		f.Notes)
	f.Rule, f.Message, f.Mend = "SG-1", "the shader is right for only some of the ways in which a driver may form subgroups", s.subgroupMend()
	return []scene.Finding{f}
}

// choiceFinding shows two outcomes of the resource that is settled first: the rest may follow from it.
func (s *Search) choiceFinding(f *fault) scene.Finding {
	d := f.differences[0]
	finding, step := s.nearestChoice(reference.UsesSchedule, d.Resource)
	ours, theirs, cause := "in the order of submission", s.describe(f.profile), "the order in which invocations run"
	var notes []string
	switch {
	case s.changesSubgroups(f.profile):
		finding, step = s.nearestChoice(reference.UsesSubgroups, d.Resource)
		finding.Rule, finding.Mend = "SG-1", s.subgroupMend()
		ours, cause = s.describeSubgroups(s.Profile), "how the driver forms subgroups"
	case finding.Rule == "IL-3":
		finding.Mend = "use an ordered interlock mode, or a blend whose result is the same in any order"
	case finding.Mend == "":
		finding.Rule = "MEM-4"
		notes, finding.Mend = s.orderAdvice(f)
	}
	finding.Message = fmt.Sprintf("%s depends on %s", s.Scene.ResourceName(d.Resource), cause)
	finding.Notes = append(s.outcomes(d, ours, theirs), notes...)
	if step >= 0 && s.Scene.Steps[step].Origin != nil {
		finding.Notes = append(finding.Notes, "first in "+s.StepName(step))
		if group := s.Scene.Steps[step].Origin.Group; group != "" {
			finding.Notes = append(finding.Notes, fmt.Sprintf("that call is in the debug group %q", group))
		}
	}
	return finding
}

// outcomes shows what a resource holds under two choices.
func (s *Search) outcomes(d compare.Difference, ours, theirs string) []string {
	example, verb := d.Examples[0], " differ"
	if len(d.Cells) == 1 {
		verb = " differs"
	}
	return []string{
		fmt.Sprintf("%s is %s %s, and %s %s", example.Place, example.Want, ours, example.Got, theirs),
		s.Tally(d.Resource, len(d.Cells), d.Total) + verb,
	}
}

// orderAdvice says what to do about a resource that depends on the order of atomics. It
// offers `unordered` and `ignore` only where they would say what the resource is.
func (s *Search) orderAdvice(f *fault) (notes []string, mend string) {
	resource := f.differences[0].Resource
	writer := s.WriterOf(resource)
	isList := slices.ContainsFunc(s.Scene.Checks, func(c scene.Check) bool { return c.Resource == resource && c.Unordered != nil })
	if pools := s.Plan.FullPools(s.Profile, s.Base.Capture); len(pools) > 0 && pools[0].Step <= writer {
		pool := pools[0]
		notes = []string{fmt.Sprintf("the pool overflows: `%s` hands out %d slots, and the test at %s leaves room for %d", pool.Counter, pool.Asked, pool.Position, pool.Room)}
		mend = fmt.Sprintf("raise its capacity to at least %d, since the order decides what is left out", pool.Asked)
		if isList && pool.Step == writer {
			mend += "; if any of the records will do, give the `unordered` check a `capacity`"
		}
		return notes, mend
	}
	mends := []string{"make the result independent of what the atomic returns: sort what was appended, or derive each place from the invocation's id"}
	if isList || s.Scene.IsTrace() {
		return nil, mends[0]
	}
	visible := s.VisibleDifferences(f.capture)
	later := slices.IndexFunc(visible, func(d compare.Difference) bool { return s.WriterOf(d.Resource) > writer })
	switch {
	case later >= 0:
		notes = []string{fmt.Sprintf("`%s`, which a later step writes, differs too", visible[later].Resource)}
	case slices.ContainsFunc(s.Scene.Steps[writer+1:], func(step scene.Step) bool { return step.Binds(resource) }):
		mends = append(mends, "if it is only scratch data for later steps, mark it `ignore`")
	}
	appends := s.usesAtomicOrder(writer)
	switch {
	case appends && s.Scene.Buffers[resource] != nil && isPermutation(s.Base.Capture.Resources[resource], f.capture.Resources[resource]):
		mends = slices.Insert(mends, 0, "if it is a compacted list, declare it `unordered` in the checks")
	case !appends && slices.ContainsFunc(s.Scene.Checks, func(c scene.Check) bool { return c.Unordered != nil }):
		mends = append(mends, "if it follows an `unordered` list, `copy` that before it is overwritten")
	}
	return notes, strings.Join(mends, "; or ")
}

// usesAtomicOrder reports whether a step's own program has an atomic whose order can show.
func (s *Search) usesAtomicOrder(step int) bool {
	call := s.Scene.Steps[step].Call()
	return call != nil && slices.ContainsFunc(s.Base.Choices, func(c reference.Choice) bool {
		return c.Rule == "MEM-4" && s.Scene.Steps[c.Step].Call().Program == call.Program
	})
}

// isPermutation reports whether two contents hold the same words, in any order.
func isPermutation(a, b []uint32) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// nearestChoice points at the last use of a freedom before a resource is settled.
func (s *Search) nearestChoice(freedom reference.Freedom, resource string) (f scene.Finding, step int) {
	writer := s.WriterOf(resource)
	f, step = scene.Finding{Position: s.StepPosition(writer)}, writer
	isTrace := s.Scene.IsTrace()
	for _, c := range s.Base.Choices {
		isOutranked := isTrace && f.Rule == "IL-3" && c.Rule == "MEM-4" // that is only a warning there
		if c.Freedom == freedom && c.Step <= writer && !isOutranked {
			f, step = scene.Finding{Position: c.Position, Excerpt: c.Excerpt, Rule: c.Rule, Mend: c.Mend}, c.Step
		}
	}
	return f, step
}

// describe says how a profile departs from the first run's.
func (s *Search) describe(p scene.Profile) string {
	switch {
	case s.changesSubgroups(p):
		return s.describeSubgroups(p)
	case p.Shading != s.Profile.Shading:
		return "if the driver shades each sample by itself, as it may unasked (SM-8)"
	case p.Doubts != scene.NoPush:
		return "if the driver takes the liberties that it has with edges, depths and coverage (RAS-1)"
	case p.Schedule == scene.Reversed:
		return "in the reverse order"
	}
	return "in a shuffled order"
}

func (*Search) describeSubgroups(p scene.Profile) string {
	return fmt.Sprintf("with subgroups of %d", p.SubgroupSize) + map[scene.LaneOrder]string{
		scene.LanesShuffled: " whose lanes are not in the order of the invocations (SG-2)",
		scene.LanesHalfFull: " that are only half full (SG-2)",
	}[p.Lanes]
}
