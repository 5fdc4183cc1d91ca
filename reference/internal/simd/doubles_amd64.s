//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "doubles_amd64.h"

#define FINISH NEXT_FOUR; VZEROUPPER; RET

// START_PATCH reads the patch at R10: its lanes into AX and CX, and its surface into BX.
// It turns the point in Y14 and Y15 into an offset from the surface's origin.
#define START_PATCH \
	MOVL         Patch_First(R10), AX    \
	MOVL         Patch_End(R10), CX      \
	MOVQ         Patch_Surface(R10), BX  \
	VBROADCASTSD Surface_OriginX(BX), Y0 \
	VBROADCASTSD Surface_OriginY(BX), Y1 \
	VSUBPD       Y0, Y14, Y14            \
	VSUBPD       Y1, Y15, Y15

// NEXT_PATCH ends a round of some lanes. R11 counts the patches down.
#define NEXT_PATCH(lanes) \
	ADDQ $lanes, AX        \
	CMPQ AX, CX            \
	JLT  loop              \
	ADDQ $Patch__size, R10 \
	DECQ R11               \
	JNE  patch             \
	VZEROUPPER             \
	RET

// POSITION loads the integers at SI and DX into Y0 and Y1, from a lane past AX on, and adds the offset.
#define POSITION(lane) \
	VCVTDQ2PD (4*lane)(SI)(AX*4), Y0 \
	VCVTDQ2PD (4*lane)(DX)(AX*4), Y1 \
	VADDPD    Y14, Y0, Y0            \
	VADDPD    Y15, Y1, Y1

#define LOAD_PLANE(at, value, perX, perY) \
	VBROADCASTSD (at+Plane_Value)(BX), value \
	VBROADCASTSD (at+Plane_PerX)(BX), perX   \
	VBROADCASTSD (at+Plane_PerY)(BX), perY

// PLANE evaluates a plane at Y0 and Y1. It changes Y4.
#define PLANE(value, perX, perY, to) \
	VMULPD perY, Y1, Y4  \
	VMULPD perX, Y0, to  \
	VADDPD value, to, to \
	VADDPD Y4, to, to

#define BEGIN_NARROWING \
	MOVQ    result_base+0(FP), DI  \
	MOVQ    result_len+8(FP), CX   \
	MOVQ    values_base+24(FP), SI \
	XORQ    AX, AX                 \
loop:                              \
	VMOVUPD (SI)(AX*8), Y0

#define DEPTH(lane) POSITION(lane); PLANE(Y5, Y6, Y7, Y0); VMOVUPD Y0, (8*lane)(DI)(AX*8)

#define WEIGHTS(lane) \
	POSITION(lane)                      \
	PLANE(Y11, Y12, Y13, Y2)            \
	VMOVUPD Y2, (8*lane)(R9)(AX*8)      \
	VMOVUPD AT(doubleConstants_one), Y3 \
	VDIVPD  Y2, Y3, Y3                  \
	PLANE(Y5, Y6, Y7, Y2)               \
	VMULPD  Y3, Y2, Y2                  \
	VMOVUPD Y2, (8*lane)(DI)(AX*8)      \
	PLANE(Y8, Y9, Y10, Y2)              \
	VMULPD  Y3, Y2, Y2                  \
	VMOVUPD Y2, (8*lane)(R8)(AX*8)

// A round does several vectors, so that most triangles take one and the branch is predicted.

TEXT ·avx2Evaluate(SB), NOSPLIT, $0-112
	MOVQ result_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ y_base+48(FP), DX
	MOVQ patches_base+72(FP), R10
	MOVQ patches_len+80(FP), R11

patch:
	VBROADCASTSD atX+96(FP), Y14
	VBROADCASTSD atY+104(FP), Y15
	START_PATCH
	LOAD_PLANE(Surface_Depth, Y5, Y6, Y7)

loop:
	DEPTH(0); DEPTH(4); DEPTH(8); DEPTH(12)
	NEXT_PATCH(16)

TEXT ·avx2Perspective(SB), NOSPLIT, $0-160
	MOVQ first_base+0(FP), DI
	MOVQ second_base+24(FP), R8
	MOVQ divisor_base+48(FP), R9
	MOVQ x_base+72(FP), SI
	MOVQ y_base+96(FP), DX
	MOVQ patches_base+120(FP), R10
	MOVQ patches_len+128(FP), R11

patch:
	VBROADCASTSD atX+144(FP), Y14
	VBROADCASTSD atY+152(FP), Y15
	START_PATCH
	LOAD_PLANE(Surface_Weights, Y5, Y6, Y7)
	LOAD_PLANE(Surface_Weights+Plane__size, Y8, Y9, Y10)
	LOAD_PLANE(Surface_Weights+2*Plane__size, Y11, Y12, Y13)

loop:
	WEIGHTS(0); WEIGHTS(4)
	NEXT_PATCH(8)

// FOUR_LANES interpolates the plane in Y5 to Y7, from a lane past AX on.
#define FOUR_LANES(lane) \
	VMOVUPD (8*lane)(SI)(AX*8), Y0 \
	VMOVUPD (8*lane)(DX)(AX*8), Y1 \
	PLANE(Y5, Y6, Y7, Y0)          \
	NARROW                         \
	VMOVDQU X0, (4*lane)(DI)(AX*4)

TEXT ·avx2Interpolate(SB), NOSPLIT, $0-96
	MOVQ         result_base+0(FP), DI
	MOVQ         result_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	MOVQ         y_base+48(FP), DX
	VBROADCASTSD value+72(FP), Y5
	VBROADCASTSD perX+80(FP), Y6
	VBROADCASTSD perY+88(FP), Y7
	XORQ         AX, AX

loop:
	FOUR_LANES(0)
	FINISH

// SLOPE finds the change from the corner in X2 and Y5 to another.
#define SLOPE(corner, to) \
	MOVL         (Span_Corners+4*corner)(BX), AX \
	VBROADCASTSS (R9)(AX*4), X0                  \
	VCVTPS2PD    X0, to                          \
	VSUBPD       Y5, to, to                      \
	VPCMPEQD     X2, X0, X0                      \
	VPBROADCASTD X0, Y0                          \
	VANDNPD      to, Y0, to

TEXT ·avx2InterpolateSpans(SB), NOSPLIT, $0-120
	MOVQ result_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ y_base+48(FP), DX
	MOVQ spans_base+72(FP), BX
	MOVQ spans_len+80(FP), R8
	MOVQ words_base+96(FP), R9

span:
	MOVL         Span_Corners(BX), AX
	VBROADCASTSS (R9)(AX*4), X2
	VCVTPS2PD    X2, Y5
	SLOPE(1, Y6)
	SLOPE(2, Y7)
	MOVL         Span_First(BX), AX
	MOVL         Span_End(BX), CX

loop:
	FOUR_LANES(0); FOUR_LANES(4); FOUR_LANES(8); FOUR_LANES(12)
	ADDQ $16, AX
	CMPQ AX, CX
	JLT  loop
	ADDQ $Span__size, BX
	DECQ R8
	JNE  span
	VZEROUPPER
	RET

TEXT ·avx2Narrow(SB), NOSPLIT, $0-48
	BEGIN_NARROWING
	NARROW
	VMOVDQU X0, (DI)(AX*4)
	FINISH

TEXT ·avx2NarrowDepth(SB), NOSPLIT, $0-48
	BEGIN_NARROWING
	VMAXPD     AT(doubleConstants_zero), Y0, Y0 // a NaN becomes 0
	VMINPD     AT(doubleConstants_one), Y0, Y0
	VCVTPD2PSY Y0, X0
	VMOVDQU    X0, (DI)(AX*4)
	FINISH

TEXT ·avx2Split(SB), NOSPLIT, $0-104
	MOVQ         whole_base+0(FP), DI
	MOVQ         whole_len+8(FP), CX
	MOVQ         fraction_base+24(FP), R8
	MOVQ         position_base+48(FP), SI
	MOVQ         size_base+72(FP), DX
	VBROADCASTSD shift+96(FP), Y5
	XORQ         AX, AX

loop:
	VCVTPS2PD   (SI)(AX*4), Y0
	VCVTDQ2PD   (DX)(AX*4), Y1
	VMULPD      Y1, Y0, Y0
	VANDPD      AT(doubleConstants_magnitude), Y0, Y1
	VCMPPD      $1, AT(doubleConstants_twoTo30), Y1, Y1
	VANDPD      Y1, Y0, Y0
	VSUBPD      Y5, Y0, Y0
	VROUNDPD    $1, Y0, Y1
	VSUBPD      Y1, Y0, Y0
	VCVTTPD2DQY Y1, X1
	VMOVDQU     X1, (DI)(AX*4)
	VMOVUPD     Y0, (R8)(AX*8)
	FINISH

TEXT ·avx2Share(SB), NOSPLIT, $0-96
	MOVQ    rest_base+0(FP), DI
	MOVQ    rest_len+8(FP), CX
	MOVQ    part_base+24(FP), R8
	MOVQ    total_base+48(FP), SI
	MOVQ    fraction_base+72(FP), DX
	VMOVUPD AT(doubleConstants_one), Y5
	XORQ    AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VMOVUPD (DX)(AX*8), Y1
	VSUBPD  Y1, Y5, Y2
	VMULPD  Y0, Y1, Y1
	VMULPD  Y0, Y2, Y2
	VMOVUPD Y2, (DI)(AX*8)
	VMOVUPD Y1, (R8)(AX*8)
	FINISH

TEXT ·avx2Accumulate(SB), NOSPLIT, $0-72
	MOVQ   sum_base+0(FP), DI
	MOVQ   sum_len+8(FP), CX
	MOVQ   values_base+24(FP), SI
	MOVQ   weights_base+48(FP), DX
	VXORPD Y5, Y5, Y5
	XORQ   AX, AX

loop:
	VCVTPS2PD (SI)(AX*4), Y0
	VMOVUPD   (DX)(AX*8), Y1
	VMULPD    Y1, Y0, Y0
	VCMPPD    $1, Y1, Y5, Y1
	VANDPD    Y1, Y0, Y0
	VADDPD    (DI)(AX*8), Y0, Y0
	VMOVUPD   Y0, (DI)(AX*8)
	FINISH
