package starter

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// The search runs the reference a bounded number of times. The time limits end it
// early only for a shader that is slow, or that loops for ever under some guess.
const (
	maxTrials  = 400
	trialTime  = 3 * time.Second
	searchTime = 30 * time.Second
)

// A trial is a draft and how it fared on the reference.
type trial struct {
	*draft
	result *judge.Result
	faults faults
}

// faults counts what is wrong with a draft, by kind. The most serious kind comes first, so that two drafts
// compare as slices do.
type faults [warnings + 1]int

// The kinds of faults.
const (
	failures = iota // to load, or to finish
	hazards
	unchangedResources
	findings // of any kind
	ignoredResources
	warnings
)

// search changes one guess at a time, and keeps each change that makes the scene better:
// it runs, it is defined, the shaders change what they may write, and nothing is fragile.
func (s *subject) search(ctx context.Context) *trial {
	start, trials := time.Now(), 0
	best := s.try(ctx, s.draft(nil))
	for improved := true; improved; {
		improved = false
		for _, g := range best.guesses {
			for option := range g.options {
				isSettled := best.faults == faults{} || best.result.Verdict == judge.Unsupported
				if isSettled || trials == maxTrials || time.Since(start) > searchTime || ctx.Err() != nil {
					return best
				}
				// A check may excuse the order of atomics, but must not hide a hazard.
				if option == best.chosen[g.name] || strings.HasPrefix(g.name, checkGuess) && best.faults[hazards] > 0 {
					continue
				}
				chosen := map[string]int{}
				maps.Copy(chosen, best.chosen)
				chosen[g.name] = option
				trials++
				t := s.try(ctx, s.draft(chosen))
				if slices.Compare(t.faults[:], best.faults[:]) < 0 {
					best, improved = t, true
				}
			}
		}
	}
	return best
}

func (s *subject) try(ctx context.Context, d *draft) *trial {
	load := func() (*scene.Scene, error) { return s.load(d.text()) }
	t := &trial{draft: d, result: judge.Case(ctx, scene.Case{ID: s.file, Load: load}, judge.Options{Timeout: trialTime})}
	if t.result.Verdict != judge.ReferenceOnly && t.result.Verdict != judge.Undefined {
		t.faults = faults{failures: 1}
		return t
	}
	// A result that depends on the order of atomics (MEM-4) is not counted as a hazard, since a check can
	// always allow for it.
	serious := slices.DeleteFunc(slices.Clone(t.result.Findings), func(f scene.Finding) bool { return f.Rule == "MEM-4" })
	t.faults = faults{
		hazards: len(serious), unchangedResources: len(t.unchanged()), findings: len(t.result.Findings),
		ignoredResources: len(d.ignored), warnings: len(t.result.Warnings),
	}
	return t
}

// unchanged returns the resources that the shaders may write, and left as they were.
func (t *trial) unchanged() []string {
	return slices.DeleteFunc(slices.Clone(t.written), func(name string) bool {
		return t.result.Reference != nil && !slices.Equal(t.result.Reference.Resources[name], t.result.Scene.Initial(name))
	})
}
