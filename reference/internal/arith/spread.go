package arith

import (
	"math"

	"github.com/glcheck/glcheck/scene"
)

// A spread returns the lowest and highest result that a driver may give, knowing
// the reference's own (GLSL 4.60, section 4.7.1; NUM-1 to NUM-4).
type spread func(a, b, c, result uint32) (low, high uint32)

// Inexact reports whether drivers may differ in the operation.
func (op Op) Inexact() bool { return spreads[op] != nil }

// Spread returns the lowest and highest result that a driver may give.
func (op Op) Spread(a, b, c uint32) (low, high uint32) {
	result := functions[op](a, b, c)
	if spreads[op] == nil || result&^SignBit >= infinity {
		return result, result
	}
	return spreads[op](a, b, c, result)
}

const (
	infinity       = 0x7F800000
	smallestNormal = 0x1p-126

	// TrigonometricError is Vulkan's bound for sine and cosine, since GLSL sets none.
	TrigonometricError = 0x1p-11
)

var half = scene.Number{Encoding: scene.Floating, Bits: 16}

var spreads = [OpCount]spread{
	FAdd:   func(a, b, _, _ uint32) (_, _ uint32) { return neighbours(wide(a) + wide(b)) },
	FSub:   func(a, b, _, _ uint32) (_, _ uint32) { return neighbours(wide(a) - wide(b)) },
	FMul:   func(a, b, _, _ uint32) (_, _ uint32) { return neighbours(wide(a) * wide(b)) },
	SToF:   func(a, _, _, _ uint32) (_, _ uint32) { return neighbours(float64(int32(a))) },
	UToF:   func(a, _, _, _ uint32) (_, _ uint32) { return neighbours(float64(a)) },
	Ldexp:  ldexpSpread,
	ToHalf: func(a, _, _, _ uint32) (_, _ uint32) { return Codes(half, wide(a)) },
	FromHalf: func(_, _, _, result uint32) (_, _ uint32) {
		if math.Abs(wide(result)) < 0x1p-14 { // a denormal half may be flushed
			return Word(min(Float(result), 0)), Word(max(Float(result), 0))
		}
		return result, result
	},
	FDiv: divideSpread,
	FMix: mixSpread,
	Round: func(a, _, _, result uint32) (_, _ uint32) {
		if x := wide(a); x-math.Floor(x) == 0.5 {
			return Word(float32(x - 0.5)), Word(float32(x + 0.5))
		}
		return result, result
	},
	Slack: func(a, below, above, _ uint32) (low, high uint32) {
		low, _ = around(a, 0, wide(below))
		_, high = around(a, 0, wide(above))
		return low, high
	},

	Sqrt:        func(_, _, _, result uint32) (_, _ uint32) { return around(result, 4.5, 0) },
	InverseSqrt: func(_, _, _, result uint32) (_, _ uint32) { return around(result, 2, 0) },
	Exp:         expSpread,
	Exp2:        expSpread,
	Log:         logSpread,
	Log2:        logSpread,
	Pow:         powSpread,

	Sin: periodicSpread, Cos: periodicSpread,
	Tan: func(a, _, _, result uint32) (_, _ uint32) { // inherited from sine over cosine
		return around(result, 2.5, periodicError(a)*(1+math.Abs(wide(result)))/math.Abs(math.Cos(wide(a))))
	},
	Asin: looseSpread, Acos: looseSpread, Atan2: looseSpread,
	Sinh: looseSpread, Cosh: looseSpread, Tanh: looseSpread,
	Asinh: looseSpread, Acosh: looseSpread, Atanh: looseSpread,
}

// neighbours returns the floats on either side of a number. A denormal one may be flushed.
func neighbours(exact float64) (low, high uint32) {
	magnitude := math.Abs(exact)
	nearest := float32(magnitude)
	inner, outer := Word(nearest), Word(nearest) // the words of magnitudes count up with them
	if float64(nearest) > magnitude {
		inner--
	} else if float64(nearest) < magnitude {
		outer++
	}
	if magnitude < smallestNormal {
		inner = 0
	}
	if math.Signbit(exact) && !math.IsNaN(exact) {
		return outer | SignBit, inner | SignBit
	}
	return inner, outer
}

// Codes returns the codes on either side of a value, in a type with fewer bits (NUM-5).
func Codes(number scene.Number, value float64) (low, high uint32) {
	if number.Encoding == scene.Unorm && 0 < value && value < 1 { // the common case, in short
		scaled := value * float64(number.Mask())
		return uint32(scaled), uint32(math.Ceil(scaled))
	}
	nearest := number.Code(value)
	switch held := number.Value(nearest); {
	case math.IsInf(held, 1) && held != value: // rounding towards zero never overflows
		return nearest - 1, nearest
	case math.IsInf(held, -1) && held != value:
		return nearest, nearest - 1
	case held < value:
		return nearest, number.Code(held + number.Step(value))
	case held > value:
		return number.Code(held - number.Step(value)), nearest
	}
	return nearest, nearest
}

// around widens a result by some units in its last place and by an absolute error.
func around(result uint32, ulps, absolute float64) (low, high uint32) {
	x, margin := wide(result), absolute
	if x != 0 {
		margin += float64(ulps * scene.Float.Step(x))
	}
	low, _ = neighbours(x - margin)
	_, high = neighbours(x + margin)
	return low, high
}

// divideSpread allows 2.5 units, since drivers multiply by a reciprocal. That is exact only for a power of
// two, whose fraction bits are all zero.
func divideSpread(a, b, _, result uint32) (low, high uint32) {
	if b<<9 == 0 {
		return neighbours(wide(a) / wide(b))
	}
	return around(result, 2.5, 0)
}

// mixSpread allows for both formulas that drivers use, x·(1−a) + y·a and x + (y−x)·a. The result is exact only
// if every intermediate term of both is.
func mixSpread(a, b, c, result uint32) (low, high uint32) {
	x, y, weight := wide(a), wide(b), wide(c)
	for _, term := range [...]float64{1 - weight, x * (1 - weight), y * weight, y - x, (y - x) * weight, x + float64((y-x)*weight)} {
		if float64(float32(term)) != term {
			low, high = around(result, 1, 2*scene.Float.Step(max(math.Abs(x), math.Abs(y))*max(1, math.Abs(weight))))
			if min(x, y, weight, 1-weight) >= 0 { // rounding never changes a sign
				low = Word(max(Float(low), 0))
			}
			return low, high
		}
	}
	return result, result
}

// ldexpSpread includes zero for an exponent below -126, however large the significand is (GLSL 4.60, section 8.3).
func ldexpSpread(a, b, _, _ uint32) (low, high uint32) {
	exponent := int(int32(b))
	low, high = neighbours(math.Ldexp(wide(a), exponent))
	switch {
	case exponent >= -126:
		return low, high
	case a&SignBit != 0:
		return low, SignBit
	}
	return 0, high
}

func expSpread(a, _, _, result uint32) (low, high uint32) {
	return around(result, 3+2*math.Abs(wide(a)), 0)
}

func logSpread(a, _, _, result uint32) (low, high uint32) {
	return around(result, 0, logError(wide(a), wide(result)))
}

func logError(x, logarithm float64) float64 {
	if 0.5 <= x && x <= 2 {
		return 0x1p-21
	}
	return 3 * scene.Float.Step(logarithm)
}

// powSpread gives pow the error of exp2(y·log2(x)), from which GLSL says it is inherited.
func powSpread(a, b, _, result uint32) (low, high uint32) {
	if wide(a) <= 0 {
		return result, result
	}
	logarithm := math.Log2(wide(a))
	power := math.Abs(wide(b) * logarithm)
	powerError := float64(math.Abs(wide(b))*logError(wide(a), logarithm)) + scene.Float.Step(power)
	low, high = around(result, 3+2*power, wide(result)*math.Ln2*powerError)
	return Word(max(Float(low), 0)), high
}

// periodicError returns the absolute error of sine and cosine. It grows with a large angle, whose reduction
// costs drivers precision.
func periodicError(angle uint32) float64 {
	return max(TrigonometricError, 4*scene.Float.Step(wide(angle)))
}

func periodicSpread(a, _, _, result uint32) (low, high uint32) {
	low, high = around(result, 0, periodicError(a))
	return Word(max(Float(low), -1-TrigonometricError)), Word(min(Float(high), 1+TrigonometricError))
}

// looseSpread serves the inverse and hyperbolic functions, for which GLSL sets no precision.
func looseSpread(_, _, _, result uint32) (low, high uint32) {
	return around(result, 0, TrigonometricError*max(1, math.Abs(wide(result))))
}
