package scene

import "math"

// An Encoding is the way that a field of bits stands for a number.
type Encoding uint8

// The encodings of buffer elements and image channels.
const (
	Unsigned Encoding = iota
	Signed
	Floating
	Unorm // 0 to 1
	Snorm // -1 to 1
)

// A Number is the type of one buffer element or one image channel. The bits that hold a value of the type are
// called its code.
type Number struct {
	Encoding Encoding
	Bits     uint8
}

// The types of buffer elements.
var (
	Uint   = Number{Unsigned, 32}
	Int    = Number{Signed, 32}
	Float  = Number{Floating, 32}
	Ushort = Number{Unsigned, 16}
	Ubyte  = Number{Unsigned, 8}
	Short  = Number{Signed, 16}
	Byte   = Number{Signed, 8}
	Half   = Number{Floating, 16}
)

// IsInteger reports whether numbers of this type are exact.
func (n Number) IsInteger() bool { return n.Encoding == Unsigned || n.Encoding == Signed }

// Mask returns a word with the type's bits set.
func (n Number) Mask() uint32 { return uint32(1<<n.Bits - 1) }

// Value returns the number that a code stands for.
func (n Number) Value(code uint32) float64 {
	signed := float64(int32(code<<(32-n.Bits)) >> (32 - n.Bits))
	switch n.Encoding {
	case Signed:
		return signed
	case Unorm:
		return float64(code) / float64(n.Mask())
	case Snorm:
		return max(signed/float64(n.Mask()>>1), -1)
	case Floating:
		if n.Bits == 32 {
			return float64(math.Float32frombits(code))
		}
		return n.smallFloatValue(code)
	default:
		return float64(code)
	}
}

// Code returns the code nearest to a value. Integers wrap.
func (n Number) Code(value float64) uint32 {
	switch n.Encoding {
	case Unorm:
		return uint32(math.RoundToEven(clamp(value, 0, 1) * float64(n.Mask())))
	case Snorm:
		return uint32(int32(math.RoundToEven(clamp(value, -1, 1)*float64(n.Mask()>>1)))) & n.Mask()
	case Floating:
		if n.Bits == 32 {
			return math.Float32bits(float32(value))
		}
		return n.smallFloatCode(value)
	default:
		return uint32(int64(value)) & n.Mask()
	}
}

// Step returns the distance from a value to the next one that the type can hold.
func (n Number) Step(value float64) float64 {
	switch n.Encoding {
	case Unorm:
		return 1 / float64(n.Mask())
	case Snorm:
		return 1 / float64(n.Mask()>>1)
	case Floating:
		fraction, lowest := 23, -126
		if n.Bits < 32 {
			fraction, lowest = n.fractionBits(), 1-smallFloatBias
		}
		return math.Ldexp(1, max(math.Ilogb(min(math.Abs(value), math.MaxFloat32)), lowest)-fraction)
	default:
		return 1
	}
}

// holds reports whether a value typed by a user fits. A negative number may
// stand for the same bits in an unsigned word, as a base vertex does in a
// draw record, and the other way round.
func (n Number) holds(value float64) bool {
	if !n.IsInteger() {
		return true
	}
	lowest, highest := 0.0, float64(n.Mask())
	if n.Encoding == Signed || n.Bits == 32 {
		lowest = -float64(n.Mask()>>1) - 1
	}
	if n.Encoding == Signed && n.Bits < 32 {
		highest = float64(n.Mask() >> 1)
	}
	return value == math.Trunc(value) && lowest <= value && value <= highest
}

func clamp(value, low, high float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return min(max(value, low), high)
}

// Floats of 16, 11 and 10 bits share a 5-bit exponent. Only the first has a sign.
const (
	smallFloatBias     = 15
	smallFloatInfinite = 31
)

func (n Number) fractionBits() int { return min(int(n.Bits), 15) - 5 }

func (n Number) smallFloatValue(code uint32) float64 {
	bits := n.fractionBits()
	fraction, exponent := code&(1<<bits-1), int(code>>bits&31)
	var magnitude float64
	switch {
	case exponent == smallFloatInfinite && fraction != 0:
		return math.NaN()
	case exponent == smallFloatInfinite:
		magnitude = math.Inf(1)
	case exponent == 0:
		magnitude = math.Ldexp(float64(fraction), 1-smallFloatBias-bits)
	default:
		magnitude = math.Ldexp(float64(fraction|1<<bits), exponent-smallFloatBias-bits)
	}
	if code>>15 != 0 {
		return -magnitude
	}
	return magnitude
}

func (n Number) smallFloatCode(value float64) uint32 {
	bits := n.fractionBits()
	infinity := uint32(smallFloatInfinite) << bits
	var sign uint32
	switch {
	case math.IsNaN(value):
		return infinity | 1<<(bits-1)
	case math.Signbit(value) && n.Bits < 16:
		return 0
	case math.Signbit(value):
		sign, value = 1<<15, -value
	}
	if math.IsInf(value, 0) {
		return sign | infinity
	}
	exponent := max(math.Ilogb(value), 1-smallFloatBias)
	steps := uint32(math.RoundToEven(math.Ldexp(value, bits-exponent)))
	largest := infinity
	if n.Bits < 16 {
		largest-- // finite values stay finite in the unsigned formats (2.3.4.3)
	}
	return sign | min(uint32(exponent+smallFloatBias-1)<<bits+steps, largest)
}
