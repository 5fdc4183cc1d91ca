package interval

import (
	"math"
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

const (
	// roundoff is the most that one rounding, in either direction, costs as a share of the result.
	roundoff = 0x1p-23

	smallestNormal = 0x1p-126
	denormalError  = 0x1p-147 // below the smallest normal float, the last place shrinks no further

	// divisionError is in units of roundoff (NUM-2).
	divisionError = 2.5
)

// A number is a word as an operand of float arithmetic.
//
// A compiler may regroup a sum and multiply it out (NUM-3). Every grouping of n
// terms is within n-1 roundings of the true sum, each at the size of all terms
// together. So a sum remembers that size, and each addition widens the bound by the
// roundings that the earlier ones have not allowed for.
type number struct {
	low, high float64
	size      float64 // the sum of the terms' magnitudes
	terms     float64
	grain     int // of an exact word: every term is a multiple of 2^grain
	isExact   bool
}

func (n *number) load(w *Word) {
	n.isExact = w.form == exact
	if n.isExact {
		n.low, n.high = w.Float(), w.Float()
	} else {
		n.low, n.high = w.FloatRange()
	}
	if n.low < smallestNormal && n.high > -smallestNormal || n.low != n.low { // a denormal may be flushed (NUM-4)
		n.isExact = n.isExact && n.low == 0
		n.low, n.high = w.flushedRange()
	}
	n.size, n.terms = n.magnitude(), 1
	if w.terms > 0 {
		n.size, n.terms, n.grain = larger(n.size, float64(arith.Float(w.detail))), float64(w.terms), int(w.grain)
	} else if n.isExact {
		n.grain = int(w.Value>>23&0xFF) - 150 + bits.TrailingZeros32(w.Value|1<<23)
	}
}

func (w *Word) flushedRange() (low, high float64) {
	low, high = w.FloatRange()
	return flush(low, high)
}

func flush(low, high float64) (_, _ float64) {
	if 0 < low && low < smallestNormal {
		low = 0
	}
	if -smallestNormal < high && high < 0 {
		high = 0
	}
	return low, high
}

func (n *number) magnitude() float64 { return larger(-n.low, n.high) }

func (n *number) isZero() bool { return n.low == 0 && n.high == 0 }

// The built-in min and max order zeros and NaNs, which costs more than the arithmetic here.

func smaller(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func larger(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// fits reports whether floats hold every partial result of a sum exactly.
func (n *number) fits() bool {
	return n.isExact && -126 <= n.grain && n.grain <= 100 && n.size <= math.Float64frombits(uint64(1023+24+n.grain)<<52)
}

// word returns the number with an error added. With keepsSign, the error does not take it across zero.
func (n *number) word(value uint32, err float64, keepsSign bool) Word {
	w := Exact(value)
	if !n.fits() {
		if err > 0 {
			err += denormalError
		}
		low, high := n.low-err, n.high+err
		if keepsSign && n.low >= 0 {
			low = larger(low, 0)
		} else if keepsSign && n.high <= 0 {
			high = smaller(high, 0)
		}
		if n.isExact && value&^arith.SignBit == infinity { // an infinity stays one
			return w
		}
		low, high = flush(low, high)
		w = Floats(value, low, high)
	}
	if n.terms > 1 && w.form != anything {
		w.detail, w.terms = math.Float32bits(float32(n.size)), uint16(smaller(n.terms, math.MaxUint16))
		w.grain = int8(min(max(n.grain, math.MinInt8), math.MaxInt8))
	}
	return w
}

// allowedRoundings returns the roundings that a sum's bound already allows for.
func (n *number) allowedRoundings() float64 {
	if n.isExact {
		return 0
	}
	return (n.terms - 1) * n.size
}

func add(op arith.Op, a, b *Word, value uint32) Word {
	var x, y number
	x.load(a)
	y.load(b)
	if op == arith.FSub {
		y.low, y.high = -y.high, -y.low
	}
	switch {
	case y.isZero() && y.terms == 1 && x.isExact == a.IsExact():
		return *a
	case x.isZero() && x.terms == 1 && op == arith.FAdd && y.isExact == b.IsExact():
		return *b
	case x.isZero() && x.terms == 1:
		x.grain, x.terms = y.grain, 0
	}
	sum := number{x.low + y.low, x.high + y.high, x.size + y.size, x.terms + y.terms, min(x.grain, y.grain), x.isExact && y.isExact}
	roundings := larger((sum.terms-1)*sum.size-x.allowedRoundings()-y.allowedRoundings(), sum.size)
	isPair := sum.terms <= 2
	if isPair { // there is no other grouping, so a difference is as good as its own size allows
		roundings = sum.magnitude()
	}
	return sum.word(value, roundoff*roundings, isPair || x.low >= 0 && y.low >= 0 || x.high <= 0 && y.high <= 0)
}

func multiply(a, b *Word, value uint32) Word {
	var x, y number
	x.load(a)
	y.load(b)
	if x.size+y.size > math.MaxFloat32 && (x.low <= 0 && 0 <= x.high || y.low <= 0 && 0 <= y.high) {
		return Anything(value) // zero times infinity
	}
	if x.isZero() && x.terms == 1 || y.isZero() && y.terms == 1 {
		return Exact(value)
	}
	p, q, r, s := x.low*y.low, x.low*y.high, x.high*y.low, x.high*y.high
	product := number{
		low: smaller(smaller(p, q), smaller(r, s)), high: larger(larger(p, q), larger(r, s)),
		size:  larger(x.size*y.magnitude(), y.size*x.magnitude()),
		terms: larger(x.terms, y.terms), grain: x.grain + y.grain, isExact: x.isExact && y.isExact,
	}
	if a == b { // a square
		product.low = larger(product.low, 0)
	}
	err := roundoff * product.size
	if product.isExact { // no rounding of its terms has been allowed for yet
		err *= product.terms
	} else if x.isPowerOfTwo() || y.isPowerOfTwo() {
		err = 0
	}
	return product.word(value, err, true)
}

func (n *number) isPowerOfTwo() bool {
	return n.isExact && n.terms == 1 && math.Float64bits(n.low)<<12 == 0
}

func divide(a, b *Word, value uint32) Word {
	var x, y number
	x.load(a)
	y.load(b)
	switch {
	case x.isExact && y.isExact && (value&^arith.SignBit == infinity || y.size > math.MaxFloat32 && x.size <= math.MaxFloat32):
		return Exact(value)
	case y.low <= 0 && 0 <= y.high || y.magnitude() > 1/smallestNormal: // NUM-2 bounds no other divisor
		return Anything(value)
	case y.isPowerOfTwo():
		reciprocal := Exact(arith.Word(float32(1 / y.low)))
		return multiply(a, &reciprocal, value)
	}
	p, q, r, s := x.low/y.low, x.low/y.high, x.high/y.low, x.high/y.high
	quotient := number{
		low: smaller(smaller(p, q), smaller(r, s)), high: larger(larger(p, q), larger(r, s)),
		size: x.size / smaller(math.Abs(y.low), math.Abs(y.high)), terms: x.terms,
	}
	return quotient.word(value, (divisionError+1)*roundoff*quotient.size, true) // the divisor may be regrouped too
}

// Drivers compute x·(1−a) + y·a or x + (y−x)·a. Either is linear in each operand.
func mix(a, b, c *Word, value uint32) Word {
	if a.form|b.form|c.form == exact && value&^arith.SignBit < infinity {
		if low, high := arith.FMix.Spread(a.Value, b.Value, c.Value); low == high {
			return Exact(value)
		}
	}
	var x, y, weight number
	x.load(a)
	y.load(b)
	weight.load(c)
	size := (x.size + y.size) * larger(1, weight.size)
	if !(size <= math.MaxFloat32) {
		return Anything(value)
	}
	mixed := number{low: math.Inf(1), high: math.Inf(-1), terms: 1}
	for _, t := range [...]float64{weight.low, weight.high} {
		p, q, r, s := float64(x.low*(1-t)), float64(x.high*(1-t)), float64(y.low*t), float64(y.high*t)
		mixed.low, mixed.high = smaller(mixed.low, smaller(p, q)+smaller(r, s)), larger(mixed.high, larger(p, q)+larger(r, s))
	}
	const roundings = 5
	return mixed.word(value, roundings*roundoff*size, x.low >= 0 && y.low >= 0 && weight.low >= 0 && weight.high <= 1)
}

func extremeFloat(op arith.Op, a, b *Word, value uint32) Word {
	aLow, aHigh := a.flushedRange()
	bLow, bHigh := b.flushedRange()
	if op == arith.FMin {
		return Floats(value, smaller(aLow, bLow), smaller(aHigh, bHigh))
	}
	return Floats(value, larger(aLow, bLow), larger(aHigh, bHigh))
}

func comparesFloats(op arith.Op) bool {
	return op == arith.FEqual || op == arith.FLess || op == arith.FLessEqual
}

func compareFloats(op arith.Op, a, b *Word, value uint32) Word {
	if a == b && a.form != anything {
		return Exact(value)
	}
	aLow, aHigh := a.flushedRange()
	bLow, bHigh := b.flushedRange()
	switch op {
	case arith.FLess:
		return decided(value, aHigh < bLow || aLow >= bHigh)
	case arith.FLessEqual:
		return decided(value, aHigh <= bLow || aLow > bHigh)
	default:
		return decided(value, aHigh < bLow || aLow > bHigh || aLow == aHigh && bLow == bHigh)
	}
}

func decided(truth uint32, isCertain bool) Word {
	if isCertain {
		return Exact(truth)
	}
	return Maybe(truth != 0)
}

func negate(w *Word) Word {
	negated := *w
	negated.low, negated.high = w.high^arith.SignBit, w.low^arith.SignBit
	return negated
}

func absolute(w *Word, value uint32) Word {
	low, high := w.FloatRange()
	return Floats(value, larger(0, larger(low, -high)), larger(-low, high))
}

// Fraction returns x minus its floor, which the bounds of the two alone would let leave the range from 0 to 1.
func Fraction(x, floor *Word) Word {
	fraction := Do(arith.FSub, x, floor, x)
	low, high := fraction.FloatRange()
	if !floor.IsExact() {
		low, high = 0, 1
	}
	within := Floats(fraction.Value, low, high)
	within.Inherit(&fraction)
	return within
}

// Widen returns a float with an error added to each side.
func Widen(w Word, err float64) Word {
	low, high := w.FloatRange()
	wider := Floats(w.Value, low-err, high+err)
	wider.Inherit(&w)
	return wider
}
