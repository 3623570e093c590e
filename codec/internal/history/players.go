package history

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// players has a row for each player who was dealt in. A seat with no name is nobody, and has none.
var players = &table{
	fields:  []*tableColumn{text("name", appendName)},
	columns: slices.Concat(playersColumns, luckColumns), own: len(playersColumns),
	extras: []*tableColumn{
		// Who the player is.
		dealText("site", appendSite),
		text("nickname", func(dst []byte, r *row) []byte { return append(dst, r.hand.Nickname...) }),
		text("id", func(dst []byte, r *row) []byte { return append(dst, r.playerID()...) }),

		// What the deal adds to the player's totals.
		truth("dealt_in", func(*row) bool { return true }),
		net, expectedNet, luck, luckVariance,
		truth("showdown", func(r *row) bool { return r.outcome.AtShowdown(r.hand.Player) }),
		truth("collected", func(r *row) bool { return r.hand.Won > 0 }),
		text("best", func(dst []byte, r *row) []byte { return r.outcome.AppendBestHand(dst, r.hand.Player) }),
		dealText("tournament", appendTournament),
		truth("title", func(r *row) bool { return r.hand.Title }),
		truth("title_known", func(r *row) bool { return r.hand.TitleKnown }),
		typed("prize", amounts, func(r *row) (deal.Amount, bool) { return max(0, r.hand.Prize), true }),
		truth("prize_known", func(r *row) bool { return r.hand.PrizeKnown || r.hand.Prize > 0 }),
		text("prize_currency", appendPrizeCurrency),
	},
	addRows: (*Recorder).addPlayers,
}

var playersColumns = slices.Concat(dealColumns, []*tableColumn{
	won, cashOut,
	dealText("prize_currency", func(dst []byte, r *row) []byte { return append(dst, r.outcome.PrizeCurrency...) }),
})

func appendName(dst []byte, r *row) []byte {
	if r.hand.Hero {
		return append(dst, "Hero"...) // who saved a history in which no seat has a name
	}
	return append(dst, r.hand.Name...)
}

// appendTournament tells the tournaments of all sites apart.
func appendTournament(dst []byte, r *row) []byte {
	if o := &r.outcome; len(o.Tournament) > 0 {
		return append(append(append(dst, o.Site...), ' '), o.Tournament...)
	}
	return dst
}

func appendPrizeCurrency(dst []byte, r *row) []byte {
	if r.hand.Prize > 0 {
		return append(dst, cmp.Or(r.outcome.PrizeCurrency, deal.Chips)...)
	}
	return dst
}

func (r *Recorder) addPlayers() {
	o := &r.outcome
	if o.Cancelled || o.Partial || o.Unsettled {
		r.note(record.Undecided, "")
		return
	}
	for i := range o.Players {
		p := &o.Players[i]
		if p.Title {
			r.batcher.See(record.Titles, "known")
		}
		if !p.DealtIn || p.Anonymous && !p.Hero {
			continue
		}
		if added := r.addRow(deal.Hand{Player: p}, nil); len(added.playerID()) > 0 && !bytes.Equal(p.Name, p.Nickname) {
			r.batcher.See(record.SharedNicknames, deal.NicknameDigest(p.Nickname))
		}
	}
	r.addCopy(usualPrecedence)
}
