#include "go_asm.h"
#include "textflag.h"

// This is addChords, with a level in each of eight lanes. Go writes the destination
// last, and the operands in reverse: VSUBPS b, a, d is d = a - b.

DATA oneToEight<>+0(SB)/8, $0x0000000200000001
DATA oneToEight<>+8(SB)/8, $0x0000000400000003
DATA oneToEight<>+16(SB)/8, $0x0000000600000005
DATA oneToEight<>+24(SB)/8, $0x0000000800000007
GLOBL oneToEight<>(SB), RODATA|NOPTR, $32

DATA margin<>+0(SB)/4, $0x50800000 // 0x1p34
GLOBL margin<>(SB), RODATA|NOPTR, $4

#define ACROSS Y6 // from the ball's centre to the slice at hand
#define UNSURE Y7
#define BALL_Z Y8
#define SMALL Y9
#define LARGE Y10
#define MARGIN Y11
#define ONE Y12 // the integer
#define ONE_FIXED Y13
#define ZERO Y14

// CHORD turns the limit in a register into b.chord(limit).
#define CHORD(limit, spare) \
	VMAXPS     ZERO, limit, limit;                \
	VSQRTPS    limit, limit;                      \
	VCVTTPS2DQ limit, limit;                      \
	VPSUBD     limit, BALL_Z, spare;              \
	VPADDD     limit, BALL_Z, limit;              \
	VPSRLD     $const_fractionBits, spare, spare; \
	VPSRLD     $const_fractionBits, limit, limit; \
	VPSLLVD    spare, ONE, spare;                 \
	VPSLLVD    limit, ONE, limit;                 \
	VPSUBD     spare, limit, limit

// func chordKernel(cells *world.Cells, balls []ball) (sure bool)
TEXT ·chordKernel(SB), NOSPLIT, $0-33
	MOVQ cells+0(FP), R8
	MOVQ balls_base+8(FP), SI
	MOVQ balls_len+16(FP), R9
	MOVL $8, R10

	VPXOR        ZERO, ZERO, ZERO
	VPXOR        UNSURE, UNSURE, UNSURE
	VPBROADCASTD oneToEight<>(SB), ONE
	VPSLLD       $const_fractionBits, ONE, ONE_FIXED
	VBROADCASTSS margin<>(SB), MARGIN
	TESTQ        R9, R9
	JZ           done

ball:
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
	VPSLLD       $const_fractionBits, Y0, Y0
	VPBROADCASTD ball_y(SI), Y1
	VPSUBD       Y1, Y0, Y0
	VCVTDQ2PS    Y0, Y0
	VMULPS       Y0, Y0, Y0
	VPBROADCASTD ball_radius(SI), Y1
	VCVTDQ2PS    Y1, Y1
	VMULPS       Y1, Y1, Y1
	VSUBPS       Y0, Y1, Y0                  // disc
	VSUBPS       MARGIN, Y0, SMALL
	VADDPS       MARGIN, Y0, LARGE

	VPBROADCASTD (ball_xs+span_first)(SI), Y0
	VPSLLD       $const_fractionBits, Y0, Y0
	VPBROADCASTD ball_x(SI), Y1
	VPSUBD       Y1, Y0, ACROSS
	VPBROADCASTD ball_z(SI), BALL_Z

	// DI points to the rows at hand, and CX counts the slices that are left.
	MOVL (ball_xs+span_first)(SI), DI
	MOVL (ball_xs+span_end)(SI), CX
	SUBL DI, CX
	SHLQ $6, DI
	ADDQ R8, DI
	LEAQ (DI)(DX*4), DI

slice:
	VPADDD    ONE_FIXED, ACROSS, ACROSS
	VCVTDQ2PS ACROSS, Y1
	VMULPS    Y1, Y1, Y1
	VSUBPS    Y1, SMALL, Y0
	VSUBPS    Y1, LARGE, Y1
	CHORD(Y0, Y2)
	CHORD(Y1, Y3)
	VPXOR     Y0, Y1, Y1
	VPOR      Y1, UNSURE, UNSURE
	VPOR      (DI), Y0, Y0
	VMOVDQU   Y0, (DI)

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
