package money

import (
	"bytes"
	"cmp"
	"regexp"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

var (
	free = regexp.MustCompile(`^(?:Free|Gratuit|Бесплатно)`)
	// PokerStars has had these two kinds of points, which pay for some tournaments.
	points = regexp.MustCompile(`^ ?(FPP|SC|StarsCoin)`)
)

// CutPrice is Cut for an amount that may be in a site's own points.
func (n Notation) CutPrice(text []byte) (m Money, rest []byte, ok bool) {
	if m, rest, ok = n.Cut(text); !ok || m.Currency != "" || len(rest) == 0 {
		return m, rest, ok
	}
	if found := points.FindSubmatch(rest); found != nil {
		if m.Currency, rest = "SC", rest[len(found[0]):]; found[1][0] == 'F' {
			m.Currency = "FPP"
		}
	}
	return m, rest, true
}

// BuyIn adds up the parts that some text starts with, as in $10+$1, $4.70/$0.30 USD or 0,90€ + 0,10€.
func (n Notation) BuyIn(text []byte) (sum Money, ok bool) {
	if text = value.TrimSpaces(text); free.Match(text) {
		return sum, true
	}
	for {
		part, rest, ok := n.CutPrice(text)
		if !ok {
			return Money{}, false
		}
		sum = Money{deal.AddUp(sum.Amount, part.Amount), cmp.Or(part.Currency, sum.Currency)}
		if len(rest) > 1 && rest[0] == '-' { // Winamax's oldest histories have 0.92-0.08.
			text = rest[1:]
		} else if rest = value.TrimSpaces(rest); len(rest) > 0 && (rest[0] == '+' || rest[0] == '/') {
			text = bytes.TrimSpace(rest[1:])
		} else {
			return sum, true
		}
	}
}
