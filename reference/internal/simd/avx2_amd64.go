//go:build !purego

package simd

import (
	"golang.org/x/sys/cpu"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

func init() {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI2 || !cpu.X86.HasFMA {
		return
	}
	Ramp, Test, Blend, Gather, Scatter = avx2Ramp, avx2Test, avx2Blend, avx2Gather, avx2Scatter
	Pack = func(words Register, mask Mask) { avx2Pack(words, mask, &packOrders) }
	Unpack = func(result, packed Register, mask Mask) { avx2Unpack(result, packed, mask, &unpackOrders) }
	UnpackUnorm, PackUnorm = avx2UnpackUnorm, avx2PackUnorm
	FindNaN, ShuffleQuads = avx2FindNaN, avx2ShuffleQuads
	Evaluate, Perspective, Interpolate, InterpolateSpans = avx2Evaluate, avx2Perspective, avx2Interpolate, avx2InterpolateSpans
	Narrow, NarrowDepth, Split, Share, Accumulate = avx2Narrow, avx2NarrowDepth, avx2Split, avx2Share, avx2Accumulate
	Cover, Compress, Expand = avx2Cover, bmi2Compress, avx2Expand
	vectorKernels = [arith.OpCount]Kernel{
		arith.IAdd: avx2IAdd, arith.ISub: avx2ISub, arith.IMul: avx2IMul,
		arith.And: avx2And, arith.Or: avx2Or, arith.Xor: avx2Xor,
		arith.ShiftLeft: avx2ShiftLeft, arith.SShiftRight: avx2SShiftRight, arith.UShiftRight: avx2UShiftRight,
		arith.SMin: avx2SMin, arith.SMax: avx2SMax, arith.UMin: avx2UMin,
		arith.UMax: avx2UMax, arith.Equal: avx2Equal, arith.SLess: avx2SLess,
		arith.ULess: avx2ULess, arith.FAdd: avx2FAdd, arith.FSub: avx2FSub,
		arith.FMul: avx2FMul, arith.FDiv: avx2FDiv, arith.FMin: avx2FMin,
		arith.FMax: avx2FMax, arith.FEqual: avx2FEqual, arith.FLess: avx2FLess,
		arith.FLessEqual: avx2FLessEqual, arith.RoundEven: avx2RoundEven, arith.Floor: avx2Floor,
		arith.Ceil: avx2Ceil, arith.Trunc: avx2Trunc, arith.Sqrt: avx2Sqrt,
		arith.SToF: avx2SToF, arith.FToS: avx2FToS, arith.UToF: avx2UToF,
		arith.Select: avx2Select, arith.FMix: avx2FMix,
		arith.Round: avx2RoundEven, arith.InverseSqrt: avx2InverseSqrt,
		arith.SDiv: avx2SDiv, arith.SMod: avx2SMod, arith.UDiv: avx2UDiv, arith.UMod: avx2UMod,
		arith.Exp: avx2Exp, arith.Exp2: avx2Exp2, arith.Log: avx2Log, arith.Log2: avx2Log2,
		arith.Pow: withFallback(arith.Pow, avx2Pow), arith.Sin: withFallback(arith.Sin, avx2Sin), arith.Cos: withFallback(arith.Cos, avx2Cos),
		arith.Slack: func(result, a, _, _ Register) { copy(result, a) },
	}
}

// laneOrders has a permutation for each set of a group's lanes.
type laneOrders [1 << Group][Group]uint8

// For each set, packOrders has the lanes in it, and unpackOrders each lane's place among those.
var packOrders, unpackOrders = func() (pack, unpack laneOrders) {
	for set := range pack {
		place := uint8(0)
		for lane := range (Mask{uint64(set)}).Lanes() {
			pack[set][place], unpack[set][lane] = uint8(lane), place
			place++
		}
	}
	return pack, unpack
}()

func avx2Ramp(result Register, first, step uint32)
func avx2Test(source Register, bit uint32, result Mask)
func avx2Blend(result, source Register, mask Mask)
func avx2Gather(result, index Register, memory []uint32, mask Mask)
func avx2Scatter(source, index Register, memory []uint32, mask Mask)
func avx2Pack(words Register, mask Mask, orders *laneOrders)
func avx2Unpack(result, packed Register, mask Mask, orders *laneOrders)
func avx2UnpackUnorm(result, codes Register, shift, largest uint32)
func avx2PackUnorm(result, values Register, shift, largest uint32)
func avx2FindNaN(source Register, result Mask)
func avx2ShuffleQuads(result, values, sources Register) bool

func avx2Evaluate(result []float64, x, y Register, patches []Patch, atX, atY float64)
func avx2Perspective(first, second, divisor []float64, x, y Register, patches []Patch, atX, atY float64)
func avx2Interpolate(result Register, x, y []float64, value, perX, perY float64)
func avx2InterpolateSpans(result Register, x, y []float64, spans []Span, words []uint32)
func avx2Narrow(result Register, values []float64)
func avx2NarrowDepth(result Register, values []float64)
func avx2Split(whole Register, fraction []float64, position, size Register, shift float64)
func avx2Share(rest, part, total, fraction []float64)
func avx2Accumulate(sum []float64, values Register, weights []float64)

func avx2Cover(covered []uint64, values [][3]int32, e *Edges, set uint64) uint64
func bmi2Compress(word, set uint64) uint64
func avx2Expand(x, y, index Register, set uint64, left, bottom, width uint32)

func avx2IAdd(result, a, b, c Register)
func avx2ISub(result, a, b, c Register)
func avx2IMul(result, a, b, c Register)
func avx2And(result, a, b, c Register)
func avx2Or(result, a, b, c Register)
func avx2Xor(result, a, b, c Register)
func avx2ShiftLeft(result, a, b, c Register)
func avx2SShiftRight(result, a, b, c Register)
func avx2UShiftRight(result, a, b, c Register)
func avx2SMin(result, a, b, c Register)
func avx2SMax(result, a, b, c Register)
func avx2UMin(result, a, b, c Register)
func avx2UMax(result, a, b, c Register)
func avx2Equal(result, a, b, c Register)
func avx2SLess(result, a, b, c Register)
func avx2ULess(result, a, b, c Register)
func avx2FAdd(result, a, b, c Register)
func avx2FSub(result, a, b, c Register)
func avx2FMul(result, a, b, c Register)
func avx2FDiv(result, a, b, c Register)
func avx2FMin(result, a, b, c Register)
func avx2FMax(result, a, b, c Register)
func avx2FEqual(result, a, b, c Register)
func avx2FLess(result, a, b, c Register)
func avx2FLessEqual(result, a, b, c Register)
func avx2RoundEven(result, a, b, c Register)
func avx2Floor(result, a, b, c Register)
func avx2Ceil(result, a, b, c Register)
func avx2Trunc(result, a, b, c Register)
func avx2Sqrt(result, a, b, c Register)
func avx2SToF(result, a, b, c Register)
func avx2FToS(result, a, b, c Register)
func avx2UToF(result, a, b, c Register)
func avx2Select(result, a, b, c Register)
func avx2FMix(result, a, b, c Register)
