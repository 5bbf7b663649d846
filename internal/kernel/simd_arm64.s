#include "textflag.h"

// The assembler has no vector multiply or add, so VFMLA stands in for both.

// The 4×12 tile lives in V0-V23, a row of B in V24-V29, and A in V30 and V31.
#define ROW(a, c0, c1, c2, c3, c4, c5) \
	VFMLA V24.D2, a.D2, c0.D2 \
	VFMLA V25.D2, a.D2, c1.D2 \
	VFMLA V26.D2, a.D2, c2.D2 \
	VFMLA V27.D2, a.D2, c3.D2 \
	VFMLA V28.D2, a.D2, c4.D2 \
	VFMLA V29.D2, a.D2, c5.D2

#define CLEAR(c0, c1, c2, c3, c4, c5) \
	VEOR c0.B16, c0.B16, c0.B16 \
	VEOR c1.B16, c1.B16, c1.B16 \
	VEOR c2.B16, c2.B16, c2.B16 \
	VEOR c3.B16, c3.B16, c3.B16 \
	VEOR c4.B16, c4.B16, c4.B16 \
	VEOR c5.B16, c5.B16, c5.B16

// STORE writes six values at R9: beta (V31) times what is there, unless beta
// (R10, without its sign) is 0, plus alpha (V30) times the sums.
#define STORE(c0, c1, c2) \
	VEOR   V24.B16, V24.B16, V24.B16       \
	VEOR   V25.B16, V25.B16, V25.B16       \
	VEOR   V26.B16, V26.B16, V26.B16       \
	CBZ    R10, 5(PC)                      \
	VLD1   (R9), [V27.D2, V28.D2, V29.D2]  \
	VFMLA  V31.D2, V27.D2, V24.D2          \
	VFMLA  V31.D2, V28.D2, V25.D2          \
	VFMLA  V31.D2, V29.D2, V26.D2          \
	VFMLA  V30.D2, c0.D2, V24.D2           \
	VFMLA  V30.D2, c1.D2, V25.D2           \
	VFMLA  V30.D2, c2.D2, V26.D2           \
	VST1.P [V24.D2, V25.D2, V26.D2], 48(R9)

#define STOREROW(c0, c1, c2, c3, c4, c5) \
	MOVD R7, R9       \
	STORE(c0, c1, c2) \
	STORE(c3, c4, c5) \
	ADD  R8<<3, R7, R7

// func tileNEON(k int, a []float64, ai, ap int, b, c []float64, ldc int, alpha, beta float64)
TEXT ·tileNEON(SB), NOSPLIT, $0-120
	MOVD k+0(FP), R0
	MOVD a_base+8(FP), R1
	MOVD ai+32(FP), R5
	ADD  R5<<3, R1, R2
	ADD  R5<<3, R2, R3
	ADD  R5<<3, R3, R4
	MOVD ap+40(FP), R5
	LSL  $3, R5
	MOVD b_base+48(FP), R6
	CLEAR(V0, V1, V2, V3, V4, V5)
	CLEAR(V6, V7, V8, V9, V10, V11)
	CLEAR(V12, V13, V14, V15, V16, V17)
	CLEAR(V18, V19, V20, V21, V22, V23)

loop:
	VLD1.P  48(R6), [V24.D2, V25.D2, V26.D2]
	VLD1.P  48(R6), [V27.D2, V28.D2, V29.D2]
	VLD1R.P (R1)(R5), [V30.D2]
	VLD1R.P (R2)(R5), [V31.D2]
	ROW(V30, V0, V1, V2, V3, V4, V5)
	VLD1R.P (R3)(R5), [V30.D2]
	ROW(V31, V6, V7, V8, V9, V10, V11)
	VLD1R.P (R4)(R5), [V31.D2]
	ROW(V30, V12, V13, V14, V15, V16, V17)
	ROW(V31, V18, V19, V20, V21, V22, V23)
	SUB     $1, R0
	CBNZ    R0, loop

	MOVD c_base+72(FP), R7
	MOVD ldc+96(FP), R8
	MOVD alpha+104(FP), R10
	VDUP R10, V30.D2
	MOVD beta+112(FP), R10
	VDUP R10, V31.D2
	LSL  $1, R10
	STOREROW(V0, V1, V2, V3, V4, V5)
	STOREROW(V6, V7, V8, V9, V10, V11)
	STOREROW(V12, V13, V14, V15, V16, V17)
	STOREROW(V18, V19, V20, V21, V22, V23)
	RET

// SUM adds both lanes of v to F0.
#define SUM(v) \
	VMOV  v.D[0], V1.D[0] \
	FADDD F1, F0          \
	VMOV  v.D[1], V1.D[0] \
	FADDD F1, F0

// func dotNEON(x, y []float64) float64
TEXT ·dotNEON(SB), NOSPLIT, $0-56
	MOVD x_base+0(FP), R1
	MOVD x_len+8(FP), R0
	MOVD y_base+24(FP), R2
	CLEAR(V0, V1, V16, V17, V18, V19)

vectors:
	CMP    $8, R0
	BLT    reduce
	VLD1.P 64(R1), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1.P 64(R2), [V8.D2, V9.D2, V10.D2, V11.D2]
	VFMLA  V4.D2, V8.D2, V16.D2
	VFMLA  V5.D2, V9.D2, V17.D2
	VFMLA  V6.D2, V10.D2, V18.D2
	VFMLA  V7.D2, V11.D2, V19.D2
	SUB    $8, R0
	B      vectors

reduce:
	SUM(V16)
	SUM(V17)
	SUM(V18)
	SUM(V19)

scalars:
	CBZ     R0, done
	FMOVD.P 8(R1), F1
	FMOVD.P 8(R2), F2
	FMADDD  F1, F0, F2, F0
	SUB     $1, R0
	B       scalars

done:
	FMOVD F0, ret+48(FP)
	RET

// func axpyNEON(alpha float64, x, y []float64)
TEXT ·axpyNEON(SB), NOSPLIT, $0-56
	MOVD alpha+0(FP), R0
	VDUP R0, V0.D2
	MOVD x_base+8(FP), R1
	MOVD x_len+16(FP), R0
	MOVD y_base+32(FP), R2

vectors:
	CMP    $8, R0
	BLT    scalars
	VLD1.P 64(R1), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1   (R2), [V8.D2, V9.D2, V10.D2, V11.D2]
	VFMLA  V0.D2, V4.D2, V8.D2
	VFMLA  V0.D2, V5.D2, V9.D2
	VFMLA  V0.D2, V6.D2, V10.D2
	VFMLA  V0.D2, V7.D2, V11.D2
	VST1.P [V8.D2, V9.D2, V10.D2, V11.D2], 64(R2)
	SUB    $8, R0
	B      vectors

scalars:
	CBZ     R0, done
	FMOVD.P 8(R1), F1
	FMOVD   (R2), F2
	FMADDD  F0, F2, F1, F2
	FMOVD.P F2, 8(R2)
	SUB     $1, R0
	B       scalars

done:
	RET
