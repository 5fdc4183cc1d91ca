package check

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
)

// maxSubroutines is GL_MAX_SUBROUTINES.
const maxSubroutines = 256

// subroutineUses is what is known of a shader's subroutines (GLSL 4.60, section 6.1.2).
type subroutineUses struct {
	implementations []implementation
	indirectCalls   []indirectCall
}

// An implementation is a function that the uniforms of some subroutine types may select.
type implementation struct {
	function *glsl.Function
	types    []*glsl.Type
	index    glsl.Optional
}

type indirectCall struct {
	*glsl.Call
	caller  *glsl.Function
	through *glsl.Type
}

func (c *checker) declareSubroutineType(d *syntax.Function, prototype *glsl.Function) {
	if d.Body != nil {
		d.Name.Fail("a subroutine type has no body; a function of that type starts with `subroutine(Type)`")
	}
	c.define(d.Name, symbol{structure: &glsl.Type{Kind: glsl.Subroutine, Name: prototype.Name, Prototype: prototype}})
}

// implementSubroutines checks a function against the subroutine types that it lists, if any.
func (c *checker) implementSubroutines(d *syntax.Function, f *glsl.Function, q *qualifiers) {
	overloads := c.lookUp(f.Name).functions
	isNamesake := func(i implementation) bool { return i.function.Name == f.Name }
	if len(overloads) > 1 && (q.subroutineTypes != nil || slices.ContainsFunc(c.implementations, isNamesake)) {
		d.Name.Fail("the subroutine %s cannot be overloaded", d.Name)
	}
	switch {
	case q.subroutineTypes == nil:
		return
	case d.Body == nil:
		d.Name.Fail("a prototype cannot list subroutine types")
	case len(c.implementations) == maxSubroutines || q.Index.Value >= maxSubroutines:
		d.Name.Fail("a stage has only %d subroutines", maxSubroutines)
	case q.Index.Given && slices.ContainsFunc(c.implementations, func(i implementation) bool { return i.index == q.Index }):
		d.Name.Fail("another subroutine has the index %d", q.Index.Value)
	case q.Index.Given:
		c.need(d.Name.Pos, "a subroutine's index", uniformLocations)
	}
	added := implementation{function: f, index: q.Index}
	for _, name := range q.subroutineTypes {
		t := c.typeNamed(name)
		if t == nil || t.Kind != glsl.Subroutine {
			name.Fail("%s is not a subroutine type", name)
		}
		if !f.Agrees(t.Prototype) {
			name.Fail("`%s` differs from the subroutine type %s in its result or its parameters", f.Name, name)
		}
		added.types = append(added.types, t)
	}
	c.implementations = append(c.implementations, added)
}

// namesSubroutine reports whether a callee is a subroutine uniform, or an element of one.
func (c *checker) namesSubroutine(callee syntax.Expr) bool {
	switch e := callee.(type) {
	case *syntax.Index:
		return c.namesSubroutine(e.X)
	case *syntax.Name:
		s := c.lookUp(e.Text)
		return s != nil && s.variable != nil && s.variable.Type.Innermost().Kind == glsl.Subroutine
	}
	return false
}

func (c *checker) callSubroutine(e *syntax.Call) glsl.Expr {
	t, arguments := c.expression(e.Callee).Info().Type, c.expressions(e.Arguments)
	if t.Kind != glsl.Subroutine {
		e.Start().Fail("an array of subroutines needs an index")
	}
	if !c.accepts(t.Prototype, arguments) {
		e.Start().Fail("the subroutine type %s does not take (%s)", t.Prototype.Signature(), listTypes(arguments))
	}
	for i, p := range t.Prototype.Parameters {
		arguments[i] = c.pass(arguments[i], p)
	}
	call := &glsl.Call{Node: glsl.Node{Pos: e.Start(), Type: t.Prototype.Result}, Function: t.Prototype, Arguments: arguments}
	if c.function != nil {
		c.indirectCalls = append(c.indirectCalls, indirectCall{call, c.function, t})
	}
	return call
}

// addSubroutineCalls lets each caller of a subroutine uniform call all that it may select, so that the linker finds recursion.
func (c *checker) addSubroutineCalls() {
	type edge struct {
		caller  *glsl.Function
		through *glsl.Type
	}
	added := map[edge]bool{}
	for _, call := range c.indirectCalls {
		if added[edge{call.caller, call.through}] {
			continue
		}
		added[edge{call.caller, call.through}] = true
		for _, i := range c.implementations {
			if slices.Contains(i.types, call.through) {
				call.caller.Calls = append(call.caller.Calls, &glsl.Call{Node: call.Node, Function: i.function, Arguments: call.Arguments})
			}
		}
	}
}
