package lint

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

const (
	incomplete      = "LANG-2"
	definesMend     = "if main is under an #if, define the macro that selects it"
	otherShaderMend = "add it, unless another shader of this stage has it"
)

// Warnings says why a shader cannot be a stage by itself. That is no mistake, since others may be linked with it.
func Warnings(s *glsl.Shader) []scene.Finding {
	switch {
	case s.IsEmpty: // that is a finding of [Shader], and no mere warning
		return nil
	case s.Main == nil:
		return []scene.Finding{finding(s.Start, incomplete, definesMend, "the shader has no main function, so the rules that start from main were not applied")}
	case s.MissingMode() != "":
		return []scene.Finding{finding(s.Main.Pos, incomplete, otherShaderMend, "%s", s.MissingMode())}
	}
	if _, undefined := s.Reachable(); undefined != nil {
		return []scene.Finding{finding(undefined.Pos, incomplete, otherShaderMend, "%s is declared but never defined", undefined.Function.Signature())}
	}
	return nil
}
