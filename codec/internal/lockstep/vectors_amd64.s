//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define form       R15
#define data       SI
#define lastAt     R8  // the last offset at which a lead may begin
#define offsets    R9
#define spans      DI
#define nextRow    R10 // in the selection
#define noRow      R11 // the end of the selection
#define row        R12
#define cursor     BX
#define leadMask   R13 // a bit for each byte of the lead
#define closerMask R14 // eight bits for each byte of the closer

#define lead Y8

#define SPREAD(char, x, y) \
	MOVL         $char, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// SET_UP follows the loading of the arguments.
#define SET_UP \
	LEAQ    (nextRow)(noRow*8), noRow;    \
	MOVQ    Form_leadSize(form), CX;      \
	SUBQ    CX, lastAt;                   \
	DECQ    lastAt;                       \
	MOVL    $-1, AX;                      \
	BZHIL   CX, AX, leadMask;             \
	MOVQ    Form_closerSize(form), CX;    \
	SHLL    $3, CX;                       \
	BZHIL   CX, AX, closerMask;           \
	VMOVDQU Form_lead(form), lead

// OPEN_CELL moves the cursor past the next row's lead, or stops.
#define OPEN_CELL \
	MOVQ      (nextRow), row;             \
	MOVL      (offsets)(row*4), cursor;   \
	CMPQ      cursor, lastAt;             \
	JGT       stop;                       \
	VPCMPEQB  (data)(cursor*1), lead, Y0; \
	VPMOVMSKB Y0, AX;                     \
	ANDNL     leadMask, AX, AX;           \
	JNZ       stop;                       \
	ADDQ      Form_leadSize(form), cursor; \
	MOVL      cursor, (spans)(row*8)

// CLOSE_CELL moves past the closer at the cursor and gives the cell its end, or stops.
#define CLOSE_CELL(end) \
	MOVL  (data)(cursor*1), AX;          \
	XORL  Form_closer(form), AX;         \
	TESTL closerMask, AX;                \
	JNZ   stop;                          \
	MOVL  end, 4(spans)(row*8);          \
	ADDQ  Form_closerSize(form), cursor; \
	MOVL  cursor, (offsets)(row*4)

#define NEXT_ROW \
	ADDQ $8, nextRow;    \
	CMPQ nextRow, noRow; \
	JB   eachRow

#define flip  Y9
#define limit Y10
#define stops Y11

// Flipping the bit 2 makes the double quote follow the control characters. Flipping
// the top bit too makes them all the least of the signed bytes.
#define SET_UP_SEARCH \
	SPREAD(0x82, X9, flip);   \
	SPREAD(0xa1, X10, limit); \
	VPBROADCASTB Form_stop(form), stops

// SEARCH moves the cursor over the AX bytes of Y0 that come before a control character, a double quote
// or the stop. It sets the carry if that is all 32.
#define SEARCH \
	VPXOR     flip, Y0, Y1;  \
	VPCMPGTB  Y1, limit, Y1; \
	VPCMPEQB  stops, Y0, Y0; \
	VPOR      Y0, Y1, Y0;    \
	VPMOVMSKB Y0, AX;        \
	TZCNTL    AX, AX;        \
	LEAQ      (cursor)(AX*1), cursor

// func readTextsByVectors(f *Form, text []byte, at []int32, rows column.Selection, cells []column.Span) (done int)
TEXT ·readTextsByVectors(SB), NOSPLIT, $0-112
	MOVQ f+0(FP), form
	MOVQ text_base+8(FP), data
	MOVQ text_len+16(FP), lastAt
	MOVQ at_base+32(FP), offsets
	MOVQ rows_base+56(FP), nextRow
	MOVQ rows_len+64(FP), noRow
	MOVQ cells_base+80(FP), spans
	SET_UP
	SET_UP_SEARCH

eachRow:
	OPEN_CELL

search:
	VMOVDQU (data)(cursor*1), Y0
	SEARCH
	JCS     search
	CLOSE_CELL(cursor)
	NEXT_ROW

stop:
	SUBQ rows_base+56(FP), nextRow
	SHRQ $3, nextRow
	MOVQ nextRow, done+104(FP)
	VZEROUPPER
	RET

#define to     DX  // in the unescaped bytes
#define tables R12 // in place of the row, within a cell

// DIGIT shifts a hexadecimal digit into AX, which is negative from the first byte that is none.
#define DIGIT(i) \
	MOVBLZX i(data)(cursor*1), CX;                 \
	MOVBLSX escapeTables_digits(tables)(CX*1), CX; \
	SHLL    $4, AX;                                \
	ORL     CX, AX

// TRAIL stores the last six bits of AX as the byte i of a character of UTF-8, and shifts them out.
#define TRAIL(i) \
	MOVL AX, CX;    \
	ANDL $0x3f, CX; \
	ORL  $0x80, CX; \
	MOVB CX, i(to); \
	SHRL $6, AX

// func readEscapedByVectors(f *Form, text []byte, at []int32, rows column.Selection, cells []column.Span, unescaped []byte) (done, length int)
TEXT ·readEscapedByVectors(SB), NOSPLIT, $24-144
	MOVQ f+0(FP), form
	MOVQ text_base+8(FP), data
	MOVQ text_len+16(FP), lastAt
	MOVQ at_base+32(FP), offsets
	MOVQ rows_base+56(FP), nextRow
	MOVQ rows_len+64(FP), noRow
	MOVQ cells_base+80(FP), spans
	MOVQ unescaped_base+104(FP), to
	MOVQ lastAt, AX
	SUBQ to, AX
	MOVQ AX, bias-8(SP)             // turns an address into an offset for a span
	MOVQ unescaped_cap+120(FP), AX
	LEAQ -const_Slack(to)(AX*1), AX
	MOVQ AX, lastTo-16(SP)
	ADDQ unescaped_len+112(FP), to
	MOVQ to, kept-24(SP)            // the end of the last cell that had an escape
	SET_UP
	SET_UP_SEARCH

eachRow:
	OPEN_CELL
	LEAQ ·escapes(SB), tables

search:
	CMPQ    to, lastTo-16(SP)
	JA      stop
	VMOVDQU (data)(cursor*1), Y0
	VMOVDQU Y0, (to)
	SEARCH
	LEAQ    (to)(AX*1), to
	JCS     search
	CMPB    (data)(cursor*1), $'\\'
	JNE     close
	MOVBLZX 1(data)(cursor*1), CX
	ADDQ    $2, cursor
	MOVBLZX escapeTables_letters(tables)(CX*1), AX
	TESTL   AX, AX
	JNZ     oneByte
	CMPL    CX, $'u'
	JNE     stop
	DIGIT(0); DIGIT(1); DIGIT(2); DIGIT(3)
	JS      stop
	ADDQ    $4, cursor
	CMPL    AX, $0x80
	JB      oneByte
	CMPL    AX, $0x800
	JB      twoBytes
	LEAL    -0xd800(AX), CX
	CMPL    CX, $0x800
	JB      stop // at a surrogate
	TRAIL(2); TRAIL(1)
	ORL     $0xe0, AX
	MOVB    AX, (to)
	ADDQ    $3, to
	JMP     search

twoBytes:
	TRAIL(1)
	ORL  $0xc0, AX
	MOVB AX, (to)
	ADDQ $2, to
	JMP  search

oneByte:
	MOVB AX, (to)
	INCQ to
	JMP  search

	// An escape is longer than its character. So a cell whose copy is as long as its text has none, and stays where it is.
close:
	MOVQ (nextRow), row
	MOVL cursor, CX
	SUBL (spans)(row*8), CX
	ADDQ kept-24(SP), CX
	CMPQ CX, to
	JEQ  closeInPlace
	MOVQ bias-8(SP), CX
	ADDQ to, CX
	CLOSE_CELL(CX)
	MOVQ kept-24(SP), AX
	ADDQ bias-8(SP), AX
	MOVL AX, (spans)(row*8)
	MOVQ to, kept-24(SP)
	NEXT_ROW
	JMP  stop

closeInPlace:
	CLOSE_CELL(cursor)
	MOVQ kept-24(SP), to
	NEXT_ROW

stop:
	SUBQ rows_base+56(FP), nextRow
	SHRQ $3, nextRow
	MOVQ nextRow, done+128(FP)
	MOVQ kept-24(SP), AX
	SUBQ unescaped_base+104(FP), AX
	MOVQ AX, length+136(FP)
	VZEROUPPER
	RET

#define zeros  Y11
#define points Y12
#define size   CX
#define found  DX

// func readNumbersByVectors(f *Form, text []byte, at []int32, rows column.Selection, cells []column.Span) (done int)
TEXT ·readNumbersByVectors(SB), NOSPLIT, $0-112
	MOVQ f+0(FP), form
	MOVQ text_base+8(FP), data
	MOVQ text_len+16(FP), lastAt
	MOVQ at_base+32(FP), offsets
	MOVQ rows_base+56(FP), nextRow
	MOVQ rows_len+64(FP), noRow
	MOVQ cells_base+80(FP), spans
	SET_UP

	// These bits, flipped, make the digits the greatest of the signed bytes.
	SPREAD(0x4f, X9, flip)
	SPREAD(0x75, X10, limit)
	SPREAD(0x30, X11, zeros)
	SPREAD(0x2e, X12, points)

eachRow:
	OPEN_CELL
	VMOVDQU   (data)(cursor*1), Y0
	VPXOR     flip, Y0, Y1
	VPCMPGTB  limit, Y1, Y1
	VPCMPEQB  points, Y0, Y2
	VPCMPEQB  zeros, Y0, Y0
	VPOR      Y1, Y2, Y3
	VPMOVMSKB Y3, size
	NOTL      size
	TZCNTL    size, size
	JCS       stop
	ADDQ      size, cursor

	// There is at most one point, and a digit follows it.
	VPMOVMSKB Y2, found
	BZHIL     size, found, found
	BLSRL     found, AX
	JNZ       stop
	VPMOVMSKB Y1, size
	RORXL     $1, size, AX       // a bit for each character that a digit follows
	ANDNL     found, AX, found
	JNZ       stop

	// The first character is a digit, and no digit follows it if it is a zero.
	VPMOVMSKB Y0, found
	ANDL      found, AX
	ANDNL     size, AX, AX
	TESTL     $1, AX
	JZ        stop
	CLOSE_CELL(cursor)
	NEXT_ROW

stop:
	SUBQ rows_base+56(FP), nextRow
	SHRQ $3, nextRow
	MOVQ nextRow, done+104(FP)
	VZEROUPPER
	RET

#define length    R8
#define next      DI // where the next offset goes
#define slot      R9
#define lineFeeds Y1

// STORE moves the first bit of found to a slot. If none is left, it stores a value that is never used.
#define STORE(i) \
	TZCNTQ found, AX;       \
	ADDL   cursor, AX;      \
	MOVL   AX, (4*i)(slot); \
	BLSRQ  found, found

// func findLineFeedsByVectors(text []byte, start int, offsets []int32) (count int)
TEXT ·findLineFeedsByVectors(SB), NOSPLIT, $0-64
	MOVQ text_base+0(FP), data
	MOVQ text_len+8(FP), length
	MOVQ start+24(FP), cursor
	MOVQ offsets_base+32(FP), next
	SPREAD(0x0a, X1, lineFeeds)

eachStride:
	VPCMPEQB  (data)(cursor*1), lineFeeds, Y0
	VPMOVMSKB Y0, found
	VPCMPEQB  32(data)(cursor*1), lineFeeds, Y0
	VPMOVMSKB Y0, AX
	SHLQ      $32, AX
	ORQ       AX, found
	MOVQ      next, slot
	POPCNTQ   found, AX
	LEAQ      (next)(AX*4), next

	// Always storing three offsets, even if there are fewer, makes the branch predictable.
eachThree:
	STORE(0); STORE(1); STORE(2)
	LEAQ 12(slot), slot
	JNZ  eachThree      // on the flags of the last BLSRQ

	ADDQ $64, cursor
	CMPQ cursor, length
	JB   eachStride

	SUBQ offsets_base+32(FP), next
	SHRQ $2, next
	MOVQ next, count+56(FP)
	VZEROUPPER
	RET
