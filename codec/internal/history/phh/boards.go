package phh

import (
	"errors"
	"slices"
	"strings"

	"github.com/showdown/showdown/engine/deal"
)

const flop, wholeBoard = 3, 5

// boardCards holds the cards of all boards, in the order in which they were dealt. The format does
// not say which board a card is for, so that follows from the flops and from where the betting ended.
type boardCards struct {
	text      [2 * wholeBoard * deal.MaxRuns]byte
	count     int
	together  int  // This counts the flops that were dealt before any other card. Their boards are played side by side.
	flops     int  // This counts all flops.
	beforeBet int  // This counts the cards that were dealt before the last bet.
	betSince  bool // Someone has bet since the last cards were dealt.
}

func (b *boardCards) noteBet() { b.beforeBet, b.betSince = b.count, true }

// add takes the cards of one action, which may be the flops of several boards.
func (b *boardCards) add(words string) bool {
	before := b.count
	for word := ""; words != ""; {
		word, words = cutWord(words)
		for part := range slices.Chunk(asBytes(strings.ReplaceAll(word, "10", "T")), 2*wholeBoard) {
			var cards deal.Cards
			if !cards.Read(part) || 2*(b.count+cards.Count()) > len(b.text) {
				return false
			}
			b.count = len(cards.Append(b.text[:2*b.count])) / 2
		}
	}
	switch added := b.count - before; {
	case added%flop == 0 && before == flop*b.together:
		b.flops, b.together = b.flops+added/flop, b.together+added/flop
	case added >= flop && b.together < 2:
		b.flops += max(1, added/wholeBoard)
	}
	return true
}

func (b *boardCards) cards(from, count int) []byte {
	return b.text[2*min(from, b.count) : 2*min(from+count, b.count)]
}

var errBoards = errors.New("the board's cards are too many for the boards that were played")

func (b *boardCards) addTo(d *deal.Deal) error {
	add := func(parts ...[]byte) {
		var board deal.Cards
		for _, part := range parts {
			board.Read(part)
		}
		d.Boards = append(d.Boards, board)
	}
	shared := b.beforeBet
	if b.flops < 2 {
		shared = max(shared, flop)
	}
	switch own := wholeBoard - shared; {
	case b.together > 1 && b.count <= wholeBoard*b.together:
		for i := range b.together {
			add(b.cards(flop*i, flop), b.cards(flop*b.together+i, 1), b.cards((flop+1)*b.together+i, 1))
		}
	case b.count <= wholeBoard:
		add(b.cards(0, wholeBoard))
	case own <= 0 || b.together > 1:
		return errBoards
	default: // in a partial history, the last board may be short
		for from := shared; from < b.count; from += own {
			add(b.cards(0, shared), b.cards(from, own))
		}
	}
	return nil
}
