#include "textflag.h"

// The assembler lacks these instructions on four float32s. They take register numbers, the result last.
#define OP(code, m, n, d) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define VADD4(m, n, d) OP(0x4e20d400, m, n, d)
#define VSUB4(m, n, d) OP(0x4ea0d400, m, n, d)
#define VMUL4(m, n, d) OP(0x6e20dc00, m, n, d)
#define VMULADD4(m, n, d) OP(0x4e20cc00, m, n, d)
#define VMAX4(m, n, d) OP(0x4e20f400, m, n, d)
#define VABSDIFF4(m, n, d) OP(0x6ea0d400, m, n, d)
#define VSQRT4(n, d) OP(0x6ea1f800, 0, n, d)

// A line keeps its sums in V0-V5, a row of the panel or of c in V8-V13, and a value of a in V6.
#define EACH(f) f(0); f(1); f(2); f(3); f(4); f(5)
#define CLEAR(i) OP(0x6e201c00, i, i, i)
#define L1(i) VABSDIFF4(6, 8+i, 8+i); VADD4(8+i, i, i)
#define L2(i) VSUB4(6, 8+i, 8+i); VMULADD4(8+i, 8+i, i)
#define OLD(i) VADD4(8+i, i, i)
#define ROOT(i) VSQRT4(i, i)

#define LOAD(from)                            \
	VLD1.P 48(from), [V8.S4, V9.S4, V10.S4]   \
	VLD1.P 48(from), [V11.S4, V12.S4, V13.S4]

#define LINE(norm)                        \
	MOVD    k+0(FP), R0                   \
	MOVD    a_base+8(FP), R1              \
	MOVD    b_base+40(FP), R2             \
	MOVD    c_base+64(FP), R3             \
	EACH(CLEAR)                           \
	CBZ     R0, summed                    \
loop:                                     \
	VLD1R.P 4(R1), [V6.S4]                \
	LOAD(R2)                              \
	EACH(norm)                            \
	SUB     $1, R0                        \
	CBNZ    R0, loop                      \
summed:                                   \
	MOVBU   add+96(FP), R0                \
	CBZ     R0, added                     \
	MOVD    R3, R2                        \
	LOAD(R2)                              \
	EACH(OLD)                             \
added:                                    \
	MOVBU   root+97(FP), R0               \
	CBZ     R0, store                     \
	EACH(ROOT)                            \
store:                                    \
	VST1.P  [V0.S4, V1.S4, V2.S4], 48(R3) \
	VST1    [V3.S4, V4.S4, V5.S4], (R3)   \
	RET

// func lineL1NEON(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool)
TEXT ·lineL1NEON(SB), NOSPLIT, $0-98
	LINE(L1)

// func lineL2NEON(k int, a []float32, lda int, b, c []float32, ldc int, add, root bool)
TEXT ·lineL2NEON(SB), NOSPLIT, $0-98
	LINE(L2)

// TERM is a step of Horner's rule at V0.
#define TERM(coefficient, from, to) VMOV coefficient.B16, to.B16; VFMLA V0.S4, from.S4, to.S4

// func decayNEON(x []float32, gain float32)
TEXT ·decayNEON(SB), NOSPLIT, $0-28
	MOVD    x_base+0(FP), R1
	MOVD    x_len+8(FP), R0
	FMOVS   gain+24(FP), F15
	FNEGS   F15, F15
	VDUP    V15.S[0], V15.S4
	MOVD    $·decayConstants(SB), R2
	VLD4R.P 16(R2), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD4R.P 16(R2), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD2R   (R2), [V24.S4, V25.S4]
	CBZ     R0, done

loop:
	VLD1   (R1), [V0.S4]
	VMUL4(15, 0, 0)
	VMAX4(16, 0, 0)
	TERM(V18, V17, V1)
	VSUB4(18, 1, 2)               // n
	VFMLS  V19.S4, V2.S4, V0.S4   // r
	VSHL   $23, V1.S4, V1.S4      // 2ⁿ
	TERM(V21, V20, V3)
	TERM(V22, V3, V4)
	TERM(V23, V4, V3)
	TERM(V24, V3, V4)
	TERM(V25, V4, V3)
	TERM(V25, V3, V4)
	VMUL4(1, 4, 4)
	VST1.P [V4.S4], 16(R1)
	SUB    $4, R0
	CBNZ   R0, loop

done:
	RET
