//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define to   DI
#define from SI

// func unpackByVectors(dst []uint32, data []byte, width int, how *unpacking) (greatest uint32)
TEXT ·unpackByVectors(SB), NOSPLIT, $0-68
	MOVQ         dst_base+0(FP), to
	MOVQ         dst_len+8(FP), CX
	MOVQ         data_base+24(FP), from
	MOVQ         width+48(FP), DX        // eight numbers take as many bytes as one takes bits
	MOVQ         DX, BX
	SHRQ         $1, BX
	MOVQ         how+56(FP), AX
	VMOVDQU      unpacking_bytes(AX), Y1
	VMOVDQU      unpacking_shifts(AX), Y2
	VPBROADCASTD unpacking_mask(AX), Y3
	VPXOR        Y4, Y4, Y4

eachGroup:
	VMOVDQU     (from), X0
	VINSERTI128 $1, (from)(BX*1), Y0, Y0
	VPSHUFB     Y1, Y0, Y0
	VPSRLVD     Y2, Y0, Y0
	VPAND       Y3, Y0, Y0
	VPMAXUD     Y0, Y4, Y4
	VMOVDQU     Y0, (to)
	ADDQ        DX, from
	ADDQ        $32, to
	SUBQ        $8, CX
	JGT         eachGroup

	VEXTRACTI128 $1, Y4, X0
	VPMAXUD      X0, X4, X4
	VPSHUFD      $0x0e, X4, X0
	VPMAXUD      X0, X4, X4
	VPSHUFD      $0x01, X4, X0
	VPMAXUD      X0, X4, X4
	VMOVD        X4, AX
	MOVL         AX, greatest+64(FP)
	VZEROUPPER
	RET

#define start    R8
#define lastTo   R9
#define lastFrom R10
#define table    R11
#define tag      AX
#define count    CX
#define back     DX
#define source   BX
#define next     R12 // the next tag
#define literal  R13

// A column's literals and copies are short, and come in no order that a processor could predict. So both take
// the same path, which moves 32 bytes whatever their length.
//
// func decodeTagsByVectors(out, src []byte, tags *[256]snappyTag) (length, used int)
TEXT ·decodeTagsByVectors(SB), NOSPLIT, $0-72
	MOVQ out_base+0(FP), start
	MOVQ out_len+8(FP), to
	ADDQ start, to
	MOVQ out_cap+16(FP), lastTo
	LEAQ (-const_maxSnappyCopy-32)(start)(lastTo*1), lastTo
	MOVQ src_base+24(FP), from
	MOVQ src_len+32(FP), lastFrom
	LEAQ (-const_maxSnappyCopy-32)(from)(lastFrom*1), lastFrom
	MOVQ tags+48(FP), table

eachTag:
	CMPQ    from, lastFrom
	JGT     stop
	CMPQ    to, lastTo
	JGT     stop
	MOVBLZX (from), tag
	MOVL    1(from), back
	ANDL    snappyTag_distanceMask(table)(tag*8), back
	MOVWLZX snappyTag_distance(table)(tag*8), source
	ADDL    source, back
	MOVBLZX snappyTag_length(table)(tag*8), count
	MOVQ    to, source
	SUBQ    back, source
	CMPQ    source, start
	JLT     stop

	// The next tag is found by arithmetic, since a look-up in the table would make every later tag wait longer.
	LEAQ    1(from), literal
	MOVL    tag, next
	SHRL    $2, next
	LEAQ    1(literal)(next*1), next
	ANDL    $3, tag
	LEAQ    (literal)(tag*1), tag
	CMOVQNE tag, next
	CMOVQEQ literal, source

	VMOVDQU (source), Y0
	VMOVDQU Y0, (to)
	CMPL    count, back
	JGT     repeating
	CMPL    count, $32
	JGT     long

moved:
	ADDQ count, to
	MOVQ next, from
	JMP  eachTag

long:
	CMPL    count, $const_maxSnappyCopy
	JGT     stop
	VMOVDQU 32(source), Y0
	VMOVDQU Y0, 32(to)
	JMP     moved

	// A copy that is longer than its distance repeats its own output.
repeating:
	CMPL  back, $32
	JGT   long
	TESTL back, back
	JZ    stop
	MOVL  back, tag

eachRepeat:
	VMOVDQU Y0, (to)(tag*1)
	ADDL    back, tag
	CMPL    tag, count
	JLT     eachRepeat
	JMP     moved

stop:
	SUBQ start, to
	MOVQ to, length+56(FP)
	SUBQ src_base+24(FP), from
	MOVQ from, used+64(FP)
	VZEROUPPER
	RET
