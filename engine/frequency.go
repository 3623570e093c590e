package engine

import "math/rand/v2"

// omahaSample is how many random deals are used to estimate Omaha's frequencies.
const omahaSample = 1_000_000

// Frequencies counts the hands of each category among all hands with the given
// numbers of hole and board cards, or returns nil if the rules allow no such hand.
// Omaha has too many to count: there the counts are of a fixed random sample, and exact is false.
func (r *Rules) Frequencies(hole, board int) (counts map[string]int64, exact bool) {
	if hole < 0 || board < 0 || r.checkShape(hole, board) != nil {
		return nil, false
	}
	byClass := make([]int64, r.Classes()+1)
	switch {
	case r.shape.badugi:
		r.loadTables().countBadugis(make([]Card, 0, badugiSize), 0, byClass)
	case r.shape.omaha:
		source := rand.NewPCG(uint64(hole), uint64(board))
		for range omahaSample {
			hand := r.deal(source, uint8(hole), uint8(board))
			byClass[r.Evaluate(&hand)]++
		}
	default:
		eachMultiset(r.lowest, Ace, hole+board, func(ranks []Rank, key rankKey) { r.loadTables().countSuitAssignments(ranks, key, byClass) })
	}
	counts = make(map[string]int64)
	for class, count := range byClass[1:] {
		counts[r.Category(Class(class+1))] += count
	}
	return counts, !r.shape.omaha
}

// countSuitAssignments counts every way to give suits to the ranks, and adds each to
// its class in byClass.
func (t *tables) countSuitAssignments(ranks []Rank, key rankKey, byClass []int64) {
	ofFour, ofThree := [...]int64{1, 4, 6, 4, 1}, [...]int64{1, 3, 3, 1, 0}
	var held [rankCount]int
	for _, rank := range ranks {
		held[rank-2]++
	}
	unsuited := int64(1)
	for _, count := range held {
		unsuited *= ofFour[count]
	}
	present := rankSetOf(ranks)
	for suited := present; suited != 0 && t.byFlush != nil; suited = (suited - 1) & present {
		if suited.count() < 5 {
			continue
		}
		ways := int64(4) // the flush's suit; the other cards share the other three
		for rank, count := range held {
			ways *= ofThree[count-int(suited>>rank&1)]
		}
		byClass[t.byFlush[suited]] += ways
		unsuited -= ways
	}
	byClass[t.byRanks[t.index.of(key)]] += unsuited
}
