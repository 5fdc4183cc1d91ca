package arith

import "math"

// This file computes the common transcendental functions in a way that vector kernels
// can repeat bit for bit: in double precision, with short Taylor series. What is fused is
// written as [math.FMA], which gives the same bits on any processor.
//
// The error is below 2^-31 of the result, so that after rounding to single precision it is
// at most 0.51 units in the last place, and exact results stay exact.

// A Series is the coefficients of a polynomial, from the constant term up.
type Series [8]float64

// at sums the even and the odd terms apart, so that the processor can work on both at once.
func (c *Series) at(x float64) float64 {
	x2 := x * x
	even := math.FMA(math.FMA(math.FMA(c[6], x2, c[4]), x2, c[2]), x2, c[0])
	odd := math.FMA(math.FMA(math.FMA(c[7], x2, c[5]), x2, c[3]), x2, c[1])
	return math.FMA(odd, x, even)
}

const (
	ln2     = math.Ln2
	ln2Pow4 = ln2 * ln2 * ln2 * ln2
)

// The series that the kernels share.
var (
	// Exp2Series is (2^x − 1)/x.
	Exp2Series = Series{
		ln2, ln2 * ln2 / 2, ln2 * ln2 * ln2 / 6, ln2Pow4 / 24,
		ln2Pow4 * ln2 / 120, ln2Pow4 * ln2 * ln2 / 720, ln2Pow4 * ln2 * ln2 * ln2 / 5040, ln2Pow4 * ln2Pow4 / 40320,
	}

	// Log2Series is log2((1+s)/(1−s))/s, in powers of s².
	Log2Series = Series{2 / ln2, 2 / ln2 / 3, 2 / ln2 / 5, 2 / ln2 / 7, 2 / ln2 / 9, 2 / ln2 / 11, 2 / ln2 / 13, 2 / ln2 / 15}

	// SineSeries is sin(x)/x, in powers of x².
	SineSeries = Series{1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000}
)

// The constants that the kernels share.
const (
	// Rounder rounds a number that is added to it to an integer, which is then in the sum's lowest bits.
	Rounder = 0x1.8p52

	// LargestPower is an exponent at which single precision has long overflowed or vanished.
	LargestPower = 200

	// LargestAngle is the last that the two parts of π reduce well enough.
	LargestAngle = 1 << 20

	// PiHigh has so few bits that its multiples up to [LargestAngle] are exact. PiLow is the rest of π.
	PiHigh = 0x1.921fb54p1
	PiLow  = math.Pi - PiHigh

	// SqrtHalfBits is √½ as a double. Significands are taken from there up to √2, where the series is short.
	SqrtHalfBits = 0x3FE6A09E667F3BCD
)

const doubleFractionBits = 52

func exp2(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -LargestPower), LargestPower)
	rounded := x + Rounder
	fraction := x - (rounded - Rounder)
	power := math.FMA(fraction, Exp2Series.at(fraction), 1)
	return math.Float64frombits(math.Float64bits(power) + math.Float64bits(rounded)<<doubleFractionBits)
}

func exp(x float64) float64 { return exp2(float64(x * math.Log2E)) }

// log2 takes a number that fits single precision, and so is never denormal as a double.
func log2(x float64) float64 {
	if !(0 < x && x <= math.MaxFloat32) {
		return math.Log2(x)
	}
	exponent := int64(math.Float64bits(x)-SqrtHalfBits) >> doubleFractionBits
	significand := math.Float64frombits(math.Float64bits(x) - uint64(exponent)<<doubleFractionBits)
	s := (significand - 1) / (significand + 1)
	return math.FMA(s, Log2Series.at(s*s), float64(exponent))
}

func log(x float64) float64 { return log2(x) * ln2 }

func pow(x, y float64) float64 {
	power := float64(y * log2(x))
	if math.Signbit(x) || math.IsNaN(power) {
		return math.Pow(x, y)
	}
	return exp2(power)
}

func sin(x float64) float64 {
	if !(math.Abs(x) <= LargestAngle) {
		return math.Sin(x)
	}
	return shiftedSine(x, 0)
}

func cos(x float64) float64 {
	if !(math.Abs(x) <= LargestAngle) {
		return math.Cos(x)
	}
	return shiftedSine(x, 0.5)
}

// shiftedSine returns sin(x + shift·π). Each whole multiple of π that it takes off flips the sign.
func shiftedSine(x, shift float64) float64 {
	rounded := math.FMA(x, 1/math.Pi, shift) + Rounder
	multiple := rounded - Rounder - shift
	rest := math.FMA(-multiple, PiLow, math.FMA(-multiple, PiHigh, x))
	sine := rest * SineSeries.at(rest*rest)
	return math.Float64frombits(math.Float64bits(sine) ^ math.Float64bits(rounded)<<63)
}
