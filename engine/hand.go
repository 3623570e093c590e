package engine

import "errors"

// maxCards is Omaha's six hole cards and a full board.
const maxCards = 11

// Hand is a player's cards and any board, checked by [Rules.NewHand] or [Rules.Parse].
// It is of use only with the rules that made it.
type Hand struct {
	cards    [maxCards]Card // the hole cards, then the board
	hole     uint8
	total    uint8
	suitless bool
}

// ErrSuited is the error for suited cards under the suitless rules. See
// [Rules.IgnoringSuits].
var ErrSuited = errors.New("the cards have suits")

// Size returns how many cards the player holds and how many are on the board.
func (h *Hand) Size() (hole, board int) { return int(h.hole), int(h.total - h.hole) }

// AppendHole appends the player's own cards, joined, in the order given.
func (h *Hand) AppendHole(dst []byte) []byte { return h.appendCards(dst, h.cards[:h.hole]) }

// AppendBoard appends the board's cards, joined, in the order given.
func (h *Hand) AppendBoard(dst []byte) []byte { return h.appendCards(dst, h.cards[h.hole:h.total]) }

var spellings = func() (all [256][2]byte) {
	for index := range uint8(deckSize) {
		all[index] = [2]byte([]byte(Card{index}.String()))
	}
	return all
}()

func (h *Hand) appendCards(dst []byte, cards []Card) []byte {
	if h.suitless {
		return appendRanks(dst, cards)
	}
	for _, card := range cards {
		dst = card.Append(dst)
	}
	return dst
}

func appendRanks(dst []byte, cards []Card) []byte {
	for _, card := range cards {
		if rank := spellings[card.index][0]; rank == 'T' {
			dst = append(dst, "10"...)
		} else {
			dst = append(dst, rank)
		}
	}
	return dst
}
