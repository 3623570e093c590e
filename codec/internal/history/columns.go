package history

import (
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A subject is what the columns of one record are computed from.
type subject struct {
	outcome deal.Outcome
	clock   *value.Clock
	hand    deal.Hand // of which standings have only the player, and an audit nothing
	rules   *engine.Rules
	verdict deal.Verdict
	detail  string
}

type column struct {
	name   string
	append func(dst []byte, s *subject) []byte
}

// Types has those of the columns that are not text.
var Types = map[string]value.Type{
	"time": value.Time, "players": value.Number, "run": value.Number, "pot": value.Number, "won": value.Number, "cash_out": value.Number,
	"beaten": value.Bool,
}

func text[T string | []byte](name string, of func(*subject) T) column {
	return column{name, func(dst []byte, s *subject) []byte { return append(dst, of(s)...) }}
}

// firstColumns are all that input.* stands for, as in the first release.
var firstColumns = []column{
	{"deal", appendID},
	text("game", func(s *subject) string { return s.outcome.Game.Name }),
	text("table", func(s *subject) []byte { return s.outcome.Table }),
	text("tournament", func(s *subject) []byte { return s.outcome.Tournament }),
}

var dealColumns = slices.Concat(firstColumns, []column{
	text("site", func(s *subject) []byte { return s.outcome.Site }),
	{"stakes", appendStakes},
	text("currency", func(s *subject) string { return s.outcome.Currency }),
	{"time", appendTime},
	{"players", func(dst []byte, s *subject) []byte { return strconv.AppendInt(dst, int64(s.outcome.DealtIn()), 10) }},
	{"pot", appendPot},
	{"hand", appendNumber},
})

var won = column{"won", func(dst []byte, s *subject) []byte {
	if s.outcome.Unsettled {
		return dst
	}
	return s.hand.Won.Append(dst)
}}

var cashOut = column{"cash_out", func(dst []byte, s *subject) []byte { return s.hand.CashOut.Append(dst) }}

func appendPot(dst []byte, s *subject) []byte {
	if s.outcome.Partial || s.outcome.Cancelled {
		return dst
	}
	return s.outcome.Total.Append(dst)
}

func appendID(dst []byte, s *subject) []byte {
	if dst = append(dst, s.outcome.ID...); s.hand.Run > 1 {
		dst = strconv.AppendInt(append(dst, '/'), int64(s.hand.Run), 10)
	}
	return dst
}

func appendNumber(dst []byte, s *subject) []byte {
	if s.outcome.Number == nil && !s.outcome.Unnumbered {
		return append(dst, s.outcome.ID...)
	}
	return append(dst, s.outcome.Number...)
}

func appendStakes(dst []byte, s *subject) []byte {
	small, big := s.outcome.Stakes[0], s.outcome.Stakes[1]
	if small > 0 {
		dst = append(small.Append(dst), '/')
	}
	if big > 0 {
		dst = big.Append(dst)
	}
	return dst
}

func appendTime(dst []byte, s *subject) []byte {
	start := s.outcome.Start
	if start.Wall.IsZero() {
		return dst
	}
	if start.Zone == nil {
		start.Zone = s.clock.Zone
	}
	return s.clock.Append(dst, value.FromWall(start.Wall, start.Zone))
}
