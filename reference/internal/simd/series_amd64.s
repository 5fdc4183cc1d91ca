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

// PAIR sets to to terms[i] + terms[i+1]·x.
#define PAIR(terms, i, x, to) VMULPD AT(terms+32*i+32), x, to; VADDPD AT(terms+32*i), to, to

// SERIES evaluates a series at x into Y4. It changes Y5 to Y8.
#define SERIES(terms, x) \
	VMULPD x, x, Y8       \
	PAIR(terms, 0, x, Y4) \
	PAIR(terms, 2, x, Y5) \
	PAIR(terms, 4, x, Y6) \
	PAIR(terms, 6, x, Y7) \
	VMULPD Y8, Y5, Y5     \
	VMULPD Y8, Y7, Y7     \
	VMULPD Y8, Y8, Y8     \
	VADDPD Y5, Y4, Y4     \
	VADDPD Y7, Y6, Y6     \
	VMULPD Y8, Y6, Y6     \
	VADDPD Y6, Y4, Y4

// EXP2 turns a NaN into an ordinary number.
#define EXP2 \
	VMAXPD AT(doubleConstants_lowestPower), Y0, Y0  \
	VMINPD AT(doubleConstants_largestPower), Y0, Y0 \
	VADDPD AT(doubleConstants_rounder), Y0, Y1      \
	VSUBPD AT(doubleConstants_rounder), Y1, Y2      \
	VSUBPD Y2, Y0, Y0                               \
	SERIES(doubleConstants_exp2, Y0)                \
	VMULPD Y4, Y0, Y0                               \
	VADDPD AT(doubleConstants_one), Y0, Y0          \
	VPSLLQ $52, Y1, Y1                              \
	VPADDQ Y1, Y0, Y0

#define EXP2_OR_NAN VCMPPD $3, Y0, Y0, Y3; EXP2; VORPD Y3, Y0, Y0

// LOG2 gives the exponent in Y1 the result for zero, infinity and what is not
// positive. The series is always finite, so adding it leaves those as they are.
#define LOG2 \
	VPADDQ    AT(doubleConstants_exponentBias), Y0, Y1      \
	VPAND     AT(doubleConstants_fraction), Y1, Y2          \
	VPADDQ    AT(doubleConstants_sqrtHalf), Y2, Y2          \
	VADDPD    AT(doubleConstants_one), Y2, Y3               \
	VSUBPD    AT(doubleConstants_one), Y2, Y2               \
	VDIVPD    Y3, Y2, Y2                                    \
	VPSRLQ    $52, Y1, Y1                                   \
	VPOR      AT(doubleConstants_rounder), Y1, Y1           \
	VSUBPD    AT(doubleConstants_biasedRounder), Y1, Y1     \
	VCMPPD    $0, AT(doubleConstants_zero), Y0, Y3          \
	VBLENDVPD Y3, AT(doubleConstants_minusInfinity), Y1, Y1 \
	VCMPPD    $0, AT(doubleConstants_infinity), Y0, Y3      \
	VBLENDVPD Y3, Y0, Y1, Y1                                \
	VCMPPD    $9, AT(doubleConstants_zero), Y0, Y3          \
	VORPD     Y3, Y1, Y1                                    \
	VMULPD    Y2, Y2, Y3                                    \
	SERIES(doubleConstants_log2, Y3)                        \
	VMULPD    Y4, Y2, Y0                                    \
	VADDPD    Y1, Y0, Y0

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

// STOP_IF_ANY leaves the loop if a lane has its sign bit set.
#define STOP_IF_ANY(y) VTESTPD y, y; JNE stop

TEXT ·avx2Pow(SB), NOSPLIT, $0-80
	UNARY
	VMOVAPD    Y0, Y9
	LOG2
	VCVTPS2PD  (DX)(AX*4), Y1
	VMULPD     Y1, Y0, Y0
	VCMPPD     $3, Y0, Y0, Y1
	VORPD      Y9, Y1, Y1
	STOP_IF_ANY(Y1)
	EXP2
	VCVTPD2PSY Y0, X0
	STORE

stop:
	MOVQ AX, ret+72(FP)
	VZEROUPPER
	RET

#define SHIFTED_SINE(shift) \
	VANDPD     AT(doubleConstants_magnitude), Y0, Y1        \
	VCMPPD     $6, AT(doubleConstants_largestAngle), Y1, Y1 \
	STOP_IF_ANY(Y1)                                         \
	VMULPD     AT(doubleConstants_inversePi), Y0, Y1        \
	VADDPD     AT(shift), Y1, Y1                            \
	VADDPD     AT(doubleConstants_rounder), Y1, Y1          \
	VSUBPD     AT(doubleConstants_rounder), Y1, Y2          \
	VSUBPD     AT(shift), Y2, Y2                            \
	VMULPD     AT(doubleConstants_piHigh), Y2, Y3           \
	VMULPD     AT(doubleConstants_piLow), Y2, Y2            \
	VSUBPD     Y3, Y0, Y0                                   \
	VSUBPD     Y2, Y0, Y0                                   \
	VMULPD     Y0, Y0, Y3                                   \
	SERIES(doubleConstants_sine, Y3)                        \
	VMULPD     Y4, Y0, Y0                                   \
	VPSLLQ     $63, Y1, Y1                                  \
	VXORPD     Y1, Y0, Y0                                   \
	VCVTPD2PSY Y0, X0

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
