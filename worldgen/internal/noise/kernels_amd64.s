#include "go_asm.h"
#include "textflag.h"

// perlin.go for eight points at once, with the same operations in the same order.
// Go writes the destination last, and the operands in reverse: VSUBPS b, a, d is d = a - b.

// CONSTANT defines a register's worth of memory that repeats eight bytes.
#define CONSTANT(name, bits) \
	DATA  name<>+0(SB)/8, $bits;  \
	DATA  name<>+8(SB)/8, $bits;  \
	DATA  name<>+16(SB)/8, $bits; \
	DATA  name<>+24(SB)/8, $bits; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

// These are float64s.
CONSTANT(half, 0.5)
CONSTANT(period, 33554432.0)
CONSTANT(halfPeriod, 16777216.0)
CONSTANT(perPeriod, 0x3e60000000000000)
CONSTANT(noSign, 0x7fffffffffffffff)
CONSTANT(nudge, 0x3e7ad7f2a0000000)

// These are pairs of float32s.
CONSTANT(two, 0x4000000040000000)
CONSTANT(six, 0x40c0000040c00000)
CONSTANT(ten, 0x4120000041200000)
CONSTANT(fifteen, 0x4170000041700000)

// These are pairs of masks.
CONSTANT(lowByte, 0x000000ff000000ff)
CONSTANT(topNibble, 0x0f0000000f000000)
CONSTANT(zeroRest, 0x0080808000808080)

#define FLOOR    $9
#define AT_LEAST $0x1d

// WRAP is Y1 = wrap(Y0). It skips the sum unless some lane's magnitude is half the period or more.
#define WRAP \
	VANDPD    noSign<>(SB), Y0, Y2;                \
	VCMPPD    AT_LEAST, halfPeriod<>(SB), Y2, Y2;  \
	VMOVAPD   Y0, Y1;                              \
	VTESTPD   Y2, Y2;                              \
	JZ        7(PC);                               \
	VMULPD    perPeriod<>(SB), Y0, Y1;             \
	VADDPD    half<>(SB), Y1, Y1;                  \
	VROUNDPD  FLOOR, Y1, Y1;                       \
	VMULPD    period<>(SB), Y1, Y1;                \
	VANDPD    Y2, Y1, Y1;                          \
	VSUBPD    Y1, Y0, Y1

// SPLIT locates four coordinates, given the scale in Y14 and the origin in Y15. It stores their
// cells. It leaves the scaled coordinates in Y0, and where they are within the cells in Y1.
#define SPLIT(lane) \
	VMULPD      (lane*8)(SI), Y14, Y0;   \
	WRAP;                                \
	VADDPD      Y15, Y1, Y1;             \
	VROUNDPD    FLOOR, Y1, Y2;           \
	VSUBPD      Y2, Y1, Y1;              \
	VCVTTPD2DQY Y2, X2;                  \
	VMOVDQU     X2, (pointGroup_cell+lane*4)(DI)

// FADE stores the fade of the eight float32s in Y4.
#define FADE \
	VMULPS  six<>(SB), Y4, Y0;     \
	VSUBPS  fifteen<>(SB), Y0, Y0; \
	VMULPS  Y4, Y0, Y0;            \
	VADDPS  ten<>(SB), Y0, Y0;     \
	VMULPS  Y4, Y4, Y1;            \
	VMULPS  Y4, Y1, Y1;            \
	VMULPS  Y1, Y0, Y0;            \
	VMOVUPS Y0, pointGroup_fade(DI)

#define NEXT_GROUP \
	ADDQ $(8*8), SI;            \
	ADDQ $pointGroup__size, DI; \
	DECQ CX;                    \
	JNZ  loop

TEXT ·locate(SB), NOSPLIT, $0-48
	MOVQ         points_base+0(FP), DI
	MOVQ         points_len+8(FP), CX
	MOVQ         coordinates+24(FP), SI
	VBROADCASTSD scale+32(FP), Y14
	VBROADCASTSD origin+40(FP), Y15
loop:
	SPLIT(0)
	VCVTPD2PSY  Y1, X4
	SPLIT(4)
	VCVTPD2PSY  Y1, X5
	VINSERTF128 $1, X5, Y4, Y4
	VMOVUPS     Y4, pointGroup_within(DI)
	FADE
	NEXT_GROUP
	VZEROUPPER
	RET

// SMEAR follows SPLIT, and stores where the points are above their ledges. Y12 is 0, and Y13 the smear.
#define SMEAR(lane) \
	VCMPPD     AT_LEAST, Y12, Y0, Y2; \
	VMINPD     Y1, Y0, Y0;            \
	VBLENDVPD  Y2, Y0, Y1, Y0;        \ // the limit
	VDIVPD     Y13, Y0, Y0;           \
	VADDPD     nudge<>(SB), Y0, Y0;   \
	VROUNDPD   FLOOR, Y0, Y0;         \
	VMULPD     Y13, Y0, Y0;           \ // the ledge
	VSUBPD     Y0, Y1, Y0;            \
	VCVTPD2PSY Y0, X0;                \
	VMOVUPS    X0, (pointGroup_within+lane*4)(DI)

TEXT ·locateSmeared(SB), NOSPLIT, $0-56
	MOVQ         points_base+0(FP), DI
	MOVQ         points_len+8(FP), CX
	MOVQ         coordinates+24(FP), SI
	VBROADCASTSD scale+32(FP), Y14
	VBROADCASTSD origin+40(FP), Y15
	VBROADCASTSD smear+48(FP), Y13
	VXORPD       Y12, Y12, Y12
loop:
	SPLIT(0)
	SMEAR(0)
	VCVTPD2PSY  Y1, X4
	SPLIT(4)
	SMEAR(4)
	VCVTPD2PSY  Y1, X5
	VINSERTF128 $1, X5, Y4, Y4
	FADE
	NEXT_GROUP
	VZEROUPPER
	RET

// halfGradients has the top byte of half of each gradient's x, y and z. The other three bytes of
// 0.5, -0.5 and 0 are zero, so one shuffle of bytes looks up eight floats. The offsets that
// they multiply are doubled to make up for it, which rounds nothing.
DATA halfGradients<>+0(SB)/8, $"\x3f\xbf\x3f\xbf\x3f\xbf\x3f\xbf" // x
DATA halfGradients<>+8(SB)/8, $"\x00\x00\x00\x00\x3f\x00\xbf\x00"
DATA halfGradients<>+16(SB)/8, $"\x3f\x3f\xbf\xbf\x00\x00\x00\x00" // y
DATA halfGradients<>+24(SB)/8, $"\x3f\xbf\x3f\xbf\x3f\xbf\x3f\xbf"
DATA halfGradients<>+32(SB)/8, $"\x00\x00\x00\x00\x3f\x3f\xbf\xbf" // z
DATA halfGradients<>+40(SB)/8, $"\x3f\x3f\xbf\xbf\x00\x3f\x00\xbf"
GLOBL halfGradients<>(SB), RODATA|NOPTR, $48

// PAIR looks up the low byte of each lane of at in the permutation. In each lane of to, it
// leaves that entry in the lowest byte, and the next entry in the second.
#define PAIR(at, to) \
	VPAND      lowByte<>(SB), at, Y0; \
	VPCMPEQD   Y1, Y1, Y1;            \
	VPXOR      to, to, to;            \
	VPGATHERDD Y1, (BX)(Y0*1), to

// PAIRS takes a PAIR one axis on. It adds a cell to each of its entries, and looks both sums up.
#define PAIRS(pair, cell, first, second) \
	VPADDD cell, pair, Y2; \
	VPSRLD $8, pair, Y3;   \
	VPADDD cell, Y3, Y3;   \
	PAIR(Y2, first);       \
	PAIR(Y3, second)

// STRAYS is zero in each lane whose cell is that of the first.
#define STRAYS(points, to) \
	VPBROADCASTD pointGroup_cell(points), to; \
	VPXOR        pointGroup_cell(points), to, to

// ONE_SIDE gives every lane the first lane's low and high pair, in the west or the east. AX is its cell along x.
#define ONE_SIDE(side, low, high) \
	MOVBLZX      side(BX)(AX*1), DX;       \
	ADDB         pointGroup_cell(R9), DX;  \
	MOVBLZX      (BX)(DX*1), SI;           \
	MOVBLZX      1(BX)(DX*1), DX;          \
	ADDB         pointGroup_cell(R10), SI; \
	ADDB         pointGroup_cell(R10), DX; \
	VPBROADCASTD (BX)(SI*1), low;          \
	VPBROADCASTD (BX)(DX*1), high

// OFFSETS stores twice the offsets of some points from the two sides of their cells.
#define OFFSETS(points, near, far) \
	VMOVUPS pointGroup_within(points), Y0; \
	VADDPS  Y0, Y0, Y0;                    \
	VMOVUPS Y0, near;                      \
	VSUBPS  two<>(SB), Y0, Y0;             \
	VMOVUPS Y0, far

// SLOPE is slope, for the hash that a shift brings to the top byte of a pair.
#define SLOPE(pair, shift, x, y, z, to) \
	VPSLLD  $shift, pair, Y0;        \
	VPAND   topNibble<>(SB), Y0, Y0; \
	VPOR    zeroRest<>(SB), Y0, Y0;  \
	VPSHUFB Y0, Y13, to;             \
	VMULPS  x, to, to;               \
	VPSHUFB Y0, Y14, Y1;             \
	VMULPS  y, Y1, Y1;               \
	VADDPS  Y1, to, to;              \
	VPSHUFB Y0, Y15, Y1;             \
	VMULPS  z, Y1, Y1;               \
	VADDPS  Y1, to, to

// FADE_TO is b = a + t*(b-a), where t is the fade of some points.
#define FADE_TO(points, a, b) \
	VSUBPS a, b, b;                       \
	VMULPS pointGroup_fade(points), b, b; \
	VADDPS a, b, b

// FACE blends the four corners on the north or the south of the cell.
#define FACE(shift, z, to) \
	SLOPE(Y8, shift, WEST, LOW, z, Y2);   \
	SLOPE(Y10, shift, EAST, LOW, z, Y3);  \
	FADE_TO(R8, Y2, Y3);                  \
	SLOPE(Y9, shift, WEST, HIGH, z, Y2);  \
	SLOPE(Y11, shift, EAST, HIGH, z, to); \
	FADE_TO(R8, Y2, to);                  \
	FADE_TO(R9, Y3, to)

TEXT ·addPerlin(SB), NOSPLIT, $192-60
// The doubled offsets of a point from the corners of its cell lie on the stack.
#define WEST  0(SP)
#define EAST  32(SP)
#define LOW   64(SP)
#define HIGH  96(SP)
#define NORTH 128(SP)
#define SOUTH 160(SP)

	MOVQ           sums+0(FP), DI
	MOVQ           xs_base+8(FP), R8
	MOVQ           xs_len+16(FP), CX
	MOVQ           ys+32(FP), R9
	MOVQ           zs+40(FP), R10
	MOVQ           p+48(FP), BX
	VBROADCASTSS   weight+56(FP), Y12
	VBROADCASTI128 halfGradients<>+0(SB), Y13
	VBROADCASTI128 halfGradients<>+16(SB), Y14
	VBROADCASTI128 halfGradients<>+32(SB), Y15
loop:
	OFFSETS(R8, WEST, EAST)
	OFFSETS(R9, LOW, HIGH)
	OFFSETS(R10, NORTH, SOUTH)
	STRAYS(R8, Y2)
	STRAYS(R9, Y3)
	STRAYS(R10, Y4)
	VPOR    Y2, Y3, Y3
	VPOR    Y3, Y4, Y4
	VPTEST  Y4, Y4
	JNZ     apart

	// All eight points are in one cell, as is usual for low octaves, so one lane's hashes serve for all.
	MOVBLZX pointGroup_cell(R8), AX
	ONE_SIDE(0, Y8, Y9)
	ONE_SIDE(1, Y10, Y11)
	JMP     hashed

apart:
	VMOVDQU pointGroup_cell(R8), Y2
	PAIR(Y2, Y4)
	PAIRS(Y4, pointGroup_cell(R9), Y5, Y6)    // west and east
	PAIRS(Y5, pointGroup_cell(R10), Y8, Y9)   // low and high in the west
	PAIRS(Y6, pointGroup_cell(R10), Y10, Y11) // and in the east

hashed:
	FACE(24, NORTH, Y4)
	FACE(16, SOUTH, Y5)
	FADE_TO(R10, Y4, Y5)
	VMULPS  Y12, Y5, Y5
	VADDPS  (DI), Y5, Y5
	VMOVUPS Y5, (DI)
	ADDQ    $(8*4), DI
	ADDQ    $pointGroup__size, R8
	ADDQ    $pointGroup__size, R9
	ADDQ    $pointGroup__size, R10
	DECQ    CX
	JNZ     loop
	VZEROUPPER
	RET
