package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// Constant expressions are computed by the code that runs shaders, which has
// numbers of 32 bits only. This file computes those with other sizes, one
// operation at a time and as soon as it is checked, so that they can size arrays.

// A number is one component of a constant. Its base says which field counts.
// Signed integers are extended to 64 bits, and true is 1.
type number struct {
	real float64
	bits uint64
}

func boolean(b bool) number {
	if b {
		return number{bits: 1}
	}
	return number{}
}

// An operand is a scalar, a vector or a matrix of numbers.
type operand struct {
	*glsl.Type
	numbers []number
}

// at returns a component. A scalar stands for a vector of any size.
func (o operand) at(i int) number { return o.numbers[i%len(o.numbers)] }

func numbers(count int, component func(i int) number) []number {
	all := make([]number, count)
	for i := range all {
		all[i] = component(i)
	}
	return all
}

// needsFolding reports whether an operation takes or gives numbers that are not 32 bits wide.
func needsFolding(e glsl.Expr) bool {
	if _, isLiteral := e.(*glsl.Constant); isLiteral {
		return false
	}
	return slices.ContainsFunc(append(glsl.Operands(e), e), func(part glsl.Expr) bool {
		t := part.Info().Type
		return t.Kind == glsl.Numeric && t.Base.Bits() != 32
	})
}

// fold computes a constant operation. Operations that only move words, such as selecting a member, are left to
// lowering.
func (c *checker) fold(e glsl.Expr) glsl.Expr {
	n := e.Info()
	parts := glsl.Operands(e)
	_, isChoice := e.(*glsl.Conditional)
	isAggregate := func(part glsl.Expr) bool { return part.Info().Type.Kind != glsl.Numeric }
	if isChoice || len(parts) == 0 || isAggregate(e) || slices.ContainsFunc(parts, isAggregate) {
		return constant(n.Pos, n.Type, c.evaluate(e)...)
	}
	x := make([]operand, len(parts))
	for i, part := range parts {
		x[i] = unpack(part.Info().Type, c.evaluate(part))
	}
	count := n.Type.Columns * n.Type.Rows
	var result []number
	switch e := e.(type) {
	case *glsl.Index:
		result = x[0].numbers[int(x[1].at(0).bits)*count:][:count]
	case *glsl.Swizzle:
		result = numbers(count, func(i int) number { return x[0].at(e.Components[i]) })
	case *glsl.Unary:
		result = numbers(count, func(i int) number { return foldUnary(e.Op, x[0].at(i)) })
	case *glsl.Binary:
		result = foldBinary(e.Op, count, x[0], x[1])
	case *glsl.Construct:
		result = foldConstructor(n.Type, x)
	case *glsl.Intrinsic:
		if reinterpretations[e.Name] {
			return constant(n.Pos, n.Type, c.evaluate(parts[0])...)
		}
		result = foldFunction(e, x)
	}
	return pack(n.Pos, n.Type, result)
}

// unpack reads the words of a constant. A number of less than 32 bits has a word to itself, as if it had 32.
func unpack(t *glsl.Type, words []uint32) operand {
	return operand{t, numbers(t.Columns*t.Rows, func(i int) number {
		switch {
		case t.Base.IsWide():
			bits := uint64(words[2*i]) | uint64(words[2*i+1])<<32
			return number{math.Float64frombits(bits), bits}
		case t.Base == glsl.Bool:
			return boolean(words[i] != 0)
		case t.Base.IsSigned():
			return number{bits: uint64(int32(words[i]))}
		}
		return number{float64(math.Float32frombits(words[i])), uint64(words[i])}
	})}
}

func pack(pos token.Pos, t *glsl.Type, components []number) *glsl.Constant {
	var words []uint32
	unused := 64 - t.Base.Bits()
	for _, n := range components {
		bits := n.bits << unused >> unused
		switch {
		case t.Base == glsl.Double:
			bits = math.Float64bits(n.real)
		case t.Base.IsReal():
			bits = uint64(math.Float32bits(float32(n.real)))
		case t.Base == glsl.Bool:
			bits = -bits
		case t.Base.IsSigned():
			bits = uint64(int64(n.bits) << unused >> unused)
		}
		words = append(words, []uint32{uint32(bits), uint32(bits >> 32)}[:t.Base.Words()]...)
	}
	return constant(pos, t, words...)
}

func foldUnary(op glsl.Operator, x number) number {
	if op == "-" {
		return number{-x.real, -x.bits}
	}
	return number{bits: ^x.bits}
}

func foldBinary(op glsl.Operator, count int, x, y operand) []number {
	switch {
	case op == "==" || op == "!=":
		equal := slices.EqualFunc(x.numbers, y.numbers, func(a, b number) bool { return holds("==", x.Base, a, b) })
		return []number{boolean(equal == (op == "=="))}
	case op == "<" || op == ">" || op == "<=" || op == ">=":
		return []number{boolean(holds(op, x.Base, x.at(0), y.at(0)))}
	case op == "*" && (x.IsMatrix() || y.IsMatrix()) && !x.IsScalar() && !y.IsScalar():
		rows := len(x.numbers) / y.Rows // a vector on the left is one row
		return numbers(count, func(i int) (sum number) {
			for k := range y.Rows {
				sum.real += float64(x.at(k*rows+i%rows).real * y.at(i/rows*y.Rows+k).real)
			}
			return sum
		})
	}
	return numbers(count, func(i int) number { return arithmetic(op, x.Base, x.at(i), y.at(i)) })
}

// holds evaluates a comparison.
func holds(op glsl.Operator, base glsl.Base, a, b number) bool {
	order := cmp.Compare(a.bits, b.bits)
	switch {
	case base.IsReal() && (math.IsNaN(a.real) || math.IsNaN(b.real)):
		return op == "!="
	case base.IsReal():
		order = cmp.Compare(a.real, b.real)
	case base.IsSigned():
		order = cmp.Compare(int64(a.bits), int64(b.bits))
	}
	return map[glsl.Operator]bool{"<": order < 0, "<=": order <= 0, "==": order == 0, "!=": order != 0, ">=": order >= 0, ">": order > 0}[op]
}

// arithmetic applies a binary operator. An integer division by zero, which GLSL leaves undefined, gives zero.
func arithmetic(op glsl.Operator, base glsl.Base, a, b number) number {
	switch op {
	case "+":
		return number{a.real + b.real, a.bits + b.bits}
	case "-":
		return number{a.real - b.real, a.bits - b.bits}
	case "*":
		return number{a.real * b.real, a.bits * b.bits}
	case "&":
		return number{bits: a.bits & b.bits}
	case "|":
		return number{bits: a.bits | b.bits}
	case "^":
		return number{bits: a.bits ^ b.bits}
	case "<<":
		return number{bits: a.bits << b.bits}
	case ">>":
		if base.IsSigned() {
			return number{bits: uint64(int64(a.bits) >> b.bits)}
		}
		return number{bits: a.bits >> b.bits}
	}
	var quotient uint64
	switch {
	case base.IsReal():
		return number{real: a.real / b.real}
	case b.bits == 0:
		return number{}
	case base.IsSigned():
		quotient = uint64(int64(a.bits) / int64(b.bits))
	default:
		quotient = a.bits / b.bits
	}
	if op == "%" {
		return number{bits: a.bits - quotient*b.bits}
	}
	return number{bits: quotient}
}

func foldConstructor(t *glsl.Type, arguments []operand) []number {
	var given []number
	for _, argument := range arguments {
		for _, n := range argument.numbers {
			given = append(given, convertNumber(n, argument.Base, t.Base))
		}
	}
	from := arguments[0]
	return numbers(t.Columns*t.Rows, func(i int) number {
		switch column, row := i/t.Rows, i%t.Rows; {
		case !t.IsMatrix() || len(arguments) > 1 || from.IsVector():
			return given[i%len(given)]
		case from.IsMatrix() && column < from.Columns && row < from.Rows:
			return given[column*from.Rows+row]
		case column != row:
			return number{}
		case from.IsMatrix():
			return number{real: 1}
		}
		return given[0]
	})
}

// convertNumber converts between base types. A real that is out of an integer's range gives zero, since Go's
// own conversion would depend on the processor.
func convertNumber(n number, from, to glsl.Base) number {
	switch {
	case to == glsl.Bool:
		return boolean(holds("!=", from, n, number{}))
	case from.IsSigned():
		return number{float64(int64(n.bits)), n.bits}
	case !from.IsReal():
		return number{float64(n.bits), n.bits}
	case n.real >= 0 && n.real < 1<<64:
		return number{n.real, uint64(n.real)}
	case n.real < 0 && n.real >= -1<<63:
		return number{n.real, uint64(int64(n.real))}
	}
	return number{real: n.real}
}
