package history

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// showdowns has a row for each board and each player who reached the showdown with all cards
// known. A hi-lo game has another row for each hand that makes a low.
var showdowns = newTable(table{
	fields: []*tableColumn{
		text("name", func(dst []byte, r *row) []byte { return append(dst, r.hand.Name...) }),
		typed("hand", cards, func(r *row) (deal.Cards, bool) { return r.hand.Cards, true }),
		shownBoard,
	},
	columns: slices.Concat(dealColumns, []*tableColumn{
		typed("run", column.Integers, func(r *row) (int64, bool) { return int64(r.hand.Run), true }),
		won, cashOut, shownBoard, verdict, playerName,
		truth("beaten", func(r *row) bool { return r.outcome.Beaten(r.hand, r.rules) }),
	}, playerColumns, moreDealColumns),
	own: 4, // the deal, the game, the table and the tournament
	extras: []*tableColumn{
		typed(record.DealRules, ruleSets, func(r *row) (*engine.Rules, bool) { return r.rules, true }),
		text("player", appendPlayer),
		dealTable, dealID, dealTime, // for a page, which shows no such columns of other input
	},
	addRows: (*Recorder).addShowdown,
})

var shownBoard = typed("board", cards, func(r *row) (deal.Cards, bool) { return *r.hand.Board, true })

var (
	cards    = column.Kind[deal.Cards]{Type: value.Text, Spell: func(dst []byte, c deal.Cards) []byte { return c.Append(dst) }}
	ruleSets = column.Kind[*engine.Rules]{Type: value.Text, Spell: func(dst []byte, r *engine.Rules) []byte { return append(dst, r.Name()...) }}
)

// appendPlayer appends bytes that are the same for all of one player's seats. A name alone may be several players'.
func appendPlayer(dst []byte, r *row) []byte {
	if p := r.hand.Player; p.Anonymous && !p.Hero { // who is nobody outside this deal
		return append(appendSized(dst, r.identity), p.Name...)
	}
	return appendName(appendSized(dst, r.outcome.Site), r)
}

func (r *Recorder) addShowdown() {
	o := &r.outcome
	high, low := r.request.Rules, (*engine.Rules)(nil)
	if r.request.History.ByGame {
		high, low = o.Game.Rules, o.Game.Low
		r.seeRules(high)
		r.seeRules(low)
	}
	switch {
	case o.Game.Rules == nil:
		r.note(record.Ignored, "")
	case !o.Game.ReadBy(high):
		r.note(record.Ignored, o.Game.Rules.Name())
	case o.WinnerUnknown():
		r.note(record.Undecided, "")
	case o.HasShowdown():
		if r.addHands(high, false); low != nil {
			r.addHands(low, true)
		}
		r.addCopy(usualPrecedence)
	}
}

func (r *Recorder) seeRules(rules *engine.Rules) {
	if rules != nil {
		r.batcher.See(record.DealRules, rules.Name())
	}
}

func (r *Recorder) addHands(rules *engine.Rules, onlyLows bool) {
	for hand := range r.outcome.Hands(rules) {
		if !onlyLows || r.outcome.HasLow(hand) {
			r.addRow(hand, rules)
		}
	}
}
