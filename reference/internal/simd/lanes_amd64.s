//go:build !purego

#include "textflag.h"

// AX counts lanes, up to CX. A mask has one byte for each group of lanes.

DATA laneNumbers<>+0(SB)/8, $0x0000000100000000
DATA laneNumbers<>+8(SB)/8, $0x0000000300000002
DATA laneNumbers<>+16(SB)/8, $0x0000000500000004
DATA laneNumbers<>+24(SB)/8, $0x0000000700000006
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $32

// Shifts that bring each lane's bit of a mask byte to the top.
DATA laneShifts<>+0(SB)/8, $0x0000001e0000001f
DATA laneShifts<>+8(SB)/8, $0x0000001c0000001d
DATA laneShifts<>+16(SB)/8, $0x0000001a0000001b
DATA laneShifts<>+24(SB)/8, $0x0000001800000019
GLOBL laneShifts<>(SB), RODATA|NOPTR, $32

#define NEXT \
	ADDQ $8, AX \
	CMPQ AX, CX \
	JLT  loop   \
	VZEROUPPER  \
	RET

#define BROADCAST(from, x, y) VMOVD from, x; VPBROADCASTD x, y

// SIGNS turns the mask byte at BX into the sign bits of Y2.
#define SIGNS VPBROADCASTB (BX), Y2; VPSLLVD laneShifts<>(SB), Y2, Y2

TEXT ·avx2Ramp(SB), NOSPLIT, $0-32
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), CX
	MOVL first+24(FP), R8
	MOVL step+28(FP), R9
	CMPQ CX, $8
	JLT  rest
	BROADCAST(R8, X0, Y0)
	BROADCAST(R9, X1, Y1)
	VPMULLD laneNumbers<>(SB), Y1, Y2
	VPADDD  Y2, Y0, Y0
	VPSLLD  $3, Y1, Y1

groups:
	VMOVDQU Y0, (DI)
	VPADDD  Y1, Y0, Y0
	ADDQ    $32, DI
	SUBQ    $8, CX
	CMPQ    CX, $8
	JGE     groups
	VMOVD   X0, R8
	VZEROUPPER

rest:
	DECQ CX
	JLT  done
	MOVL R8, (DI)
	ADDL R9, R8
	ADDQ $4, DI
	JMP  rest

done:
	RET

TEXT ·avx2Test(SB), NOSPLIT, $0-56
	MOVQ source_base+0(FP), SI
	MOVQ source_len+8(FP), CX
	MOVQ result_base+32(FP), BX
	MOVL $31, DX
	SUBL bit+24(FP), DX
	BROADCAST(DX, X1, Y1)
	XORQ AX, AX

loop:
	VMOVDQU   (SI)(AX*4), Y0
	VPSLLVD   Y1, Y0, Y0
	VMOVMSKPS Y0, DX
	MOVB      DX, (BX)
	INCQ      BX
	NEXT

TEXT ·avx2Blend(SB), NOSPLIT, $0-72
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), CX
	MOVQ source_base+24(FP), SI
	MOVQ mask_base+48(FP), BX
	XORQ AX, AX

loop:
	SIGNS
	VMOVDQU   (DI)(AX*4), Y0
	VBLENDVPS Y2, (SI)(AX*4), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	INCQ      BX
	NEXT

// CONSECUTIVE jumps to single unless the group's indices, at SI, count up from
// R10 and lie within the R9 words of memory.
#define CONSECUTIVE \
	MOVL         (SI)(AX*4), R10               \
	VPBROADCASTD (SI)(AX*4), Y1                \
	VPADDD       laneNumbers<>(SB), Y1, Y1     \
	VPCMPEQD     (SI)(AX*4), Y1, Y1            \
	VMOVMSKPS    Y1, R11                       \
	CMPL         R11, $0xff                    \
	JNE          single                        \
	LEAQ         8(R10), R11                   \
	CMPQ         R11, R9                       \
	JHI          single

// A length of 2^31 words is past the limits of a scene, so the instruction's signed indices do.
TEXT ·avx2Gather(SB), NOSPLIT, $0-96
	MOVQ  result_base+0(FP), DI
	MOVQ  result_len+8(FP), CX
	MOVQ  index_base+24(FP), SI
	MOVQ  memory_base+48(FP), R8
	MOVQ  memory_len+56(FP), R9
	MOVQ  mask_base+72(FP), BX
	XORQ  AX, AX
	VPXOR Y3, Y3, Y3
	BROADCAST(R9, X4, Y4)

loop:
	SIGNS
	CONSECUTIVE
	VBLENDVPS Y2, (R8)(R10*4), Y3, Y0

next:
	VMOVDQU Y0, (DI)(AX*4)
	INCQ    BX
	NEXT

single:
	VMOVDQU    (SI)(AX*4), Y1
	VPMAXUD    Y4, Y1, Y0
	VPCMPEQD   Y0, Y1, Y0
	VPANDN     Y2, Y0, Y2
	VPXOR      Y0, Y0, Y0
	VPGATHERDD Y2, (R8)(Y1*4), Y0
	JMP        next

// STORE_LANE stores a lane if its bit of DX is set. If not, it stores to the
// stack, at R12, since a branch on the mask would often be mispredicted.
#define STORE_LANE(lane) \
	MOVL    (4*lane)(SI)(AX*4), R10 \
	MOVL    (4*lane)(DI)(AX*4), R11 \
	LEAQ    (R8)(R10*4), R10        \
	TESTL   $(1<<lane), DX          \
	CMOVQEQ R12, R10                \
	MOVL    R11, (R10)

// A masked store is slow on many processors, so a consecutive group is blended.
TEXT ·avx2Scatter(SB), NOSPLIT, $8-96
	MOVQ source_base+0(FP), DI
	MOVQ source_len+8(FP), CX
	MOVQ index_base+24(FP), SI
	MOVQ memory_base+48(FP), R8
	MOVQ memory_len+56(FP), R9
	MOVQ mask_base+72(FP), BX
	LEAQ ignored-8(SP), R12
	XORQ AX, AX
	BROADCAST(R9, X4, Y4)

loop:
	MOVBLZX (BX), DX
	CONSECUTIVE
	SIGNS
	VMOVDQU   (R8)(R10*4), Y0
	VBLENDVPS Y2, (DI)(AX*4), Y0, Y0
	VMOVDQU   Y0, (R8)(R10*4)

next:
	INCQ BX
	NEXT

single:
	VMOVDQU   (SI)(AX*4), Y1
	VPMAXUD   Y4, Y1, Y0
	VPCMPEQD  Y0, Y1, Y0
	VMOVMSKPS Y0, R10
	NOTL      R10
	ANDL      R10, DX
	JEQ       next
	STORE_LANE(0); STORE_LANE(1); STORE_LANE(2); STORE_LANE(3)
	STORE_LANE(4); STORE_LANE(5); STORE_LANE(6); STORE_LANE(7)
	JMP       next

// Each group is stored whole. The lanes that are not in the mask land where the next group's will.
TEXT ·avx2Pack(SB), NOSPLIT, $0-56
	MOVQ words_base+0(FP), SI
	MOVQ words_len+8(FP), CX
	MOVQ mask_base+24(FP), BX
	MOVQ SI, DI
	MOVQ orders+48(FP), R8
	XORQ AX, AX

loop:
	MOVBLZX   (BX), DX
	VPMOVZXBD (R8)(DX*8), Y1
	VPERMD    (SI)(AX*4), Y1, Y0
	VMOVDQU   Y0, (DI)
	POPCNTL   DX, DX
	LEAQ      (DI)(DX*4), DI
	INCQ      BX
	NEXT

TEXT ·avx2Unpack(SB), NOSPLIT, $0-80
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), CX
	MOVQ packed_base+24(FP), SI
	MOVQ mask_base+48(FP), BX
	MOVQ orders+72(FP), R8
	XORQ AX, AX

loop:
	MOVBLZX   (BX), DX
	VPMOVZXBD (R8)(DX*8), Y1
	VPERMD    (SI), Y1, Y0
	SIGNS
	VPSRAD    $31, Y2, Y2
	VPAND     Y2, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	POPCNTL   DX, DX
	LEAQ      (SI)(DX*4), SI
	INCQ      BX
	NEXT

TEXT ·avx2UnpackUnorm(SB), NOSPLIT, $0-56
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), CX
	MOVQ codes_base+24(FP), SI
	MOVL shift+48(FP), DX
	BROADCAST(DX, X1, Y1)
	MOVL largest+52(FP), DX
	BROADCAST(DX, X2, Y2)
	VCVTDQ2PS Y2, Y3
	XORQ      AX, AX

loop:
	VMOVDQU   (SI)(AX*4), Y0
	VPSRLVD   Y1, Y0, Y0
	VPAND     Y2, Y0, Y0
	VCVTDQ2PS Y0, Y0
	VDIVPS    Y3, Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	NEXT

TEXT ·avx2PackUnorm(SB), NOSPLIT, $0-56
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), CX
	MOVQ values_base+24(FP), SI
	MOVL shift+48(FP), DX
	BROADCAST(DX, X1, Y1)
	MOVL largest+52(FP), DX
	BROADCAST(DX, X3, Y3)
	VCVTDQ2PS Y3, Y3
	VPXOR     Y2, Y2, Y2
	XORQ      AX, AX

loop:
	VMULPS    (SI)(AX*4), Y3, Y0
	VMAXPS    Y2, Y0, Y0 // a NaN becomes 0
	VMINPS    Y3, Y0, Y0
	VCVTPS2DQ Y0, Y0
	VPSLLVD   Y1, Y0, Y0
	VPOR      (DI)(AX*4), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*4)
	NEXT

TEXT ·avx2ShuffleQuads(SB), NOSPLIT, $0-73
	MOVQ result_base+0(FP), DI
	MOVQ result_len+8(FP), CX
	MOVQ values_base+24(FP), SI
	MOVQ sources_base+48(FP), DX
	XORQ AX, AX

	VPXOR Y2, Y2, Y2

loop:
	VMOVDQU   (SI)(AX*4), Y0
	VMOVDQU   (DX)(AX*4), Y1
	VPERMILPS Y1, Y0, Y0
	VPOR      Y1, Y2, Y2
	VMOVDQU   Y0, (DI)(AX*4)
	ADDQ      $8, AX
	CMPQ      AX, CX
	JLT       loop
	VPSRLD    $2, Y2, Y2
	VPTEST    Y2, Y2
	SETEQ     ret+72(FP)
	VZEROUPPER
	RET

TEXT ·avx2FindNaN(SB), NOSPLIT, $0-48
	MOVQ source_base+0(FP), SI
	MOVQ source_len+8(FP), CX
	MOVQ result_base+24(FP), BX
	XORQ AX, AX

loop:
	VMOVDQU   (SI)(AX*4), Y0
	VCMPPS    $3, Y0, Y0, Y0
	VMOVMSKPS Y0, DX
	MOVB      DX, (BX)
	INCQ      BX
	NEXT
