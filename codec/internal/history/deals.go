package history

import (
	"math"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// deals has a row for each deal, with what the audit finds of it.
var deals = &table{
	columns: append(slices.Clip(dealsColumns), allInStreet), own: len(dealsColumns),
	extras: []*tableColumn{
		verdict,
		// With its length first, the deal 9 comes before the deal 10.
		text("order", func(dst []byte, r *row) []byte {
			return append(append(dst, byte(min(len(r.outcome.ID), math.MaxUint8))), r.outcome.ID...)
		}),
	},
	addRows: (*Recorder).addDeal, judgesCards: true,
}

var (
	dealsColumns = slices.Concat(dealColumns, []*tableColumn{
		verdict,
		text("detail", func(dst []byte, r *row) []byte { return append(dst, r.detail...) }),
	})
	verdicts = column.Kind[deal.Verdict]{Type: value.Text, Spell: func(dst []byte, v deal.Verdict) []byte { return append(dst, v.String()...) }}
	verdict  = typed("verdict", verdicts, func(r *row) (deal.Verdict, bool) { return r.verdict, true })
)

func (r *Recorder) addDeal() {
	r.verdict, r.detail = r.outcome.Audit()
	r.addRow(deal.Hand{}, nil)
	r.addCopy(r.precedence())
}

// precedence lets the copy with the worst verdict count. A copy that pays too little may only
// be cut short, so it gives way to a good copy that has more details.
func (r *Recorder) precedence() int {
	switch {
	case r.verdict == deal.Impossible:
		return 0
	case r.verdict < deal.OK && r.outcome.FallsShort():
		return int(deal.OK)
	}
	return int(r.verdict)
}
