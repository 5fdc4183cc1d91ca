package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Vacuous returns the warnings about a scene that a broken driver would pass too.
func (s *Search) Vacuous() []scene.Finding {
	expectsFailure := len(s.Plan.Rejected) > 0 || len(s.Base.LegalErrors) > 0
	if expectsFailure || s.Scene.IsTrace() {
		return nil
	}
	if step, found := s.idleDraw(); found {
		return []scene.Finding{{
			Position: s.StepPosition(step), Rule: "CHK-1",
			Message: s.StepName(step) + " draws nothing, so its shaders are not tested", Mend: s.idleMend(s.Scene.Steps[step].Draw),
		}}
	}
	if step, found := s.uncomparedCall(); found {
		return []scene.Finding{{
			Position: s.StepPosition(step), Rule: "CHK-2",
			Message: fmt.Sprintf("nothing that %s changes is compared, so any result passes", s.StepName(step)),
			Mend:    "let it write a resource that is not marked `ignore`; if it is meant to change nothing, say so with an `equals` check",
		}}
	}
	return nil
}

// isExpected reports whether a check says what a resource must hold.
func (s *Search) isExpected(resource string) bool {
	return slices.ContainsFunc(s.Scene.Checks, func(c scene.Check) bool { return c.Resource == resource && len(c.OneOf) > 0 }) ||
		slices.ContainsFunc(s.Scene.Goldens, func(g scene.Golden) bool { return g.Image == resource })
}

// isExpectedFrom reports whether a check covers what a step writes, or of what later steps make of that.
func (s *Search) isExpectedFrom(first int) bool {
	reached := slices.Clone(s.Written[first])
	for i, step := range s.Scene.Steps[first:] {
		if slices.ContainsFunc(step.Reads(), func(name string) bool { return slices.Contains(reached, name) }) {
			reached = slices.Compact(slices.Sorted(slices.Values(append(reached, s.Written[first+i]...))))
		}
	}
	return slices.ContainsFunc(reached, s.isExpected)
}

// idleDraw finds a draw that changes nothing, on a target that no other draw changes, unless a check expects that.
func (s *Search) idleDraw() (step int, found bool) {
	for step, written := range s.Written {
		d := s.Scene.Steps[step].Draw
		if d == nil || !s.WasIdle(step) {
			continue
		}
		if len(d.Color) > 0 && d.Query == nil {
			written = d.Color
		}
		if !slices.ContainsFunc(written, s.WasChanged) && !s.isExpectedFrom(step) {
			return step, true
		}
	}
	return 0, false
}

// idleMend lists the parts of a draw's state that can reject a triangle.
func (*Search) idleMend(d *scene.Draw) string {
	suspects := []string{"the positions"}
	for _, suspect := range []struct {
		isSet bool
		name  string
	}{
		{d.Indirect != nil, "the counts in the indirect buffers"}, {d.State.Cull != "", "the winding against `cull`"},
		{d.State.DepthTest != "", "the depth test against the depth that is there"}, {d.State.Stencil != nil, "the stencil test"},
		{d.State.Scissor != nil || d.State.Viewport != nil, "the viewport and the scissor"}, {d.State.Blend != nil, "the blend"},
	} {
		if suspect.isSet {
			suspects = append(suspects, suspect.name)
		}
	}
	return "check " + strings.Join(suspects, ", ") + "; if it is meant to change nothing, say so with an `equals` check"
}

// uncomparedCall returns the scene's last draw or dispatch, if nothing that it changes is compared.
func (s *Search) uncomparedCall() (step int, found bool) {
	counts := func(name string) bool { return s.isExpected(name) || s.isCompared(name) && s.WasChanged(name) }
	for step := range slices.Backward(s.Scene.Steps) {
		if slices.ContainsFunc(s.Written[step], counts) {
			return 0, false
		}
		if s.Scene.Steps[step].Call() != nil {
			return step, true
		}
	}
	return 0, false
}

// isCompared reports whether any difference in a resource can be noticed.
func (s *Search) isCompared(name string) bool {
	r := s.Resource(name)
	tolerance, _ := r.Tolerance(0, 0)
	return !s.Scene.Ignores(name) && (r.Number(0, 0).Encoding != scene.Unorm || tolerance < 1)
}
