package check

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

func (c *checker) call(e *syntax.Call) glsl.Expr {
	if method, ok := e.Callee.(*syntax.Select); ok {
		return c.length(method, e.Arguments)
	}
	if t := c.constructedType(e.Callee); t != nil {
		return c.construct(e.Start(), t, e.Arguments)
	}
	name, ok := e.Callee.(*syntax.Name)
	if !ok {
		e.Start().Fail("this is neither a function nor a type")
	}
	arguments := make([]glsl.Expr, len(e.Arguments))
	for i, argument := range e.Arguments {
		arguments[i] = c.expression(argument)
	}
	chosen := c.resolve(name.Token, arguments)
	for i, p := range chosen.Parameters {
		arguments[i] = c.pass(arguments[i], p)
	}
	if chosen.family != nil {
		return c.intrinsic(name.Token, chosen, arguments)
	}
	for i, p := range chosen.Parameters {
		if lost := glsl.MemoryOf(arguments[i]) &^ p.Memory &^ glsl.Restrict; lost != 0 && hasOpaque(p.Type) {
			arguments[i].Info().Fail("the parameter must have every memory qualifier of `%s`, except restrict", glsl.Describe(arguments[i]))
		}
	}
	call := &glsl.Call{Node: glsl.Node{Pos: name.Pos, Type: chosen.Result}, Function: chosen.Function, Arguments: arguments}
	if c.function != nil {
		c.function.Calls = append(c.function.Calls, call)
	} else {
		c.Calls = append(c.Calls, call)
	}
	return call
}

func (c *checker) pass(argument glsl.Expr, p *glsl.Variable) glsl.Expr {
	switch p.Storage {
	case glsl.Out:
		return c.writable(argument)
	case glsl.InOut:
		return c.writable(readable(argument))
	default:
		return c.convert(readable(argument), p.Type)
	}
}

// resolve chooses among the overloads of a name (GLSL 4.60, section 6.1).
func (c *checker) resolve(name token.Token, arguments []glsl.Expr) overload {
	var viable []overload
	s := c.lookUp(name.Text)
	if s != nil && s.functions == nil {
		name.Fail("%s is not a function", name)
	}
	if s != nil {
		for _, f := range s.functions {
			if c.accepts(f, arguments) {
				viable = append(viable, overload{Function: f})
			}
		}
	}
	for _, o := range builtInOverloads(name.Text) {
		if c.accepts(o.Function, arguments) && c.offers(o.family) &&
			!slices.ContainsFunc(viable, func(v overload) bool { return sameParameterTypes(v.Function, o.Function) }) {
			viable = append(viable, o)
		}
	}
	if len(viable) == 0 {
		c.explainMismatch(name, arguments, s != nil)
	}
	for _, candidate := range viable {
		if !slices.ContainsFunc(viable, func(other overload) bool {
			return other != candidate && !c.isBetter(candidate, other, arguments)
		}) {
			return candidate
		}
	}
	name.Fail("the call is ambiguous between %s and %s", viable[0].Signature(), viable[1].Signature())
	return overload{}
}

func (c *checker) accepts(f *glsl.Function, arguments []glsl.Expr) bool {
	return slices.EqualFunc(f.Parameters, arguments, func(p *glsl.Variable, argument glsl.Expr) bool {
		t := argument.Info().Type
		return (p.Storage == glsl.Out || c.converts(t, p.Type)) && (p.Storage == glsl.In || c.converts(p.Type, t))
	})
}

// isBetter reports whether a converts fewer arguments than b, and none that b
// does not. Before GLSL 4.00 only an exact match is better than another.
func (c *checker) isBetter(a, b overload, arguments []glsl.Expr) bool {
	better := false
	for i, argument := range arguments {
		exactInA, exactInB := argument.Info().Type.Is(a.Parameters[i].Type), argument.Info().Type.Is(b.Parameters[i].Type)
		if !exactInA && (exactInB || !c.has(gpuShader5) && a.family == nil) {
			return false
		}
		better = better || exactInA && !exactInB
	}
	return better
}

var foreignFunctions = regexp.MustCompile(`^(ftransform|(un)?packDouble2x32|doubleBitsTo\w+64|u?int64BitsToDouble)$`)

func (c *checker) explainMismatch(name token.Token, arguments []glsl.Expr, declared bool) {
	overloads := builtInOverloads(name.Text)
	for _, o := range overloads {
		if c.accepts(o.Function, arguments) {
			c.explainAbsence(name, o)
		}
	}
	types := make([]string, len(arguments))
	for i, argument := range arguments {
		t := argument.Info().Type
		if types[i] = t.String(); overloads != nil && t.Base.IsWide() {
			name.Unsupported("%s on 64-bit integers", name)
		}
	}
	switch {
	case declared || overloads != nil:
		name.Fail("no overload of %s takes (%s)", name, strings.Join(types, ", "))
	case foreignFunctions.MatchString(name.Text):
		name.Unsupported("the function %s", name)
	}
	name.Fail("%s is not declared%s", name, c.suggest(name.Text, slices.Collect(maps.Keys(builtInFunctions()))))
}
