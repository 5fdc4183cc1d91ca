//go:build !purego

package simd

import (
	"golang.org/x/sys/cpu"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

func init() {
	if !cpu.X86.HasAVX2 {
		return
	}
	Ramp, Test, Blend, Gather, Scatter = avx2Ramp, avx2Test, avx2Blend, avx2Gather, avx2Scatter
	UnpackUnorm, PackUnorm = avx2UnpackUnorm, avx2PackUnorm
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
		arith.Round: avx2RoundEven,
	}
}

func avx2Ramp(result Register, first, step uint32)
func avx2Test(source Register, bit uint32, result Mask)
func avx2Blend(result, source Register, mask Mask)
func avx2Gather(result, index Register, memory []uint32, mask Mask)
func avx2Scatter(source, index Register, memory []uint32, mask Mask)
func avx2UnpackUnorm(result, codes Register, shift, largest uint32)
func avx2PackUnorm(result, values Register, shift, largest uint32)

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
