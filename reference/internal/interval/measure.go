package interval

import (
	"math"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// IsWide reports whether the bound holds results that are visibly apart.
func (w *Word) IsWide() bool {
	switch w.form {
	case exact:
		return false
	case anything:
		return true
	case floats:
		low, high := float64(arith.Float(w.low)), float64(arith.Float(w.high))
		return !(high-low <= ruling.Visible*larger(1, math.Abs(w.Float())))
	default:
		return !w.NearInteger(w.low, w.high)
	}
}

// Holds reports whether the bound allows some bits.
func (w *Word) Holds(bits uint32) bool {
	switch w.form {
	case floats:
		return w.HoldsFloat(float64(arith.Float(bits)), 0)
	case signed:
		return int32(w.low) <= int32(bits) && int32(bits) <= int32(w.high)
	default:
		s := w.split()
		for field := range eachField(s.cuts) {
			if bits&field < s.low&field || bits&field > s.high&field {
				return false
			}
		}
		return true
	}
}

// HoldsFloat reports whether the bound, with some slack, allows a float.
func (w *Word) HoldsFloat(x, slack float64) bool {
	if w.form == exact && math.IsNaN(w.Float()) {
		return math.IsNaN(x)
	}
	low, high := w.FloatRange()
	if math.IsNaN(x) {
		return w.form != exact && math.IsInf(high-low, 0)
	}
	return low-slack <= x && x <= high+slack
}

// NearInteger reports whether two integers are close, as what the word stands for:
// the bits of a float, packed fields, or a quantity.
func (w *Word) NearInteger(a, b uint32) bool {
	switch {
	case w.form == anything:
		return a == b
	case w.form == floats:
		return NearFloat(float64(arith.Float(a)), float64(arith.Float(b)), 0)
	case w.cuts() == 0:
		x, y := float64(int32(a)), float64(int32(b))
		return math.Abs(x-y) <= ruling.Visible*math.Abs(x)
	}
	for field := range eachField(w.cuts()) {
		if math.Abs(float64(a&field)-float64(b&field)) > ruling.Visible*float64(field) {
			return false
		}
	}
	return true
}

// NearFloat reports whether two floats are close, on a scale of at least some unit.
func NearFloat(a, b, unit float64) bool {
	return a == b || math.Abs(a-b) <= ruling.Visible*larger(unit, smaller(math.Abs(a), math.Abs(b))) || math.IsNaN(a) && math.IsNaN(b)
}

// Stored returns what a channel gives back once a word is stored in it. A float
// may go to either neighbouring code (NUM-5), and an integer is clamped (8.26).
func Stored(w Word, number scene.Number) Word {
	switch {
	case number.Bits == 32:
		return w
	case number.Encoding == scene.Unsigned:
		return Do2(arith.UMin, w, Exact(number.Mask()))
	case number.Encoding == scene.Signed:
		return Do2(arith.SMin, Do2(arith.SMax, w, Exact(^(number.Mask()>>1))), Exact(number.Mask()>>1))
	}
	low, high := w.FloatRange()
	first, _ := arith.Codes(number, low)
	_, last := arith.Codes(number, high)
	low, high = number.Value(first), number.Value(last)
	if smallest := 0x1p-14; number.Encoding == scene.Floating && low < smallest && high > -smallest { // a denormal may be flushed
		low, high = smaller(low, 0), larger(high, 0)
	}
	stored := Floats(bitsOf(number.Value(number.Code(w.Float()))), low, high)
	stored.Inherit(&w)
	return stored
}

// Code returns the bits that stand for a value that a channel holds.
func Code(w Word, number scene.Number) (code Word) {
	if number.Bits == 32 || number.IsInteger() {
		return Do2(arith.And, w, Exact(number.Mask()))
	}
	low, high := w.FloatRange()
	first, last := number.Code(low), number.Code(high)
	if w.form == exact {
		return Exact(number.Code(w.Float()))
	}
	if low < 0 && high >= 0 || math.IsInf(high-low, 0) {
		first, last = 0, number.Mask()
	}
	code = Signed(number.Code(w.Float()), int64(min(first, last)), int64(max(first, last)))
	code.Inherit(&w)
	return code
}

// Decode is the inverse of [Code].
func Decode(code Word, number scene.Number) (w Word) {
	switch {
	case number.Bits == 32 || number.Encoding == scene.Unsigned:
		return code
	case number.Encoding == scene.Signed:
		unused := Exact(32 - uint32(number.Bits))
		return Do2(arith.SShiftRight, Do2(arith.ShiftLeft, code, unused), unused)
	}
	value := bitsOf(number.Value(code.Value))
	first, last := code.UnsignedRange()
	low, high := number.Value(first), number.Value(last)
	if number.Encoding != scene.Unorm && (first^last)>>(number.Bits-1) != 0 {
		low, high = math.Inf(-1), math.Inf(1)
	}
	w = Floats(value, min(low, high), max(low, high))
	w.Inherit(&code)
	return w
}
