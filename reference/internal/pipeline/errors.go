package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/scene"
)

// LegalErrors are the results of glGetError that a rule allows after a step.
type LegalErrors struct {
	Rule   scene.RuleID
	Errors []scene.GLError
}

// add notes an outcome if a condition holds. The first one names the rule.
func (l *LegalErrors) add(condition bool, rule scene.RuleID, errors ...scene.GLError) {
	for _, code := range errors {
		if condition && !slices.Contains(l.Errors, code) {
			l.Errors = append(l.Errors, code)
			if l.Rule == "" {
				l.Rule = rule
			}
		}
	}
}

// raise picks one of a step's legal outcomes, and reports whether it is an error.
func (r *run) raise(legal LegalErrors, expected []scene.GLError) bool {
	if len(legal.Errors) == 0 {
		return false
	}
	r.LegalErrors[r.step] = legal
	if code, raised := r.Errors[r.step]; raised {
		expected = []scene.GLError{code}
	} else if r.Errors != nil || len(expected) == 0 {
		expected = []scene.GLError{scene.NoError}
	}
	code := legal.Errors[0]
	if i := slices.IndexFunc(expected, func(code scene.GLError) bool { return slices.Contains(legal.Errors, code) }); i >= 0 {
		code = expected[i]
	}
	if code != scene.NoError {
		r.Capture.Errors[r.step] = code
	}
	return code != scene.NoError
}

// recordCount returns how many records an indirect draw draws, raising its errors (IC-1 to IC-6).
func (r *run) recordCount(d *scene.Draw) int {
	in := d.Indirect
	holds := func(records int) bool {
		return in.Offset+(records-1)*d.RecordStride()+d.RecordSize() <= r.scene.Buffers[in.Commands].Size()
	}
	var legal LegalErrors
	legal.add((in.Offset|in.CountOffset|in.Stride)%4 != 0 || in.Stride < 0 || in.Max < 0, "IC-2", scene.InvalidValue)
	legal.add(len(d.Unbound) > 0 || in.Count != "" && in.CountOffset+4 > r.scene.Buffers[in.Count].Size(), "IC-3", scene.InvalidOperation)
	certain, count := len(legal.Errors) > 0, in.Max
	if in.Count != "" && !certain && in.Max > 0 {
		r.fetch(hazard.Parameter, r.resources[in.Count], in.CountOffset, 4)
		stored := r.resources[in.Count].Words[in.CountOffset/4]
		count = min(int(stored), in.Max)
		if int32(stored) < 0 && r.watcher != nil {
			r.watcher.Fault("IC-6", "the draw count in `"+in.Count+"` is 2^31 or more, which a driver may take as negative", "keep the count below 2^31")
		}
	}
	legal.add(count > 0 && !holds(count), "IC-3", scene.InvalidOperation)
	certain = len(legal.Errors) > 0
	legal.add(!certain && in.Max > 0 && !holds(in.Max), "IC-4", scene.InvalidOperation, scene.NoError)
	legal.add(!certain && in.Max == 0, "IC-5", scene.NoError)
	legal.add(in.Max == 0, "IC-5", scene.InvalidValue)
	legal.add(in.Max <= 0 && !holds(1), "IC-3", scene.InvalidOperation)
	isError := r.raise(legal, d.ExpectErrors)
	if isError {
		return 0
	}
	return count
}
