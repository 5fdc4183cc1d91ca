package lower

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A value is the words of a GLSL value, tightly packed.
type value []ir.Value

// at returns a component. A scalar stands for a vector of any size.
func (v value) at(i int) ir.Value { return v[i%len(v)] }

func build(words int, word func(i int) ir.Value) value {
	v := make(value, words)
	for i := range v {
		v[i] = word(i)
	}
	return v
}

// each applies an operation component by component.
func (l *lowering) each(op arith.Op, operands ...value) value {
	return build(longest(operands), func(i int) ir.Value { return l.Do(op, components(operands, i)...) })
}

func longest(values []value) (words int) {
	for _, v := range values {
		words = max(words, len(v))
	}
	return words
}

func components(values []value, i int) []ir.Value {
	return build(len(values), func(j int) ir.Value { return values[j].at(i) })
}

// reduce combines the components of a value from the left.
func (l *lowering) reduce(op arith.Op, v value) ir.Value {
	result := v[0]
	for _, word := range v[1:] {
		result = l.Do(op, result, word)
	}
	return result
}

func (l *lowering) constant(words []uint32) value {
	return build(len(words), func(i int) ir.Value { return l.Const(words[i]) })
}

func (l *lowering) int(n int) ir.Value       { return l.Const(uint32(n)) }
func (l *lowering) float(x float32) ir.Value { return l.Const(arith.Word(x)) }

func (l *lowering) not(x ir.Value) ir.Value     { return l.Do(arith.Xor, x, l.Const(arith.True)) }
func (l *lowering) and(x, y ir.Value) ir.Value  { return l.Do(arith.And, x, y) }
func (l *lowering) or(x, y ir.Value) ir.Value   { return l.Do(arith.Or, x, y) }
func (l *lowering) isZero(x ir.Value) ir.Value  { return l.Do(arith.Equal, x, l.int(0)) }
func (l *lowering) nonZero(x ir.Value) ir.Value { return l.not(l.isZero(x)) }

func (l *lowering) choose(condition, then, otherwise ir.Value) ir.Value {
	return l.Do(arith.Select, condition, then, otherwise)
}

func (l *lowering) iadd(x, y ir.Value) ir.Value { return l.Do(arith.IAdd, x, y) }
func (l *lowering) isub(x, y ir.Value) ir.Value { return l.Do(arith.ISub, x, y) }
func (l *lowering) imul(x, y ir.Value) ir.Value { return l.Do(arith.IMul, x, y) }

func (l *lowering) add(x, y ir.Value) ir.Value  { return l.Do(arith.FAdd, x, y) }
func (l *lowering) sub(x, y ir.Value) ir.Value  { return l.Do(arith.FSub, x, y) }
func (l *lowering) mul(x, y ir.Value) ir.Value  { return l.Do(arith.FMul, x, y) }
func (l *lowering) div(x, y ir.Value) ir.Value  { return l.Do(arith.FDiv, x, y) }
func (l *lowering) less(x, y ir.Value) ir.Value { return l.Do(arith.FLess, x, y) }

func (l *lowering) negate(x ir.Value) ir.Value { return l.Do(arith.Xor, x, l.Const(arith.SignBit)) }
func (l *lowering) abs(x ir.Value) ir.Value    { return l.and(x, l.Const(^arith.SignBit)) }

// roughly returns a value that a driver may miss by some amount either way.
func (l *lowering) roughly(x, by ir.Value) ir.Value { return l.Do(arith.Slack, x, by, by) }

func (l *lowering) saturate(x ir.Value, low float32) ir.Value {
	return l.Do(arith.FMin, l.Do(arith.FMax, l.float(low), x), l.float(1))
}

func (l *lowering) dot(x, y value) ir.Value { return l.reduce(arith.FAdd, l.each(arith.FMul, x, y)) }

// lowBits returns a word with the lowest count bits set, for a count from 0 up.
func (l *lowering) lowBits(count ir.Value) ir.Value {
	return l.not(l.Do(arith.ShiftLeft, l.Const(arith.True), count))
}
