package history

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// figureColumns are what a deal adds to the figures of a player's game.
var figureColumns = []*tableColumn{
	dealTyped("has_blind", column.Bools, func(r *row) (bool, bool) { return r.bigBlind() > 0, true }),
	inBlinds("net_in_blinds", func(r *row, blind float64) float64 { return float64(r.hand.Net()) / blind }),
	inBlinds("square_in_blinds", func(r *row, blind float64) float64 {
		net := float64(r.hand.Net()) / blind
		return net * net
	}),
	inBlinds("ev_net_in_blinds", func(r *row, blind float64) float64 {
		expected, _ := r.expectation()
		return float64(expected.Net) / blind
	}),

	vpip, pfr, threeBet, sawFlop, hero,
	truth("decided", func(r *row) bool { return r.hand.Opening.Decided }),
	truth("could_three_bet", func(r *row) bool { return r.hand.Opening.CouldReraise }),
	truth("flop_showdown", func(r *row) bool { return r.outcome.AtShowdown(r.hand.Player) && r.outcome.SawFlop(r.hand.Player) }),
	truth("showdown_collected", func(r *row) bool { return r.outcome.AtShowdown(r.hand.Player) && r.hand.Won > 0 }),
	amount("known_rake", func(r *row) (deal.Amount, bool) {
		if rake, known := rakeOf(r); known {
			return rake, true
		}
		return 0, true
	}),
	dealTyped("rake_known", column.Bools, func(r *row) (bool, bool) {
		_, known := rakeOf(r)
		return known, true
	}),
	text("course", appendCourse),
}

func (r *replayed) bigBlind() deal.Amount {
	if !r.hasBlind {
		r.blind, r.hasBlind = r.outcome.BigBlind(), true
	}
	return r.blind
}

// inBlinds defines a column in [record.PartsOfBlind]. It is 0 in a deal that has no big blind.
func inBlinds(name string, of func(r *row, blind float64) float64) *tableColumn {
	const most = 1e24 // A sum has room for millions of these, and no real deal comes near one.
	return typed(name, sums, func(r *row) (deal.Sum, bool) {
		if r.bigBlind() == 0 {
			return deal.Sum{}, true
		}
		return deal.SumOf(min(most, of(r, float64(r.blind))*record.PartsOfBlind)), true
	})
}

func appendCourse(dst []byte, r *row) []byte {
	start, known := startOf(r)
	if !known {
		return dst
	}
	expected, _ := r.expectation()
	return deal.AppendCourse(dst, deal.Period{Start: start.Unix(), Deals: 1, Net: r.hand.Net(), ExpectedNet: expected.Net})
}
