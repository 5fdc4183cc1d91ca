//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A vector holds two quads side by side, which is a byte of a set of pixels.
// These are the columns and the rows of its lanes, a byte each.
#define COLUMNS $0x0302030201000100
#define ROWS    $0x0101000001010000

#define WIDEN(bytes, x, y) MOVQ bytes, AX; VMOVQ AX, x; VPMOVZXBD x, y

// STEPS finds what an edge gains from the block's first pixel to each lane of the
// first vector, from a vector to the one on its right, and to the one above.
#define STEPS(edge, lanes, right, up) \
	VPBROADCASTD (Edges_PerX+4*edge)(BX), right \
	VPBROADCASTD (Edges_PerY+4*edge)(BX), up    \
	VPMULLD      Y0, right, lanes               \
	VPMULLD      Y1, up, Y2                     \
	VPADDD       Y2, lanes, lanes               \
	VPSLLD       $2, right, right               \
	VPSLLD       $1, up, up

// OUTSIDE shifts the lanes where an edge is negative into the top of DX.
#define OUTSIDE(a, b, c) \
	VPOR      a, b, Y3  \
	VPOR      c, Y3, Y3 \
	VMOVMSKPS Y3, AX    \
	ORQ       AX, DX    \
	RORQ      $8, DX

#define TWO_ROWS \
	OUTSIDE(Y0, Y1, Y2) \
	VPADDD Y8, Y0, Y4   \
	VPADDD Y11, Y1, Y5  \
	VPADDD Y14, Y2, Y6  \
	OUTSIDE(Y4, Y5, Y6)

#define MOVE_UP VPADDD Y9, Y0, Y0; VPADDD Y12, Y1, Y1; VPADDD Y15, Y2, Y2

TEXT ·avx2Cover(SB), NOSPLIT, $0-72
	MOVQ covered_base+0(FP), DI
	MOVQ covered_len+8(FP), CX
	MOVQ values_base+24(FP), SI
	MOVQ e+48(FP), BX
	MOVQ set+56(FP), R8
	XORQ R9, R9
	WIDEN(COLUMNS, X0, Y0)
	WIDEN(ROWS, X1, Y1)
	STEPS(0, Y7, Y8, Y9)
	STEPS(1, Y10, Y11, Y12)
	STEPS(2, Y13, Y14, Y15)

loop:
	VPBROADCASTD 0(SI), Y0
	VPBROADCASTD 4(SI), Y1
	VPBROADCASTD 8(SI), Y2
	VPADDD       Y7, Y0, Y0
	VPADDD       Y10, Y1, Y1
	VPADDD       Y13, Y2, Y2
	XORQ         DX, DX
	TWO_ROWS; MOVE_UP
	TWO_ROWS; MOVE_UP
	TWO_ROWS; MOVE_UP
	TWO_ROWS
	NOTQ         DX
	ANDQ         R8, DX
	ORQ          DX, R9
	MOVQ         DX, (DI)
	ADDQ         $8, DI
	ADDQ         $12, SI
	DECQ         CX
	JNE          loop
	MOVQ         R9, ret+64(FP)
	VZEROUPPER
	RET

TEXT ·bmi2Compress(SB), NOSPLIT, $0-24
	MOVQ  word+0(FP), AX
	PEXTQ set+8(FP), AX, AX
	MOVQ  AX, ret+16(FP)
	RET

// Each nibble of these is a column or a row of the block, for 16 bits of a set.
#define COLUMN_NIBBLES $0x7676545432321010
#define ROW_NIBBLES    $0x1100110011001100

// NIBBLES spreads the 16 nibbles of a word over the bytes of x. It changes X3.
#define NIBBLES(word, x) \
	VMOVQ      word, x   \
	VPSRLW     $4, x, X3 \
	VPUNPCKLBW X3, x, x  \
	VPAND      X8, x, x

// EIGHT_LANES stores the lanes whose columns and rows are the low bytes of X0 and X1.
#define EIGHT_LANES(offset) \
	VPMOVZXBD X0, Y2               \
	VPMOVZXBD X1, Y3               \
	VPADDD    Y4, Y2, Y2           \
	VPADDD    Y5, Y3, Y3           \
	VMOVDQU   Y2, offset(DI)(CX*4) \
	VMOVDQU   Y3, offset(SI)(CX*4) \
	VPMULLD   Y6, Y3, Y3           \
	VPADDD    Y2, Y3, Y3           \
	VMOVDQU   Y3, offset(DX)(CX*4)

#define BROADCAST(from, x, y) MOVL from, AX; VMOVD AX, x; VPBROADCASTD x, y

// Each round does two rows of the block.
TEXT ·avx2Expand(SB), NOSPLIT, $0-92
	MOVQ x_base+0(FP), DI
	MOVQ y_base+24(FP), SI
	MOVQ index_base+48(FP), DX
	MOVQ set+72(FP), BX
	BROADCAST(left+80(FP), X4, Y4)
	BROADCAST(bottom+84(FP), X5, Y5)
	BROADCAST(width+88(FP), X6, Y6)
	BROADCAST($2, X7, Y7)
	BROADCAST($0x0f0f0f0f, X8, Y8)
	MOVQ $0x1111111111111111, R8
	MOVQ COLUMN_NIBBLES, R9
	MOVQ ROW_NIBBLES, R10
	XORQ CX, CX

loop:
	PDEPQ   R8, BX, AX
	POPCNTQ AX, R13
	IMUL3Q  $15, AX, AX
	PEXTQ   AX, R9, R11
	PEXTQ   AX, R10, R12
	NIBBLES(R11, X0)
	NIBBLES(R12, X1)
	EIGHT_LANES(0)
	VPSRLDQ $8, X0, X0
	VPSRLDQ $8, X1, X1
	EIGHT_LANES(32)
	ADDQ    R13, CX
	VPADDD  Y7, Y5, Y5
	SHRQ    $16, BX
	JNE     loop
	VZEROUPPER
	RET
