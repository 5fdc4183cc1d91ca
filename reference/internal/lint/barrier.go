package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A divergenceSearch follows the ids of invocations through variables and into conditions. A
// variable counts as varying from the first store of a varying value until it is wholly overwritten.
type divergenceSearch struct {
	varying  map[*glsl.Variable]components
	barriers map[*glsl.Function]token.Pos // the first that a call may reach
	findings []scene.Finding
}

// A components has a bit for each component of a vector. Any other type has all bits or none.
type components uint8

const allComponents components = 0b1111

// divergentBarriers finds a barrier() that only some invocations of a workgroup reach.
func divergentBarriers(s *glsl.Shader) []scene.Finding {
	if s.Stage != scene.Compute || s.LocalSize == [3]int{1, 1, 1} {
		return nil
	}
	d := divergenceSearch{varying: map[*glsl.Variable]components{}, barriers: map[*glsl.Function]token.Pos{}}
	var axes components // along an axis of size 1, the whole workgroup has one id
	for axis, size := range s.LocalSize {
		if size != 1 {
			axes |= 1 << axis
		}
	}
	for _, v := range s.Globals {
		switch v.Name {
		case "gl_LocalInvocationID", "gl_GlobalInvocationID":
			d.varying[v] = axes
		case "gl_LocalInvocationIndex", "gl_SubgroupInvocationID":
			d.varying[v] = allComponents
		}
	}
	for _, f := range s.Functions {
		if f.Body != nil {
			d.statement(f.Body, token.Pos{})
		}
	}
	return d.findings[:min(len(d.findings), 1)] // later ones mostly have the same cause
}

// varies returns the components of an expression that are computed from an invocation's id. What
// is loaded from memory, or returned by a function, may well be the same for all, and does not count.
func (d *divergenceSearch) varies(e glsl.Expr) (found components) {
	switch e := e.(type) {
	case *glsl.Ref:
		return d.varying[e.Variable]
	case *glsl.Call, *glsl.Intrinsic:
		return 0
	case *glsl.Index:
		found = d.varies(e.X)
		if e.X.Info().Type.IsVector() && e.Index.Info().IsConst {
			found &= 1 << lower.Constant(e.Index)[0]
		}
		return allOrNone(found)
	case *glsl.Swizzle:
		source := d.varies(e.X)
		for i, component := range e.Components {
			found |= source >> component & 1 << i
		}
		return ofType(found, e.Type)
	case *glsl.Construct:
		isMatrix := func(argument glsl.Expr) bool { return argument.Info().Type.IsMatrix() }
		if e.Type.IsVector() && !slices.ContainsFunc(e.Arguments, isMatrix) {
			return d.constructed(e)
		}
	case *glsl.Binary:
		if e.Op == "/" || e.Op == ">>" { // as when an id becomes that of its group
			return 0
		}
		if e.Type.IsVector() && !e.X.Info().Type.IsMatrix() && !e.Y.Info().Type.IsMatrix() {
			return ofType(d.varies(e.X)|d.varies(e.Y), e.Type)
		}
	}
	for _, operand := range glsl.Operands(e) {
		found |= d.varies(operand)
	}
	return allOrNone(found)
}

// constructed is like varies, for a vector that is made of scalars and vectors.
func (d *divergenceSearch) constructed(e *glsl.Construct) (found components) {
	if len(e.Arguments) == 1 {
		return ofType(d.varies(e.Arguments[0]), e.Type)
	}
	next := 0
	for _, argument := range e.Arguments {
		size := argument.Info().Type.Rows
		found |= d.varies(argument) & (1<<size - 1) << next
		next += size
	}
	return ofType(found, e.Type)
}

// ofType cuts a set down to the components of a vector, or makes it that of a scalar.
func ofType(c components, t *glsl.Type) components {
	if t.IsVector() {
		return c & (1<<t.Rows - 1)
	}
	return allOrNone(c)
}

func allOrNone(c components) components {
	if c != 0 {
		return allComponents
	}
	return 0
}

// firstBarrier returns the position of the first barrier() in some expressions, or of the first call that may
// reach one.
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

// statement checks a statement. Split is the position of a varying condition around it, if there is one. The
// result is the position of a varying condition under which some invocations return, if there is one.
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
				stored := assign.Value
				if assign.Op != "" {
					stored = &glsl.Binary{Node: assign.Node, Op: "+", X: ref, Y: assign.Value} // any operator mixes the two
				}
				d.varying[ref.Variable] = d.varies(stored)
			}
		}
	})
	switch s := s.(type) {
	case *glsl.Declare:
		if s.Value != nil {
			d.varying[s.Variable] = d.varies(s.Value)
		}
	case *glsl.Jump:
		if s.Keyword == glsl.Return {
			return split
		}
	case *glsl.If, *glsl.Switch: // loops are left out, since one that strides from an id often runs equally long for all
		if d.varies(expressions[0]) != 0 {
			split = cmp.Or(split, expressions[0].Info().Pos)
		}
	}
	for _, inner := range statements {
		returned = cmp.Or(returned, d.statement(inner, cmp.Or(split, returned)))
	}
	return returned
}
