// Package lint finds the mistakes that show in a shader's text.
//
// It knows no inputs, so it reports only patterns that are wrong for nearly any.
// A run of a scene finds much more, and proves what it finds.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// The words for LANG-1, which a run of a scene reports too.
const (
	LateExtension     = "this #extension comes after other code, which some drivers accept and others refuse"
	LateExtensionMend = "move it, or the #include that brings it, above the first declaration"
)

// Shader returns the findings in a linked shader, in the order of their places.
func Shader(s *glsl.Shader) []scene.Finding {
	var findings []scene.Finding
	if s.IsEmpty {
		findings = append(findings, finding(s.Start, incomplete, definesMend, "the shader is empty once it is preprocessed, and so has no main function"))
	}
	for _, pos := range s.LateExtensions {
		findings = append(findings, finding(pos, "LANG-1", LateExtensionMend, LateExtension))
	}
	for _, f := range s.Functions {
		if f.Body != nil {
			findings = append(findings, undefinedValues(f)...)
		}
	}
	if s.Main != nil {
		findings = slices.Concat(findings, unprotectedMemory(s), skippedOutputs(s), divergentBarriers(s), narrowBallots(s))
	}
	slices.SortStableFunc(findings, func(a, b scene.Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return findings
}

func finding(pos token.Pos, rule scene.RuleID, mend, format string, args ...any) scene.Finding {
	return scene.Finding{Position: pos.Position(), Excerpt: pos.Excerpt(), Rule: rule, Message: fmt.Sprintf(format, args...), Mend: mend}
}
