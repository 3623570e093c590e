package engine

import (
	"fmt"
	"slices"
	"strings"
)

// HoleCardsUsed returns how many of the player's own cards are among the best five,
// and whether two of one rank are. Where several fives are equally good, it takes
// the most, and any with such a pair. A hand with no low uses none.
func (r *Rules) HoleCardsUsed(hand *Hand) (most int, pair bool) {
	t, class := r.loadTables(), r.Evaluate(hand)
	if !r.has(class) || t.verdicts[class-1].category == noLow {
		return 0, false
	}
	if r.shape.badugi {
		return len(t.verdicts[class-1].playing()), false
	}
	r.eachBestFive(hand, class, func(cards [5]Card, fromHole int) bool {
		var ranks rankSet
		for _, card := range cards[:fromHole] {
			ranks |= 1 << (card.Rank() - 2)
		}
		most, pair = max(most, fromHole), pair || ranks.count() < fromHole
		return true
	})
	return most, pair
}

// MadeOn returns "flop", "turn" or "river": the first on which a hand had its final
// category. It returns "" if there is no flop.
func (r *Rules) MadeOn(hand *Hand) string {
	const flop = 3
	final, earlier := r.Category(r.Evaluate(hand)), *hand
	for i, street := range []string{"flop", "turn", "river"} {
		earlier.total = hand.hole + flop + uint8(i)
		if earlier.total >= 5 && earlier.total <= hand.total && r.Category(r.Evaluate(&earlier)) == final {
			return street
		}
	}
	return ""
}

// Worst returns the last class of a category, such as "four-of-a-kind", or the class
// of five ranks that are no flush, such as "AAAJJ". So it is the greatest class that
// is at least that hand. Badugi takes up to four ranks.
func (r *Rules) Worst(hand string) (Class, error) {
	t := r.loadTables()
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(strings.TrimSpace(hand)))
	for i, v := range slices.Backward(t.verdicts) {
		if categoryNames[v.category] == name {
			return Class(i + 1), nil
		}
	}
	if r.shape.badugi {
		return r.worstBadugi(hand)
	}
	ranks, err := suitless.Parse([]byte(hand), nil)
	if err != nil {
		return 0, fmt.Errorf("%q is neither five ranks, such as AAAJJ, nor one of %s", hand, strings.Join(r.Categories(), ", "))
	}
	for _, card := range ranks.cards[:5] {
		if card.Rank() < r.lowest {
			return 0, fmt.Errorf("the deck of %s has no %s", r.name, card.Rank())
		}
	}
	class := t.byRanks[t.index.of(rankKey(sumKeys(ranks.cards[:5])))]
	if t.verdicts[class-1].category == noLow {
		return 0, fmt.Errorf("%q is no low", hand)
	}
	return class, nil
}

func (r *Rules) worstBadugi(hand string) (Class, error) {
	var ranks []Rank
	err := scanCards([]byte(hand), func(card Card, _ bool) error {
		ranks = append(ranks, card.Rank())
		return nil
	})
	set := rankSetOf(ranks)
	if class := r.loadTables().byBadugi[set]; err == nil && class != 0 && set.count() == len(ranks) {
		return class, nil
	}
	return 0, fmt.Errorf("%q is neither up to four different ranks, such as 8753, nor one of %s", hand, strings.Join(r.Categories(), ", "))
}
