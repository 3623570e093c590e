package engine

import "math/bits"

// Score is [Rules.Parse] followed by [Rules.Evaluate].
func (r *Rules) Score(hole, board []byte) (Class, error) {
	hand, err := r.Parse(hole, board)
	if err != nil {
		return 0, err
	}
	return r.Evaluate(&hand), nil
}

// A Column is the text of the hole cards, or of the boards, of many hands.
type Column struct {
	Data []byte
	// Spans says where each hand's text lies. One that does not end after its start is empty.
	// The spans of boards may end early, and the later hands then have no board.
	Spans []struct{ Start, End int32 }
}

// ScoreUsual is a faster [Rules.Score] for the hands that are in one of the two most usual forms: five ranks
// with no suits, or two joined cards and a board of five. Every other hand gets the class 0. It also reports
// whether [Hand.AppendHole] and [Hand.AppendBoard] are sure to give back the text of every hand.
// The holes must have a span for each class.
func (r *Rules) ScoreUsual(classes []Class, holes, boards Column) (areAsWritten bool) {
	clear(classes)
	if !r.suitless && (r.shape.most != 7 || r.lowest != 2) {
		return false
	}
	// The hands are first added up, and then looked up. In a loop so short, the processor waits for the tables of several at once.
	t, areAsWritten := r.loadTables(), !r.suitless && len(boards.Spans) >= len(classes)
	for from := 0; from < len(classes); from += len(rankSums{}) {
		var sums rankSums
		some := classes[from:min(from+len(sums), len(classes))]
		someHoles := Column{holes.Data, holes.Spans[from:][:len(some)]}
		someBoards := Column{boards.Data, boards.Spans[min(from, len(boards.Spans)):min(from+len(some), len(boards.Spans))]}
		if r.suitless {
			sums.addSuitless(sums.addUsualSuitless(&someHoles), &someHoles)
			sums.dropBoards(&someBoards)
		} else if rest := sums.addUsualSevens(&someHoles, &someBoards); !sums.addSevens(rest, &someHoles, &someBoards, t.byFlush, some) {
			areAsWritten = false
		}
		index, byRanks := t.index, t.byRanks
		for i, key := range sums[:len(some)] {
			some[i] |= byRanks[index.of(key)]
		}
	}
	return areAsWritten
}

// rankSums has the keys of some hands. A hand that needs no look-up keeps the key 0, which has the class 0.
type rankSums [64]rankKey

// A handSet has a bit for each hand of a rankSums, with the first hand in the lowest bit.
type handSet uint64

func firstHands(count int) handSet { return 1<<count - 1 }

func (s handSet) first() int { return bits.TrailingZeros64(uint64(s)) % len(rankSums{}) }
