//go:build !purego

package simd

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// A splat is one double in each lane of a vector, for an instruction to read from memory.
type splat [4]float64

func splatOf(x float64) splat { return splat{x, x, x, x} }

func splatsOf(series arith.Series) (splats [len(arith.Series{})]splat) {
	for i, coefficient := range series {
		splats[i] = splatOf(coefficient)
	}
	return splats
}

// doubleConstants is the layout of doubles, which the assembler learns from go_asm.h.
type doubleConstants struct {
	exp2, log2, sine [8]splat

	zero, half, one, infinity, minusInfinity, nan, magnitude splat
	rounder, lowestPower, largestPower, log2E, ln2           splat
	sqrtHalf, exponentBias, biasedRounder, fraction          splat
	inversePi, piHigh, piLow, largestAngle                   splat
	twoTo30, twoTo31                                         splat
}

var doubles = doubleConstants{
	exp2: splatsOf(arith.Exp2Series), log2: splatsOf(arith.Log2Series), sine: splatsOf(arith.SineSeries),

	zero: splatOf(0), half: splatOf(0.5), one: splatOf(1), infinity: splatOf(math.Inf(1)), minusInfinity: splatOf(math.Inf(-1)),
	nan: splatOf(math.Float64frombits(0x7FF8 << 48)), magnitude: splatOf(math.Float64frombits(math.MaxInt64)),

	rounder: splatOf(arith.Rounder), lowestPower: splatOf(-arith.LargestPower), largestPower: splatOf(arith.LargestPower),
	log2E: splatOf(math.Log2E), ln2: splatOf(math.Ln2),

	// AVX2 cannot shift a signed 64-bit integer, so the exponent is kept positive by its usual bias.
	sqrtHalf: splatOf(math.Float64frombits(arith.SqrtHalfBits)), exponentBias: splatOf(math.Float64frombits(1023<<52 - arith.SqrtHalfBits)),
	biasedRounder: splatOf(arith.Rounder + 1023), fraction: splatOf(math.Float64frombits(1<<52 - 1)),

	inversePi: splatOf(1 / math.Pi), piHigh: splatOf(arith.PiHigh), piLow: splatOf(arith.PiLow), largestAngle: splatOf(arith.LargestAngle),
	twoTo30: splatOf(1 << 30), twoTo31: splatOf(1 << 31),
}

var _ = &doubles // only the assembler reads it, which linters cannot see

// doubleLanes is how many doubles a vector holds.
const doubleLanes = 4

// withFallback completes a kernel that stops at a vector with a rare operand, such as a huge
// angle, and returns how many lanes it has done. The portable form then does that vector.
func withFallback(op arith.Op, partial func(result, a, b Register) int) Kernel {
	portable := portableKernel(op.Function())
	return func(result, a, b, c Register) {
		for done := 0; done < len(result); done += doubleLanes {
			done += partial(result[done:], a[done:], b[done:])
			if done < len(result) {
				portable(result[done:done+doubleLanes], a[done:], b[done:], c[done:])
			}
		}
	}
}

func avx2Pow(result, a, b Register) int
func avx2Sin(result, a, b Register) int
func avx2Cos(result, a, b Register) int

func avx2Exp(result, a, b, c Register)
func avx2Exp2(result, a, b, c Register)
func avx2Log(result, a, b, c Register)
func avx2Log2(result, a, b, c Register)
func avx2InverseSqrt(result, a, b, c Register)
func avx2SDiv(result, a, b, c Register)
func avx2SMod(result, a, b, c Register)
func avx2UDiv(result, a, b, c Register)
func avx2UMod(result, a, b, c Register)
