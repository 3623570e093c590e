package equity

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A Range is what a player may hold: one known hand, or several hands of two cards, each with a weight.
type Range struct {
	cards []engine.Card // of a known hand
	// hands and weights are for any other range. A weight counts millionths.
	hands   []engine.Pile
	weights []uint32
}

const fullWeight = 1_000_000

// Hand returns the range that has only this hand.
func Hand(cards ...engine.Card) Range { return Range{cards: cards} }

// isAmbiguous reports whether only the game can tell if the text was one hand or several.
func (r Range) isAmbiguous() bool { return r.cards != nil && r.hands != nil }

// Len returns the number of hands.
func (r Range) Len() int { return max(len(r.hands), min(len(r.cards), 1)) }

// A RangeError is a mistake in the text of a range.
type RangeError struct {
	// Item is the part of the text that has the mistake, and Position is where that part begins, in characters from 1.
	Item     string
	Position int
	Reason   string
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("%.40q at character %d: %s", e.Item, e.Position, e.Reason)
}

// ParseRange reads one hand, in any spelling of [engine.ParseCards], or else items with commas or spaces between:
//
//	AhKh                 these two cards
//	QQ, AKs, AKo, AK     a pair; two ranks that are suited, offsuit, or either
//	TT+, A9s+            that pair or a higher one; that kicker or a higher one
//	99-66, A5s-A2s       a run of pairs, or of kickers
//	T9s-54s              a run in which both ranks step
//	random               any two cards
//	JTo:0.2, JTo:20%     a weight, which is rounded to six decimals
//
// A hand that comes again takes its later weight. "AhKh QsQd" is a range in hold'em, and one hand in Omaha or stud.
// An error about one of the items is a [*RangeError].
func ParseRange(text string) (Range, error) {
	cards, err := engine.ParseCards(text)
	if err != nil || len(cards) == 0 || isListOfHands(text) {
		return parseItems(text)
	}
	if len(cards) > 2 && len(strings.Fields(text)) == len(cards)/2 {
		if r, err := parseItems(text); err == nil {
			if len(cards) <= deal.Stud.Hole && bits.OnesCount64(engine.PileOf(cards...).Bits()) == len(cards) {
				r.cards = cards
			}
			return r, nil
		}
	}
	return Hand(cards...), nil
}

func parseItems(text string) (Range, error) {
	var weights weightTable
	items := 0
	for rest := strings.TrimLeftFunc(text, isSeparator); rest != ""; rest = strings.TrimLeftFunc(rest, isSeparator) {
		item, position := rest[:itemLength(rest)], len(text)-len(rest)
		if err := weights.setItem(item, rest[len(item):]); err != nil {
			return Range{}, &RangeError{item, 1 + utf8.RuneCountInString(text[:position]), err.Error()}
		}
		rest, items = rest[len(item):], items+1
	}
	switch r := weights.toRange(); {
	case items == 0:
		return r, errors.New("it is empty")
	case r.Len() == 0:
		return r, errors.New("every hand of the range has the weight 0")
	default:
		return r, nil
	}
}

// isListOfHands tells "AhKh,QsQd", which is a range, from "Ah,Kh,Qs,Qd" and "AhKhQsQd", which are one hand.
func isListOfHands(text string) bool {
	first, rest, found := strings.Cut(text, ",")
	if !found || strings.TrimFunc(rest, isSeparator) == "" {
		return false
	}
	cards, _ := engine.ParseCards(first) // the whole text has been read
	return len(cards) > 1
}

// isSeparator also takes the braces in which PokerStove prints a range.
func isSeparator(char rune) bool {
	return char == ',' || char == '{' || char == '}' || unicode.IsSpace(char)
}

// joiners are the colon and the dashes, which may have spaces around them.
const joiners = ":-–—−"

func itemLength(text string) (length int) {
	for {
		end := strings.IndexFunc(text[length:], isSeparator)
		if end < 0 {
			return len(text)
		}
		length += end
		next := strings.TrimLeftFunc(text[length:], unicode.IsSpace)
		before, _ := utf8.DecodeLastRuneInString(text[:length])
		after, _ := utf8.DecodeRuneInString(next)
		if next == "" || isSeparator(after) || !strings.ContainsRune(joiners, before) && !strings.ContainsRune(joiners, after) {
			return length
		}
		length = len(text) - len(next)
	}
}

// A weightTable has a weight for each two cards, by their numbers, the greater number first.
type weightTable [deckSize][deckSize]uint32

// fullDeck has the cards in the order of their numbers.
var fullDeck = deal.Holdem.Rules.Deck()

func numberOf(card engine.Card) int { return int(card.Rank()-2)*suitCount + int(card.Suit()) }

func (w *weightTable) set(a, b engine.Card, weight uint32) {
	w[max(numberOf(a), numberOf(b))][min(numberOf(a), numberOf(b))] = weight
}

func (w *weightTable) toRange() (r Range) {
	for a := range w {
		for b, weight := range w[a][:a] {
			if weight > 0 {
				r.hands, r.weights = append(r.hands, engine.PileOf(fullDeck[a], fullDeck[b])), append(r.weights, weight)
			}
		}
	}
	return r
}

// setItem also takes the text that follows the item.
func (w *weightTable) setItem(item, following string) error {
	hands, weightText, hasWeight := strings.Cut(strings.Join(strings.Fields(item), ""), ":")
	weight := uint32(fullWeight)
	if hasWeight {
		if weightText == "0" && len(following) > 1 && following[0] == ',' && following[1]-'0' <= 9 {
			return errors.New("this may be a decimal comma: write the weight with a point, as in 0.25, or else put a space after the comma")
		}
		var err error
		if weight, err = parseWeight(weightText); err != nil {
			return err
		}
	}
	return w.setHands(hands, weight)
}

var weightPattern = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE]-?\d+)?(%?)$`)

func parseWeight(text string) (uint32, error) {
	weight, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if strings.HasSuffix(text, "%") {
		weight /= 100
	}
	if !weightPattern.MatchString(text) || err != nil || weight > 1 {
		return 0, errors.New("a weight is a number from 0 to 1, such as 0.25, or a percentage, such as 25%")
	}
	return uint32(math.Round(weight * fullWeight)), nil
}

func (w *weightTable) setHands(text string, weight uint32) error {
	if slices.Contains([]string{"random", "any", "xx", "xxxx", "*", "100%"}, strings.ToLower(text)) {
		for a := range w {
			for b := range a {
				w[a][b] = weight
			}
		}
		return nil
	}
	if cards, err := engine.ParseCards(text); err == nil && len(cards) > 0 {
		if len(cards) != 2 || cards[0] == cards[1] {
			return errors.New("a hand in a range is two different cards")
		}
		w.set(cards[0], cards[1], weight)
		return nil
	}
	kinds, err := parseKinds(text)
	for _, k := range kinds {
		k.eachHand(func(a, b engine.Card) { w.set(a, b, weight) })
	}
	return err
}
