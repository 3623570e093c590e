package engine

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
	Spans []struct{ Start, End int32 }
}

// ScoreUsual is a faster [Rules.Score] for the hands that are in one of the two most usual forms: five ranks
// with no suits, or two joined cards and a board of five. Every other hand gets the class 0. It also reports
// whether [Hand.AppendHole] and [Hand.AppendBoard] are sure to give back the text of every hand.
func (r *Rules) ScoreUsual(classes []Class, holes, boards Column) (areAsWritten bool) {
	clear(classes)
	t, sum := r.loadTables(), (*tables).sumSevens
	if r.suitless {
		sum = (*tables).sumSuitless
	} else if r.shape.most != 7 || r.lowest != 2 {
		return false
	}
	// The hands are first added up, and then looked up. In a loop so short, the processor waits for the tables of several at once.
	areAsWritten = true
	for from := 0; from < len(classes); from += len(rankSums{}) {
		some := classes[from:min(from+len(rankSums{}), len(classes))]
		sums, asWritten := sum(t, some, Column{holes.Data, holes.Spans[from:]}, Column{boards.Data, boards.Spans[from:]})
		index, byRanks := t.index, t.byRanks
		for i, key := range sums[:len(some)] {
			some[i] |= byRanks[index.of(key)]
		}
		areAsWritten = areAsWritten && asWritten
	}
	return areAsWritten
}

// rankSums has the keys of some hands. A hand that needs no look-up keeps the key 0, which has the class 0.
type rankSums [128]rankKey
