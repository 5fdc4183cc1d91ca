package interval

import (
	"math"
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

func boundInteger(op arith.Op, a, b *Word, value uint32) Word {
	switch op {
	case arith.IAdd, arith.ISub:
		return addIntegers(op, a, b, value)
	case arith.IMul:
		return multiplyIntegers(a, b, value)
	case arith.SDiv, arith.UDiv, arith.SMod, arith.UMod:
		return divideIntegers(op, a, b, value)
	case arith.And, arith.Or, arith.Xor:
		return bitwise(op, a, b, value)
	case arith.ShiftLeft, arith.SShiftRight, arith.UShiftRight:
		return shift(op, a, b, value)
	case arith.SMin, arith.SMax, arith.UMin, arith.UMax:
		return extremeInteger(op, a, b, value)
	case arith.Equal, arith.SLess, arith.ULess:
		return compareIntegers(op, a, b, value)
	case arith.BitCount:
		return countBits(a, value)
	case arith.FindLSB, arith.FindMSB:
		return findBit(op, a, value)
	default:
		return Anything(value)
	}
}

func (w *Word) integerRange(isSigned bool) (low, high int64) {
	if isSigned {
		return w.SignedRange()
	}
	first, last := w.UnsignedRange()
	return int64(first), int64(last)
}

// eitherRange returns the narrower of the signed and the unsigned range. Sums and products have the same bits for both.
func (w *Word) eitherRange() (low, high int64) {
	low, high = w.SignedRange()
	if first, last := w.integerRange(false); last-first < high-low {
		return first, last
	}
	return low, high
}

func addIntegers(op arith.Op, a, b *Word, value uint32) Word {
	if op == arith.IAdd && a.cuts()|b.cuts() != 0 {
		if sum, ok := addFields(a, b, value); ok {
			return sum
		}
	}
	aLow, aHigh := a.eitherRange()
	bLow, bHigh := b.eitherRange()
	if op == arith.ISub {
		bLow, bHigh = -bHigh, -bLow
	}
	return Signed(value, aLow+bLow, aHigh+bHigh)
}

func multiplyIntegers(a, b *Word, value uint32) Word {
	if a.form == exact {
		a, b = b, a
	}
	if b.form == exact && bits.OnesCount32(b.Value) == 1 && a.form != signed {
		return shiftBy(arith.ShiftLeft, a, uint32(bits.TrailingZeros32(b.Value)), value)
	}
	aLow, aHigh := a.eitherRange()
	bLow, bHigh := b.eitherRange()
	if float64(max(-aLow, aHigh))*float64(max(-bLow, bHigh)) > 0x1p62 {
		return Anything(value)
	}
	p, q, r, s := aLow*bLow, aLow*bHigh, aHigh*bLow, aHigh*bHigh
	return Signed(value, min(p, q, r, s), max(p, q, r, s))
}

func divideIntegers(op arith.Op, a, b *Word, value uint32) Word {
	isSigned := op == arith.SDiv || op == arith.SMod
	low, high := a.integerRange(isSigned)
	least, most := b.integerRange(isSigned)
	switch {
	case least <= 0 && 0 <= most:
	case op == arith.SDiv || op == arith.UDiv:
		p, q, r, s := low/least, low/most, high/least, high/most
		return Signed(value, min(p, q, r, s), max(p, q, r, s))
	case low < 0 || least < 0:
	case least == most && low/least == high/least:
		return Signed(value, low%least, high%least)
	default:
		return Signed(value, 0, min(high, most-1))
	}
	return Anything(value)
}

func extremeInteger(op arith.Op, a, b *Word, value uint32) Word {
	isSigned, isMin := op == arith.SMin || op == arith.SMax, op == arith.SMin || op == arith.UMin
	aLow, aHigh := a.integerRange(isSigned)
	bLow, bHigh := b.integerRange(isSigned)
	switch {
	case aHigh <= bLow && isMin, aLow >= bHigh && !isMin:
		return *a
	case aHigh <= bLow, aLow >= bHigh:
		return *b
	case a.cuts()|b.cuts() != 0 || a.form == floats && b.form == floats: // a key keeps its fields
		return Join(a, b)
	case isMin:
		return Signed(value, min(aLow, bLow), min(aHigh, bHigh))
	}
	return Signed(value, max(aLow, bLow), max(aHigh, bHigh))
}

func compareIntegers(op arith.Op, a, b *Word, value uint32) Word {
	if op == arith.Equal {
		return Equal(a, b)
	}
	aLow, aHigh := a.integerRange(op == arith.SLess)
	bLow, bHigh := b.integerRange(op == arith.SLess)
	return decided(value, aHigh < bLow || aLow >= bHigh)
}

// Equal reports whether two words have the same bits. Two with one value and one
// narrow bound are taken for copies of one result, as in a loop of compare-and-swap.
func Equal(a, b *Word) Word {
	if a.Same(b) && !a.IsWide() {
		return True
	}
	aLow, aHigh := a.SignedRange()
	bLow, bHigh := b.SignedRange()
	isApart := aHigh < bLow || aLow > bHigh
	if !isApart {
		x, y := align(a, b)
		for field := range eachField(x.cuts) {
			isApart = isApart || x.high&field < y.low&field || x.low&field > y.high&field
		}
	}
	equal := decided(arith.Bool(a.Value == b.Value), isApart)
	equal.Inherit(a)
	equal.Inherit(b)
	return equal
}

func countBits(a *Word, value uint32) Word {
	f := a.split()
	f.cutAll(math.MaxUint32)
	return Signed(value, int64(bits.OnesCount32(f.low)), int64(bits.OnesCount32(f.high)))
}

func findBit(op arith.Op, a *Word, value uint32) Word {
	low, high := a.UnsignedRange()
	least := bits.Len32(low) - 1
	if op == arith.FindLSB {
		least = min(least, 0)
	}
	return Signed(value, int64(least), int64(bits.Len32(high)-1))
}
