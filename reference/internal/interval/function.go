package interval

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// The built-in functions take their error from [arith.Op.Spread], at the ends of
// the stretches on which they only rise or only fall.

func boundFunction(op arith.Op, a, b *Word, value uint32) Word {
	switch op {
	case arith.Cosh:
		return cosh(a, value)
	case arith.Pow:
		return power(a, b, value)
	case arith.Sin, arith.Cos:
		return periodic(op, a, value)
	case arith.Tan:
		return tangent(a, value)
	case arith.Atan2:
		return angle(a, b, value)
	case arith.Ldexp:
		return scale(a, b, value)
	case arith.Significand, arith.Exponent:
		return splitFloat(op, a, value)
	case arith.ToHalf:
		return toHalf(a, value)
	case arith.FromHalf:
		return fromHalf(a, value)
	default:
		return monotone(op, a, value)
	}
}

// A hull is the least range that holds some results.
type hull struct{ low, high float64 }

func emptyHull() hull { return hull{math.Inf(1), math.Inf(-1)} }

// add takes in what a driver may give for some operands. A NaN there spoils the hull.
func (h *hull) add(op arith.Op, a, b uint32) {
	low, high := op.Spread(a, b, a)
	h.low, h.high = min(h.low, float64(arith.Float(low))), max(h.high, float64(arith.Float(high)))
}

// addEnds takes in the results at the ends of the first operand's range.
func (h *hull) addEnds(op arith.Op, low, high float64, b uint32) {
	h.add(op, bitsOf(low), b)
	if high != low {
		h.add(op, bitsOf(high), b)
	}
}

func (h *hull) word(value uint32) Word {
	low, high := flush(h.low, h.high)
	return Floats(value, low, high)
}

func bitsOf(x float64) uint32 { return arith.Word(float32(x)) }

func monotone(op arith.Op, a *Word, value uint32) Word {
	h := emptyHull()
	low, high := a.flushedRange()
	h.addEnds(op, low, high, 0)
	if low != high && op.Inexact() && op != arith.Round { // a last place just within the range may be twice that at its end
		const lastPlaces = 3
		h.low, h.high = h.low*(1-math.Copysign(lastPlaces*roundoff, h.low)), h.high*(1+math.Copysign(lastPlaces*roundoff, h.high))
	}
	return h.word(value)
}

func cosh(a *Word, value uint32) Word {
	magnitude := absolute(a, a.Value&^arith.SignBit)
	return monotone(arith.Cosh, &magnitude, value)
}

func power(a, b *Word, value uint32) Word {
	low, high := a.flushedRange()
	least, most := b.flushedRange()
	if low < 0 || low == 0 && least <= 0 {
		return Anything(value)
	}
	h := emptyHull()
	h.addEnds(arith.Pow, low, high, bitsOf(least))
	if most != least {
		h.addEnds(arith.Pow, low, high, bitsOf(most))
	}
	h.low = max(h.low, 0)
	return h.word(value)
}

// passes reports whether a range holds an angle, give or take whole periods.
func passes(low, high, angle, period float64) bool {
	return math.Floor((high-angle)/period) >= math.Ceil((low-angle)/period)
}

// overshoot is how far past 1 a driver's sine may go.
const overshoot = 1 + arith.TrigonometricError

func periodic(op arith.Op, a *Word, value uint32) Word {
	low, high := a.flushedRange()
	if math.IsInf(high-low, 0) {
		return Anything(value)
	}
	peak, h := math.Pi/2, emptyHull()
	if op == arith.Cos {
		peak = 0
	}
	h.addEnds(op, low, high, 0)
	if passes(low, high, peak, 2*math.Pi) {
		h.high = overshoot
	}
	if passes(low, high, peak+math.Pi, 2*math.Pi) {
		h.low = -overshoot
	}
	return Floats(value, max(h.low, -overshoot), min(h.high, overshoot))
}

// The tangent inherits its error from sine over cosine.
func tangent(a *Word, value uint32) Word {
	sine := periodic(arith.Sin, a, arith.Sin.Function()(a.Value, 0, 0))
	cosine := periodic(arith.Cos, a, arith.Cos.Function()(a.Value, 0, 0))
	quotient := divide(&sine, &cosine, value)
	if quotient.form == anything {
		return quotient
	}
	ends := monotone(arith.Tan, a, value)
	return Join(&quotient, &ends)
}

// The angle of a point in a rectangle is extreme at a corner, unless the rectangle meets the cut along the negative x axis.
func angle(a, b *Word, value uint32) Word {
	bottom, top := a.flushedRange()
	left, right := b.flushedRange()
	if bottom <= 0 && 0 <= top && left <= 0 {
		return Floats(value, -math.Pi*overshoot, math.Pi*overshoot)
	}
	h := emptyHull()
	h.addEnds(arith.Atan2, bottom, top, bitsOf(left))
	h.addEnds(arith.Atan2, bottom, top, bitsOf(right))
	return h.word(value)
}

func scale(a, b *Word, value uint32) Word {
	low, high := a.flushedRange()
	least, most := b.SignedRange()
	h := emptyHull()
	h.addEnds(arith.Ldexp, low, high, uint32(least))
	h.addEnds(arith.Ldexp, low, high, uint32(most))
	return h.word(value)
}

// splitFloat bounds the two results of frexp.
func splitFloat(op arith.Op, a *Word, value uint32) Word {
	low, high := a.flushedRange()
	if !(low*high > 0) || math.IsInf(high-low, 0) {
		return Anything(value)
	}
	_, first := math.Frexp(low)
	_, last := math.Frexp(high)
	switch {
	case op == arith.Exponent:
		return Signed(value, int64(min(first, last)), int64(max(first, last)))
	case first == last:
		return monotone(op, a, value)
	}
	return Floats(value, -1, 1)
}

func slack(a, below, above *Word, value uint32) Word {
	low, high := a.FloatRange()
	_, down := below.FloatRange()
	_, up := above.FloatRange()
	if down == 0 && up == 0 {
		return *a
	}
	low, high = low-down, high+up
	return Floats(value, low*(1-math.Copysign(roundoff, low)), high*(1+math.Copysign(roundoff, high)))
}

func toFloat(op arith.Op, a *Word, value uint32) Word {
	low, high := a.integerRange(op == arith.SToF)
	h := emptyHull()
	h.add(op, uint32(low), 0)
	h.add(op, uint32(high), 0)
	return h.word(value)
}

func toInteger(op arith.Op, a *Word, value uint32) Word {
	low, high := a.FloatRange()
	if op == arith.FToS && (low < math.MinInt32 || high > math.MaxInt32) || op == arith.FToU && (low <= -1 || high > math.MaxUint32) {
		return Anything(value)
	}
	return Signed(value, int64(low), int64(high))
}

const halfSign = 0x8000

func toHalf(a *Word, value uint32) Word {
	low, high := a.FloatRange()
	first, _ := arith.ToHalf.Spread(bitsOf(low), 0, 0)
	_, last := arith.ToHalf.Spread(bitsOf(high), 0, 0)
	if (first^last)&halfSign != 0 || (first^value)&halfSign != 0 || math.IsInf(high-low, 0) { // the sign is a field of its own
		magnitude := max(first&^halfSign, last&^halfSign)
		if math.IsInf(high-low, 0) {
			magnitude = halfSign - 1
		}
		return Word{Value: value, high: halfSign | magnitude, detail: halfSign, form: fields}
	}
	first, last = min(first, last), max(first, last)
	const smallestNormalHalf = 0x400
	if first&^halfSign < smallestNormalHalf {
		first &= halfSign
	}
	return Signed(value, int64(first), int64(last))
}

func fromHalf(a *Word, value uint32) Word {
	f := a.split()
	f.cut(16)
	f.cut(15)
	h := emptyHull()
	for _, sign := range [...]uint32{f.low & halfSign, f.high & halfSign} {
		h.add(arith.FromHalf, sign|f.low&(halfSign-1), 0)
		h.add(arith.FromHalf, sign|f.high&(halfSign-1), 0)
	}
	return h.word(value)
}
