package history

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// deals has a row for each deal. The copy that counts is the one that gives the deal's players and actions.
var deals = newTable(table{
	columns: dealsColumns, own: ownDealsColumns,
	extras:  []*tableColumn{sequence},
	addRows: (*Recorder).addDeal, judgesCards: true,
})

// audits has the same rows, but never hides a wrong copy behind a good one.
var audits = newTable(table{
	columns: dealsColumns, own: ownDealsColumns,
	extras: []*tableColumn{
		verdict,
		// With its length first, the deal 9 comes before the deal 10.
		text("order", func(dst []byte, r *row) []byte {
			return append(append(dst, byte(min(len(r.outcome.ID), math.MaxUint8))), r.outcome.ID...)
		}),
	},
	addRows: (*Recorder).addAudit, judgesCards: true, prefersFaults: true,
})

var (
	dealsColumns    = slices.Concat(dealColumns, []*tableColumn{verdict, detail, dealBoard, dealRake}, moreDealColumns)
	ownDealsColumns = len(dealColumns) + 2
)

var (
	dealID    = text("deal", appendID)
	dealTable = dealText("table", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Table...) })
	dealTime  = dealTyped("time", column.Times, startOf)
)

// dealColumns begin every table.
var dealColumns = []*tableColumn{
	dealID,
	dealText("game", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Game.Name...) }),
	dealTable,
	dealText("tournament", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Tournament...) }),
	dealText("site", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Site...) }),
	dealText("stakes", appendStakes),
	dealText("currency", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Currency...) }),
	dealTime,
	dealTyped("players", column.Integers, func(r *row) (int64, bool) { return int64(r.outcome.DealtIn()), true }),
	dealAmount("pot", func(r *row) (deal.Amount, bool) { return r.outcome.Total, !r.outcome.Partial && !r.outcome.Cancelled }),
	dealNumber,
}

// moreDealColumns end every table.
var moreDealColumns = []*tableColumn{
	dealText("limit", func(dst []byte, r *row) []byte { return append(dst, r.outcome.Limit...) }),
	dealAmount("big_blind", func(r *row) (deal.Amount, bool) { return r.bigBlind(), r.bigBlind() > 0 }),
	dealAmount("added", func(r *row) (deal.Amount, bool) { return r.outcome.Added, true }),
	allInStreet,
}

var (
	// dealNumber is named input.hand, as PHH names it.
	dealNumber = dealText("hand", appendNumber)
	dealBoard  = dealText("board", appendBoards)
	dealRake   = dealAmount("rake", func(r *row) (deal.Amount, bool) { return r.outcome.Raked() })

	verdicts = column.Kind[deal.Verdict]{Type: value.Text, Spell: func(dst []byte, v deal.Verdict) []byte { return append(dst, v.String()...) }}
	verdict  = dealTyped("verdict", verdicts, func(r *row) (deal.Verdict, bool) { return r.audit(), true })
	detail   = dealText("detail", func(dst []byte, r *row) []byte {
		r.audit()
		return append(dst, r.detail...)
	})
)

func (r *replayed) audit() deal.Verdict {
	if r.verdict == 0 {
		r.verdict, r.detail = r.outcome.Audit()
	}
	return r.verdict
}

func appendID(dst []byte, r *row) []byte {
	if dst = append(dst, r.outcome.ID...); r.hand.Run > 1 {
		dst = strconv.AppendInt(append(dst, '/'), int64(r.hand.Run), 10)
	}
	return dst
}

func appendNumber(dst []byte, r *row) []byte {
	if r.outcome.Number == nil && !r.outcome.Unnumbered {
		return append(dst, r.outcome.ID...)
	}
	return append(dst, r.outcome.Number...)
}

func appendStakes(dst []byte, r *row) []byte {
	small, big := r.outcome.Stakes[0], r.outcome.Stakes[1]
	if small > 0 {
		dst = append(small.Append(dst), '/')
	}
	if big > 0 {
		dst = big.Append(dst)
	}
	return dst
}

// appendBoards puts a space between two boards.
func appendBoards(dst []byte, r *row) []byte {
	for run := range r.outcome.Boards {
		if run > 0 && r.outcome.Boards[run].Count() > 0 {
			dst = append(dst, ' ')
		}
		dst = r.outcome.Boards[run].Append(dst)
	}
	return dst
}

func startOf(r *row) (_ time.Time, known bool) { return r.timeOf(r.outcome.Start) }

// timeOf gives a start that names no zone the zone of the request.
func (r *replayed) timeOf(start deal.Start) (_ time.Time, known bool) {
	return value.FromWall(start.Wall, cmp.Or(start.Zone, r.request.Zone)).In(r.request.Zone), !start.Wall.IsZero()
}

// sequence orders rows by their site, time and deal, and then as the deal lists them. Checkpoints store it.
var sequence = &tableColumn{"sequence", value.Shape{Type: value.Text}, func() filler {
	cells := new(column.Text)
	var ofDeal []byte
	appendCell := func(dst []byte, r *row) []byte { return appendDigits(append(dst, ofDeal...), uint64(r.index), 3) }
	return filler{cells, func(rows []row) int {
		ofDeal = appendDealSequence(ofDeal[:0], &rows[0])
		return column.AppendSpelled(cells, appendCell, rows)
	}}
}}

func appendDealSequence(dst []byte, r *row) []byte {
	const timeDigits, bias, never = 7, 1 << 40, math.MaxUint64
	seconds := uint64(never)
	if start, known := startOf(r); known {
		seconds = uint64(start.Unix() + bias)
	}
	id := r.outcome.ID
	dst = appendDigits(append(append(dst, r.outcome.Site...), "  "...), seconds, timeDigits)
	dst = append(appendDigits(dst, uint64(min(len(id), 1<<12-1)), 2), id...)
	// The rows of two deals with one number and one time must not be mixed.
	return appendDigits(dst, uint64(crc32.ChecksumIEEE(r.identity)), 4)
}

// appendDigits appends the last digits of a number in base 64. They are printable, so a key needs no escapes for them.
func appendDigits(dst []byte, number uint64, count int) []byte {
	for shift := 6 * (count - 1); shift >= 0; shift -= 6 {
		dst = append(dst, '0'+byte(number>>shift)&63)
	}
	return dst
}

func (r *Recorder) addDeal() {
	precedence := usualPrecedence
	if !r.outcome.IsSettled() {
		precedence++
	}
	r.addRow(deal.Hand{}, nil)
	r.addCopy(precedence)
}

func (r *Recorder) addAudit() {
	r.addRow(deal.Hand{}, nil)
	r.addCopy(r.precedence())
}

// precedence lets the copy with the worst verdict count. A copy that pays too little may only
// be cut short, so it gives way to a good copy that has more details.
func (r *Recorder) precedence() int {
	switch verdict := r.audit(); {
	case verdict == deal.Impossible:
		return 0
	case verdict < deal.OK && r.outcome.FallsShort():
		return int(deal.OK)
	default:
		return int(verdict)
	}
}
