package judge

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/internal/judge/search"
	"github.com/glcheck/glcheck/scene"
)

// findUndefined searches the scene, and reports whether its verdict is [Undefined].
func (t *trial) findUndefined(ctx context.Context, depth search.Depth) (bool, error) {
	if t.searched >= depth || t.result.Verdict == Undefined {
		return t.result.Verdict == Undefined, nil
	}
	if t.searched == 0 && t.NoHazards {
		if err := t.RunBase(ctx, true); err != nil {
			return false, err
		}
	}
	t.searched = depth
	findings, err := t.search.Undefined(ctx, depth)
	findings = append(slices.DeleteFunc(slices.Clone(t.Options.Findings), t.accepts), findings...)
	if len(findings) > 0 {
		t.result.conclude(Undefined, BlameScene, findings...)
	}
	return len(findings) > 0, err
}

// findFragile gives the warnings that need no driver.
func (t *trial) findFragile(ctx context.Context) (err error) {
	switch {
	case t.VerdictOnly:
	case t.NoHazards:
		t.result.Warnings = t.search.Vacuous()
	default:
		t.result.Warnings, err = t.search.Fragile(ctx)
	}
	return err
}

// accepts reports whether a waiver covers a finding, and counts each such finding once.
func (t *trial) accepts(f scene.Finding) bool {
	isAccepted := t.waivers.Accepts(f) // this marks the waiver as used
	if !isAccepted {
		return false
	}
	if !slices.ContainsFunc(t.result.Waived, func(w scene.Finding) bool {
		return w.Rule == f.Rule && w.Position == f.Position && w.Message == f.Message
	}) {
		t.result.Waived = append(t.result.Waived, f)
	}
	return true
}

// sortWarnings applies the waivers to the warnings, and adds those about the waivers themselves.
func (t *trial) sortWarnings() {
	if t.search == nil {
		return
	}
	r := t.result
	found := slices.Concat(t.Scene.Warnings, t.Options.Warnings)
	for _, warning := range t.search.Warnings {
		found = append(found, warning.Finding)
	}
	r.Warnings = slices.DeleteFunc(append(found, r.Warnings...), t.accepts)

	// A case that has stopped early has not met all the findings that its waivers are for.
	switch {
	case t.NoHazards || t.VerdictOnly || r.Verdict != Pass && r.Verdict != ReferenceOnly:
		r.Warnings = append(r.Warnings, t.waivers.Malformed()...)
	case r.Verdict == ReferenceOnly:
		r.Warnings = append(r.Warnings, t.waivers.Unused(driverWarnings...)...)
	default:
		r.Warnings = append(r.Warnings, t.waivers.Unused()...)
	}
}

// driverWarnings are the rules of the warnings that it takes a driver to give.
var driverWarnings = []scene.RuleID{"NUM-1", "NUM-3", "NUM-6", "RAS-1", "SM-11", "SM-14", "SM-17", "CHK-6"}
