package phh

import (
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/engine/deal"
)

// A hand is the fields of a deal that we use. A list is nil if its key is missing.
type hand struct {
	variant                                    string
	stacks, antes, blinds, finishing, winnings []deal.Amount
	seats                                      []deal.Amount
	bringIn, smallBet, bigBet                  deal.Amount
	trimsAntes, hasRake                        bool
	actions, players                           []string

	table, event, number, venue, currency, symbol string
	year, month, day, time, zone, zoneLetters     string
	city, region, country                         string

	amounts []deal.Amount // The lists above share this memory.
	texts   []string
}

func (h *hand) reset() { *h = hand{amounts: h.amounts[:0], texts: h.texts[:0]} }

// A field is a value, or a list of values. Strings keep their quotes, and have no escapes.
type field struct {
	items  []string
	isList bool
}

// set reports whether the value suits its key.
func (h *hand) set(key string, f field) bool {
	switch key {
	case "starting_stacks":
		return h.setAmounts(&h.stacks, f)
	case "antes":
		return h.setAmounts(&h.antes, f)
	case "blinds_or_straddles":
		return h.setAmounts(&h.blinds, f)
	case "finishing_stacks":
		return h.setAmounts(&h.finishing, f)
	case "winnings":
		return h.setAmounts(&h.winnings, f)
	case "seats":
		h.setAmounts(&h.seats, f) // Bad seat numbers do not spoil the deal.
	case "bring_in":
		return setAmount(&h.bringIn, f)
	case "small_bet":
		return setAmount(&h.smallBet, f)
	case "big_bet":
		return setAmount(&h.bigBet, f)
	case "actions":
		return h.setTexts(&h.actions, f)
	case "players":
		return h.setTexts(&h.players, f)
	case "ante_trimming_status":
		h.trimsAntes = slices.Equal(f.items, []string{"true"})
	case "rake", "_rake":
		h.hasRake = true
	default:
		if label := h.label(key); label != nil && !f.isList {
			*label = unquote(f.items[0])
		}
	}
	return true
}

func (h *hand) label(key string) *string {
	switch key {
	case "variant":
		return &h.variant
	case "table":
		return &h.table
	case "event":
		return &h.event
	case "hand":
		return &h.number
	case "venue":
		return &h.venue
	case "currency":
		return &h.currency
	case "currency_symbol":
		return &h.symbol
	case "city":
		return &h.city
	case "region":
		return &h.region
	case "country":
		return &h.country
	case "year":
		return &h.year
	case "month":
		return &h.month
	case "day":
		return &h.day
	case "time":
		return &h.time
	case "time_zone":
		return &h.zone
	case "time_zone_abbreviation":
		return &h.zoneLetters
	}
	return nil
}

func (h *hand) setAmounts(list *[]deal.Amount, f field) bool {
	h.amounts = slices.Grow(h.amounts, 1+len(f.items)) // nil would mean that the key is missing
	start := len(h.amounts)
	for _, item := range f.items {
		amount, ok := parseAmount(item)
		if !ok {
			return false
		}
		h.amounts = append(h.amounts, amount)
	}
	*list = h.amounts[start:]
	return f.isList
}

func setAmount(amount *deal.Amount, f field) (ok bool) {
	if !f.isList {
		*amount, ok = parseAmount(f.items[0])
	}
	return ok
}

// parseAmount returns 0 for inf, which is a stack that is not known.
func parseAmount(text string) (deal.Amount, bool) {
	if isDigits(text) && len(text) < 13 {
		var whole deal.Amount
		for _, digit := range []byte(text) {
			whole = 10*whole + deal.Amount(digit-'0')
		}
		return whole * deal.One, true
	}
	if text == "inf" {
		return 0, true
	}
	number, err := strconv.ParseFloat(text, 64)
	amount, inRange := deal.FromFloat(number)
	return amount, err == nil && inRange
}

func (h *hand) setTexts(list *[]string, f field) bool {
	h.texts = slices.Grow(h.texts, 1+len(f.items))
	start := len(h.texts)
	for _, item := range f.items {
		if !isString(item) {
			return false
		}
		h.texts = append(h.texts, unquote(item))
	}
	*list = h.texts[start:]
	return f.isList
}

func isString(item string) bool { return strings.HasPrefix(item, "'") || strings.HasPrefix(item, `"`) }

func unquote(item string) string {
	if isString(item) {
		return item[1 : len(item)-1]
	}
	return item
}
