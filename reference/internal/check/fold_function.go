package check

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// reinterpretations are the functions that return the very words that they are given.
var reinterpretations = map[string]bool{
	"packDouble2x32": true, "unpackDouble2x32": true, "packInt2x32": true, "unpackInt2x32": true, "packUint2x32": true, "unpackUint2x32": true,
	"doubleBitsToInt64": true, "doubleBitsToUint64": true, "int64BitsToDouble": true, "uint64BitsToDouble": true,
}

var comparisons = map[string]glsl.Operator{
	"lessThan": "<", "lessThanEqual": "<=", "greaterThan": ">", "greaterThanEqual": ">=", "equal": "==", "notEqual": "!=",
}

// realFormulas give a component of the result from the same component of each argument (GLSL 4.60, sections 8.2 and 8.3).
var realFormulas = map[string]func(x, y, z float64) float64{
	"sqrt":        func(x, _, _ float64) float64 { return math.Sqrt(x) },
	"inversesqrt": func(x, _, _ float64) float64 { return 1 / math.Sqrt(x) },
	"floor":       func(x, _, _ float64) float64 { return math.Floor(x) },
	"ceil":        func(x, _, _ float64) float64 { return math.Ceil(x) },
	"trunc":       func(x, _, _ float64) float64 { return math.Trunc(x) },
	"round":       func(x, _, _ float64) float64 { return math.RoundToEven(x) },
	"roundEven":   func(x, _, _ float64) float64 { return math.RoundToEven(x) },
	"fract":       func(x, _, _ float64) float64 { return x - math.Floor(x) },
	"mod":         func(x, y, _ float64) float64 { return x - float64(y*math.Floor(x/y)) },
	"mix":         func(x, y, a float64) float64 { return float64(x*(1-a)) + float64(y*a) },
	"step":        func(edge, x, _ float64) float64 { return float64(boolean(x >= edge).bits) },
	"fma":         math.FMA,

	"matrixCompMult": func(x, y, _ float64) float64 { return x * y },
	"smoothstep": func(low, high, x float64) float64 {
		t := min(max((x-low)/(high-low), 0), 1)
		return t * t * (3 - float64(2*t))
	},
}

// foldFunction computes a call of a built-in function on constants.
func foldFunction(call *glsl.Intrinsic, x []operand) []number {
	if result := foldVectorFunction(call.Name, x); result != nil {
		return result
	}
	last := len(x) - 1
	return numbers(call.Type.Columns*call.Type.Rows, func(i int) number {
		a, b, c := x[0].at(i), x[min(1, last)].at(i), x[min(2, last)].at(i)
		if call.Name == "mix" && x[2].Base == glsl.Bool {
			return []number{a, b}[c.bits]
		}
		if formula := realFormulas[call.Name]; formula != nil {
			return number{real: formula(a.real, b.real, c.real)}
		}
		return foldComponent(call, x[0].Base, a, b, c)
	})
}

// foldComponent computes the functions that compare, and those that mix reals with other numbers.
func foldComponent(call *glsl.Intrinsic, base glsl.Base, a, b, c number) number {
	extreme := func(op glsl.Operator, x, y number) number { return []number{x, y}[boolean(holds(op, base, y, x)).bits] }
	switch call.Name {
	case "abs":
		return extreme(">", a, foldUnary("-", a))
	case "sign":
		sign := boolean(holds(">", base, a, number{})).bits - boolean(holds("<", base, a, number{})).bits
		return convertNumber(number{bits: sign}, glsl.Int64, base)
	case "min", "min3":
		return extreme("<", extreme("<", a, b), c)
	case "max", "max3":
		return extreme(">", extreme(">", a, b), c)
	case "mid3":
		return extreme("<", extreme(">", a, b), extreme(">", extreme("<", a, b), c))
	case "clamp":
		return extreme("<", extreme(">", a, b), c)
	case "isnan":
		return boolean(math.IsNaN(a.real))
	case "isinf":
		return boolean(math.IsInf(a.real, 0))
	case "ldexp":
		return number{real: math.Ldexp(a.real, int(int32(b.bits)))}
	}
	op, ok := comparisons[call.Name]
	if !ok {
		call.Unsupported("`%s` in a constant expression of type %s", call.Name, call.Type)
	}
	return boolean(holds(op, base, a, b))
}

// foldVectorFunction computes the geometric and matrix functions (GLSL 4.60, sections 8.5 and 8.6), or returns nil.
func foldVectorFunction(name string, x []operand) []number {
	size := len(x[0].numbers)
	reals := func(count int, component func(i int) float64) []number {
		return numbers(count, func(i int) number { return number{real: component(i)} })
	}
	// combined returns a*x[0] + b*x[1], or a*x[0] for a function with one argument.
	combined := func(a, b float64) operand {
		return operand{x[0].Type, reals(size, func(i int) float64 { return float64(a*x[0].at(i).real) + float64(b*x[min(1, len(x)-1)].at(i).real) })}
	}
	switch name {
	case "dot":
		return []number{{real: dot(x[0], x[1])}}
	case "length":
		return []number{{real: math.Sqrt(dot(x[0], x[0]))}}
	case "distance":
		return []number{{real: math.Sqrt(dot(combined(1, -1), combined(1, -1)))}}
	case "normalize":
		return combined(1/math.Sqrt(dot(x[0], x[0])), 0).numbers
	case "faceforward":
		return combined([]float64{-1, 1}[boolean(dot(x[2], x[1]) < 0).bits], 0).numbers
	case "reflect":
		return combined(1, -2*dot(x[0], x[1])).numbers
	case "refract":
		eta, cosine := x[2].at(0).real, dot(x[0], x[1])
		if k := 1 - float64(eta*eta*(1-float64(cosine*cosine))); k >= 0 {
			return combined(eta, -float64(eta*cosine)-math.Sqrt(k)).numbers
		}
		return make([]number, size)
	case "cross":
		return reals(size, func(i int) float64 {
			return float64(x[0].at(i+1).real*x[1].at(i+2).real) - float64(x[1].at(i+1).real*x[0].at(i+2).real)
		})
	case "outerProduct":
		return reals(size*x[1].Rows, func(i int) float64 { return x[0].at(i).real * x[1].at(i/size).real })
	case "transpose":
		return numbers(size, func(i int) number { return x[0].at(i%x[0].Columns*x[0].Rows + i/x[0].Columns) })
	case "determinant":
		return []number{{real: determinant(x[0].numbers, x[0].Rows)}}
	case "inverse":
		m, side := x[0].numbers, x[0].Rows
		return reals(size, func(i int) float64 { return cofactor(m, side, i%side, i/side) / determinant(m, side) })
	}
	return nil
}

func dot(x, y operand) (sum float64) {
	for i, n := range x.numbers {
		sum += float64(n.real * y.at(i).real)
	}
	return sum
}

func determinant(m []number, side int) (sum float64) {
	if side == 1 {
		return m[0].real
	}
	for row := range side {
		sum += float64(m[row].real * cofactor(m, side, 0, row))
	}
	return sum
}

func cofactor(m []number, side, column, row int) float64 {
	var minor []number
	for i, stored := range slices.Collect(slices.Chunk(m, side)) {
		if i != column {
			minor = slices.Concat(minor, stored[:row], stored[row+1:])
		}
	}
	return float64(1-(column+row)%2*2) * determinant(minor, side-1)
}
