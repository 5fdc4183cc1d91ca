package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// The search for undefined behaviour: hazards, and results that change with a
// choice that OpenGL leaves free. Its seeds are fixed, so that --seed cannot
// change whether a scene is undefined.

// A depth is how hard the search tries.
type depth uint8

const (
	unsearched depth = iota
	brief            // for every case
	thorough         // before a driver is blamed
)

// findUndefined searches the scene, and reports whether it gave the verdict [Undefined].
func (t *trial) findUndefined(ctx context.Context, d depth) (bool, error) {
	if t.searched >= d {
		return false, nil
	}
	if t.searched == unsearched && t.NoHazards {
		if err := t.runBase(ctx, true); err != nil {
			return false, err
		}
	}
	t.searched = d
	findings, err := t.search(ctx, d)
	if len(findings) > 0 {
		t.result.conclude(Undefined, BlameScene, findings...)
	}
	return len(findings) > 0, err
}

func (t *trial) search(ctx context.Context, d depth) ([]scene.Finding, error) {
	if len(t.base.Hazards) > 0 {
		return t.classifyHazards(ctx, t.profile, t.base.Hazards)
	}
	for _, profile := range t.otherChoices(d) {
		fault, err := t.faultUnder(ctx, profile)
		if err != nil {
			return nil, err
		}
		if fault != nil {
			return t.isolate(ctx, fault)
		}
	}
	return nil, nil
}

func (t *trial) uses(freedom reference.Freedom) bool { return t.base.Freedoms&freedom != 0 }

// subgroupSizes lists the sizes that the scene is meant for, other than the profile's.
func (t *trial) subgroupSizes() (sizes []int) {
	for size := 1; size <= t.plan.MaxSubgroupSize && t.uses(reference.UsesSubgroups); size *= 2 {
		if size != t.profile.SubgroupSize && t.scene.MeantFor(size) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// otherChoices lists the profiles to rerun under. Reruns are most of a suite's
// time, so one profile changes several choices, and a fault is isolated afterwards.
func (t *trial) otherChoices(d depth) (profiles []scene.Profile) {
	add := func(size int, lanes scene.LaneOrder) {
		p := t.profile
		p.SubgroupSize, p.Lanes, p.Seed = size, lanes, uint64(len(profiles))
		profiles = append(profiles, p)
	}
	if t.uses(reference.UsesSubgroups) {
		sizes := t.subgroupSizes()
		if d == brief && len(sizes) > 2 && t.isLarge() {
			sizes = []int{sizes[0], sizes[len(sizes)-1]} // most shaders err by assuming a least or a greatest size
		}
		for _, size := range slices.Backward(sizes) {
			add(size, scene.LanesInOrder)
		}
		add(t.profile.SubgroupSize, scene.LanesShuffled)
		add(t.profile.SubgroupSize, scene.LanesHalfFull)
	}
	if t.uses(reference.UsesSchedule) {
		for len(profiles) < schedules[d] {
			add(t.profile.SubgroupSize, scene.LanesInOrder)
		}
		for i := range profiles {
			profiles[i].Schedule = scene.Shuffled
		}
		profiles[0].Schedule = scene.Reversed
	}
	if t.fragmentStores && t.uses(reference.UsesShading) { // IL-7: a driver may shade each sample unasked
		perSample := t.profile
		perSample.Shading.Invocations = scene.MaxSampleCount
		profiles = append(profiles, perSample)
	}
	if d == thorough && t.uses(reference.UsesDoubts) { // a sample that only a driver covers may meet a hazard
		doubtful := t.profile
		for _, doubtful.Doubts = range slices.Concat(downAndUp[:], seeded[:]) {
			profiles = append(profiles, doubtful)
		}
	}
	return profiles
}

// schedules is the least number of other orders that a search tries.
var schedules = map[depth]int{brief: 2, thorough: 8}

// isLarge reports whether the scene launches so many workgroups that reruns must be rationed.
func (t *trial) isLarge() bool {
	groups := 0
	for _, step := range t.scene.Steps {
		if d := step.Dispatch; d != nil {
			groups += d.Groups[0] * d.Groups[1] * d.Groups[2]
		}
	}
	return groups > 256
}

// A fault is what goes wrong under one profile: hazards, or else other results.
type fault struct {
	profile     scene.Profile
	hazards     []reference.Hazard
	differences []compare.Difference
}

// faultUnder returns nil if the scene is sound under a profile.
func (t *trial) faultUnder(ctx context.Context, profile scene.Profile) (*fault, error) {
	rerun, err := t.follow(ctx, t.base.Capture, profile, true)
	switch {
	case err != nil:
		return nil, err
	case len(rerun.Hazards) > 0:
		return &fault{profile: profile, hazards: rerun.Hazards}, nil
	case profile.Shading != t.profile.Shading, profile.Doubts != scene.NoPush: // what these change is excused (SM-8, RAS-1)
		return nil, nil
	}
	// A sum of floats may round otherwise in another order, and is still one result.
	s := t.newSpread(t.base, rerun.Capture)
	if s.suspectsOnlyFloats() {
		if err := s.tryRounding(ctx); err != nil {
			return nil, err
		}
	}
	if differences := s.differences(); len(differences) > 0 {
		return &fault{profile: profile, differences: differences}, nil
	}
	return nil, nil
}

// isolate finds the single choice that brings a fault about, and describes it.
func (t *trial) isolate(ctx context.Context, f *fault) ([]scene.Finding, error) {
	schedule, subgroups := t.profile, f.profile
	schedule.Schedule, schedule.Seed, subgroups.Schedule = f.profile.Schedule, f.profile.Seed, t.profile.Schedule
	if t.changesSubgroups(f.profile) && f.profile.Schedule != t.profile.Schedule {
		for _, profile := range []scene.Profile{schedule, subgroups} {
			simpler, err := t.faultUnder(ctx, profile)
			if err != nil {
				return nil, err
			}
			if simpler != nil {
				f = simpler
				break
			}
		}
	}
	switch {
	case len(f.hazards) == 0:
		return []scene.Finding{t.choiceFinding(f)}, nil
	case t.changesSubgroups(f.profile):
		return t.subgroupFindings(f.hazards, f.profile, t.profile), nil
	case f.hazards[0].Rule == "RAS-3": // it is sought among the doubts, but needs none
		return findingsOf(f.hazards), nil
	}
	return findingsOf(f.hazards, "this happens "+t.describe(f.profile)), nil
}

func (t *trial) changesSubgroups(p scene.Profile) bool {
	return p.SubgroupSize != t.profile.SubgroupSize || p.Lanes != t.profile.Lanes
}

// classifyHazards puts hazards down to the subgroup size if some size is free of them.
func (t *trial) classifyHazards(ctx context.Context, faulty scene.Profile, hazards []reference.Hazard) ([]scene.Finding, error) {
	for _, size := range slices.Backward(t.subgroupSizes()) {
		sound := t.profile
		sound.SubgroupSize = size
		rerun, err := t.run(ctx, reference.Options{Profile: sound, Hazards: true})
		if err != nil {
			return nil, err
		}
		if len(rerun.Hazards) == 0 {
			return t.subgroupFindings(hazards, faulty, sound), nil
		}
	}
	return findingsOf(hazards), nil
}

func findingsOf(hazards []reference.Hazard, notes ...string) (findings []scene.Finding) {
	for _, hazard := range hazards {
		hazard.Notes = slices.Concat(hazard.Notes, notes)
		findings = append(findings, hazard.Finding)
	}
	return findings
}

const subgroupMend = "take the lane from gl_SubgroupInvocationID, count with the ballot functions and assume no size; " +
	"or list the sizes that the shader is meant for in `subgroup_sizes`"

// subgroupFindings reports the first hazard alone: the others follow from the same assumption.
func (t *trial) subgroupFindings(hazards []reference.Hazard, faulty, sound scene.Profile) []scene.Finding {
	f := hazards[0].Finding
	f.Notes = slices.Concat(
		[]string{t.describeSubgroups(sound) + ": nothing goes wrong", fmt.Sprintf("%s: %s (%s)", t.describeSubgroups(faulty), f.Message, f.Rule)},
		f.Notes)
	f.Rule, f.Message, f.Mend = "SG-1", "the shader is right for only some of the ways in which a driver may form subgroups", subgroupMend
	return []scene.Finding{f}
}

// choiceFinding shows two outcomes of the resource that is settled first: the rest may follow from it.
func (t *trial) choiceFinding(f *fault) scene.Finding {
	d := f.differences[0]
	finding := t.nearestChoice(reference.UsesSchedule, d.Resource)
	ours, theirs, cause := "in the order of submission", t.describe(f.profile), "the order in which invocations run"
	switch {
	case t.changesSubgroups(f.profile):
		finding = t.nearestChoice(reference.UsesSubgroups, d.Resource)
		finding.Rule, finding.Mend = "SG-1", subgroupMend
		ours, cause = t.describeSubgroups(t.profile), "how the driver forms subgroups"
	case finding.Rule == "IL-3":
		finding.Mend = "use an ordered interlock mode, or a blend whose result is the same in any order"
	default:
		finding.Rule = "MEM-4"
		finding.Mend = "declare a compacted list `unordered` in the checks, and `copy` it before it is overwritten; " +
			"mark scratch data `ignore`; or make the result independent of what the atomic returns"
	}
	finding.Message = fmt.Sprintf("`%s` depends on %s", d.Resource, cause)
	example := d.Examples[0]
	finding.Notes = []string{
		fmt.Sprintf("%s is %s %s, and %s %s", example.Place, example.Want, ours, example.Got, theirs),
		t.tally(d) + t.verb(d, " differs", " differ"),
	}
	return finding
}

// nearestChoice points at the last use of a freedom before a resource is settled.
func (t *trial) nearestChoice(freedom reference.Freedom, resource string) scene.Finding {
	writer := t.writerOf(resource)
	f := scene.Finding{Position: t.stepPosition(writer)}
	for _, c := range t.base.Choices {
		if c.Freedom == freedom && c.Step <= writer {
			f = scene.Finding{Position: c.Position, Excerpt: c.Excerpt, Rule: c.Rule}
		}
	}
	return f
}

// describe says how a profile departs from the trial's.
func (t *trial) describe(p scene.Profile) string {
	switch {
	case t.changesSubgroups(p):
		return t.describeSubgroups(p)
	case p.Shading != t.profile.Shading:
		return "if the driver shades each sample by itself, as it may unasked (SM-8)"
	case p.Doubts != scene.NoPush:
		return "if the driver takes the liberties that it has with edges, depths and coverage (RAS-1)"
	case p.Schedule == scene.Reversed:
		return "in the reverse order"
	}
	return "in a shuffled order"
}

func (*trial) describeSubgroups(p scene.Profile) string {
	return fmt.Sprintf("with subgroups of %d", p.SubgroupSize) + map[scene.LaneOrder]string{
		scene.LanesShuffled: " whose lanes are not in the order of the invocations (SG-2)",
		scene.LanesHalfFull: " that are only half full (SG-2)",
	}[p.Lanes]
}
