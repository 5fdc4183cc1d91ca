// Package search looks for what makes a scene undefined or fragile, with no driver:
// hazards, and results that change with a choice that OpenGL leaves free.
//
// Its seeds are fixed, so that --seed cannot change whether a scene is undefined.
package search

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/replay"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A Depth is how hard a search tries.
type Depth uint8

// The depths.
const (
	Brief    Depth = iota + 1 // for every case
	Thorough                  // before a driver is blamed
)

// A Search follows one case. The runner's first run must have sought hazards.
type Search struct {
	*replay.Runner

	// Accepts reports whether a waiver covers a finding, and counts it as waived if so.
	Accepts func(scene.Finding) bool

	// Warnings are those that the runs so far have given, each once.
	Warnings []reference.Hazard

	// MayHang is the first finding or warning, waived or not, about a shader that some GPUs would never finish.
	MayHang *scene.Finding
}

// Undefined returns the findings that no waiver accepts. The runner is told what the others leave open.
func (s *Search) Undefined(ctx context.Context, d Depth) ([]scene.Finding, error) {
	hazards := s.unwaived(s.Base)
	if len(hazards) > 0 {
		findings, err := s.classify(ctx, hazards)
		isWaived := err == nil && s.waiveAll(findings, hazards)
		if !isWaived {
			return findings, err
		}
	}
	for _, profile := range s.otherChoices(d) {
		if findings, err := s.undefinedUnder(ctx, profile); len(findings) > 0 || err != nil {
			return findings, err
		}
	}
	return nil, nil
}

func (s *Search) undefinedUnder(ctx context.Context, profile scene.Profile) ([]scene.Finding, error) {
	for {
		f, err := s.faultUnder(ctx, profile)
		if f == nil || err != nil {
			return nil, err
		}
		findings, err := s.isolate(ctx, f)
		if err == nil && len(f.hazards) == 0 && findings[0].Rule == "MEM-4" && s.Scene.IsTrace() {
			s.tolerate(findings[0], f.differences)
			return nil, nil
		}
		isWaived := err == nil && s.waiveAll(findings, f.hazards)
		if !isWaived {
			return findings, err
		}
		if len(f.hazards) == 0 { // the next resource that differs gets a finding of its own
			s.WaiveResource(f.differences[0].Resource)
		}
	}
}

// tolerate warns of results that follow the order of atomics, and leaves them unjudged. That is legal,
// and an application, unlike a scene file, has no way to declare it.
func (s *Search) tolerate(f scene.Finding, differences []compare.Difference) {
	s.warn(reference.Hazard{Finding: f, Step: max(s.WriterOf(differences[0].Resource), 0)})
	for _, d := range differences {
		s.WaiveResource(d.Resource)
	}
}

func (s *Search) warn(warning reference.Hazard) {
	if !slices.ContainsFunc(s.Warnings, func(w reference.Hazard) bool { return w.Rule == warning.Rule && w.Position == warning.Position }) {
		s.Warnings = append(s.Warnings, warning)
	}
}

// waiveAll waives the hazards behind some findings if waivers cover all of those, and reports whether they do.
func (s *Search) waiveAll(findings []scene.Finding, hazards []reference.Hazard) bool {
	for _, f := range findings {
		isAccepted := s.Accepts(f)
		if !isAccepted {
			return false
		}
	}
	for _, hazard := range hazards {
		s.Waive(hazard)
	}
	return true
}

// unwaived returns the hazards of a run that no waiver accepts, and notes its warnings.
func (s *Search) unwaived(run *reference.Result) (hazards []reference.Hazard) {
	for _, h := range slices.Concat(run.Hazards, run.Warnings) {
		if h.MayHang && s.MayHang == nil {
			s.MayHang = &h.Finding
		}
	}
	for _, warning := range run.Warnings {
		s.warn(warning)
		if warning.Rule == "VAL-5" { // such a feedback loop works on most drivers, but none has to get it right
			s.Waive(reference.Hazard{Finding: warning.Finding, Step: warning.Step})
		}
	}
	for _, hazard := range run.Hazards {
		isAccepted := s.Accepts(hazard.Finding)
		if isAccepted || s.HasWaived(hazard) {
			s.Waive(hazard)
		} else {
			hazards = append(hazards, hazard)
		}
	}
	return hazards
}

// A fault is what goes wrong under one profile: hazards, or else other results.
type fault struct {
	profile     scene.Profile
	hazards     []reference.Hazard
	differences []compare.Difference
	capture     *scene.Capture // that has the differences
}

// faultUnder returns nil if the scene is sound under a profile. A scene with unordered lists gets two
// more tries: with the fields that belong to a record's slot kept in place, and with the lists reordered only at the end.
func (s *Search) faultUnder(ctx context.Context, profile scene.Profile) (*fault, error) {
	f, err := s.faultOf(ctx, s.Runner, profile)
	if f == nil || err != nil || !s.PinsLists() {
		return f, err
	}
	learnt, err := s.LearnSlotFields(ctx, profile)
	if learnt && err == nil {
		f, err = s.faultOf(ctx, s.Runner, profile)
	}
	if f == nil || err != nil {
		return nil, err
	}
	// Scratch data may share a list's slots, and then the list cannot be reordered alone.
	unpinned, err := s.faultOf(ctx, s.Unpinned(), profile)
	if unpinned == nil && err == nil {
		s.Unpin()
		return nil, nil
	}
	return f, err
}

func (s *Search) faultOf(ctx context.Context, runner *replay.Runner, profile scene.Profile) (*fault, error) {
	rerun, err := runner.Follow(ctx, s.Base.Capture, profile, true)
	if err != nil {
		return nil, err
	}
	hazards := s.unwaived(rerun)
	if len(hazards) > 0 {
		return &fault{profile: profile, hazards: hazards}, nil
	}
	if profile.Shading != s.Profile.Shading || profile.Doubts != scene.NoPush { // what these change is legal (SM-8, RAS-1)
		return nil, nil
	}
	// A sum of floats may round otherwise in another order, and is still one result.
	differences, err := runner.BeyondRounding(ctx, rerun.Capture)
	if len(differences) == 0 || err != nil {
		return nil, err
	}
	return &fault{profile: profile, differences: differences, capture: rerun.Capture}, nil
}

// isolate finds the single choice that brings a fault about, and describes it.
func (s *Search) isolate(ctx context.Context, f *fault) ([]scene.Finding, error) {
	schedule, subgroups := s.Profile, f.profile
	schedule.Schedule, schedule.Seed, subgroups.Schedule = f.profile.Schedule, f.profile.Seed, s.Profile.Schedule
	if s.changesSubgroups(f.profile) && f.profile.Schedule != s.Profile.Schedule {
		for _, profile := range []scene.Profile{schedule, subgroups} {
			simpler, err := s.faultOf(ctx, s.Runner, profile)
			if err != nil {
				return nil, err
			}
			if simpler != nil {
				*f = *simpler
				break
			}
		}
	}
	switch {
	case len(f.hazards) == 0:
		return []scene.Finding{s.choiceFinding(f)}, nil
	case s.changesSubgroups(f.profile) && f.hazards[0].Rule != "MEM-10":
		return s.subgroupFindings(f.hazards, f.profile, s.Profile), nil
	case f.hazards[0].Rule == "RAS-3": // it is sought in the reruns that move edges, but does not depend on that
		return findingsOf(f.hazards), nil
	}
	return findingsOf(f.hazards, "this happens "+s.describe(f.profile)), nil
}

// classify puts the first run's hazards down to the subgroup size if some size is free of them.
func (s *Search) classify(ctx context.Context, hazards []reference.Hazard) ([]scene.Finding, error) {
	if hazards[0].Rule == "MEM-10" { // helper invocations are the cause at any size, though one size may hide them
		return findingsOf(hazards), nil
	}
	for _, size := range slices.Backward(s.subgroupSizes()) {
		sound := s.Profile
		sound.SubgroupSize = size
		rerun, err := s.Run(ctx, reference.Options{Profile: sound, Hazards: true})
		if err != nil {
			return nil, err
		}
		left := s.unwaived(rerun)
		if len(left) == 0 {
			return s.subgroupFindings(hazards, s.Profile, sound), nil
		}
	}
	return findingsOf(hazards), nil
}
