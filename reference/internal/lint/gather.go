package lint

import (
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// GatherOffsets returns the offset argument of each texture gather in a shader.
func GatherOffsets(s *glsl.Shader) (offsets []glsl.Expr) {
	visit := func(e glsl.Expr) {
		if call, ok := e.(*glsl.Intrinsic); ok && strings.HasPrefix(call.Name, "textureGatherOffset") {
			at := 2
			if call.Arguments[0].Info().Type.Shadow {
				at++ // past the depth reference
			}
			offsets = append(offsets, call.Arguments[at])
		}
	}
	for _, v := range s.Globals {
		if v.Initializer != nil {
			glsl.EachPart([]glsl.Expr{v.Initializer}, visit)
		}
	}
	for _, f := range s.Functions {
		if f.Body != nil {
			glsl.EachStatement(f.Body, func(_ glsl.Stmt, expressions []glsl.Expr) { glsl.EachPart(expressions, visit) })
		}
	}
	return offsets
}
