package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A divergenceSearch follows the ids of invocations through variables and into
// conditions. A variable counts as varying from its first varying store on, and
// until it is wholly overwritten.
type divergenceSearch struct {
	varying  map[*glsl.Variable]bool
	barriers map[*glsl.Function]token.Pos // the first that a call may reach
	findings []scene.Finding
}

// divergentBarriers finds a barrier() that only some invocations of a workgroup reach.
func divergentBarriers(s *glsl.Shader) []scene.Finding {
	if s.Stage != scene.Compute || s.LocalSize == [3]int{1, 1, 1} {
		return nil
	}
	d := divergenceSearch{varying: map[*glsl.Variable]bool{}, barriers: map[*glsl.Function]token.Pos{}}
	for _, name := range []string{"gl_LocalInvocationID", "gl_LocalInvocationIndex", "gl_GlobalInvocationID", "gl_SubgroupInvocationID"} {
		d.varying[s.Global(name)] = s.Global(name) != nil
	}
	for _, f := range s.Functions {
		if f.Body != nil {
			d.statement(f.Body, token.Pos{})
		}
	}
	return d.findings[:min(len(d.findings), 1)] // later ones mostly have the same cause
}

// varies reports whether an expression is computed from an invocation's id. What
// is loaded from memory, or returned by a function, may well be the same for all.
func (d *divergenceSearch) varies(e glsl.Expr) bool {
	switch e := e.(type) {
	case *glsl.Ref:
		return d.varying[e.Variable]
	case *glsl.Index:
		return d.varies(e.X)
	case *glsl.Call, *glsl.Intrinsic:
		return false
	case *glsl.Binary:
		if e.Op == "/" || e.Op == ">>" { // as when an id becomes that of its group
			return false
		}
	}
	return slices.ContainsFunc(glsl.Operands(e), d.varies)
}

func (d *divergenceSearch) firstBarrier(expressions []glsl.Expr) (first token.Pos) {
	glsl.EachPart(expressions, func(e glsl.Expr) {
		if intrinsic, ok := e.(*glsl.Intrinsic); ok && intrinsic.Name == "barrier" {
			first = cmp.Or(first, intrinsic.Pos)
		}
		call, ok := e.(*glsl.Call)
		if !ok || call.Function.Definition == nil {
			return
		}
		f := call.Function.Definition
		if _, known := d.barriers[f]; !known {
			glsl.EachStatement(f.Body, func(_ glsl.Stmt, inner []glsl.Expr) { d.barriers[f] = cmp.Or(d.barriers[f], d.firstBarrier(inner)) })
		}
		if d.barriers[f].Line != nil {
			first = cmp.Or(first, call.Pos)
		}
	})
	return first
}

// statement checks a statement that is under a varying condition, if split is
// set. It returns the condition under which some invocations return, if any.
func (d *divergenceSearch) statement(s glsl.Stmt, split token.Pos) (returned token.Pos) {
	expressions, statements := glsl.Parts(s)
	if barrier := d.firstBarrier(expressions); barrier.Line != nil && split.Line != nil {
		f := finding(barrier, "MEM-6", "let every invocation reach the barrier, and guard only the work", "only some invocations of a workgroup may reach this barrier")
		f.Notes = []string{fmt.Sprintf("they part at %s, on a condition that depends on their ids", split.Position())}
		d.findings = append(d.findings, f)
	}
	glsl.EachPart(expressions, func(e glsl.Expr) {
		if assign, ok := e.(*glsl.Assign); ok {
			if ref, ok := assign.Target.(*glsl.Ref); ok && ref.Variable.Storage != glsl.Shared {
				d.varying[ref.Variable] = d.varies(assign.Value) || assign.Op != "" && d.varying[ref.Variable]
			}
		}
	})
	switch s := s.(type) {
	case *glsl.Declare:
		d.varying[s.Variable] = s.Value != nil && d.varies(s.Value)
	case *glsl.Jump:
		if s.Keyword == glsl.Return {
			return split
		}
	case *glsl.If, *glsl.Switch: // not loops: one that strides from an id often runs equally long for all
		if d.varies(expressions[0]) {
			split = cmp.Or(split, expressions[0].Info().Pos)
		}
	}
	for _, inner := range statements {
		returned = cmp.Or(returned, d.statement(inner, cmp.Or(split, returned)))
	}
	return returned
}
