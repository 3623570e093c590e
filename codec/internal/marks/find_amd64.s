//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define text   SI
#define length DX
#define block  BX // its offset in text
#define next   DI // where the block's first mark goes
#define slot   R8
#define found  AX // a bit for each mark of the block

#define lowest   Y1
#define also0    Y2
#define also1    Y3
#define minusOne Y4

// MARKS sets a bit for each of 32 bytes that is in the set. Once one is added,
// a signed comparison finds both the bytes below lowest and those beyond '~'.
#define MARKS(offset, bits) \
	VMOVDQU   offset(text)(block*1), Y0; \
	VPSUBB    minusOne, Y0, Y5;          \
	VPCMPGTB  lowest, Y5, Y5;            \
	VPCMPEQB  also0, Y0, Y6;             \
	VPCMPEQB  also1, Y0, Y0;             \
	VPANDN    Y5, Y6, Y5;                \
	VPANDN    Y5, Y0, Y5;                \
	VPMOVMSKB Y5, bits;                  \
	NOTL      bits

// STORE moves the first mark from found to a slot, or rubbish if none is left.
#define STORE(i) \
	TZCNTQ found, CX;       \
	ADDL   block, CX;       \
	MOVW   CX, (2*i)(slot); \
	BLSRQ  found, found

// func findByVectors(text []byte, set *Set, into *offsets) (count int)
TEXT ·findByVectors(SB), NOSPLIT, $0-48
	MOVQ         set+24(FP), AX
	VPBROADCASTB Set_Lowest(AX), lowest
	VPBROADCASTB Set_Also(AX), also0
	VPBROADCASTB (Set_Also+1)(AX), also1
	VPCMPEQB     minusOne, minusOne, minusOne
	MOVQ         text_base+0(FP), text
	MOVQ         text_len+8(FP), length
	MOVQ         into+32(FP), next
	XORL         block, block

eachBlock:
	MARKS(0, found)
	MARKS(32, CX)
	SHLQ    $32, CX
	ORQ     CX, found
	MOVQ    next, slot
	POPCNTQ found, CX
	LEAQ    (next)(CX*2), next

	// Storing a dozen whether or not there are so many makes the branch predictable.
eachDozen:
	STORE(0); STORE(1); STORE(2); STORE(3); STORE(4); STORE(5)
	STORE(6); STORE(7); STORE(8); STORE(9); STORE(10); STORE(11)
	LEAQ 24(slot), slot
	JNZ  eachDozen // on the flags of the last BLSRQ

	ADDQ $const_blockSize, block
	CMPQ block, length
	JB   eachBlock

	SUBQ into+32(FP), next
	SHRQ $1, next
	MOVQ next, count+40(FP)
	VZEROUPPER
	RET
