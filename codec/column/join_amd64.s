//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These loops need only SSE2, which every amd64 processor has. Compiled from Go, they run out of registers.

#define to       DI
#define lastTo   R8  // the last end of a cell in dst that leaves room for a move
#define current  SI  // column
#define noColumn R9  // the end of the columns
#define count    R11 // of the rows that are done
#define row      R12
#define rowStart R13
#define from     AX
#define size     CX
#define gap      DX  // where the byte behind the last cell goes
#define follower R10 // that byte

// A processor may hold back a load until it knows where all earlier stores go. So the byte behind
// a cell, whose place is known last, is stored only once the next cell's span is loaded.
//
// func joinByMoves(dst []byte, columns []Cells, rows Selection, joined []Span, separator, end byte) (length, done int)
TEXT ·joinByMoves(SB), NOSPLIT, $8-120
	MOVQ  dst_base+0(FP), R14
	MOVQ  dst_len+8(FP), to
	ADDQ  R14, to
	MOVQ  dst_cap+16(FP), lastTo
	LEAQ  -16(R14)(lastTo*1), lastTo
	MOVQ  columns_len+32(FP), noColumn
	IMULQ $Cells__size, noColumn
	ADDQ  columns_base+24(FP), noColumn
	LEAQ  unused-8(SP), gap
	XORL  count, count

eachRow:
	MOVQ       to, rowStart
	CMPQ       count, rows_len+56(FP)
	JGE        stop
	MOVQ       rows_base+48(FP), row
	MOVQ       (row)(count*8), row
	MOVQ       columns_base+24(FP), current
	PREFETCHT0 512(to)

eachCell:
	MOVQ    Cells_Spans(current), BX
	MOVL    (BX)(row*8), from
	MOVLQSX 4(BX)(row*8), size
	XORL    BX, BX
	SUBQ    from, size
	CMOVQLT BX, size                      // a null is empty
	LEAQ    16(from)(size*1), R15
	CMPQ    R15, (Cells_Data+16)(current) // its capacity
	JGT     stop
	LEAQ    (to)(size*1), R15
	CMPQ    R15, lastTo
	JGT     stop
	ADDQ    Cells_Data(current), from
	MOVB    follower, (gap)

eachMove:
	MOVOU (from)(BX*1), X0
	MOVOU X0, (to)(BX*1)
	ADDQ  $16, BX
	CMPQ  BX, size
	JLT   eachMove

	MOVQ    R15, gap
	LEAQ    1(gap), to
	MOVBLZX separator+96(FP), follower
	ADDQ    $Cells__size, current
	CMPQ    current, noColumn
	JB      eachCell

	MOVBLZX end+97(FP), follower
	INCQ    count
	MOVQ    joined_base+72(FP), BX
	TESTQ   BX, BX
	JZ      eachRow
	SUBQ    R14, rowStart
	SUBQ    R14, R15
	MOVL    rowStart, (BX)(row*8)
	MOVL    R15, 4(BX)(row*8)
	JMP     eachRow

stop:
	MOVB follower, (gap)
	SUBQ R14, rowStart
	MOVQ rowStart, length+104(FP)
	MOVQ count, done+112(FP)
	RET

#define data    SI
#define lastEnd R8  // of a cell that can be searched within the data's capacity
#define rests   R9
#define start   AX
#define cellEnd CX
#define cut     DX

// func cutByVectors(cells *Cells, firsts []Span, separator byte) (done int)
TEXT ·cutByVectors(SB), NOSPLIT, $0-48
	MOVQ    cells+0(FP), BX
	MOVQ    Cells_Data(BX), data
	MOVQ    (Cells_Data+16)(BX), lastEnd
	SUBQ    $16, lastEnd
	MOVQ    Cells_Spans(BX), rests
	MOVQ    firsts_base+8(FP), DI
	MOVBLZX separator+32(FP), BX
	IMULL   $0x01010101, BX
	MOVD    BX, X1
	PSHUFD  $0, X1, X1
	XORL    count, count

eachCell:
	CMPQ count, firsts_len+16(FP)
	JGE  stop
	MOVL (rests)(count*8), start
	MOVL 4(rests)(count*8), cellEnd
	CMPQ cellEnd, lastEnd
	JGT  stop
	MOVQ start, cut

search:
	MOVOU    (data)(cut*1), X0
	PCMPEQB  X1, X0
	PMOVMSKB X0, BX
	BTSL     $16, BX      // so that the search moves on by 16 if it finds nothing
	TZCNTL   BX, BX       // an older processor runs it as BSF, to the same effect
	ADDQ     BX, cut
	CMPL     BX, $16
	JNE      found
	CMPQ     cut, cellEnd
	JLT      search

found:
	CMPQ    cut, cellEnd
	CMOVQGT cellEnd, cut
	MOVL    start, (DI)(count*8)
	MOVL    cut, 4(DI)(count*8)
	ADCQ    $0, cut               // the comparison has borrowed if a separator was found
	MOVL    cut, (rests)(count*8)
	INCQ    count
	JMP     eachCell

stop:
	MOVQ count, done+40(FP)
	RET
