package lint

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// undefinedValues finds locals that nothing writes, and operands that are constant and out of range.
func undefinedValues(f *glsl.Function) (findings []scene.Finding) {
	unwritten := map[*glsl.Variable]bool{}
	glsl.EachStatement(f.Body, func(s glsl.Stmt, expressions []glsl.Expr) {
		if d, ok := s.(*glsl.Declare); ok && d.Value == nil && !d.Variable.IsAssigned() {
			unwritten[d.Variable] = true
		}
		glsl.EachPart(expressions, func(e glsl.Expr) {
			switch e := e.(type) {
			case *glsl.Ref:
				if unwritten[e.Variable] {
					findings = append(findings, finding(e.Pos, "VAL-1", "give it a value where it is declared", "`%s` is read but never written", e.Variable.Name))
					delete(unwritten, e.Variable)
				}
			case *glsl.Binary:
				findings = append(findings, badOperand(e.Op, e.X, e.Y)...)
			case *glsl.Assign:
				findings = append(findings, badOperand(e.Op, e.Target, e.Value)...)
			}
		})
	})
	return findings
}

func badOperand(op glsl.Operator, x, y glsl.Expr) []scene.Finding {
	n := y.Info()
	if !n.IsConst || !n.Type.Base.IsInteger() || n.Type.Base.IsWide() {
		return nil
	}
	bits := uint32(32)
	if x.Info().Type.Base.IsWide() {
		bits = 64
	}
	switch {
	case (op == "<<" || op == ">>") && slices.Max(lower.Constant(y)) >= bits:
		return []scene.Finding{finding(n.Pos, "VAL-2", "treat this amount as a case of its own", "a shift must be by 0 to %d bits", bits-1)}
	case op == "/" && slices.Min(lower.Constant(y)) == 0:
		return []scene.Finding{finding(n.Pos, "VAL-2", "", "this divides an integer by zero")}
	case op == "%" && slices.Min(lower.Constant(y)) == 0:
		return []scene.Finding{finding(n.Pos, "NUM-8", "", "this takes a remainder by zero")}
	}
	return nil
}
