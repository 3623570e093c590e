package history

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// figureColumns are what a deal adds to the figures of a player's game.
var figureColumns = []*tableColumn{
	typed("marks", column.Integers, marksOf),
	inBlinds("net_in_blinds", func(r *row, blind float64) float64 { return float64(r.hand.Net()) / blind }),
	inBlinds("square_in_blinds", func(r *row, blind float64) float64 {
		net := float64(r.hand.Net()) / blind
		return net * net
	}),
	inBlinds("luck_in_blinds", func(r *row, blind float64) float64 {
		expected, _ := r.expectation()
		return float64(r.hand.Net()-expected.Net) / blind
	}),
	amount("known_rake", func(r *row) (deal.Amount, bool) {
		if rake, known := rakeOf(r); known {
			return rake, true
		}
		return 0, true
	}),
	text("course", appendCourse),
}

func marksOf(r *row) (bits int64, known bool) {
	p, opening := r.hand.Player, &r.hand.Opening
	_, hasRake := rakeOf(r)
	sawFlop, atShowdown := r.outcome.SawFlop(p), r.outcome.AtShowdown(p)
	return record.HasBlind.If(r.bigBlind() > 0) | record.HasRake.If(hasRake) | record.IsHero.If(p.Hero) |
		record.Decided.If(opening.Decided) | record.Entered.If(opening.Entered) | record.Raised.If(opening.Raised) |
		record.CouldReraise.If(opening.CouldReraise) | record.Reraised.If(opening.Reraised) |
		record.SawFlop.If(sawFlop) | record.FlopToShowdown.If(sawFlop && atShowdown) |
		record.AtShowdown.If(atShowdown) | record.WonShowdown.If(atShowdown && p.Won > 0), true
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
		if r.hand.Put == 0 && r.hand.Net() == 0 || r.bigBlind() == 0 {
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
