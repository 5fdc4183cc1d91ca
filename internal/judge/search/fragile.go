package search

import (
	"context"
	"fmt"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// Fragile returns the warnings about a scene that is not undefined.
func (s *Search) Fragile(ctx context.Context) ([]scene.Finding, error) {
	warnings := s.Vacuous()
	for _, find := range []func(context.Context) ([]scene.Finding, error){s.flicker, s.shadingRate, s.borderlines} {
		found, err := find(ctx)
		if err != nil {
			return nil, err
		}
		warnings = append(warnings, found...)
	}
	return warnings, nil
}

// flicker finds a result that follows the order of an unordered list. It has one right
// answer for each order, so a driver can be judged on it, but users see it change.
func (s *Search) flicker(ctx context.Context) ([]scene.Finding, error) {
	if !s.ReadsLists() {
		return nil, nil
	}
	profile := s.Profile
	profile.Seed = 1 // an odd seed gives each atomic an order of its own
	for _, schedule := range []scene.Schedule{scene.Reversed, scene.Shuffled} {
		profile.Schedule = schedule
		rerun, err := s.Unpinned().Follow(ctx, s.Base.Capture, profile, false)
		if err != nil {
			return nil, err
		}
		for _, d := range s.VisibleDifferences(rerun.Capture) {
			f, _ := s.nearestChoice(reference.UsesSchedule, d.Resource)
			f.Rule, f.Message = "MEM-4", fmt.Sprintf("%s follows the order of an unordered list, and so changes from run to run", s.Scene.ResourceName(d.Resource))
			f.Notes = s.outcomes(d, "in the order of submission", s.describe(profile))
			f.Mend = "sort the list before it is used, or take each slot from a prefix sum; lists that belong together must take their slots from one atomic"
			return []scene.Finding{f}, nil
		}
	}
	return nil, nil
}

// shadingRate finds a result that changes if a driver shades each sample unasked.
func (s *Search) shadingRate(ctx context.Context) ([]scene.Finding, error) {
	if !s.uses(reference.UsesShading) || !s.FragmentStores && !s.Plan.ReadsSampleMask {
		return nil, nil
	}
	rerun, err := s.Follow(ctx, s.Base.Capture, s.perSample(), false)
	if err != nil {
		return nil, err
	}
	for _, d := range s.VisibleDifferences(rerun.Capture) {
		return []scene.Finding{{
			Position: s.StepPosition(s.WriterOf(d.Resource)), Rule: "SM-8",
			Message: fmt.Sprintf("%s depends on how many invocations a fragment gets, which is the driver's choice", s.Scene.ResourceName(d.Resource)),
			Notes:   s.outcomes(d, "with the fewest that are allowed", "with one for each sample"),
			Mend:    "let each invocation do the work of just the samples in gl_SampleMaskIn, which need not be the whole pixel",
		}}, nil
	}
	return nil, nil
}

// borderlines finds depth ties, variance between programs, and interpolated values on a threshold.
func (s *Search) borderlines(ctx context.Context) (warnings []scene.Finding, err error) {
	fragilities, err := s.Plan.Survey(ctx, s.Profile, s.Base.Capture)
	seen := map[scene.Position]bool{}
	for _, f := range fragilities {
		place := f.Position
		if step := &s.Scene.Steps[f.Step]; step.Origin != nil && step.Call() != nil && place == step.Position { // every frame repeats the call
			place = scene.Position{File: step.Call().Program}
		}
		if seen[place] {
			continue
		}
		seen[place] = true
		warnings = append(warnings, scene.Finding{
			Position: f.Position, Excerpt: f.Excerpt, Rule: f.Rule, Mend: f.Mend,
			Message: fmt.Sprintf("an area of %s may come out otherwise on another driver", s.Scene.ResourceName(f.Resource)),
			Notes:   []string{f.Why, fmt.Sprintf("%s, as at %s", s.StepName(f.Step), s.Resource(f.Resource).Place(f.Cell))},
		})
	}
	return warnings, err
}
