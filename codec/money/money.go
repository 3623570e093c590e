// Package money reads amounts as sites and people write them, such as $1,234.50 or 12,50 €.
package money

import (
	"bytes"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// signs includes the single bytes that Windows clients write for three of them.
var signs = []struct{ sign, currency string }{
	{"$", "USD"}, {"€", "EUR"}, {"£", "GBP"}, {"¥", "CNY"}, {"₹", "INR"}, {"₮", "USDT"}, {"R$", "BRL"}, {"C$", "CAD"},
	{"\x80", "EUR"}, {"\xa3", "GBP"}, {"\xa5", "CNY"}, {"\uFFFD", ""},
}

var currencies = bytes.Fields([]byte("USD EUR GBP CAD CNY INR AUD BRL SEK DKK NOK CHF RON MXN RUB JPY PLN CZK RSD"))

// A Money is an amount as it is written.
type Money struct {
	Amount   deal.Amount
	Currency string // "" if it has no sign
}

// Notation is how a site writes numbers.
type Notation bool

// The notations.
const (
	English Notation = false // 1,234.50
	// Local follows the player's computer: also 1.234,50 and 1 234,50. No such site has three decimals.
	Local Notation = true
)

// Cut takes the money that some text starts with.
func (n Notation) Cut(text []byte) (m Money, rest []byte, ok bool) {
	if amount, currency, length := usualMoney(text); length > 0 {
		return Money{amount, currency}, text[length:], true
	}
	return n.cutAny(text)
}

// usualMoney is Cut for an amount such as $12.50 or 1500, before a bracket, a word in lower case or the end. Its length is 0 for any other text.
func usualMoney(text []byte) (amount deal.Amount, currency string, length int) {
	const mostDigits = 9
	if len(text) > 0 && text[0] == '$' {
		currency, length = "USD", 1
	}
	start := length
	for ; length < len(text) && text[length]-'0' <= 9; length++ {
		amount = 10*amount + deal.Amount(text[length]-'0')
	}
	if length == start || length > mostDigits {
		return 0, "", 0
	}
	if amount *= deal.One; length+2 < len(text) && text[length] == '.' && text[length+1]-'0' <= 9 && text[length+2]-'0' <= 9 {
		amount, length = amount+deal.Amount(10*(text[length+1]-'0')+text[length+2]-'0')*(deal.One/100), length+3
	}
	if length == len(text) || text[length] == ')' || text[length] == ' ' && length+1 < len(text) && text[length+1]-'a' < 26 {
		return amount, currency, length
	}
	return 0, "", 0
}

func (n Notation) cutAny(text []byte) (m Money, rest []byte, ok bool) {
	if len(text) > 0 && text[0]-'0' > 9 {
		if m.Currency = CurrencyAt(text); m.Currency != "" {
			text = text[len(m.Currency):]
		} else {
			m.Currency, text, _ = cutSign(text)
		}
		text = value.TrimSpaces(text)
	}
	if m.Amount, text, ok = n.cutNumber(text); !ok || len(text) == 0 {
		return m, text, ok
	}
	after := value.TrimSpaces(text)
	if len(after) == 0 || after[0] >= 'a' && after[0] < 0x80 { // as in " to " and " in chips"
		return m, text, true
	}
	if currency, rest, found := cutSign(after); found {
		m.Currency, text = currency, rest
	} else if code := CurrencyAt(after); code != "" {
		m.Currency, text = code, after[len(code):]
	}
	return m, text, true
}

func cutSign(text []byte) (currency string, rest []byte, found bool) {
	for _, s := range signs {
		if s.sign[0] == text[0] && value.HasPrefix(text, s.sign) {
			return s.currency, text[len(s.sign):], true
		}
	}
	return "", text, false
}

// CurrencyOf returns the ISO code that a sign stands for, or "".
func CurrencyOf(sign string) (currency string) {
	if sign != "" {
		currency, _, _ = cutSign([]byte(sign))
	}
	return currency
}

// CurrencyNamed returns the currency for a field that should hold an ISO code. XSC is the code for play money.
func CurrencyNamed(code string) string {
	if code = strings.ToUpper(code); code == "XSC" || strings.HasPrefix(code, "PLAY") {
		return deal.Play
	}
	if code == "CHIPS" {
		return deal.Chips
	}
	return code
}

// CurrencyAt returns the ISO code that some text starts with, or "".
func CurrencyAt(text []byte) string {
	const length = 3
	if len(text) < length || text[0]-'A' >= 26 || len(text) > length && value.IsLetter(text[length]) {
		return ""
	}
	if at := slices.IndexFunc(currencies, func(code []byte) bool { return bytes.HasPrefix(text, code) }); at >= 0 {
		return string(currencies[at])
	}
	return ""
}

func (n Notation) cutNumber(text []byte) (amount deal.Amount, rest []byte, ok bool) {
	whole, count := CutDigits(text)
	if count == 0 {
		return 0, text, false
	}
	for rest = text[count:]; len(rest) > 1 && whole <= deal.MaxAmount/deal.One; {
		mark, after := rest[0], rest[1:]
		if mark != '.' && mark != ',' {
			if mark, after = ' ', value.CutSpace(rest); n == English || len(after) == len(rest) {
				break
			}
		}
		digits, count := CutDigits(after)
		if count == 3 && whole > 0 && (mark != '.' || n == Local) {
			whole, rest = whole*1000+digits, after[count:]
			continue
		}
		if count == 0 || mark == ' ' {
			break
		}
		amount, rest = digits*deal.One, after[count:]
		for range count {
			if amount%10 != 0 {
				return 0, text, false
			}
			amount /= 10
		}
		break
	}
	return whole*deal.One + amount, rest, whole <= deal.MaxAmount/deal.One
}

// CutDigits takes too few to overflow. The digits that it leaves make a line that is not understood.
func CutDigits(text []byte) (number deal.Amount, count int) {
	const most = 14
	for ; count < min(len(text), most) && text[count]-'0' <= 9; count++ {
		number = 10*number + deal.Amount(text[count]-'0')
	}
	return number, count
}

// StakesIn returns the first amounts that a slash joins, and the currency of the first
// amount that has one. Of three amounts, the first is an ante.
func (n Notation) StakesIn(text []byte) (stakes [2]deal.Amount, currency string) {
	for len(text) > 0 {
		money, rest, ok := n.Cut(text)
		if !ok {
			if code := CurrencyAt(text[1:]); code != "" && text[0] == ' ' {
				currency = code
			}
			text = text[1:]
			continue
		}
		for found := stakes[1] > 0; !found && value.HasPrefix(rest, "/"); {
			next, after, ok := n.Cut(rest[1:])
			if !ok {
				break
			}
			stakes, money, rest = [2]deal.Amount{money.Amount, next.Amount}, next, after
		}
		if currency == "" {
			currency = money.Currency
		}
		text = rest
	}
	return stakes, currency
}
