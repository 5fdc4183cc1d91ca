//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "doubles_amd64.h"

// The kernels that compute in double precision. Those with a series repeat
// arith/series.go operation for operation. A value arrives and leaves in Y0.

#define BEGIN \
	MOVQ result_base+0(FP), DI \
	MOVQ result_len+8(FP), CX  \
	MOVQ a_base+24(FP), SI     \
	MOVQ b_base+48(FP), DX     \
	XORQ AX, AX                \
loop:

#define UNARY  BEGIN; VCVTPS2PD (SI)(AX*4), Y0
#define STORE  VMOVDQU X0, (DI)(AX*4); NEXT_FOUR
#define FINISH STORE; VZEROUPPER; RET

// TERMS takes two coefficients, from i on, into the even sum in Y4 and the odd one in Y5.
#define TERMS(terms, i) VFMADD213PD AT(terms+32*i), Y6, Y4; VFMADD213PD AT(terms+32*i+32), Y6, Y5

// SERIES evaluates a series at x into Y4. It changes Y5 and Y6.
#define SERIES(terms, x) \
	VMULPD      x, x, Y6           \
	VMOVUPD     AT(terms+32*6), Y4 \
	VMOVUPD     AT(terms+32*7), Y5 \
	TERMS(terms, 4)                \
	TERMS(terms, 2)                \
	TERMS(terms, 0)                \
	VFMADD231PD x, Y5, Y4

// EXP2 turns a NaN into an ordinary number.
#define EXP2 \
	VMAXPD AT(doubleConstants_lowestPower), Y0, Y0  \
	VMINPD AT(doubleConstants_largestPower), Y0, Y0 \
	VADDPD AT(doubleConstants_rounder), Y0, Y1      \
	VSUBPD AT(doubleConstants_rounder), Y1, Y2      \
	VSUBPD Y2, Y0, Y0                               \
	SERIES(doubleConstants_exp2, Y0)                \
	VFMADD213PD AT(doubleConstants_one), Y4, Y0     \
	VPSLLQ $52, Y1, Y1                              \
	VPADDQ Y1, Y0, Y0

#define EXP2_OR_NAN VCMPPD $3, Y0, Y0, Y3; EXP2; VORPD Y3, Y0, Y0

// SPLIT leaves the exponent of Y0 in Y1, and the series' argument in Y2. The series is always
// finite, so an exponent that is not, such as the one that zero gets here, becomes the result.
#define SPLIT \
	VPADDQ    AT(doubleConstants_exponentBias), Y0, Y1  \
	VPAND     AT(doubleConstants_fraction), Y1, Y2      \
	VPADDQ    AT(doubleConstants_sqrtHalf), Y2, Y2      \
	VADDPD    AT(doubleConstants_one), Y2, Y3           \
	VSUBPD    AT(doubleConstants_one), Y2, Y2           \
	VDIVPD    Y3, Y2, Y2                                \
	VPSRLQ    $52, Y1, Y1                               \
	VPOR      AT(doubleConstants_rounder), Y1, Y1       \
	VSUBPD    AT(doubleConstants_biasedRounder), Y1, Y1 \
	VCMPPD    $0, AT(doubleConstants_zero), Y0, Y3      \
	VBLENDVPD Y3, AT(doubleConstants_minusInfinity), Y1, Y1

// OUT_OF_RANGE gives infinity itself as its exponent, and a NaN to what is negative or a NaN.
#define OUT_OF_RANGE \
	VCMPPD    $0, AT(doubleConstants_infinity), Y0, Y3 \
	VBLENDVPD Y3, Y0, Y1, Y1                           \
	VCMPPD    $9, AT(doubleConstants_zero), Y0, Y3     \
	VORPD     Y3, Y1, Y1

// JOIN leaves the logarithm in Y4.
#define JOIN VMULPD Y2, Y2, Y3; SERIES(doubleConstants_log2, Y3); VFMADD213PD Y1, Y2, Y4

#define LOG2 SPLIT; OUT_OF_RANGE; JOIN; VMOVAPD Y4, Y0

TEXT ·avx2Exp2(SB), NOSPLIT, $0-96
	UNARY; EXP2_OR_NAN; NARROW; FINISH

TEXT ·avx2Exp(SB), NOSPLIT, $0-96
	UNARY; VMULPD AT(doubleConstants_log2E), Y0, Y0; EXP2_OR_NAN; NARROW; FINISH

TEXT ·avx2Log2(SB), NOSPLIT, $0-96
	UNARY; LOG2; NARROW; FINISH

TEXT ·avx2Log(SB), NOSPLIT, $0-96
	UNARY; LOG2; VMULPD AT(doubleConstants_ln2), Y0, Y0; NARROW; FINISH

TEXT ·avx2InverseSqrt(SB), NOSPLIT, $0-96
	UNARY; VSQRTPD Y0, Y0; VMOVUPD AT(doubleConstants_one), Y1; VDIVPD Y0, Y1, Y0; NARROW; FINISH

// It stops at a base that is negative, infinite or a NaN, and at a power that is a NaN.
//
// The two halves of pow are loops of their own, with up to 64 powers between them on the stack.
// In one loop, the chain of dependent instructions would be too long for rounds to overlap.
TEXT ·avx2Pow(SB), NOSPLIT, $512-80
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), R8 // the lanes that are left
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	LEAQ powers-512(SP), BX
	XORQ R9, R9               // and those that are done

part:
	MOVQ    $64, CX
	CMPQ    R8, CX
	CMOVQLT R8, CX
	XORQ    AX, AX

logarithms:
	VCVTPS2PD (SI)(AX*4), Y0
	VCMPPD    $5, AT(doubleConstants_infinity), Y0, Y7
	VORPD     Y0, Y7, Y7
	SPLIT
	JOIN
	VCVTPS2PD (DX)(AX*4), Y1
	VMULPD    Y1, Y4, Y0
	VCMPPD    $3, Y0, Y0, Y1
	VORPD     Y7, Y1, Y1
	VTESTPD   Y1, Y1
	JNE       rare
	VMOVUPD   Y0, (BX)(AX*8)
	ADDQ      $4, AX
	CMPQ      AX, CX
	JLT       logarithms
	JMP       exponentials

rare:
	MOVQ  AX, CX
	MOVQ  AX, R8
	TESTQ AX, AX
	JEQ   stop

exponentials:
	XORQ AX, AX

loop:
	VMOVUPD    (BX)(AX*8), Y0
	EXP2
	VCVTPD2PSY Y0, X0
	STORE
	LEAQ       (SI)(CX*4), SI
	LEAQ       (DX)(CX*4), DX
	LEAQ       (DI)(CX*4), DI
	ADDQ       CX, R9
	SUBQ       CX, R8
	JNE        part

stop:
	MOVQ R9, ret+72(FP)
	VZEROUPPER
	RET

#define SHIFTED_SINE(shift) \
	VANDPD       AT(doubleConstants_magnitude), Y0, Y1        \
	VCMPPD       $6, AT(doubleConstants_largestAngle), Y1, Y1 \
	VTESTPD      Y1, Y1                                       \
	JNE          stop                                         \
	VMOVUPD      AT(shift), Y1                                \
	VFMADD231PD  AT(doubleConstants_inversePi), Y0, Y1        \
	VADDPD       AT(doubleConstants_rounder), Y1, Y1          \
	VSUBPD       AT(doubleConstants_rounder), Y1, Y2          \
	VSUBPD       AT(shift), Y2, Y2                            \
	VFNMADD231PD AT(doubleConstants_piHigh), Y2, Y0           \
	VFNMADD231PD AT(doubleConstants_piLow), Y2, Y0            \
	VMULPD       Y0, Y0, Y3                                   \
	SERIES(doubleConstants_sine, Y3)                          \
	VMULPD       Y4, Y0, Y0                                   \
	VPSLLQ       $63, Y1, Y1                                  \
	VXORPD       Y1, Y0, Y0                                   \
	VCVTPD2PSY   Y0, X0

TEXT ·avx2Sin(SB), NOSPLIT, $0-80
	UNARY; SHIFTED_SINE(doubleConstants_zero); STORE

stop:
	MOVQ AX, ret+72(FP)
	VZEROUPPER
	RET

TEXT ·avx2Cos(SB), NOSPLIT, $0-80
	UNARY; SHIFTED_SINE(doubleConstants_half); STORE

stop:
	MOVQ AX, ret+72(FP)
	VZEROUPPER
	RET

// A quotient of 32-bit integers never rounds to the next integer as a double.
// These keep the operands in X2 and X3.

#define OPERANDS BEGIN; VMOVDQU (SI)(AX*4), X2; VMOVDQU (DX)(AX*4), X3

#define SIGNED_QUOTIENT VCVTDQ2PD X2, Y0; VCVTDQ2PD X3, Y1; VDIVPD Y1, Y0, Y0; VCVTTPD2DQY Y0, X0

// AVX2 converts only signed integers, so unsigned ones are moved by 2^31 and back.
#define FROM_UNSIGNED(x, y) VPXOR X5, x, X4; VCVTDQ2PD X4, y; VADDPD AT(doubleConstants_twoTo31), y, y

#define UNSIGNED_QUOTIENT \
	VPCMPEQD    X5, X5, X5                          \
	VPSLLD      $31, X5, X5                         \
	FROM_UNSIGNED(X2, Y0)                           \
	FROM_UNSIGNED(X3, Y1)                           \
	VDIVPD      Y1, Y0, Y0                          \
	VROUNDPD    $1, Y0, Y0                          \
	VSUBPD      AT(doubleConstants_twoTo31), Y0, Y0 \
	VCVTTPD2DQY Y0, X0                              \
	VPXOR       X5, X0, X0

#define REMAINDER VPMULLD X3, X0, X0; VPSUBD X0, X2, X0

#define ZERO_FOR_ZERO VPCMPEQD AT(doubleConstants_zero), X3, X3; VPANDN X0, X3, X0

TEXT ·avx2SDiv(SB), NOSPLIT, $0-96
	OPERANDS; SIGNED_QUOTIENT; ZERO_FOR_ZERO; FINISH

TEXT ·avx2SMod(SB), NOSPLIT, $0-96
	OPERANDS; SIGNED_QUOTIENT; REMAINDER; ZERO_FOR_ZERO; FINISH

TEXT ·avx2UDiv(SB), NOSPLIT, $0-96
	OPERANDS; UNSIGNED_QUOTIENT; ZERO_FOR_ZERO; FINISH

TEXT ·avx2UMod(SB), NOSPLIT, $0-96
	OPERANDS; UNSIGNED_QUOTIENT; REMAINDER; ZERO_FOR_ZERO; FINISH
