// Package arith defines GLSL's operations on 32-bit words: the result that the
// reference gives, and the range of results that a driver may give.
//
// Every operation is total, so that it can run on lanes that are not active. A
// true boolean has all bits set. There is one NaN, so that results do not depend
// on the processor.
package arith

import (
	"math"
	"math/bits"
)

// An Op is an operation on up to three words.
type Op uint8

// The operations. I is for either kind of integer, S signed, U unsigned, F float.
const (
	IAdd Op = iota
	ISub
	IMul
	SDiv
	UDiv
	SMod
	UMod
	SMulHigh
	UMulHigh
	And
	Or
	Xor
	ShiftLeft
	SShiftRight
	UShiftRight
	SMin
	SMax
	UMin
	UMax
	Equal
	SLess
	ULess
	Select // the second operand if the first is true, else the third
	BitCount
	BitReverse
	FindLSB
	FindMSB

	FAdd
	FSub
	FMul
	FDiv
	FMix
	FMin
	FMax
	FEqual
	FLess
	FLessEqual
	Floor
	Ceil
	Trunc
	RoundEven
	Round
	Sqrt
	InverseSqrt
	Exp
	Exp2
	Log
	Log2
	Pow
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan2
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Ldexp
	Significand
	Exponent
	Slack // a, where a driver may give anything from a − b to a + c

	SToF
	UToF
	FToS
	FToU
	ToHalf
	FromHalf

	OpCount
)

// Words with a meaning.
const (
	True    = ^uint32(0)
	SignBit = uint32(1) << 31
	NaN     = uint32(0x7FC00000)
)

// A Function computes an operation. It ignores the operands that it does not have.
type Function func(a, b, c uint32) uint32

// Function returns the operation as the reference computes it.
func (op Op) Function() Function { return functions[op] }

// Float returns the number that a word holds.
func Float(word uint32) float32 { return math.Float32frombits(word) }

// Word returns the bits of a number.
func Word(x float32) uint32 {
	if x != x {
		return NaN
	}
	return math.Float32bits(x)
}

// Bool returns the word of a boolean.
func Bool(truth bool) uint32 {
	if truth {
		return True
	}
	return 0
}

func wide(word uint32) float64 { return float64(Float(word)) }

// unary makes an operation of a function in double precision, whose result is rounded once.
func unary(f func(float64) float64) Function {
	return func(a, _, _ uint32) uint32 { return Word(float32(f(wide(a)))) }
}

func binary(f func(x, y float64) float64) Function {
	return func(a, b, _ uint32) uint32 { return Word(float32(f(wide(a), wide(b)))) }
}

// dividing makes a division total: a divisor of zero gives zero.
func dividing(f func(a, b uint32) uint32) Function {
	return func(a, b, _ uint32) uint32 {
		if b == 0 {
			return 0
		}
		return f(a, b)
	}
}

func choose(first bool, a, b uint32) uint32 {
	if first {
		return a
	}
	return b
}

var functions = [OpCount]Function{
	IAdd:        func(a, b, _ uint32) uint32 { return a + b },
	ISub:        func(a, b, _ uint32) uint32 { return a - b },
	IMul:        func(a, b, _ uint32) uint32 { return a * b },
	SDiv:        dividing(func(a, b uint32) uint32 { return uint32(int32(a) / int32(b)) }),
	UDiv:        dividing(func(a, b uint32) uint32 { return a / b }),
	SMod:        dividing(func(a, b uint32) uint32 { return uint32(int32(a) % int32(b)) }),
	UMod:        dividing(func(a, b uint32) uint32 { return a % b }),
	SMulHigh:    func(a, b, _ uint32) uint32 { return uint32(int64(int32(a)) * int64(int32(b)) >> 32) },
	UMulHigh:    func(a, b, _ uint32) uint32 { return uint32(uint64(a) * uint64(b) >> 32) },
	And:         func(a, b, _ uint32) uint32 { return a & b },
	Or:          func(a, b, _ uint32) uint32 { return a | b },
	Xor:         func(a, b, _ uint32) uint32 { return a ^ b },
	ShiftLeft:   func(a, b, _ uint32) uint32 { return a << b },
	SShiftRight: func(a, b, _ uint32) uint32 { return uint32(int32(a) >> b) },
	UShiftRight: func(a, b, _ uint32) uint32 { return a >> b },
	SMin:        func(a, b, _ uint32) uint32 { return uint32(min(int32(a), int32(b))) },
	SMax:        func(a, b, _ uint32) uint32 { return uint32(max(int32(a), int32(b))) },
	UMin:        func(a, b, _ uint32) uint32 { return min(a, b) },
	UMax:        func(a, b, _ uint32) uint32 { return max(a, b) },
	Equal:       func(a, b, _ uint32) uint32 { return Bool(a == b) },
	SLess:       func(a, b, _ uint32) uint32 { return Bool(int32(a) < int32(b)) },
	ULess:       func(a, b, _ uint32) uint32 { return Bool(a < b) },
	Select:      func(a, b, c uint32) uint32 { return choose(a&SignBit != 0, b, c) },
	BitCount:    func(a, _, _ uint32) uint32 { return uint32(bits.OnesCount32(a)) },
	BitReverse:  func(a, _, _ uint32) uint32 { return bits.Reverse32(a) },
	FindLSB:     func(a, _, _ uint32) uint32 { return choose(a == 0, True, uint32(bits.TrailingZeros32(a))) },
	FindMSB:     func(a, _, _ uint32) uint32 { return uint32(bits.Len32(a) - 1) },

	FAdd: func(a, b, _ uint32) uint32 { return Word(Float(a) + Float(b)) },
	FSub: func(a, b, _ uint32) uint32 { return Word(Float(a) - Float(b)) },
	FMul: func(a, b, _ uint32) uint32 { return Word(Float(a) * Float(b)) },
	FDiv: func(a, b, _ uint32) uint32 { return Word(Float(a) / Float(b)) },
	FMix: func(a, b, c uint32) uint32 {
		return Word(float32(Float(a)*(1-Float(c))) + float32(Float(b)*Float(c)))
	},
	FMin:        func(a, b, _ uint32) uint32 { return choose(Float(b) < Float(a), b, a) },
	FMax:        func(a, b, _ uint32) uint32 { return choose(Float(a) < Float(b), b, a) },
	FEqual:      func(a, b, _ uint32) uint32 { return Bool(Float(a) == Float(b)) },
	FLess:       func(a, b, _ uint32) uint32 { return Bool(Float(a) < Float(b)) },
	FLessEqual:  func(a, b, _ uint32) uint32 { return Bool(Float(a) <= Float(b)) },
	Floor:       unary(math.Floor),
	Ceil:        unary(math.Ceil),
	Trunc:       unary(math.Trunc),
	RoundEven:   unary(math.RoundToEven),
	Round:       unary(math.RoundToEven),
	Sqrt:        unary(math.Sqrt),
	InverseSqrt: unary(func(x float64) float64 { return 1 / math.Sqrt(x) }),
	Exp:         unary(exp),
	Exp2:        unary(exp2),
	Log:         unary(log),
	Log2:        unary(log2),
	Pow:         binary(pow),
	Sin:         unary(sin),
	Cos:         unary(cos),
	Tan:         unary(math.Tan),
	Asin:        unary(math.Asin),
	Acos:        unary(math.Acos),
	Atan2:       binary(math.Atan2),
	Sinh:        unary(math.Sinh),
	Cosh:        unary(math.Cosh),
	Tanh:        unary(math.Tanh),
	Asinh:       unary(math.Asinh),
	Acosh:       unary(math.Acosh),
	Atanh:       unary(math.Atanh),
	Ldexp:       ldexp,
	Significand: unary(func(x float64) float64 { significand, _ := math.Frexp(x); return significand }),
	Exponent:    func(a, _, _ uint32) uint32 { _, exponent := math.Frexp(wide(a)); return uint32(exponent) },
	Slack:       func(a, _, _ uint32) uint32 { return a },

	SToF:     func(a, _, _ uint32) uint32 { return Word(float32(int32(a))) },
	UToF:     func(a, _, _ uint32) uint32 { return Word(float32(a)) },
	FToS:     floatToSigned,
	FToU:     floatToUnsigned,
	ToHalf:   func(a, _, _ uint32) uint32 { return half.Code(wide(a)) },
	FromHalf: func(a, _, _ uint32) uint32 { return Word(float32(half.Value(a & 0xFFFF))) },
}

// Go leaves conversions that overflow to the processor, so they are spelt out.

func floatToSigned(a, _, _ uint32) uint32 {
	if x := Float(a); -1<<31 <= x && x < 1<<31 {
		return uint32(int32(x))
	}
	return SignBit
}

func floatToUnsigned(a, _, _ uint32) uint32 {
	if x := Float(a); x > 0 {
		return uint32(min(float64(x), math.MaxUint32))
	}
	return 0
}

// ldexp flushes a denormal result, as drivers do.
func ldexp(a, b, _ uint32) uint32 {
	exact := math.Ldexp(wide(a), int(int32(b)))
	if math.Abs(exact) < smallestNormal {
		return a & SignBit
	}
	return Word(float32(exact))
}
