#include "textflag.h"

// The kernels of vector.go. Go writes the destination last, and the operands in reverse:
// VSUBPS b, a, d is d = a - b. VMINPS b, a, d is d = a if a < b, and otherwise b, even for NaN.
//
// In every kernel DI points to the first argument, AX is the index of the group at hand,
// and CX is the number of values in whole groups.

#define START(base, length) \
	MOVQ base, DI;   \
	MOVQ length, CX; \
	ANDQ $-8, CX;    \
	XORQ AX, AX

// NEXT goes back to loop for the next group. After the last, it leaves AX as the result.
#define NEXT(result) \
	ADDQ $8, AX;     \
	CMPQ AX, CX;     \
	JLT  loop;       \
	MOVQ AX, result; \
	VZEROUPPER

// SPREAD puts a float32, given by its bits, in every lane of a register with the halves x and y.
#define SPREAD(bits, x, y) \
	MOVL         $bits, DX; \
	VMOVD        DX, x;     \
	VBROADCASTSS x, y

// PAIRWISE is left = right OP left.
#define PAIRWISE(OP) \
	VMOVUPS (SI)(AX*4), Y0;     \
	OP      (DI)(AX*4), Y0, Y0; \
	VMOVUPS Y0, (DI)(AX*4)

// WITH_Y1 is values = Y1 OP values.
#define WITH_Y1(OP) \
	OP      (DI)(AX*4), Y1, Y0; \
	VMOVUPS Y0, (DI)(AX*4)

TEXT ·add(SB), NOSPLIT, $0-56
	START(left_base+0(FP), left_len+8(FP))
	MOVQ right_base+24(FP), SI
loop:
	PAIRWISE(VADDPS)
	NEXT(ret+48(FP))
	RET

TEXT ·sub(SB), NOSPLIT, $0-56
	START(left_base+0(FP), left_len+8(FP))
	MOVQ right_base+24(FP), SI
loop:
	VMOVUPS (DI)(AX*4), Y0
	VSUBPS  (SI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(ret+48(FP))
	RET

TEXT ·lesser(SB), NOSPLIT, $0-56
	START(left_base+0(FP), left_len+8(FP))
	MOVQ right_base+24(FP), SI
loop:
	PAIRWISE(VMINPS)
	NEXT(ret+48(FP))
	RET

TEXT ·greater(SB), NOSPLIT, $0-56
	START(left_base+0(FP), left_len+8(FP))
	MOVQ right_base+24(FP), SI
loop:
	PAIRWISE(VMAXPS)
	NEXT(ret+48(FP))
	RET

TEXT ·fill(SB), NOSPLIT, $0-40
	START(values_base+0(FP), values_len+8(FP))
	VBROADCASTSS k+24(FP), Y1
loop:
	VMOVUPS Y1, (DI)(AX*4)
	NEXT(ret+32(FP))
	RET

TEXT ·plus(SB), NOSPLIT, $0-40
	START(values_base+0(FP), values_len+8(FP))
	VBROADCASTSS k+24(FP), Y1
loop:
	WITH_Y1(VADDPS)
	NEXT(ret+32(FP))
	RET

TEXT ·times(SB), NOSPLIT, $0-40
	START(values_base+0(FP), values_len+8(FP))
	VBROADCASTSS k+24(FP), Y1
loop:
	WITH_Y1(VMULPS)
	NEXT(ret+32(FP))
	RET

TEXT ·abs(SB), NOSPLIT, $0-32
	START(values_base+0(FP), values_len+8(FP))
	SPREAD(0x7fffffff, X1, Y1)
loop:
	WITH_Y1(VANDPS)
	NEXT(ret+24(FP))
	RET

TEXT ·squeeze(SB), NOSPLIT, $0-32
	START(values_base+0(FP), values_len+8(FP))
	SPREAD(0xbf800000, X2, Y2) // -1
	SPREAD(0x3f800000, X3, Y3) // 1
	SPREAD(0x3f000000, X4, Y4) // 0.5
	SPREAD(0x41c00000, X5, Y5) // 24
loop:
	VMAXPS  (DI)(AX*4), Y2, Y0
	VMINPS  Y0, Y3, Y0 // c
	VMULPS  Y0, Y0, Y1
	VMULPS  Y0, Y1, Y1
	VDIVPS  Y5, Y1, Y1 // c³/24
	VMULPS  Y4, Y0, Y0
	VSUBPS  Y1, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(ret+24(FP))
	RET

#define AT_LEAST $0x1d
#define AT_MOST  $0x12

TEXT ·leading(SB), NOSPLIT, $0-48
	START(values_base+0(FP), values_len+8(FP))
	VBROADCASTSS low+24(FP), Y2
	VBROADCASTSS high+28(FP), Y3
	MOVL         want+32(FP), BX
loop:
	VMOVUPS   (DI)(AX*4), Y0
	VCMPPS    AT_LEAST, Y2, Y0, Y1
	VCMPPS    AT_MOST, Y3, Y0, Y0
	VANDPS    Y1, Y0, Y0
	VMOVMSKPS Y0, DX // a bit for each value that is inside
	XORL      BX, DX
	JNZ       differs
	NEXT(ret+40(FP))
	RET
differs:
	BSFL DX, DX
	ADDQ DX, AX
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET

// LERP is b = a + t*(b-a).
#define LERP(t, a, b) \
	VSUBPS a, b, b; \
	VMULPS t, b, b; \
	VADDPS a, b, b

TEXT ·blend(SB), NOSPLIT, $0-72
	START(out_base+0(FP), out_len+8(FP))
	MOVQ         northWest+24(FP), R8
	MOVQ         southWest+32(FP), R9
	MOVQ         northEast+40(FP), R10
	MOVQ         southEast+48(FP), R11
	VBROADCASTSS x+56(FP), Y4
	VBROADCASTSS z+60(FP), Y5
loop:
	VMOVUPS (R8)(AX*4), Y0
	VMOVUPS (R9)(AX*4), Y1
	VMOVUPS (R10)(AX*4), Y2
	VMOVUPS (R11)(AX*4), Y3
	LERP(Y5, Y0, Y1)
	LERP(Y5, Y2, Y3)
	LERP(Y4, Y1, Y3)
	VMOVUPS Y3, (DI)(AX*4)
	NEXT(ret+64(FP))
	RET

// STORE_CELLS writes what a register holds of two cells that are four apart, one in each half.
#define STORE_CELLS(x, y, at) \
	VMOVUPS      x, (at)(SI); \
	VEXTRACTF128 $1, y, (at+4*32)(SI)

// FOUR_BLOCKS takes four steps of the running sums in Y0, whose rises are in Y1. That gives a
// register for each step, with a lane for each cell. Memory wants a cell's blocks side by side,
// so it transposes them, within each half of the registers.
#define FOUR_BLOCKS(at) \
	VADDPS    Y1, Y0, Y2;         \
	VADDPS    Y1, Y2, Y3;         \
	VADDPS    Y1, Y3, Y4;         \
	VUNPCKLPS Y2, Y0, Y5;         \
	VUNPCKHPS Y2, Y0, Y6;         \
	VUNPCKLPS Y4, Y3, Y7;         \
	VUNPCKHPS Y4, Y3, Y8;         \
	VADDPS    Y1, Y4, Y0;         \
	VUNPCKLPD Y7, Y5, Y2;         \
	STORE_CELLS(X2, Y2, at);      \
	VUNPCKHPD Y7, Y5, Y2;         \
	STORE_CELLS(X2, Y2, at+1*32); \
	VUNPCKLPD Y8, Y6, Y2;         \
	STORE_CELLS(X2, Y2, at+2*32); \
	VUNPCKHPD Y8, Y6, Y2;         \
	STORE_CELLS(X2, Y2, at+3*32)

// A running sum cannot be split among lanes, so each lane climbs a cell of its own.
TEXT ·climb(SB), NOSPLIT, $0-40
	START(bottoms_base+0(FP), bottoms_len+8(FP))
	MOVQ   out+24(FP), SI
	SPREAD(0x3e000000, X9, Y9) // 1/8
	VXORPS Y10, Y10, Y10
loop:
	VMOVUPS (DI)(AX*4), Y0
	VMOVUPS 4(DI)(AX*4), Y1
	VSUBPS  Y0, Y1, Y1
	VMULPS  Y9, Y1, Y1 // the rise
	VMULPS  Y10, Y1, Y2
	VADDPS  Y2, Y0, Y0 // the lowest block
	FOUR_BLOCKS(0)
	FOUR_BLOCKS(16)
	ADDQ    $(8*32), SI
	NEXT(ret+32(FP))
	RET
