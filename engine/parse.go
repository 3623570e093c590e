package engine

import "fmt"

// A shape is how many cards make a hand.
type shape struct {
	least, most int // hole and board together
	omaha       bool
	// What Random deals.
	dealtHole, dealtBoard uint8
}

var (
	fiveCards  = shape{least: 5, most: 5, dealtHole: 5}
	sevenCards = shape{least: 5, most: 7, dealtHole: 2, dealtBoard: 5}
	omahaCards = shape{omaha: true, dealtHole: 4, dealtBoard: 5}
)

// Parse reads a player's cards and the board, which may be empty, and checks
// that they make a hand under these rules. See [ParseCards] for the spellings.
func (r *Rules) Parse(hole, board []byte) (hand Hand, err error) {
	if r.suitless {
		err = r.parseSuitless(&hand, hole, board)
		return hand, err
	}
	cards := collector{hand: &hand}
	if err := cards.read(hole); err != nil {
		return hand, err
	}
	inHole := cards.count
	if err := cards.read(board); err != nil {
		return hand, err
	}
	if err := r.checkShape(inHole, cards.count-inHole); err != nil {
		return hand, err
	}
	hand.hole, hand.total = uint8(inHole), uint8(cards.count)
	if r.lowest > 2 {
		for _, card := range hand.cards[:hand.total] {
			if card.Rank() < r.lowest {
				return hand, fmt.Errorf("the card %s is not in a short deck, which starts at %s", card, r.lowest)
			}
		}
	}
	return hand, nil
}

func (r *Rules) checkShape(hole, board int) error {
	switch s, total := r.shape, hole+board; {
	case s.omaha && (hole < 4 || hole > 6 || board < 3 || board > 5):
		return fmt.Errorf("%s takes 4 to 6 hole cards and, behind a | or in a column, 3 to 5 on the board, not %d and %d", r.name, hole, board)
	case s.omaha:
		return nil
	case total != s.most && s.least == s.most:
		return fmt.Errorf("%s takes %d cards, not %d", r.name, s.most, total)
	case total < s.least || total > s.most:
		return fmt.Errorf("%s takes %d to %d cards, not %d", r.name, s.least, s.most, total)
	case hole == 0 || board > 5:
		return fmt.Errorf("%s takes hole cards and at most 5 on the board, not %d and %d", r.name, hole, board)
	}
	return nil
}

// A collector fills a hand with different cards. It counts any that do not fit.
type collector struct {
	hand  *Hand
	seen  cardSet
	count int
}

// The halves of a card's index, by the characters that spell them.
const notHalf = 0x80

var rankHalves, suitHalves = func() (ranks, suits [256]uint8) {
	for char := range 256 {
		ranks[char], suits[char] = notHalf, notHalf
	}
	for index := range uint8(deckSize) {
		rank, suit := Card{index}.Rank().String()[0], Card{index}.Suit().String()[0]
		ranks[rank], ranks[rank|0x20] = index&^3, index&^3 // in either case
		suits[suit], suits[suit&^0x20] = index&3, index&3
	}
	return ranks, suits
}()

// read takes cards like "As" by table, and leaves the rest to the scanner.
func (c *collector) read(text []byte) error {
	cards, seen, count, at := &c.hand.cards, c.seen, uint(c.count), 0
	for at < len(text)-1 && count < maxCards {
		index := rankHalves[text[at]] | suitHalves[text[at+1]]
		if bit := cardBits[index]; bit&^seen != 0 {
			cards[count] = Card{index}
			seen, count, at = seen|bit, count+1, at+2
		} else if text[at] == ' ' {
			at++
		} else {
			break
		}
	}
	if c.seen, c.count = seen, int(count); at == len(text) {
		return nil
	}
	return scanCards(text[at:], c.add)
}

func (c *collector) add(card Card, suited bool) error {
	if !suited {
		return noSuit(card)
	}
	if c.seen&card.bit() != 0 {
		return fmt.Errorf("the card %s appears twice", card)
	}
	if c.count < maxCards {
		c.hand.cards[c.count] = card
	}
	c.seen |= card.bit()
	c.count++
	return nil
}
