//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A vector holds four hands, in eight bytes each. Both functions go from the last hands to the first.

#define keys       DI
#define holeText   SI
#define holeSpans  R8
#define boardText  R9
#define boardSpans R10
#define table      R11
#define hand       CX  // the first of the four
#define done       DX  // a bit for each hand that is added

#define ranks Y0 // first their characters, and then their slots
#define suits Y1 // likewise
#define good  Y2 // all ones in each byte that has passed every check
#define sum   Y3

#define zeros       Y15
#define lastInPlace Y14
#define shift       Y13

// SPREAD fills a vector with a number of eight bytes.
#define SPREAD(number, x, y) \
	MOVQ         number, AX; \
	VMOVQ        AX, x;      \
	VPBROADCASTQ x, y

#define ONES 0x0101010101010101

#define SET_UP \
	XORL  done, done;                                      \
	VPXOR zeros, zeros, zeros;                             \
	SPREAD($(const_lastRankInPlace*ONES), X14, lastInPlace); \
	SPREAD($(const_rankShift*ONES), X13, shift)

// LOOK_UP gives 0 for a slot whose top bit is set.
#define LOOK_UP(entries, slots, into) \
	VBROADCASTI128 entries(table), into; \
	VPSHUFB        slots, into, into

// TO_SLOTS turns the ranks into slots, and finds which are good.
#define TO_SLOTS \
	VPCMPGTB lastInPlace, ranks, Y4;      \
	VPAND    shift, Y4, Y4;               \
	VPADDB   ranks, Y4, Y4;               \
	LOOK_UP(vectorTables_ranks, Y4, Y5);  \
	VPCMPEQB ranks, Y5, good;             \
	VMOVDQA  Y4, ranks

// ADD_BYTE adds one byte of each card's key to its hand's sum.
#define ADD_BYTE(i) \
	LOOK_UP((vectorTables_keyBytes+16*i), ranks, Y4); \
	VPSADBW zeros, Y4, Y4;                            \
	VPSLLQ  $8, sum, sum;                             \
	VPADDQ  Y4, sum, sum

// STORE_KEYS adds up and stores the keys of the hands whose bytes are all good. The other hands get the key 0.
#define STORE_KEYS \
	LOOK_UP((vectorTables_keyBytes+48), ranks, sum); \
	VPSADBW   zeros, sum, sum;                       \
	ADD_BYTE(2); ADD_BYTE(1); ADD_BYTE(0);           \
	VPCMPEQB  Y4, Y4, Y4;                            \
	VPCMPEQQ  Y4, good, good;                        \
	VPAND     good, sum, sum;                        \
	VPSHUFD   $0x08, sum, sum;                       \
	VPERMQ    $0x08, sum, sum;                       \
	VMOVDQU   X3, (keys)(hand*4);                    \
	VMOVMSKPD good, AX;                              \
	ORQ       AX, done

// SIZES gives the length of each hand's text in the upper half of its eight bytes, and its start in the lower half.
#define SIZES(spans, into) \
	VMOVDQU (spans)(hand*8), into; \
	VPSLLQ  $32, into, Y4;         \
	VPSUBD  Y4, into, into

// LOAD_SEVEN puts four cards of a hand's board into Y6, and its two hole cards and its last two cards into Y7.
#define LOAD_SEVEN(i) \
	MOVL         (8*i)(boardSpans)(hand*8), AX; \
	MOVL         (8*i)(holeSpans)(hand*8), BX;  \
	VPBROADCASTQ (boardText)(AX*1), Y4;         \
	VPBLENDD     $(3<<(2*i)), Y4, Y6, Y6;       \
	VPBROADCASTD (holeText)(BX*1), Y4;          \
	VPBLENDD     $(1<<(2*i)), Y4, Y7, Y7;       \
	VPBROADCASTD 6(boardText)(AX*1), Y4;        \
	VPBLENDD     $(2<<(2*i)), Y4, Y7, Y7

// MEET keeps good only the cards that differ from the card some places on. The cards' numbers are in Y6.
#define MEET(i) \
	VBROADCASTI128 (vectorTables_turns+16*i)(table), Y4; \
	VPSHUFB        Y4, Y6, Y4;                           \
	VPCMPEQB       Y4, Y6, Y4;                           \
	VPANDN         good, Y4, good

#define usualSizes Y12
#define firstBytes Y11 // of each two
#define lastSlot   Y10
#define skipEighth Y9
#define fromFour   Y8

// func addSevensByVectors(sums *rankSums, holes, boards *Column, count int, tables *vectorTables) (added handSet)
TEXT ·addSevensByVectors(SB), NOSPLIT, $0-48
	MOVQ sums+0(FP), keys
	MOVQ holes+8(FP), AX
	MOVQ Column_Data(AX), holeText
	MOVQ Column_Spans(AX), holeSpans
	MOVQ boards+16(FP), AX
	MOVQ Column_Data(AX), boardText
	MOVQ Column_Spans(AX), boardSpans
	MOVQ count+24(FP), hand
	MOVQ tables+32(FP), table
	SET_UP
	SPREAD($(10<<32|4), X12, usualSizes)
	SPREAD($0x00ff00ff00ff00ff, X11, firstBytes)
	SPREAD($(const_lastSuitSlot*ONES), X10, lastSlot)
	SPREAD($0x8000000000000000, X9, skipEighth)
	SPREAD($0x3333, X8, fromFour)

eachFour:
	SUBQ $const_handsAtOnce, hand
	JLT  end
	SHLQ $const_handsAtOnce, done
	SIZES(holeSpans, Y6)
	SIZES(boardSpans, Y7)
	VPSRLQ   $32, Y6, Y6
	VPBLENDD $0x55, Y6, Y7, Y7
	VPXOR    usualSizes, Y7, Y7
	VPTEST   Y7, Y7
	JNZ      eachFour

	// The fourth card of the board is loaded twice, and its second copy becomes the eighth byte.
	LOAD_SEVEN(0); LOAD_SEVEN(1); LOAD_SEVEN(2); LOAD_SEVEN(3)
	VPAND  firstBytes, Y7, ranks
	VPSLLW $8, Y6, Y4
	VPOR   Y4, ranks, ranks
	VPSRLW $8, Y7, suits
	VPANDN Y6, firstBytes, Y4
	VPOR   Y4, suits, suits

	TO_SLOTS
	VPMINUB  lastSlot, suits, Y4
	LOOK_UP(vectorTables_suits, Y4, Y5)
	VPCMPEQB suits, Y5, Y5
	VPAND    Y5, good, good
	VPOR     skipEighth, Y4, suits

	LOOK_UP(vectorTables_rankNumbers, ranks, Y6)
	LOOK_UP(vectorTables_suitNumbers, suits, Y4)
	VPOR Y4, Y6, Y6
	MEET(0); MEET(1); MEET(2)

	// Adding 3 to a suit's count sets the top bit of its four if it makes a flush.
	LOOK_UP(vectorTables_suitCounts, suits, Y4)
	LOOK_UP((vectorTables_suitCounts+16), suits, Y5)
	VPSADBW  zeros, Y4, Y4
	VPSADBW  zeros, Y5, Y5
	VPSLLQ   $8, Y5, Y5
	VPADDQ   Y4, Y5, Y5
	VPADDQ   fromFour, Y5, Y5
	VPSLLQ   $4, Y5, Y4
	VPOR     Y4, Y5, Y5
	VPCMPGTB Y5, zeros, Y5
	VPANDN   good, Y5, good

	VPOR skipEighth, ranks, ranks
	STORE_KEYS
	JMP  eachFour

end:
	MOVQ done, added+40(FP)
	VZEROUPPER
	RET

// LOAD_FIVE puts eight bytes from the start of a hand into ranks.
#define LOAD_FIVE(i) \
	MOVL         (8*i)(holeSpans)(hand*8), AX; \
	VPBROADCASTQ (holeText)(AX*1), Y4;         \
	VPBLENDD     $(3<<(2*i)), Y4, ranks, ranks

#define limits     Y12 // the greatest length, and the last start from which eight bytes can be loaded
#define digitOnes  Y11
#define digitZeros Y10
#define oneToTen   Y9
#define five       Y8
#define skipped    Y7  // all ones in each byte that is no card

// func addSuitlessByVectors(sums *rankSums, holes *Column, count int, tables *vectorTables) (added handSet)
TEXT ·addSuitlessByVectors(SB), NOSPLIT, $0-40
	MOVQ  sums+0(FP), keys
	MOVQ  holes+8(FP), BX
	MOVQ  Column_Data(BX), holeText
	MOVQ  Column_Spans(BX), holeSpans
	MOVQ  count+16(FP), hand
	MOVQ  tables+24(FP), table
	SET_UP
	MOVQ  (Column_Data+16)(BX), BX // its capacity
	SUBQ  $8, BX
	JLT   end
	MOVL  BX, BX
	MOVQ  $(7<<32), AX
	ORQ   AX, BX
	SPREAD(BX, X12, limits)
	SPREAD($(0x31*ONES), X11, digitOnes)
	SPREAD($(0x30*ONES), X10, digitZeros)
	SPREAD($((0x54-0x31)*ONES), X9, oneToTen)
	SPREAD($(3*0xff), X8, five)    // five cards leave three bytes that are skipped

eachFour:
	SUBQ     $const_handsAtOnce, hand
	JLT      end
	SHLQ     $const_handsAtOnce, done
	SIZES(holeSpans, Y6)
	VPMAXUD  limits, Y6, Y4
	VPXOR    limits, Y4, Y4
	VPTEST   Y4, Y4
	JNZ      eachFour
	LOAD_FIVE(0); LOAD_FIVE(1); LOAD_FIVE(2); LOAD_FIVE(3)
	VPSRLQ   $32, Y6, Y6
	VPSLLQ   $3, Y6, Y6
	VPCMPEQB skipped, skipped, skipped
	VPSLLVQ  Y6, skipped, skipped
	VPANDN   ranks, skipped, ranks

	// A 1 stands for a T, and each 1 and nothing else is followed by a 0, which is skipped.
	VPCMPEQB digitOnes, ranks, Y4
	VPCMPEQB digitZeros, ranks, Y5
	VPOR     Y5, skipped, skipped
	VPSLLQ   $8, Y4, Y6
	VPCMPEQB Y5, Y6, Y6
	VPAND    oneToTen, Y4, Y4
	VPADDB   Y4, ranks, ranks

	TO_SLOTS
	VPOR     skipped, good, good
	VPAND    Y6, good, good
	VPSADBW  zeros, skipped, Y4
	VPCMPEQQ five, Y4, Y4
	VPAND    Y4, good, good
	VPOR     skipped, ranks, ranks
	STORE_KEYS
	JMP      eachFour

end:
	MOVQ done, added+32(FP)
	VZEROUPPER
	RET
