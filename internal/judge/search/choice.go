package search

import (
	"slices"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// Which of the choices that OpenGL leaves free are tried.

func (s *Search) uses(freedom reference.Freedom) bool { return s.Base.Freedoms&freedom != 0 }

// subgroupSizes lists the sizes that the scene is meant for, other than the profile's.
func (s *Search) subgroupSizes() (sizes []int) {
	for size := 1; size <= s.Plan.MaxSubgroupSize && s.uses(reference.UsesSubgroups); size *= 2 {
		if size != s.Profile.SubgroupSize && s.Scene.MeantFor(size) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// otherChoices lists the profiles to rerun under. Reruns are most of a suite's
// time, so one profile changes several choices, and a fault is isolated afterwards.
func (s *Search) otherChoices(d Depth) (profiles []scene.Profile) {
	add := func(size int, lanes scene.LaneOrder) {
		p := s.Profile
		p.SubgroupSize, p.Lanes, p.Seed = size, lanes, uint64(len(profiles))
		profiles = append(profiles, p)
	}
	if s.uses(reference.UsesSubgroups) {
		sizes := s.subgroupSizes()
		if d == Brief && len(sizes) > 2 && s.isLarge() {
			sizes = []int{sizes[0], sizes[len(sizes)-1]} // most shaders err by assuming a least or a greatest size
		}
		for _, size := range slices.Backward(sizes) {
			add(size, scene.LanesInOrder)
		}
		add(s.Profile.SubgroupSize, scene.LanesShuffled)
		add(s.Profile.SubgroupSize, scene.LanesHalfFull)
	}
	if s.uses(reference.UsesSchedule) {
		for len(profiles) < schedules[d] {
			add(s.Profile.SubgroupSize, scene.LanesInOrder)
		}
		for i := range profiles {
			profiles[i].Schedule = scene.Shuffled
		}
		profiles[0].Schedule = scene.Reversed
	}
	if s.FragmentStores && s.uses(reference.UsesShading) { // IL-7: a driver may shade each sample unasked
		profiles = append(profiles, s.perSample())
	}
	for _, push := range []scene.Push{scene.PushDown, scene.PushUp, scene.PushSeeded, scene.PushOpposite} {
		if d == Thorough && s.uses(reference.UsesDoubts) { // a sample that only a driver covers may meet a hazard
			moved := s.Profile
			moved.Doubts = push
			profiles = append(profiles, moved)
		}
	}
	return profiles
}

// schedules is the least number of other orders that a search tries.
var schedules = map[Depth]int{Brief: 2, Thorough: 8}

// isLarge reports whether the scene launches so many workgroups that only a few reruns are affordable.
func (s *Search) isLarge() bool {
	groups := 0
	for _, step := range s.Scene.Steps {
		if d := step.Dispatch; d != nil {
			groups += d.Groups[0] * d.Groups[1] * d.Groups[2]
		}
	}
	return groups > 256
}

// perSample returns the profile of a driver that shades each sample unasked, and keeps the inputs where they were.
func (s *Search) perSample() scene.Profile {
	p := s.Profile
	p.Shading = scene.Shading{Invocations: scene.MaxSampleCount, Location: scene.Centre}
	return p
}

func (s *Search) changesSubgroups(p scene.Profile) bool {
	return p.SubgroupSize != s.Profile.SubgroupSize || p.Lanes != s.Profile.Lanes
}
