package trace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A gap is a call that the reference cannot run. Whatever it may write is unknown, and so is all
// that is computed from that. Such steps reach no driver, and their results are not compared.

// gapRule is the rule of the warning about a gap.
const gapRule scene.RuleID = "CHK-4"

// findGaps marks the entries that the reference refuses. It compiles them together, and bisects only if that
// fails.
func (h *history) findGaps(entries []*entry) {
	for _, e := range entries {
		if call := e.step.Call(); call != nil && e.gap == "" {
			e.refuse(h.programs.of(e.declared, call.Program).refusal())
		}
	}
	var halve func([]*entry)
	halve = func(entries []*entry) {
		err := compiles(h.sceneOf(entries))
		switch {
		case err == nil:
		case len(entries) == 1:
			entries[0].refuse(err)
		default:
			halve(entries[:len(entries)/2])
			halve(entries[len(entries)/2:])
		}
	}
	if len(entries) > 0 {
		halve(entries)
	}
}

func compiles(s *scene.Scene) error {
	if len(s.Steps) == 0 && len(s.Programs) == 0 {
		return nil
	}
	if err := s.Validate(); err != nil {
		return err
	}
	_, err := reference.Compile(s, nil)
	return err
}

// refuse makes a gap of an entry, unless the error is nil.
func (e *entry) refuse(err error) {
	if err == nil {
		return
	}
	e.gap, e.replaced = err.Error(), nil
	if fault, ok := errors.AsType[*scene.Error](err); ok && fault.Position == e.step.Position {
		e.gap = fault.Message
	}
}

// knownEntries returns the entries that do not depend on a gap, and the pieces that are unknown after the last
// entry.
func (h *history) knownEntries(entries []*entry) (known []*entry, unknown pieceSet) {
	unknown = maps.Clone(h.unknown)
	for _, e := range entries {
		if e.gap != "" || unknown.overlaps(e.inputs) || unknown.overlaps(e.tested) {
			unknown.add(e.changed)
			continue
		}
		known = append(known, e)
		unknown.remove(e.replaced)
	}
	return known, unknown
}

func (e *entry) gapWarning() scene.Finding {
	origin := e.step.Origin
	f := scene.Finding{
		Position: e.step.Position, Rule: gapRule,
		Message: fmt.Sprintf("call %d (%s) is not run: %s", origin.Number, origin.Name, e.gap),
	}
	if origin.Group != "" {
		f.Notes = []string{"it is in the debug group " + origin.Group}
	}
	return f
}

// barrierRules are those that the order of calls alone can break, whatever values the shaders are given.
var barrierRules = []scene.RuleID{"MEM-1", "MEM-2", "MEM-3"}

// missingBarriers looks for missing barriers in a scene whose steps read unknown values. Those steps run on
// wrong values, so any other hazard, or an endless loop, is not held against the application.
func missingBarriers(ctx context.Context, s *scene.Scene, timeout time.Duration) (findings []scene.Finding) {
	ctx, cancel := device.WithTimeout(ctx, timeout)
	defer cancel()
	plan, err := reference.Compile(s, nil)
	if err != nil {
		return nil
	}
	result, err := plan.Run(ctx, reference.Options{Profile: s.DefaultProfile(), Hazards: true})
	if unfinished, ok := errors.AsType[*reference.UnfinishedError](err); ok {
		findings = unfinished.Hazards
	}
	if err == nil {
		for _, hazard := range result.Hazards {
			findings = append(findings, hazard.Finding)
		}
	}
	return slices.DeleteFunc(findings, func(f scene.Finding) bool { return !slices.Contains(barrierRules, f.Rule) })
}
