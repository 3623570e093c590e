package history

import (
	"bytes"
	"cmp"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// entries is the table of players, for adding up. A seat with no name is nobody, and has no row.
var entries = newTable(table{
	fields:  []*tableColumn{playerName},
	columns: playersColumns, own: ownPlayersColumns,
	extras: append([]*tableColumn{
		holeCards,

		// Who the player is.
		dealText("site", appendSite),
		text("nickname", func(dst []byte, r *row) []byte { return append(dst, r.hand.Nickname...) }),
		text("id", func(dst []byte, r *row) []byte { return append(dst, r.playerID()...) }),

		// What the deal adds to the player's totals.
		truth("dealt_in", func(*row) bool { return true }),
		net, expectedNet, luck, luckVariance, atShowdown,
		truth("collected", func(r *row) bool { return r.hand.Won > 0 }),
		text("best", func(dst []byte, r *row) []byte { return r.outcome.AppendBestHand(dst, r.hand.Player) }),
		dealText("tournament", appendTournament),
		truth("title", func(r *row) bool { return r.hand.Finish == 1 }),
		truth("title_known", func(r *row) bool { return r.hand.Finish > 0 }),
		amount("prize", func(r *row) (deal.Amount, bool) { return max(0, r.hand.Prize), true }),
		truth("prize_known", func(r *row) bool { return r.hand.PrizeKnown || r.hand.Prize > 0 }),
		text("prize_currency", appendPrizeCurrency),
		dealTyped("in_tournament", column.Bools, func(r *row) (bool, bool) { return len(r.outcome.Tournament) > 0, true }),
	}, figureColumns...),
	addRows: (*Recorder).addEntries,
})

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

func (r *Recorder) addEntries() {
	if !r.isSettled() {
		return
	}
	for i := range r.outcome.Players {
		p := &r.outcome.Players[i]
		if p.Finish == 1 {
			r.batcher.See(record.Titles, "known")
		}
		if !p.DealtIn || p.Anonymous && !p.Hero {
			continue
		}
		r.addRow(deal.Hand{Player: p}, nil)
		if !r.request.History.Version1 {
			r.noteNickname(p)
		}
	}
	r.addCopy(usualPrecedence)
}

// noteNickname notes a nickname that another player of the deal has too.
func (r *Recorder) noteNickname(p *deal.Player) {
	if len(p.PlayerID) > 0 && !bytes.Equal(p.Name, p.Nickname) {
		r.batcher.See(record.SharedNicknames, deal.NicknameDigest(p.Nickname))
	}
}
