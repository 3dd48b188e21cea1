#include "go_asm.h"
#include "textflag.h"

// This is replace, with a row's 16 blocks in the lanes. Go writes the destination last.

// Lane x holds 1 << x.
DATA laneBits<>+0(SB)/8, $0x0008000400020001
DATA laneBits<>+8(SB)/8, $0x0080004000200010
DATA laneBits<>+16(SB)/8, $0x0800040002000100
DATA laneBits<>+24(SB)/8, $0x8000400020001000
GLOBL laneBits<>(SB), RODATA|NOPTR, $32

#define BLOCKS DI
#define ROW SI
#define ROWS R8
#define END R9
#define LEFT R10
#define COUNT R11
#define CHANGES R12 // not 0 if from and to differ
#define LANE_BITS Y13
#define FROM Y12
#define FLIP Y11 // from ^ to

// func replaceKernel(blocks *[4096]block.State, rows []sectionRow, from, to block.State) (left, count int)
TEXT ·replaceKernel(SB), NOSPLIT, $0-56
	MOVQ blocks+0(FP), BLOCKS
	MOVQ rows_base+8(FP), ROWS
	MOVQ rows_len+16(FP), END
	LEAQ (ROWS)(END*4), END
	MOVQ ROWS, ROW
	XORL LEFT, LEFT
	XORL COUNT, COUNT

	MOVWLZX      from+32(FP), AX
	MOVWLZX      to+34(FP), CHANGES
	XORL         AX, CHANGES
	VMOVD        AX, X0
	VPBROADCASTW X0, FROM
	VMOVD        CHANGES, X0
	VPBROADCASTW X0, FLIP
	VMOVDQU      laneBits<>(SB), LANE_BITS
	JMP          test

row:
	MOVWLZX      sectionRow_start(ROW), DX
	VPBROADCASTW sectionRow_cells(ROW), Y0
	VPAND        LANE_BITS, Y0, Y0
	VPCMPEQW     LANE_BITS, Y0, Y0         // the lanes of the row's cells
	VMOVDQU      (BLOCKS)(DX*2), Y1
	VPCMPEQW     FROM, Y1, Y2
	VPAND        Y2, Y0, Y0                // those of them that hold from
	TESTL        CHANGES, CHANGES
	JZ           stored
	VPAND        FLIP, Y0, Y2
	VPXOR        Y2, Y1, Y1
	VMOVDQU      Y1, (BLOCKS)(DX*2)

stored:
	VEXTRACTI128 $1, Y0, X1
	VPACKSSWB    X1, X0, X0
	VPMOVMSKB    X0, AX     // a bit for each of those lanes
	POPCNTL      AX, BX
	ADDQ         BX, COUNT

	// The row is copied whether or not any cell is left in it, and is counted only if one is.
	XORL (ROW), AX
	MOVL AX, (ROWS)(LEFT*4)
	CMPW AX, $1
	SBBQ $-1, LEFT
	ADDQ $sectionRow__size, ROW

test:
	CMPQ ROW, END
	JNE  row

	MOVQ LEFT, left+40(FP)
	MOVQ COUNT, count+48(FP)
	VZEROUPPER
	RET
