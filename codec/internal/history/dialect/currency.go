package dialect

import (
	"bytes"
	"cmp"

	"github.com/showdown/showdown/engine/deal"
)

// settleCurrency takes a cash game with no sign of a currency for play money, since the sites mark only some such tables.
func (p *parser) settleCurrency() {
	switch {
	case p.isTournament && p.isPlayMoney:
		p.Currency, p.PrizeCurrency, p.Rake.Stated = deal.Chips, deal.Play, true
	case p.isTournament:
		p.Currency, p.PrizeCurrency, p.Rake.Stated = deal.Chips, cmp.Or(p.namedCurrency, p.PrizeCurrency), true
	case p.isPlayMoney:
		p.Currency = deal.Play
	default:
		p.Currency = cmp.Or(p.namedCurrency, p.currency, p.unsigned)
	}
}

// markMoney takes the first word of a table's mark, as in "(Real Money)" or "(Practice Play)".
func (p *parser) markMoney(word []byte) {
	p.isPlayMoney, p.unsigned = !bytes.EqualFold(word, []byte("Real")), deal.Chips
}
