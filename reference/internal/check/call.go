package check

import (
	"maps"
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
	if c.namesSubroutine(e.Callee) {
		return c.callSubroutine(e)
	}
	if t := c.constructedType(e.Callee); t != nil {
		return c.construct(e.Start(), t, e.Arguments)
	}
	name, ok := e.Callee.(*syntax.Name)
	if !ok {
		e.Start().Fail("this is neither a function nor a type")
	}
	arguments := c.expressions(e.Arguments)
	if name.Text == "nonuniformEXT" && c.has(nonuniform) && len(arguments) == 1 {
		return arguments[0] // a promise to the driver, which changes no value
	}
	chosen := c.resolve(name.Token, arguments)
	for i, p := range chosen.Parameters {
		arguments[i] = c.pass(arguments[i], p)
	}
	if chosen.family != nil {
		return c.intrinsic(name.Token, chosen, arguments)
	}
	for i, p := range chosen.Parameters {
		c.checkImageArgument(arguments[i], p)
	}
	call := &glsl.Call{Node: glsl.Node{Pos: name.Pos, Type: chosen.Result}, Function: chosen.Function, Arguments: arguments}
	if c.function != nil {
		c.function.Calls = append(c.function.Calls, call)
	} else {
		c.Calls = append(c.Calls, call)
	}
	return call
}

func (c *checker) checkImageArgument(argument glsl.Expr, p *glsl.Variable) {
	if p.Storage != glsl.In || p.Type.Innermost().Kind != glsl.Image {
		return
	}
	lost := imageMemory(argument) &^ p.Memory
	if lost&^glsl.Restrict != 0 {
		argument.Info().Fail("the parameter must have every memory qualifier of `%s`, except restrict", glsl.Describe(argument))
	}
	if lost != 0 {
		c.need(argument.Info().Pos, "passing a `restrict` image to a parameter that is not", since(420))
	}
}

// imageMemory returns the memory qualifiers of an image. If a buffer variable holds a bindless handle, its
// qualifiers apply to the handle and not to the image.
func imageMemory(image glsl.Expr) glsl.Memory {
	if v := glsl.Root(image); v != nil && v.Storage == glsl.Buffer {
		return 0
	}
	return glsl.MemoryOf(image)
}

func (c *checker) expressions(list []syntax.Expr) []glsl.Expr {
	checked := make([]glsl.Expr, len(list))
	for i, e := range list {
		checked[i] = c.expression(e)
	}
	return checked
}

// pass checks an argument against its parameter's direction, and converts it if it is only passed in.
func (c *checker) pass(argument glsl.Expr, p *glsl.Variable) glsl.Expr {
	switch p.Storage {
	case glsl.Out:
		return c.writable(argument)
	case glsl.InOut:
		return c.writable(c.readable(argument))
	default:
		return c.convert(c.readable(argument), p.Type)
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

// isBetter reports whether a suits some argument better than b does, and none worse.
// Before GLSL 4.00 only an exact match is better than another function of the user's.
func (c *checker) isBetter(a, b overload, arguments []glsl.Expr) bool {
	better := false
	for i, argument := range arguments {
		t, inA, inB := argument.Info().Type, a.Parameters[i].Type, b.Parameters[i].Type
		if convertsBetter(t, inB, inA) || !t.Is(inA) && !c.has(gpuShader5) && a.family == nil {
			return false
		}
		better = better || convertsBetter(t, inA, inB)
	}
	return better
}

// explainMismatch fails with the best reason why no overload fits a call.
func (c *checker) explainMismatch(name token.Token, arguments []glsl.Expr, declared bool) {
	overloads := builtInOverloads(name.Text)
	fitting := slices.DeleteFunc(slices.Clone(overloads), func(o overload) bool { return !c.accepts(o.Function, arguments) })
	if len(fitting) > 0 {
		inStage := slices.IndexFunc(fitting, func(o overload) bool { return c.isStageOf(o.family) })
		c.explainAbsence(name, fitting[max(inStage, 0)])
	}
	if declared || overloads != nil {
		name.Fail("no overload of %s takes (%s)", name, listTypes(arguments))
	}
	name.Fail("%s is not declared%s", name, c.suggest(name.Text, slices.Collect(maps.Keys(builtInFunctions()))))
}

func listTypes(arguments []glsl.Expr) string {
	types := make([]string, len(arguments))
	for i, argument := range arguments {
		types[i] = argument.Info().Type.String()
	}
	return strings.Join(types, ", ")
}
