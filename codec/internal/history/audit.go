package history

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// AuditReport has a record for each deal, whose class is its verdict.
var AuditReport = &record.Report{Name: "audit", Classes: deal.Verdicts, Columns: strings.Fields("site deal time game verdict detail")}

var forAudit = use{
	columns: slices.Concat(dealColumns, []column{
		text("verdict", func(s *subject) string { return s.verdict.String() }),
		text("detail", func(s *subject) string { return s.detail }),
	}),
	add: (*Recorder).addVerdict, judgesCards: true,
}

func (r *Recorder) addVerdict() error {
	r.hand = deal.Hand{}
	r.verdict, r.detail = r.outcome.Audit()
	r.name = appendSortable(r.name[:0], r.Deal.ID)
	return r.addCopy(r.precedence(), func() error { return r.builder.AddRow(engine.Class(r.verdict), r.name, r.fillCells()) })
}

// precedence lets the copy with the worst verdict count. One that pays too little may only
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

// appendSortable makes a row's name, which orders the deals of one time. With its length first, 9 comes before 10.
func appendSortable(dst, id []byte) []byte {
	return append(append(dst, byte(min(len(id), math.MaxUint8))), id...)
}

func ofPlayer(name []byte, err error) error { return fmt.Errorf("%.40q: %w", name, err) }
