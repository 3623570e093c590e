package spots

import (
	"math"
	"strconv"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/equity"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

const dealsColumn = "deals"

// Columns are what each row gets, in the order in which appendRecords appends them.
var Columns = []*query.Definition{
	{Name: "equity", Type: value.Float, Plain: true},
	{Name: "win", Type: value.Float, Plain: true},
	{Name: "tie", Type: value.Float, Plain: true},
	{Name: dealsColumn, Type: value.Number, Plain: true, MayBeUnknown: true},
	{Name: "error", Type: value.Float, Plain: true},
}

// appendRecords appends the rows of a spot, each with the cells of its share.
func (t *Table) appendRecords(records []key.Record, s *Spot, result *equity.Result) []key.Record {
	const cellsSize = 80
	for i, share := range result.Shares {
		fields := append(make([]byte, 0, len(s.fields[i])+cellsSize), s.fields[i]...)
		for _, fraction := range [...]float64{share.Equity, share.Win, share.Tie} {
			fields = t.appendFraction(key.NextField(fields), fraction)
		}
		if fields = key.NextField(fields); result.Deals != nil {
			fields = result.Deals.Append(fields, 10)
		}
		if t.config.Percentages {
			share.Error = math.Ceil(share.Error*1e4) / 1e4 // 0.00% would claim that it is exact
		}
		records = append(records, key.Record{Fields: t.appendFraction(key.NextField(fields), share.Error), Class: 1})
	}
	return records
}

func (t *Table) appendFraction(dst []byte, fraction float64) []byte {
	if t.config.Percentages {
		return append(strconv.AppendFloat(dst, 100*fraction, 'f', 2, 64), '%')
	}
	return strconv.AppendFloat(dst, fraction, 'f', 9, 64)
}
