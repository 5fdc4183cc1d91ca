package lower

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A 64-bit integer is two words, the low one first.

func (l *lowering) convertWide(v value, from, to glsl.Base) value {
	switch {
	case from.IsWide() && to.IsWide():
		return v
	case from == glsl.Float || to == glsl.Float:
		l.Pos.Unsupported("conversions between floats and 64-bit integers")
	case to == glsl.Bool:
		return value{l.nonZero(l.or(v[0], v[1]))}
	case from.IsWide():
		return v[:1]
	case from == glsl.Int:
		return value{v[0], l.Do(arith.SShiftRight, v[0], l.int(31))}
	}
	return value{l.convert(v, from, glsl.Uint)[0], l.int(0)}
}

func (l *lowering) operateWide(op glsl.Operator, base glsl.Base, x, y value) value {
	switch op {
	case "&", "|", "^":
		return l.each(operations[op].unsigned, x, y)
	case "+":
		low := l.iadd(x[0], y[0])
		return value{low, l.isub(l.iadd(x[1], y[1]), l.Do(arith.ULess, low, x[0]))} // true is -1
	case "-":
		return l.subtractWide(x, y)
	case "*":
		cross := l.iadd(l.imul(x[0], y[1]), l.imul(x[1], y[0]))
		return value{l.imul(x[0], y[0]), l.iadd(cross, l.Do(arith.UMulHigh, x[0], y[0]))}
	case "<":
		return value{l.lessWide(base, x, y)}
	case ">":
		return value{l.lessWide(base, y, x)}
	case "<=":
		return value{l.not(l.lessWide(base, y, x))}
	case ">=":
		return value{l.not(l.lessWide(base, x, y))}
	case "<<", ">>":
		shifted := l.shiftWide(op, base, x, y[0])
		return value{l.checkShift(shifted[0], y[0], 64), l.checkShift(shifted[1], y[0], 64)}
	}
	l.Pos.Unsupported("`%s` on 64-bit integers", op)
	return nil
}

func (l *lowering) subtractWide(x, y value) value {
	return value{l.isub(x[0], y[0]), l.iadd(l.isub(x[1], y[1]), l.Do(arith.ULess, x[0], y[0]))}
}

func (l *lowering) lessWide(base glsl.Base, x, y value) ir.Value {
	high := arith.ULess
	if base == glsl.Int64 {
		high = arith.SLess
	}
	return l.choose(l.Do(arith.Equal, x[1], y[1]), l.Do(arith.ULess, x[0], y[0]), l.Do(high, x[1], y[1]))
}

// shiftWide relies on the operations of package arith shifting every bit out for an amount of 32 or more.
func (l *lowering) shiftWide(op glsl.Operator, base glsl.Base, x value, amount ir.Value) value {
	short, rest, excess := l.Do(arith.ULess, amount, l.int(32)), l.isub(l.int(32), amount), l.isub(amount, l.int(32))
	if op == "<<" {
		high := l.or(l.Do(arith.ShiftLeft, x[1], amount), l.Do(arith.UShiftRight, x[0], rest))
		return value{l.Do(arith.ShiftLeft, x[0], amount), l.choose(short, high, l.Do(arith.ShiftLeft, x[0], excess))}
	}
	right := arith.UShiftRight
	if base == glsl.Int64 {
		right = arith.SShiftRight
	}
	low := l.or(l.Do(arith.UShiftRight, x[0], amount), l.Do(arith.ShiftLeft, x[1], rest))
	return value{l.choose(short, low, l.Do(right, x[1], excess)), l.Do(right, x[1], amount)}
}
