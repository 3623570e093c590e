//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define data    SI
#define lastEnd R8  // of a cell that can be loaded within the data's capacity
#define spans   R9
#define noCell  R10 // the number of spans
#define count   R11
#define start   DI
#define cellEnd CX
#define left    DX  // the bytes of the cell from start on
#define owed    R12 // a bit for each byte that must continue a character

#define minusOne Y15
#define bangs    Y14 // the first character behind the space

#define SPREAD(char, x, y) \
	MOVL         $char, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// NEXT_CELL passes over empty cells, and stops at a cell with a space at either end.
#define NEXT_CELL(again) \
	INCQ    count;                     \
	CMPQ    count, noCell;             \
	JGE     stop;                      \
	MOVL    (spans)(count*8), start;   \
	MOVLQSX 4(spans)(count*8), cellEnd; \
	CMPQ    cellEnd, start;            \
	JLE     again;                     \
	CMPQ    cellEnd, lastEnd;          \
	JGT     stop;                      \
	CMPB    (data)(start*1), $0x20;    \
	JEQ     stop;                      \
	CMPB    -1(data)(cellEnd*1), $0x20; \
	JEQ     stop

// UNPRINTABLE adds 1 to each byte, so that one signed comparison finds both those below the space and those beyond the tilde.
#define UNPRINTABLE(text, into) \
	VPSUBB   minusOne, text, into; \
	VPCMPGTB into, bangs, into

// func countCleanByVectors(cells *Cells, seconds *[2][16]byte) (done int)
TEXT ·countCleanByVectors(SB), NOSPLIT, $0-24
	MOVQ     cells+0(FP), BX
	MOVQ     Cells_Data(BX), data
	MOVQ     (Cells_Data+16)(BX), lastEnd
	SUBQ     $33, lastEnd
	MOVQ     Cells_Spans(BX), spans
	MOVQ     (Cells_Spans+8)(BX), noCell
	VPCMPEQB minusOne, minusOne, minusOne
	SPREAD(0x21, X14, bangs)
	MOVQ     $-1, count

eachASCII:
	NEXT_CELL(eachASCII)

searchASCII:
	VMOVDQU   (data)(start*1), Y0
	UNPRINTABLE(Y0, Y0)
	VPMOVMSKB Y0, BX
	TZCNTL    BX, BX
	ADDQ      BX, start
	CMPQ      start, cellEnd
	JGE       eachASCII
	CMPL      BX, $32
	JEQ       searchASCII

	// From the first cell that is not ASCII on, all take the longer way, since a branch between the two could not be predicted.
#define leastSeconds    Y13
#define greatestSeconds Y12
#define firstOfAny      Y11 // the bytes below this one continue a character
#define lastDoubtful    Y10 // of the first bytes of two
#define lastOfTwo       Y9
#define lastOfThree     Y8
#define lowBits         Y7
	DECQ           count
	MOVQ           seconds+8(FP), BX
	VBROADCASTI128 (BX), leastSeconds
	VBROADCASTI128 16(BX), greatestSeconds
	SPREAD(0xc0, X11, firstOfAny)
	SPREAD(0xc2, X10, lastDoubtful)
	SPREAD(0xdf, X9, lastOfTwo)
	SPREAD(0xef, X8, lastOfThree)
	SPREAD(0x0f, X7, lowBits)

eachCell:
	NEXT_CELL(eachCell)
	MOVQ cellEnd, left
	SUBQ start, left
	XORL owed, owed

search:
	// Y1 is the bytes that continue a character, Y2 the good first bytes of two or three, and Y3 those of three.
	VMOVDQU  (data)(start*1), Y0
	VPCMPGTB Y0, firstOfAny, Y1
	VPCMPGTB lastOfThree, Y0, Y4
	VPCMPGTB lastDoubtful, Y0, Y2
	VPCMPGTB lastOfTwo, Y0, Y3
	VPANDN   Y2, Y4, Y2
	VPAND    Y2, Y3, Y3

	// Y5 is the first bytes of three whose second byte is doubtful, and then all the bytes that are bad.
	VPAND    lowBits, Y0, Y4
	VPSHUFB  Y4, leastSeconds, Y5
	VPSHUFB  Y4, greatestSeconds, Y6
	VMOVDQU  1(data)(start*1), Y4
	VPMAXUB  Y4, Y5, Y5
	VPMINUB  Y5, Y6, Y5
	VPCMPEQB Y4, Y5, Y5
	VPAND    Y3, Y5, Y5
	UNPRINTABLE(Y0, Y0)
	VPOR     Y1, Y2, Y4
	VPANDN   Y0, Y4, Y0
	VPOR     Y0, Y5, Y5

	MOVL      $32, R13
	CMPQ      left, R13
	CMOVQLT   left, R13
	VPMOVMSKB Y2, AX
	VPMOVMSKB Y3, BX
	BZHIL     R13, AX, AX
	BZHIL     R13, BX, BX
	ADDQ      AX, AX
	SHLQ      $2, BX
	ORQ       AX, owed
	ORQ       BX, owed
	VPMOVMSKB Y1, AX
	VPMOVMSKB Y5, BX
	BZHIL     R13, AX, AX
	BZHIL     R13, BX, BX
	XORL      owed, AX
	ORL       BX, AX
	JNZ       stop

	SHRQ  $32, owed
	ADDQ  $32, start
	SUBQ  $32, left
	JGT   search
	TESTL owed, owed
	JZ    eachCell

stop:
	MOVQ count, done+16(FP)
	VZEROUPPER
	RET
