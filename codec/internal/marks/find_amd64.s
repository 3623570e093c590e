//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define text   SI
#define length DX
#define base   BX // the offset in text of the current stride
#define next   DI // where the stride's first mark goes
#define slot   R8
#define found  AX // a bit for each mark of the stride

#define spaces   Y1
#define bars     Y2
#define greatest Y3 // of the bytes so far

#define SPREAD(char, x, y) \
	MOVL         $char, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// MARKS sets a bit for each of 32 bytes that is a mark.
#define MARKS(offset, bits) \
	VMOVDQU   offset(text)(base*1), Y0; \
	VPMAXUB   Y0, greatest, greatest;   \
	VPMINUB   spaces, Y0, Y5;           \
	VPCMPEQB  Y0, Y5, Y5;               \
	VPCMPEQB  bars, Y0, Y0;             \
	VPOR      Y0, Y5, Y5;               \
	VPMOVMSKB Y5, bits

// STORE moves the first mark from found to a slot. If none is left, it stores a
// value that is never used.
#define STORE(i) \
	TZCNTQ found, CX;       \
	ADDL   base, CX;        \
	MOVW   CX, (2*i)(slot); \
	BLSRQ  found, found

// func findByVectors(text []byte, into *offsets) (count int, isASCII bool)
TEXT ·findByVectors(SB), NOSPLIT, $0-41
	SPREAD(0x20, X1, spaces)
	SPREAD(0x7c, X2, bars)
	VPXOR        greatest, greatest, greatest
	MOVQ         text_base+0(FP), text
	MOVQ         text_len+8(FP), length
	MOVQ         into+24(FP), next
	XORL         base, base

eachStride:
	MARKS(0, found)
	MARKS(32, CX)
	SHLQ    $32, CX
	ORQ     CX, found
	MOVQ    next, slot
	POPCNTQ found, CX
	LEAQ    (next)(CX*2), next

	// Always storing twelve marks, even if there are fewer, makes the branch predictable.
eachDozen:
	STORE(0); STORE(1); STORE(2); STORE(3); STORE(4); STORE(5)
	STORE(6); STORE(7); STORE(8); STORE(9); STORE(10); STORE(11)
	LEAQ 24(slot), slot
	JNZ  eachDozen // on the flags of the last BLSRQ

	ADDQ $const_stride, base
	CMPQ base, length
	JB   eachStride

	SUBQ into+24(FP), next
	SHRQ $1, next
	MOVQ next, count+32(FP)

	// Adding 1 sets the top bit of each byte beyond the tilde.
	SPREAD(1, X0, Y0)
	VPADDUSB  Y0, greatest, greatest
	VPMOVMSKB greatest, AX
	TESTL     AX, AX
	SETEQ     isASCII+40(FP)
	VZEROUPPER
	RET
