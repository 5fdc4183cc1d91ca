package lower

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

type operand struct {
	typ *glsl.Type
	value
}

// A byBase holds the forms of an operation for each base type. Booleans use the unsigned one.
type byBase struct{ signed, unsigned, float arith.Op }

func (b byBase) of(base glsl.Base) arith.Op {
	switch base {
	case glsl.Int:
		return b.signed
	case glsl.Float:
		return b.float
	default:
		return b.unsigned
	}
}

var (
	minimum  = byBase{arith.SMin, arith.UMin, arith.FMin}
	maximum  = byBase{arith.SMax, arith.UMax, arith.FMax}
	lessThan = byBase{arith.SLess, arith.ULess, arith.FLess}
	equality = byBase{arith.Equal, arith.Equal, arith.FEqual}
)

var operations = map[glsl.Operator]byBase{
	"+": {arith.IAdd, arith.IAdd, arith.FAdd}, "-": {arith.ISub, arith.ISub, arith.FSub},
	"*": {arith.IMul, arith.IMul, arith.FMul}, "/": {arith.SDiv, arith.UDiv, arith.FDiv},
	"%": {arith.SMod, arith.UMod, 0}, "<<": {arith.ShiftLeft, arith.ShiftLeft, 0}, ">>": {arith.SShiftRight, arith.UShiftRight, 0},
	"&": {arith.And, arith.And, 0}, "|": {arith.Or, arith.Or, 0}, "^": {arith.Xor, arith.Xor, 0},
	"&&": {unsigned: arith.And}, "||": {unsigned: arith.Or}, "^^": {unsigned: arith.Xor},
}

func (l *lowering) unary(op glsl.Operator, base glsl.Base, x value) value {
	switch {
	case op != "-":
		return l.each(arith.Xor, x, value{l.Const(arith.True)})
	case base == glsl.Float:
		return l.each(arith.Xor, x, value{l.Const(arith.SignBit)})
	case base.IsWide():
		return l.subtractWide(value{l.int(0), l.int(0)}, x)
	}
	return l.each(arith.ISub, value{l.int(0)}, x)
}

func (l *lowering) operate(op glsl.Operator, x, y operand) value {
	switch {
	case op == "==":
		return value{l.equal(x.typ, x.value, y.value)}
	case op == "!=":
		return value{l.not(l.equal(x.typ, x.value, y.value))}
	case x.typ.Base.IsWide():
		return l.operateWide(op, x.typ.Base, x.value, y.value)
	case op == "*" && (x.typ.IsMatrix() || y.typ.IsMatrix()) && !x.typ.IsScalar() && !y.typ.IsScalar():
		return l.matrixProduct(x, y)
	case y.typ.Base.IsWide(): // the amount of a shift
		y.value = y.value[:1]
	}
	return build(max(len(x.value), len(y.value)), func(i int) ir.Value { return l.operateWord(op, x.typ.Base, x.at(i), y.at(i)) })
}

func (l *lowering) equal(t *glsl.Type, x, y value) ir.Value {
	bases := t.Bases()
	return l.reduce(arith.And, build(len(x), func(i int) ir.Value { return l.Do(equality.of(bases[i]), x[i], y[i]) }))
}

func (l *lowering) operateWord(op glsl.Operator, base glsl.Base, x, y ir.Value) ir.Value {
	switch op {
	case "==":
		return l.Do(equality.of(base), x, y)
	case "!=":
		return l.not(l.operateWord("==", base, x, y))
	case "<":
		return l.Do(lessThan.of(base), x, y)
	case ">":
		return l.operateWord("<", base, y, x)
	case ">=":
		return l.operateWord("<=", base, y, x)
	case "<=":
		if base == glsl.Float {
			return l.Do(arith.FLessEqual, x, y)
		}
		return l.not(l.operateWord("<", base, y, x))
	}
	result := l.Do(operations[op].of(base), x, y)
	switch {
	case op == "<<" || op == ">>":
		return l.checkShift(result, y, 32)
	case op == "/" && base != glsl.Float:
		if base == glsl.Int { // GLSL 4.60, section 4.1.3
			overflows := l.and(l.Do(arith.Equal, x, l.Const(arith.SignBit)), l.Do(arith.Equal, y, l.int(-1)))
			result = l.undefinedIf(overflows, result, "NUM-8", "the lowest int is divided by -1, which overflows", "test the operands first")
		}
		return l.undefinedIf(l.isZero(y), result, "VAL-2", "an integer is divided by zero", "test the divisor first")
	case op == "%":
		bad := l.isZero(y)
		if base == glsl.Int {
			bad = l.or(bad, l.Do(arith.SLess, l.or(x, y), l.int(0)))
		}
		return l.undefinedIf(bad, result, "NUM-8", "`%` has a negative operand or a zero divisor", "test the operands first, or use unsigned ones")
	}
	return result
}

func (l *lowering) checkShift(result, amount ir.Value, bits int) ir.Value {
	return l.undefinedIf(l.Do(arith.ULess, l.int(bits-1), amount), result, "VAL-2",
		"a shift is by a negative amount, or by all the bits of its operand or more", "mask the amount, or treat that case apart")
}

// matrixProduct multiplies as in linear algebra. A vector on the left is one row, and on the right one column.
func (l *lowering) matrixProduct(x, y operand) value {
	inner := y.typ.Rows
	rows := len(x.value) / inner
	return build(rows*y.typ.Columns, func(i int) ir.Value {
		row := build(inner, func(k int) ir.Value { return x.value[k*rows+i%rows] })
		return l.dot(row, y.value[i/rows*inner:][:inner])
	})
}
