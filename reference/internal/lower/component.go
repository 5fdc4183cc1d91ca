package lower

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

const infinity = 0x7F800000

// A componentFunction gives one component of a result from the same component
// of each argument.
type componentFunction func(c *call, x []ir.Value) ir.Value

// The formulas are those of GLSL 4.60, sections 8.1 to 8.3 and 8.6 to 8.8.
var componentFunctions = map[string]componentFunction{
	"radians": func(c *call, x []ir.Value) ir.Value { return c.scaleInexactly(x[0], math.Pi/180) },
	"degrees": func(c *call, x []ir.Value) ir.Value { return c.scaleInexactly(x[0], 180/math.Pi) },

	"sin": plain(arith.Sin), "cos": plain(arith.Cos), "tan": plain(arith.Tan),
	"sinh": plain(arith.Sinh), "cosh": plain(arith.Cosh), "tanh": plain(arith.Tanh), "asinh": plain(arith.Asinh),
	"asin":  withDomain(arith.Asin, "outside -1 to 1", beyondOne),
	"acos":  withDomain(arith.Acos, "outside -1 to 1", beyondOne),
	"acosh": withDomain(arith.Acosh, "below 1", func(c *call, x ir.Value) ir.Value { return c.less(x, c.float(1)) }),
	"atanh": withDomain(arith.Atanh, "not strictly between -1 and 1", func(c *call, x ir.Value) ir.Value { return c.not(c.less(c.abs(x), c.float(1))) }),
	"atan": func(c *call, x []ir.Value) ir.Value {
		if len(x) == 1 {
			return c.Do(arith.Atan2, x[0], c.float(1))
		}
		return c.domain(c.isZero(c.abs(c.or(x[0], x[1]))), c.Do(arith.Atan2, x...), "zero, and so is the other")
	},

	"exp": plain(arith.Exp), "exp2": plain(arith.Exp2),
	"log":         withDomain(arith.Log, "zero or negative", notPositive),
	"log2":        withDomain(arith.Log2, "zero or negative", notPositive),
	"inversesqrt": withDomain(arith.InverseSqrt, "zero or negative", notPositive),
	"sqrt":        withDomain(arith.Sqrt, "negative", negative),
	"pow": func(c *call, x []ir.Value) ir.Value {
		outside := c.or(negative(c, x[0]), c.and(notPositive(c, x[0]), notPositive(c, x[1])))
		return c.domain(outside, c.Do(arith.Pow, x...), "a negative base, or a zero base under a power that is not positive")
	},

	"abs": func(c *call, x []ir.Value) ir.Value {
		if c.base() == glsl.Float {
			return c.abs(x[0])
		}
		return c.Do(arith.SMax, x[0], c.isub(c.int(0), x[0]))
	},
	"sign": func(c *call, x []ir.Value) ir.Value {
		if c.base() == glsl.Float {
			return c.choose(negative(c, x[0]), c.float(-1), c.and(c.less(c.float(0), x[0]), c.float(1)))
		}
		return c.Do(arith.SMin, c.Do(arith.SMax, x[0], c.int(-1)), c.int(1))
	},
	"floor": plain(arith.Floor), "ceil": plain(arith.Ceil), "trunc": plain(arith.Trunc),
	"round": plain(arith.Round), "roundEven": plain(arith.RoundEven),
	"fract": func(c *call, x []ir.Value) ir.Value { return c.sub(x[0], c.Do(arith.Floor, x[0])) },
	"mod": func(c *call, x []ir.Value) ir.Value {
		return c.sub(x[0], c.mul(x[1], c.Do(arith.Floor, c.div(x[0], x[1]))))
	},
	"min": func(c *call, x []ir.Value) ir.Value { return c.extreme(minimum, x[0], x[1]) },
	"max": func(c *call, x []ir.Value) ir.Value { return c.extreme(maximum, x[0], x[1]) },
	"clamp": func(c *call, x []ir.Value) ir.Value {
		clamped := c.extreme(minimum, c.extreme(maximum, x[0], x[1]), x[2])
		return c.domain(c.Do(lessThan.of(c.base()), x[2], x[1]), clamped, "a lower bound above the upper one")
	},
	"mix": func(c *call, x []ir.Value) ir.Value {
		if c.typeOf(2).Base == glsl.Bool {
			return c.choose(x[2], x[1], x[0])
		}
		return c.Do(arith.FMix, x...)
	},
	"step": func(c *call, x []ir.Value) ir.Value { return c.choose(c.less(x[1], x[0]), c.float(0), c.float(1)) },
	"smoothstep": func(c *call, x []ir.Value) ir.Value {
		t := c.saturate(c.div(c.sub(x[2], x[0]), c.sub(x[1], x[0])), 0)
		result := c.mul(c.mul(t, t), c.sub(c.float(3), c.mul(c.float(2), t)))
		return c.domain(c.Do(arith.FLessEqual, x[1], x[0]), result, "a first edge that is not below the second")
	},
	"isnan": func(c *call, x []ir.Value) ir.Value { return c.Do(arith.ULess, c.Const(infinity), c.abs(x[0])) },
	"isinf": func(c *call, x []ir.Value) ir.Value { return c.isInfinite(x[0]) },
	"fma":   func(c *call, x []ir.Value) ir.Value { return c.add(c.mul(x[0], x[1]), x[2]) },
	"ldexp": func(c *call, x []ir.Value) ir.Value {
		result := c.Do(arith.Ldexp, x...)
		overflows := c.and(c.isInfinite(result), c.not(c.isInfinite(x[0])))
		result = c.domain(c.Do(arith.SLess, c.int(128), x[1]), result, "an exponent above 128")
		return c.domain(overflows, result, "so large that the result overflows")
	},
	"floatBitsToInt": same, "floatBitsToUint": same, "intBitsToFloat": same, "uintBitsToFloat": same,
	"matrixCompMult": plain(arith.FMul),

	"lessThan": comparing("<"), "lessThanEqual": comparing("<="), "equal": comparing("=="),
	"greaterThan": comparing(">"), "greaterThanEqual": comparing(">="), "notEqual": comparing("!="),
	"not": func(c *call, x []ir.Value) ir.Value { return c.not(x[0]) },

	"bitCount": plain(arith.BitCount), "bitfieldReverse": plain(arith.BitReverse), "findLSB": plain(arith.FindLSB),
	"findMSB": func(c *call, x []ir.Value) ir.Value {
		if c.base() == glsl.Int {
			return c.Do(arith.FindMSB, c.Do(arith.Xor, x[0], c.Do(arith.SShiftRight, x[0], c.int(31))))
		}
		return c.Do(arith.FindMSB, x[0])
	},
	"bitfieldExtract": func(c *call, x []ir.Value) ir.Value {
		unused := c.isub(c.int(32), x[2])
		field := c.Do(operations[">>"].of(c.base()), c.Do(arith.ShiftLeft, x[0], c.isub(unused, x[1])), unused)
		return c.fieldFits(c.and(field, c.nonZero(x[2])), x[1], x[2])
	},
	"bitfieldInsert": func(c *call, x []ir.Value) ir.Value {
		mask := c.Do(arith.ShiftLeft, c.lowBits(x[3]), x[2])
		return c.fieldFits(c.or(c.and(x[0], c.not(mask)), c.and(c.Do(arith.ShiftLeft, x[1], x[2]), mask)), x[2], x[3])
	},

	// GLSL 4.40 fixed the noise functions at zero.
	"noise1": zero, "noise2": zero, "noise3": zero, "noise4": zero,
}

func plain(op arith.Op) componentFunction {
	return func(c *call, x []ir.Value) ir.Value { return c.Do(op, x...) }
}

// withDomain is like plain, for a function that is undefined for some arguments. How describes those in a
// finding.
func withDomain(op arith.Op, how string, outside func(*call, ir.Value) ir.Value) componentFunction {
	return func(c *call, x []ir.Value) ir.Value { return c.domain(outside(c, x[0]), c.Do(op, x[0]), how) }
}

func comparing(op glsl.Operator) componentFunction {
	return func(c *call, x []ir.Value) ir.Value { return c.operateWord(op, c.base(), x[0], x[1]) }
}

func same(_ *call, x []ir.Value) ir.Value { return x[0] }
func zero(c *call, _ []ir.Value) ir.Value { return c.float(0) }

func negative(c *call, x ir.Value) ir.Value    { return c.less(x, c.float(0)) }
func notPositive(c *call, x ir.Value) ir.Value { return c.Do(arith.FLessEqual, x, c.float(0)) }
func beyondOne(c *call, x ir.Value) ir.Value   { return c.less(c.float(1), c.abs(x)) }

func (l *lowering) isInfinite(x ir.Value) ir.Value {
	return l.Do(arith.Equal, l.Const(infinity), l.abs(x))
}

// extreme returns a minimum or a maximum. Given a number and a NaN it returns the number, as drivers do,
// whereas the plain operation returns its first operand.
func (c *call) extreme(op byBase, x, y ir.Value) ir.Value {
	if _, isConst := c.Known(y); isConst {
		x, y = y, x
	}
	result := c.Do(op.of(c.base()), x, y)
	if c.base() != glsl.Float {
		return result
	}
	return c.choose(c.Do(arith.FEqual, x, x), result, y)
}

// scaleInexactly multiplies by a constant that a driver may know less well.
func (c *call) scaleInexactly(x ir.Value, factor float32) ir.Value {
	return c.mul(x, c.roughly(c.float(factor), c.float(factor*0x1p-22)))
}

// fieldFits marks the result of a bit field function as undefined if the field does not lie within the word.
func (c *call) fieldFits(result, offset, bits ir.Value) ir.Value {
	largest := c.Do(arith.UMax, c.Do(arith.UMax, offset, bits), c.iadd(offset, bits))
	return c.domain(c.Do(arith.ULess, c.int(32), largest), result, "an offset or a count of bits that leaves the word")
}
