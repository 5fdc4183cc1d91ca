package lower

import (
	"cmp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A call is a call of a built-in function.
type call struct {
	*glsl.Intrinsic
	*lowering
	args []value // for the functions that take plain values
}

// base returns the component type of the first argument.
func (c *call) base() glsl.Base { return c.typeOf(0).Base }

func (c *call) typeOf(argument int) *glsl.Type { return c.Arguments[argument].Info().Type }

// isFormula reports whether a built-in function depends on its arguments alone,
// and has no out parameter.
func isFormula(name string) bool {
	_, onComponents := componentFunctions[name]
	_, onVectors := vectorFunctions[name]
	return onComponents || onVectors
}

func (l *lowering) intrinsic(e *glsl.Intrinsic) value {
	c := &call{Intrinsic: e, lowering: l}
	// The first argument of these is a place, and not a value.
	switch {
	case strings.HasPrefix(e.Name, "atomicCounter"):
		return l.counterAtomic(c, strings.TrimPrefix(e.Name, "atomicCounter"))
	case strings.HasPrefix(e.Name, "atomic"):
		return l.memoryAtomic(c, strings.TrimPrefix(e.Name, "atomic"))
	case strings.HasPrefix(e.Name, "interpolateAt"):
		return c.interpolate(strings.TrimPrefix(e.Name, "interpolateAt"))
	case len(e.Arguments) > 0 && c.typeOf(0).IsOpaque():
		return c.imageFunction()
	}
	if f, ok := splittingFunctions[e.Name]; ok {
		return c.split(f)
	}
	c.args = l.exprs(e.Arguments)
	l.Pos = e.Pos
	if f, ok := componentFunctions[e.Name]; ok {
		return build(e.Type.Words(), func(i int) ir.Value { return f(c, components(c.args, i)) })
	}
	if f, ok := vectorFunctions[e.Name]; ok {
		return f(c, c.args)
	}
	if in, ok := synchronization(e.Name); ok {
		l.Emit(in)
		return nil
	}
	switch {
	case strings.HasPrefix(e.Name, "dFd") || strings.HasPrefix(e.Name, "fwidth"):
		return build(len(c.args[0]), func(i int) ir.Value { return l.derivative(e.Name, c.args[0][i]) })
	case strings.HasPrefix(e.Name, "subgroup") || e.Name == "ballotARB":
		return c.subgroup(strings.TrimPrefix(e.Name, "subgroup"))
	}
	return c.unsupported()
}

func (c *call) unsupported() value {
	c.Intrinsic.Unsupported("the function %s", c.Name)
	return nil
}

// A splitting is a built-in function with out parameters after its inputs, such as modf. Its formula returns
// the result, or no value for void, and then what each out parameter receives.
type splitting struct {
	inputs  int
	outBase glsl.Base
	formula func(c *call, x []ir.Value) []ir.Value
}

var splittingFunctions = map[string]splitting{
	"modf": {1, glsl.Float, func(c *call, x []ir.Value) []ir.Value {
		whole := c.Do(arith.Trunc, x[0])
		fraction := c.choose(c.Do(arith.Equal, whole, x[0]), c.float(0), c.abs(c.sub(x[0], whole)))
		return []ir.Value{c.or(fraction, c.and(x[0], c.Const(arith.SignBit))), whole}
	}},
	"frexp": {1, glsl.Int, func(c *call, x []ir.Value) []ir.Value {
		special := c.Do(arith.ULess, c.Const(infinity-1), c.abs(x[0]))
		return []ir.Value{
			c.domain(special, c.Do(arith.Significand, x[0]), "infinite or not a number"),
			c.domain(special, c.Do(arith.Exponent, x[0]), "infinite or not a number"),
		}
	}},
	"uaddCarry": {2, glsl.Uint, func(c *call, x []ir.Value) []ir.Value {
		sum := c.iadd(x[0], x[1])
		return []ir.Value{sum, c.and(c.Do(arith.ULess, sum, x[0]), c.int(1))}
	}},
	"usubBorrow": {2, glsl.Uint, func(c *call, x []ir.Value) []ir.Value {
		return []ir.Value{c.isub(x[0], x[1]), c.and(c.Do(arith.ULess, x[0], x[1]), c.int(1))}
	}},
	"umulExtended": {2, glsl.Uint, func(c *call, x []ir.Value) []ir.Value {
		return []ir.Value{0, c.Do(arith.UMulHigh, x...), c.imul(x[0], x[1])}
	}},
	"imulExtended": {2, glsl.Int, func(c *call, x []ir.Value) []ir.Value {
		return []ir.Value{0, c.Do(arith.SMulHigh, x...), c.imul(x[0], x[1])}
	}},
}

func (c *call) split(f splitting) value {
	inputs, outputs := c.exprs(c.Arguments[:f.inputs]), c.Arguments[f.inputs:]
	places := make([]place, len(outputs))
	for i, output := range outputs {
		places[i] = c.place(output)
	}
	c.Builder.Pos = c.Intrinsic.Pos
	results := make([]value, 1+len(outputs))
	for i := range inputs[0] {
		for j, word := range f.formula(c, components(inputs, i)) {
			results[j] = append(results[j], word)
		}
	}
	for i, output := range outputs {
		c.storeConverted(places[i], results[1+i], glsl.Vector(f.outBase, 1), output)
	}
	return results[0][:c.Type.Words()]
}

// domain marks a result as undefined where an argument is outside the function's domain.
func (c *call) domain(outside, result ir.Value, how string) ir.Value {
	mend := cmp.Or(domainMends[c.Name], "keep the arguments within the function's domain")
	return c.undefinedIf(outside, result, "VAL-3", "an argument of `"+c.Name+"` is "+how, mend)
}

const (
	keepPositive = "keep the argument above zero, as with max(x, 1e-6); clamping the result comes too late"
	keepCosine   = "clamp the argument to -1 and 1, which even the dot product of two unit vectors can pass"
)

// domainMends are the usual guards.
var domainMends = map[string]string{
	"log": keepPositive, "log2": keepPositive, "inversesqrt": keepPositive, "asin": keepCosine, "acos": keepCosine,
	"sqrt":       "take the root of max(x, 0.0)",
	"pow":        "raise max(x, 0.0) or abs(x) to a positive power; for a square, multiply",
	"normalize":  "test the length first, and choose a direction for the vector that has none",
	"smoothstep": "keep the edges apart, as with max(width, 1e-4); for a falling step, write 1.0 - smoothstep(low, high, x)",
}
