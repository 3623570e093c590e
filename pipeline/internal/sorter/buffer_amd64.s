//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define data    SI
#define lastEnd R8  // of a key that can be moved within the data's capacity
#define spans   R9
#define numbers R10
#define count   R11 // of the rows that are done
#define bucket  R12 // its open extent
#define from    AX
#define size    CX
#define to      DI

// func addByMoves(open []extent, buckets unsafe.Pointer, keys *keyCells, rows column.Selection) (done int)
TEXT ·addByMoves(SB), NOSPLIT, $0-72
	MOVQ keys+32(FP), BX
	MOVQ keyCells_Data(BX), data
	MOVQ (keyCells_Data+16)(BX), lastEnd // its capacity
	SUBQ $32, lastEnd
	MOVQ keyCells_Spans(BX), spans
	MOVQ buckets+24(FP), numbers
	MOVQ rows_base+40(FP), R13
	XORL count, count

eachRow:
	CMPQ    count, rows_len+48(FP)
	JGE     stop
	MOVQ    (R13)(count*8), BX
	MOVWLZX (numbers)(BX*2), bucket
	CMPQ    bucket, open_len+8(FP)
	JAE     stop
	IMULQ   $extent__size, bucket
	ADDQ    open_base+0(FP), bucket
	MOVL    (spans)(BX*8), from
	MOVL    4(spans)(BX*8), size
	CMPQ    size, lastEnd
	JGT     stop
	SUBQ    from, size
	CMPQ    size, $const_longKey
	JAE     stop
	MOVQ    (extent_keys+8)(bucket), to
	LEAQ    1(to)(size*1), DX              // the extent's new length
	LEAQ    32(DX), BX
	CMPQ    BX, (extent_keys+16)(bucket)
	JGT     stop
	MOVQ    DX, (extent_keys+8)(bucket)
	INCQ    extent_count(bucket)
	ADDQ    extent_keys(bucket), to
	ADDQ    data, from

	// Thousands of extents are being filled, which is more than the processor foresees by itself.
	PREFETCHT0 96(to)
	MOVB       size, (to)
	XORL       BX, BX

eachMove:
	MOVOU (from)(BX*1), X0
	MOVOU 16(from)(BX*1), X1
	MOVOU X0, 1(to)(BX*1)
	MOVOU X1, 17(to)(BX*1)
	ADDQ  $32, BX
	CMPQ  BX, size
	JLT   eachMove

	INCQ count
	JMP  eachRow

stop:
	MOVQ count, done+64(FP)
	RET
