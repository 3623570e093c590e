package money

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestUsualMoneyIsWhatAnyNotationReads(t *testing.T) {
	random, usual := rand.New(rand.NewPCG(1, 2)), 0
	pieces := []string{"$", "€", "0", "1", "25", "99", "000", "12345", ".", ".", ",", " ", " ", ")", "to", "USD", "\u00a0"}
	for range 200_000 {
		var text []byte
		for range random.IntN(7) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		amount, currency, length := usualMoney(text)
		if length == 0 {
			continue
		}
		usual++
		for _, n := range []Notation{English, Local} {
			if want, rest, ok := n.cutAny(text); !ok || want != (Money{amount, currency}) || len(rest) != len(text)-length {
				t.Fatalf("%q: got %s %s before %q, want %+v before %q", text, amount, currency, text[length:], want, rest)
			}
		}
	}
	if usual < 5000 {
		t.Errorf("only %d amounts were usual", usual)
	}
}

func BenchmarkMoney(b *testing.B) {
	text := []byte("$102.35 in chips)")
	for name, cut := range map[string]func([]byte) (Money, []byte, bool){"usual": English.Cut, "any": English.cutAny} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				cut(text)
			}
		})
	}
}

func TestCutMoney(t *testing.T) {
	for _, c := range []struct {
		notation   Notation
		text, want string // AMOUNT|CURRENCY|REST, or "" if it is no money
	}{
		{English, "$1,234.50 to", "1234.50|USD| to"},
		{English, "0.125", "0.125||"},
		{English, "1.250", "1.25||"},
		{English, "4.50€ + 1€", "4.50|EUR| + 1€"},
		{English, "\x805", "5|EUR|"},
		{English, "$7 CAD]", "7|CAD|]"},
		{English, "7 USDA", "7|| USDA"},
		{English, "7.", "7||."},
		{English, "1 500", "1|| 500"},
		{Local, "1.250", "1250||"},
		{Local, "1.234,5 $", "1234.50|USD|"},
		{Local, "$ 1\u00a0234,50", "1234.50|USD|"},
		{English, "0.00001", ""},
		{English, "99,999,999,999,999,999", ""},
		{English, "-5", ""},
		{English, "$", ""},
		{English, "", ""},
	} {
		got := ""
		if money, rest, ok := c.notation.Cut([]byte(c.text)); ok {
			got = fmt.Sprintf("%s|%s|%s", money.Amount, money.Currency, rest)
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestStakesIn(t *testing.T) {
	for text, want := range map[string]string{
		"No Limit ($0.50/$1 USD)": "[0.50 1] USD", "(10/50/100)": "[50 100] ", "6-max 1€/2€ 3/4": "[1 2] EUR", "Hi/Lo": "[0 0] ",
	} {
		if stakes, currency := English.StakesIn([]byte(text)); fmt.Sprint(stakes, " ", currency) != want {
			t.Errorf("%q: got %v %q", text, stakes, currency)
		}
	}
}

func TestBuyInsAndCells(t *testing.T) {
	spell := func(m Money, ok bool) string {
		if !ok {
			return "none"
		}
		return string(m.Amount.Append(nil)) + m.Currency
	}
	for text, want := range map[string]string{
		"$10+$1 USD Hold'em": "11USD", "$4.70/$0.30 USD": "5USD", "0,90€ + 0,10€": "1EUR", "0.92-0.08": "1", "Freeroll": "0", "100 FPP": "100FPP", "50 SC": "50SC", "Ticket only": "none", "$5 +": "none",
	} {
		if got := spell(Local.BuyIn([]byte(text))); got != want {
			t.Errorf("the buy-in %q: got %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"$1,200": "1200USD", "1.200,50 €": "1200.50EUR", "1 200": "1200", "-12,5": "-12.50", "0.125": "0.125", "33.333333333": "33.3333", "20 CHF": "20CHF",
		"1.200": "none", "12 apples": "none", "NaN": "none", "1e30": "none",
	} {
		if m, err := ParseCell([]byte(text), false); spell(m, err == nil) != want {
			t.Errorf("the cell %q: got %v, %v, want %s", text, m, err, want)
		}
	}
	if m, err := ParseCell([]byte("1.200"), true); spell(m, err == nil) != "1.20" {
		t.Errorf("a number: got %v, %v", m, err)
	}
}
