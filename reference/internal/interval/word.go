// Package interval computes with words whose value is not known exactly.
//
// A [Word] holds the reference's own result, and a bound on every result that a
// driver may have in its place. Each operation of package arith has a twin here
// whose bound holds whatever its operands are within theirs, however the driver
// rounds, and whether or not it fuses or regroups the arithmetic (NUM-1 to NUM-4).
//
// Words have no type, since GLSL turns floats into integers and back at no cost.
// A bound is kept in the form that suits the operation that made it: a range of
// floats, a range of signed integers, or a range for each field of bits. Any form
// can be read as any other, at worst as "anything".
package interval

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// A Word is a 32-bit value with a bound. The zero value is exactly 0.
type Word struct {
	Value     uint32 // as the reference computes it
	low, high uint32

	// detail has, for fields, a bit set where each field but the lowest starts.
	// For a float that is a sum, it is the sum of the terms' magnitudes.
	detail uint32

	Owner Owner
	Cause Cause
	terms uint16 // of a sum; 0 for any other value
	grain int8   // every term of an exact sum is a multiple of 2^grain
	form  form
}

type form uint8

const (
	exact form = iota
	floats
	signed
	fields
	anything
)

// An Owner names the pixel or the invocation whose either-or choices a word
// depends on. The zero value means that it depends on none.
type Owner uint32

// Many is the owner of a word that depends on the choices of several.
const Many = ^Owner(0)

// With returns the owner of what depends on both.
func (o Owner) With(other Owner) Owner {
	switch {
	case o == other || other == 0:
		return o
	case o == 0:
		return other
	}
	return Many
}

// A Cause numbers the place where a bound became wide. The zero value is none.
type Cause uint32

// The booleans.
var (
	False = Exact(0)
	True  = Exact(arith.True)
)

// Exact returns a word that can have one value only.
func Exact(value uint32) Word { return Word{Value: value} }

// Anything returns a word with no bound.
func Anything(value uint32) Word { return Word{Value: value, form: anything} }

// Bool returns an exact boolean.
func Bool(truth bool) Word { return Exact(arith.Bool(truth)) }

// Maybe returns a boolean that may be either.
func Maybe(truth bool) Word { return Signed(arith.Bool(truth), -1, 0) }

// Floats returns a float within a range. The ends are rounded to the nearest float.
func Floats(value uint32, low, high float64) Word {
	if !(low <= high) || value&^arith.SignBit > infinity {
		return Anything(value)
	}
	x := arith.Float(value)
	lowest, highest := float32(low), float32(high)
	if x < lowest {
		lowest = x
	}
	if x > highest {
		highest = x
	}
	switch {
	case lowest == highest:
		return Exact(value)
	case lowest < -math.MaxFloat32 && highest > math.MaxFloat32:
		return Anything(value)
	}
	return Word{Value: value, low: math.Float32bits(lowest), high: math.Float32bits(highest), form: floats}
}

// Signed returns an integer within a range. Ends that a word cannot hold wrap, as integers do.
func Signed(value uint32, low, high int64) Word {
	switch {
	case low == high:
		return Exact(value)
	case low>>32 == high>>32:
		return Word{Value: value, low: uint32(low), high: uint32(high), form: fields}
	case math.MinInt32 <= low && high <= math.MaxInt32:
		return Word{Value: value, low: uint32(low), high: uint32(high), form: signed}
	}
	return Anything(value)
}

const infinity = 0x7F800000

// IsExact reports whether the word can have one value only.
func (w *Word) IsExact() bool { return w.form == exact }

// IsUnbounded reports whether the word may be anything.
func (w *Word) IsUnbounded() bool { return w.form == anything }

// Is reports whether the word is certain to have a value.
func (w *Word) Is(value uint32) bool { return w.form == exact && w.Value == value }

// Float returns the word's own value as a number.
func (w *Word) Float() float64 { return float64(arith.Float(w.Value)) }

// Hash is equal for words with the same value and bound.
func (w *Word) Hash(seed uint64) uint64 { return arith.Hash(seed, w.Value, w.low, w.high) }

// Same reports whether two words have the same value and bound.
func (w *Word) Same(other *Word) bool {
	return w.Value == other.Value && w.low == other.low && w.high == other.high && w.form == other.form &&
		(w.form != fields || w.detail == other.detail)
}

// FloatRange returns the bound as floats. An infinite end also stands for NaN.
func (w *Word) FloatRange() (low, high float64) {
	if w.form == floats {
		return float64(arith.Float(w.low)), float64(arith.Float(w.high))
	}
	first, last := w.UnsignedRange()
	if (first^last)&arith.SignBit != 0 || first&^arith.SignBit > infinity {
		return math.Inf(-1), math.Inf(1)
	}
	low, high = float64(arith.Float(first)), float64(arith.Float(min(last, last&arith.SignBit|infinity)))
	if first&arith.SignBit != 0 {
		return high, low
	}
	return low, high
}

// UnsignedRange returns the bound as unsigned integers.
func (w *Word) UnsignedRange() (low, high uint32) {
	switch w.form {
	case exact:
		return w.Value, w.Value
	case fields:
		return w.low, w.high
	case floats:
		switch {
		case w.Value == arith.SignBit:
		case arith.Float(w.low) >= 0:
			return w.low &^ arith.SignBit, withNaNs(w.high)
		case arith.Float(w.high) < 0:
			return w.high, withNaNs(w.low)
		}
	case signed, anything:
	}
	return 0, math.MaxUint32
}

func withNaNs(end uint32) uint32 {
	if end&^arith.SignBit == infinity {
		return end | ^arith.SignBit
	}
	return end
}

// SignedRange returns the bound as signed integers.
func (w *Word) SignedRange() (low, high int64) {
	if w.form == signed {
		return int64(int32(w.low)), int64(int32(w.high))
	}
	first, last := w.UnsignedRange()
	if (first^last)&arith.SignBit != 0 {
		return math.MinInt32, math.MaxInt32
	}
	return int64(int32(first)), int64(int32(last))
}

// isMaybe reports whether the word is a boolean that may be either.
func (w *Word) isMaybe() bool { return w.form == signed && w.low == arith.True && w.high == 0 }

// looksLikeFloat guesses the type. Small integers are denormals or NaNs as floats.
// A wrong guess only makes a bound wider.
func (w *Word) looksLikeFloat() bool {
	exponent := w.Value & infinity
	return w.form == floats || w.form == exact && (w.Value == 0 || exponent != 0 && exponent != infinity)
}

// Join returns a word that has the first one's value, and may be either.
func Join(a, b *Word) (joined Word) {
	switch {
	case a.Same(b):
		joined = *a
	case a.form == anything || b.form == anything:
		joined = Anything(a.Value)
	case a.cuts() != 0 || b.cuts() != 0:
		joined = joinFields(a, b)
	case a.form == floats || b.form == floats || a.looksLikeFloat() && b.looksLikeFloat():
		aLow, aHigh := a.FloatRange()
		bLow, bHigh := b.FloatRange()
		joined = Floats(a.Value, min(aLow, bLow), max(aHigh, bHigh))
	default:
		aLow, aHigh := a.SignedRange()
		bLow, bHigh := b.SignedRange()
		joined = Signed(a.Value, min(aLow, bLow), max(aHigh, bHigh))
	}
	joined.Inherit(a)
	joined.Inherit(b)
	return joined
}

// JoinAll is [Join] for one or more words.
func JoinAll(words []Word) Word {
	// Exact floats, as the attributes of vertices are, need only their extremes.
	low, high := words[0].Float(), words[0].Float()
	for i := range words {
		if w := &words[i]; w.form != exact || !w.looksLikeFloat() {
			return joinEach(words)
		}
		low, high = smaller(low, words[i].Float()), larger(high, words[i].Float())
	}
	return Floats(words[0].Value, low, high)
}

func joinEach(words []Word) Word {
	joined := words[0]
	for i := range words[1:] {
		joined = Join(&joined, &words[i+1])
	}
	return joined
}

// Select returns the second word if the first is true, and else the third.
func Select(condition, then, otherwise *Word) Word {
	if condition.Value&arith.SignBit == 0 {
		then, otherwise = otherwise, then
	}
	if condition.form == exact {
		return *then
	}
	chosen := Join(then, otherwise)
	if chosen.form != exact && !then.Same(otherwise) {
		chosen.Owner = chosen.Owner.With(condition.Owner)
		if chosen.IsWide() && (chosen.Cause == 0 || !then.IsWide() && !otherwise.IsWide()) {
			chosen.Cause = condition.Cause
		}
	}
	return chosen
}

// Inherit notes that the word was computed from another. Of several causes, that
// of a wide operand stands.
func (w *Word) Inherit(operand *Word) {
	if w.form == exact || operand.form == exact {
		return
	}
	w.Owner = w.Owner.With(operand.Owner)
	if operand.Cause != 0 && (w.Cause == 0 || operand.Cause != w.Cause && operand.IsWide()) {
		w.Cause = operand.Cause
	}
}

// Do returns an operation's result. It ignores the operands that the operation lacks.
func Do(op arith.Op, a, b, c *Word) Word {
	if op == arith.Select {
		return Select(a, b, c)
	}
	value := op.Function()(a.Value, b.Value, c.Value)
	if a.form|b.form|c.form == exact && !op.Inexact() && op != arith.FMin && op != arith.FMax && !comparesFloats(op) {
		return Exact(value)
	}
	result := bound(op, a, b, c, value)
	result.Value = value
	if a.Owner|b.Owner|c.Owner != 0 || a.Cause|b.Cause|c.Cause != 0 {
		result.Inherit(a)
		result.Inherit(b)
		result.Inherit(c)
	}
	return result
}

// Do2 is [Do] for an operation of two operands.
func Do2(op arith.Op, a, b Word) Word { return Do(op, &a, &b, &a) }

// And returns the conjunction of two booleans.
func And(a, b Word) Word {
	switch {
	case a.Is(0) || b.Is(arith.True):
		return a
	case b.Is(0) || a.Is(arith.True):
		return b
	}
	return Do2(arith.And, a, b)
}

// Or returns the disjunction of two booleans.
func Or(a, b Word) Word { return Not(And(Not(a), Not(b))) }

// Not returns the negation of a boolean.
func Not(a Word) Word {
	a.Value = ^a.Value
	return a
}

// bound returns the bound of a result whose own value is known. It is a switch, and no
// table of functions, so that the operands can stay on the stack.
func bound(op arith.Op, a, b, c *Word, value uint32) Word {
	switch op {
	case arith.FAdd, arith.FSub:
		return add(op, a, b, value)
	case arith.FMul:
		return multiply(a, b, value)
	case arith.FDiv:
		return divide(a, b, value)
	case arith.FMix:
		return mix(a, b, c, value)
	case arith.FMin, arith.FMax:
		return extremeFloat(op, a, b, value)
	case arith.FEqual, arith.FLess, arith.FLessEqual:
		return compareFloats(op, a, b, value)
	case arith.Slack:
		return slack(a, b, c, value)
	case arith.SToF, arith.UToF:
		return toFloat(op, a, value)
	case arith.FToS, arith.FToU:
		return toInteger(op, a, value)
	default:
		if op < arith.FAdd {
			return boundInteger(op, a, b, value)
		}
		return boundFunction(op, a, b, value)
	}
}
