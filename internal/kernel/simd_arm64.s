#include "textflag.h"

// Each routine is a macro of T, the arrangement of a register: D2 or S4. The
// assembler has no vector multiply or add, so VFMLA stands in for both.

// A tile, 4 rows of 6 registers, lives in V0-V23, a row of B in V24-V29, and A in V30 and V31.
#define ROW(T, a, c0, c1, c2, c3, c4, c5) \
	VFMLA V24.T, a.T, c0.T \
	VFMLA V25.T, a.T, c1.T \
	VFMLA V26.T, a.T, c2.T \
	VFMLA V27.T, a.T, c3.T \
	VFMLA V28.T, a.T, c4.T \
	VFMLA V29.T, a.T, c5.T

#define CLEAR(c0, c1, c2, c3, c4, c5) \
	VEOR c0.B16, c0.B16, c0.B16 \
	VEOR c1.B16, c1.B16, c1.B16 \
	VEOR c2.B16, c2.B16, c2.B16 \
	VEOR c3.B16, c3.B16, c3.B16 \
	VEOR c4.B16, c4.B16, c4.B16 \
	VEOR c5.B16, c5.B16, c5.B16

// STORE writes three registers at R9: beta (V31) times what is there, unless beta
// (R10, without its sign) is 0, plus alpha (V30) times the sums.
#define STORE(T, c0, c1, c2)             \
	VEOR   V24.B16, V24.B16, V24.B16     \
	VEOR   V25.B16, V25.B16, V25.B16     \
	VEOR   V26.B16, V26.B16, V26.B16     \
	CBZ    R10, 5(PC)                    \
	VLD1   (R9), [V27.T, V28.T, V29.T]   \
	VFMLA  V31.T, V27.T, V24.T           \
	VFMLA  V31.T, V28.T, V25.T           \
	VFMLA  V31.T, V29.T, V26.T           \
	VFMLA  V30.T, c0.T, V24.T            \
	VFMLA  V30.T, c1.T, V25.T            \
	VFMLA  V30.T, c2.T, V26.T            \
	VST1.P [V24.T, V25.T, V26.T], 48(R9)

#define STOREROW(T, c0, c1, c2, c3, c4, c5) \
	MOVD R7, R9                             \
	STORE(T, c0, c1, c2)                    \
	STORE(T, c3, c4, c5)                    \
	ADD  R8, R7, R7

// TILE takes alpha in R11 and beta in R10. A value has 1<<shift bytes.
#define TILE(T, shift)                        \
	MOVD k+0(FP), R0                          \
	MOVD a_base+8(FP), R1                     \
	MOVD ai+32(FP), R5                        \
	ADD  R5<<shift, R1, R2                    \
	ADD  R5<<shift, R2, R3                    \
	ADD  R5<<shift, R3, R4                    \
	MOVD ap+40(FP), R5                        \
	LSL  $shift, R5                           \
	MOVD b_base+48(FP), R6                    \
	CLEAR(V0, V1, V2, V3, V4, V5)             \
	CLEAR(V6, V7, V8, V9, V10, V11)           \
	CLEAR(V12, V13, V14, V15, V16, V17)       \
	CLEAR(V18, V19, V20, V21, V22, V23)       \
loop:                                         \
	VLD1.P  48(R6), [V24.T, V25.T, V26.T]     \
	VLD1.P  48(R6), [V27.T, V28.T, V29.T]     \
	VLD1R.P (R1)(R5), [V30.T]                 \
	VLD1R.P (R2)(R5), [V31.T]                 \
	ROW(T, V30, V0, V1, V2, V3, V4, V5)       \
	VLD1R.P (R3)(R5), [V30.T]                 \
	ROW(T, V31, V6, V7, V8, V9, V10, V11)     \
	VLD1R.P (R4)(R5), [V31.T]                 \
	ROW(T, V30, V12, V13, V14, V15, V16, V17) \
	ROW(T, V31, V18, V19, V20, V21, V22, V23) \
	SUB     $1, R0                            \
	CBNZ    R0, loop                          \
	MOVD c_base+72(FP), R7                    \
	MOVD ldc+96(FP), R8                       \
	LSL  $shift, R8                           \
	VDUP R11, V30.T                           \
	VDUP R10, V31.T                           \
	LSL  $(65-(8<<shift)), R10                \
	STOREROW(T, V0, V1, V2, V3, V4, V5)       \
	STOREROW(T, V6, V7, V8, V9, V10, V11)     \
	STOREROW(T, V12, V13, V14, V15, V16, V17) \
	STOREROW(T, V18, V19, V20, V21, V22, V23) \
	RET

// func tileNEON(k int, a []float64, ai, ap int, b, c []float64, ldc int, alpha, beta float64)
TEXT ·tileNEON(SB), NOSPLIT, $0-120
	MOVD alpha+104(FP), R11
	MOVD beta+112(FP), R10
	TILE(D2, 3)

// func tileNEONSingle(k int, a []float32, ai, ap int, b, c []float32, ldc int, alpha, beta float32)
TEXT ·tileNEONSingle(SB), NOSPLIT, $0-112
	MOVWU alpha+104(FP), R11
	MOVWU beta+108(FP), R10
	TILE(S4, 2)

// SUM2 and SUM4 add the lanes of v to F0.
#define SUM2(v) \
	VMOV  v.D[0], V1.D[0] \
	FADDD F1, F0          \
	VMOV  v.D[1], V1.D[0] \
	FADDD F1, F0

#define SUM4(v)           \
	VMOV  v.S[0], V1.S[0] \
	FADDS F1, F0          \
	VMOV  v.S[1], V1.S[0] \
	FADDS F1, F0          \
	VMOV  v.S[2], V1.S[0] \
	FADDS F1, F0          \
	VMOV  v.S[3], V1.S[0] \
	FADDS F1, F0

// DOT and AXPY take 64 bytes at a time, and then single values of the given size.
#define DOT(T, size, SUM, MOVE, MADD)         \
	MOVD x_base+0(FP), R1                     \
	MOVD x_len+8(FP), R0                      \
	MOVD y_base+24(FP), R2                    \
	CLEAR(V0, V1, V16, V17, V18, V19)         \
vectors:                                      \
	CMP    $(64/size), R0                     \
	BLT    reduce                             \
	VLD1.P 64(R1), [V4.T, V5.T, V6.T, V7.T]   \
	VLD1.P 64(R2), [V8.T, V9.T, V10.T, V11.T] \
	VFMLA  V4.T, V8.T, V16.T                  \
	VFMLA  V5.T, V9.T, V17.T                  \
	VFMLA  V6.T, V10.T, V18.T                 \
	VFMLA  V7.T, V11.T, V19.T                 \
	SUB    $(64/size), R0                     \
	B      vectors                            \
reduce:                                       \
	SUM(V16)                                  \
	SUM(V17)                                  \
	SUM(V18)                                  \
	SUM(V19)                                  \
scalars:                                      \
	CBZ     R0, done                          \
	MOVE.P size(R1), F1                       \
	MOVE.P size(R2), F2                       \
	MADD  F1, F0, F2, F0                      \
	SUB     $1, R0                            \
	B       scalars                           \
done:

#define AXPY(T, size, MOVE, MADD)             \
	VDUP R0, V0.T                             \
	MOVD x_base+8(FP), R1                     \
	MOVD x_len+16(FP), R0                     \
	MOVD y_base+32(FP), R2                    \
vectors:                                      \
	CMP    $(64/size), R0                     \
	BLT    scalars                            \
	VLD1.P 64(R1), [V4.T, V5.T, V6.T, V7.T]   \
	VLD1   (R2), [V8.T, V9.T, V10.T, V11.T]   \
	VFMLA  V0.T, V4.T, V8.T                   \
	VFMLA  V0.T, V5.T, V9.T                   \
	VFMLA  V0.T, V6.T, V10.T                  \
	VFMLA  V0.T, V7.T, V11.T                  \
	VST1.P [V8.T, V9.T, V10.T, V11.T], 64(R2) \
	SUB    $(64/size), R0                     \
	B      vectors                            \
scalars:                                      \
	CBZ     R0, done                          \
	MOVE.P size(R1), F1                       \
	MOVE   (R2), F2                           \
	MADD  F0, F2, F1, F2                      \
	MOVE.P F2, size(R2)                       \
	SUB     $1, R0                            \
	B       scalars                           \
done:                                         \
	RET

// func dotNEON(x, y []float64) float64
TEXT ·dotNEON(SB), NOSPLIT, $0-56
	DOT(D2, 8, SUM2, FMOVD, FMADDD)
	FMOVD F0, ret+48(FP)
	RET

// func axpyNEON(alpha float64, x, y []float64)
TEXT ·axpyNEON(SB), NOSPLIT, $0-56
	MOVD alpha+0(FP), R0
	AXPY(D2, 8, FMOVD, FMADDD)

// func dotNEONSingle(x, y []float32) float32
TEXT ·dotNEONSingle(SB), NOSPLIT, $0-52
	DOT(S4, 4, SUM4, FMOVS, FMADDS)
	FMOVS F0, ret+48(FP)
	RET

// func axpyNEONSingle(alpha float32, x, y []float32)
TEXT ·axpyNEONSingle(SB), NOSPLIT, $0-56
	MOVWU alpha+0(FP), R0
	AXPY(S4, 4, FMOVS, FMADDS)
