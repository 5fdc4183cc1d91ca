package check

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// These limits keep the resolution of overloads fast.
const (
	maxOverloads  = 256
	maxParameters = 256
)

// A body is what is known at a place within a function.
type body struct {
	function        *glsl.Function // nil outside any
	loops, switches int
	branches        int // enclosing flow control of any kind
	returned        bool

	lockBegin, lockEnd token.Pos
}

func (c *checker) declareFunction(d *syntax.Function) {
	q := c.qualifiers(d.Qualifiers)
	kinds := preciseKind | precisionKind | subroutineKind
	if q.subroutineTypes != nil {
		kinds |= indexKind
	}
	q.allow("a function's result", kinds)
	f := &glsl.Function{Pos: d.Name.Pos, Name: d.Name.Text, Result: c.withSizes(d.Name.Pos, c.baseType(d.Result), d.Result.Sizes)}
	requireSized(f.Pos, f.Result)
	checkValueSize(f.Pos, f.Result)
	q.checkPrecision(f.Result.Innermost())
	if c.isOpaqueOnly(f.Result) {
		f.Fail("a function cannot return the type %s", f.Result)
	}
	if len(d.Parameters) > maxParameters {
		f.Unsupported("functions with more than %d parameters", maxParameters)
	}
	for _, p := range d.Parameters {
		f.Parameters = append(f.Parameters, c.parameter(p))
	}
	if f.Name == "main" && (f.Result != glsl.Void || len(f.Parameters) > 0) {
		f.Fail("main takes no parameters and returns void")
	}
	if q.kinds&subroutineKind != 0 && q.subroutineTypes == nil {
		c.declareSubroutineType(d, f)
		return
	}
	declared := c.overload(d.Name, f)
	c.implementSubroutines(d, declared, q)
	if d.Body == nil {
		return
	}
	if declared.Body != nil {
		f.Fail("`%s` is already defined with these parameters", f.Name)
	}
	declared.Pos, declared.Parameters = f.Pos, f.Parameters
	c.defineFunction(declared, d.Body)
}

func (c *checker) parameter(p *syntax.Declaration) *glsl.Variable {
	q, d := c.qualifiers(p.Qualifiers), p.Declarators[0]
	v := &glsl.Variable{Pos: d.Name.Pos, Name: d.Name.Text, Type: c.declaredType(c.baseType(p.Type), p.Type, d), Qualifiers: q.Qualifiers}
	kinds := constKind | storageKind | preciseKind | precisionKind | nonuniformKind
	if v.Type.Innermost().Kind == glsl.Image {
		kinds |= memoryKind | c.handleKinds(v.Type)
	}
	q.allow("this parameter", kinds)
	requireSized(v.Pos, v.Type)
	checkValueSize(v.Pos, v.Type)
	v.Storage = cmp.Or(v.Storage, glsl.In)
	switch {
	case v.Storage == glsl.In:
	case v.Storage != glsl.Out && v.Storage != glsl.InOut:
		v.Fail("a parameter cannot be `%s`", v.Storage)
	case v.Const || c.isOpaqueOnly(v.Type):
		v.Fail("a constant or opaque parameter cannot be `%s`", v.Storage)
	}
	return v
}

// overload adds a function to those of its name, or returns its earlier declaration.
func (c *checker) overload(name token.Token, f *glsl.Function) *glsl.Function {
	if s := c.lookUp(f.Name); s == nil || s.functions == nil {
		c.define(name, symbol{})
	}
	s := c.lookUp(f.Name)
	for _, earlier := range s.functions {
		if sameParameterTypes(earlier, f) {
			if !earlier.Agrees(f) {
				f.Fail("`%s` was declared with another result or other parameter qualifiers", f.Name)
			}
			return earlier
		}
	}
	if len(s.functions) == maxOverloads {
		f.Unsupported("more than %d overloads of a function", maxOverloads)
	}
	s.functions = append(s.functions, f)
	c.Functions = append(c.Functions, f)
	return f
}

func sameParameterTypes(f, g *glsl.Function) bool {
	return slices.EqualFunc(f.Parameters, g.Parameters, func(a, b *glsl.Variable) bool { return a.Type.Is(b.Type) })
}

func (c *checker) defineFunction(f *glsl.Function, block *syntax.Block) {
	c.body = body{function: f}
	c.openScope()
	for _, p := range f.Parameters {
		if p.Name == "" {
			p.Fail("in a definition, every parameter needs a name")
		}
		c.define(token.Token{Pos: p.Pos, Text: p.Name, Kind: token.Identifier}, symbol{variable: p})
	}
	f.Body = c.statements(block.Statements)
	c.closeScope()
	if f.Result != glsl.Void && !c.returned {
		f.Fail("`%s` has no return statement", f.Name)
	}
	if c.lockBegin.Line != nil && c.lockEnd.Line == nil {
		c.lockBegin.FailRule(interlockSequence, "the interlock begins here and never ends")
	}
	c.body = body{}
}

// A driver must reject a wrong sequence of calls, but need not notice a misplaced one.
const (
	interlockSequence  = "IL-8"
	interlockPlacement = "IL-14"
)

// placeInterlock checks the place of a call that begins or ends the interlock, and records it in here.
func (c *checker) placeInterlock(call token.Token, here *token.Pos) {
	problem := c.misplacement()
	switch {
	case problem != "":
		call.FailRule(interlockPlacement, "%s %s", call, problem)
	case here.Line != nil:
		call.FailRule(interlockSequence, "%s may be called only once", call)
	case here == &c.lockEnd && c.lockBegin.Line == nil:
		call.FailRule(interlockSequence, "%s ends an interlock that has not begun", call)
	default:
		*here = call.Pos
	}
}

// misplacement says why an invocation might not pass the current place exactly once, or returns "".
func (c *checker) misplacement() string {
	switch {
	case c.function == nil || c.function.Name != "main":
		return "may be called only in main"
	case c.branches > 0:
		return "may not be called inside flow control"
	case c.returned:
		return "may not be called after a return"
	}
	return ""
}
