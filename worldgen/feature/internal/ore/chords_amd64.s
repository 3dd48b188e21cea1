#include "go_asm.h"
#include "textflag.h"

// This is addPlainChords, with a level in each lane. Go writes the destination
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

// CHORD turns the limit in a register into chord(b.z, limit).
#define CHORD(limit, spare) \
	VMAXPS     ZERO, limit, limit;   \
	VSQRTPS    limit, limit;         \
	VSUBPS     limit, BALL_Z, spare; \
	VADDPS     limit, BALL_Z, limit; \
	VCVTTPS2DQ spare, spare;         \
	VCVTTPS2DQ limit, limit;         \
	VPSLLVD    spare, ONE, spare;    \
	VPSLLVD    limit, ONE, limit;    \
	VPSUBD     spare, limit, limit

// func addChordsAVX2(rows *uint32, count int, firstX, firstY int32, b *ball) (sure bool)
TEXT ·addChordsAVX2(SB), NOSPLIT, $0-33
	MOVQ rows+0(FP), DI
	MOVQ count+8(FP), CX
	MOVL firstX+16(FP), AX
	MOVL firstY+20(FP), DX
	MOVQ b+24(FP), SI

	VPXOR        ZERO, ZERO, ZERO
	VPXOR        UNSURE, UNSURE, UNSURE
	VPBROADCASTD oneToEight<>(SB), ONE
	VBROADCASTSS doubt<>(SB), DOUBT
	VBROADCASTSS ball_x(SI), BALL_X
	VBROADCASTSS ball_z(SI), BALL_Z
	VBROADCASTSS ball_radius(SI), RADIUS2
	VMULPS       RADIUS2, RADIUS2, RADIUS2
	VMOVD        AX, X0
	VPBROADCASTD X0, CELL_X

	VMOVD        DX, X0
	VPBROADCASTD X0, Y0
	VPADDD       oneToEight<>(SB), Y0, Y0
	VCVTDQ2PS    Y0, Y0
	VBROADCASTSS ball_y(SI), Y1
	VSUBPS       Y1, Y0, Y0
	VMULPS       Y0, Y0, DY2

slice:
	VPADDD    ONE, CELL_X, CELL_X
	VCVTDQ2PS CELL_X, Y0
	VSUBPS    BALL_X, Y0, Y0 // dx
	VMULPS    Y0, Y0, Y0
	VSUBPS    Y0, RADIUS2, Y0 // disc
	VSUBPS    DY2, Y0, Y0 // rest
	VADDPS    DOUBT, Y0, Y1
	VSUBPS    DOUBT, Y0, Y0
	CHORD(Y0, Y2)
	CHORD(Y1, Y3)
	VPXOR     Y0, Y1, Y1
	VPOR      Y1, UNSURE, UNSURE
	VPOR      (DI), Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $64, DI // the 16 rows of a slice
	DECQ      CX
	JNZ       slice

	VPTEST UNSURE, UNSURE
	SETEQ  sure+32(FP)
	VZEROUPPER
	RET
