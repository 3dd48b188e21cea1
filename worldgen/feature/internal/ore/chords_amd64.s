#include "go_asm.h"
#include "textflag.h"

// This is addChords, with a level in each of eight lanes. Go writes the destination
// last, and the operands in reverse: VSUBPS b, a, d is d = a - b.

DATA oneToEight<>+0(SB)/8, $0x0000000200000001
DATA oneToEight<>+8(SB)/8, $0x0000000400000003
DATA oneToEight<>+16(SB)/8, $0x0000000600000005
DATA oneToEight<>+24(SB)/8, $0x0000000800000007
GLOBL oneToEight<>(SB), RODATA|NOPTR, $32

DATA doubt<>+0(SB)/4, $0x39000000 // 0x1p-13
GLOBL doubt<>(SB), RODATA|NOPTR, $4

#define CELL_X Y6 // the centre of the slice at hand, as an integer
#define UNSURE Y7
#define BALL_X Y8
#define BALL_Z Y9
#define RADIUS2 Y10
#define DY2 Y11
#define DOUBT Y12
#define ONE Y13
#define ZERO Y14

// func chordKernel(cells *world.Cells, balls []ball) (sure bool)
TEXT ·chordKernel(SB), NOSPLIT, $0-33
	MOVQ cells+0(FP), R8
	MOVQ balls_base+8(FP), SI
	MOVQ balls_len+16(FP), R9
	MOVL $8, R10

	VPXOR        ZERO, ZERO, ZERO
	VPXOR        UNSURE, UNSURE, UNSURE
	VPBROADCASTD oneToEight<>(SB), ONE
	VBROADCASTSS doubt<>(SB), DOUBT
	TESTQ        R9, R9
	JZ           done

ball:
	VBROADCASTSS ball_x(SI), BALL_X
	VBROADCASTSS ball_z(SI), BALL_Z
	VBROADCASTSS ball_radius(SI), RADIUS2
	VMULPS       RADIUS2, RADIUS2, RADIUS2

	// DX is the lowest level in the lanes. It is 0 if that will do, because a load
	// is slow after a store that only overlaps it.
	XORL    DX, DX
	CMPL    (ball_ys+span_end)(SI), R10
	CMOVLGT (ball_ys+span_first)(SI), DX

levels:
	CMPL         DX, R10
	CMOVLGT      R10, DX
	VMOVD        DX, X0
	VPBROADCASTD X0, Y0
	VPADDD       oneToEight<>(SB), Y0, Y0
	VCVTDQ2PS    Y0, Y0
	VBROADCASTSS ball_y(SI), Y1
	VSUBPS       Y1, Y0, Y0               // dy
	VMULPS       Y0, Y0, DY2

	// DI points to the rows at hand, and CX counts the slices that are left.
	VPBROADCASTD (ball_xs+span_first)(SI), CELL_X
	MOVL         (ball_xs+span_first)(SI), DI
	MOVL         (ball_xs+span_end)(SI), CX
	SUBL         DI, CX
	SHLQ         $6, DI
	ADDQ         R8, DI
	LEAQ         (DI)(DX*4), DI

slice:
	VPADDD    ONE, CELL_X, CELL_X
	VCVTDQ2PS CELL_X, Y0
	VSUBPS    BALL_X, Y0, Y0      // dx
	VMULPS    Y0, Y0, Y0
	VSUBPS    Y0, RADIUS2, Y0     // disc
	VSUBPS    DY2, Y0, Y0         // rest
	VSUBPS    DOUBT, Y0, Y1
	VMAXPS    ZERO, Y1, Y1
	VSQRTPS   Y1, Y1              // half

	VSUBPS     Y1, BALL_Z, Y2
	VADDPS     Y1, BALL_Z, Y3
	VCVTTPS2DQ Y2, Y2         // north
	VCVTTPS2DQ Y3, Y3         // south
	VPSLLVD    Y2, ONE, Y4
	VPSLLVD    Y3, ONE, Y5
	VPSUBD     Y4, Y5, Y5
	VPOR       (DI), Y5, Y5
	VMOVDQU    Y5, (DI)

	VPADDD    ONE, Y3, Y3
	VCVTDQ2PS Y2, Y2
	VCVTDQ2PS Y3, Y3
	VSUBPS    Y2, BALL_Z, Y2     // before
	VSUBPS    BALL_Z, Y3, Y3     // after
	VMINPS    Y2, Y3, Y2
	VMULPS    Y2, Y2, Y2
	VADDPS    DOUBT, Y0, Y0
	VCMPPS    $1, Y0, Y2, Y2     // less than
	VPOR      Y2, UNSURE, UNSURE

	ADDQ $64, DI // the 16 rows of a slice
	DECL CX
	JG   slice

	ADDL R10, DX
	CMPL DX, (ball_ys+span_end)(SI)
	JLT  levels

	ADDQ $ball__size, SI
	DECQ R9
	JNZ  ball

done:
	VPTEST UNSURE, UNSURE
	SETEQ  sure+32(FP)
	VZEROUPPER
	RET
