package lint

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// narrowBallots finds a shader that assumes subgroups of at most 32 invocations: it uses only .x of a ballot,
// and never looks at gl_SubgroupSize.
func narrowBallots(s *glsl.Shader) []scene.Finding {
	const lanesInWord = 32
	invocations := s.LocalSize[0] * s.LocalSize[1] * s.LocalSize[2]
	if s.Global("gl_SubgroupSize") != nil || s.Stage == scene.Compute && invocations <= lanesInWord {
		return nil
	}
	holdsBallot := map[*glsl.Variable]bool{}
	isBallot := func(e glsl.Expr) bool {
		call, isCall := e.(*glsl.Intrinsic)
		ref, isRef := e.(*glsl.Ref)
		return isCall && call.Name == "subgroupBallot" || isRef && holdsBallot[ref.Variable]
	}
	var firstWords, otherWords []glsl.Expr
	for _, f := range s.Functions {
		if f.Body == nil {
			continue
		}
		glsl.EachStatement(f.Body, func(statement glsl.Stmt, expressions []glsl.Expr) {
			if d, ok := statement.(*glsl.Declare); ok {
				holdsBallot[d.Variable] = isBallot(d.Value)
			}
			glsl.EachPart(expressions, func(e glsl.Expr) {
				switch swizzle, ok := e.(*glsl.Swizzle); {
				case !isBallot(glsl.Container(e)):
				case ok && len(swizzle.Components) == 1 && swizzle.Components[0] == 0:
					firstWords = append(firstWords, e)
				default:
					otherWords = append(otherWords, e)
				}
			})
		})
	}
	if len(firstWords) == 0 || len(otherWords) > 0 {
		return nil
	}
	return []scene.Finding{finding(firstWords[0].Info().Pos, "SG-1", "use subgroupBallotBitCount() and its kin, which take the whole ballot",
		"only the first %d lanes of this ballot are used, but a subgroup may have up to %d", lanesInWord, scene.MaxSubgroupSize)}
}
