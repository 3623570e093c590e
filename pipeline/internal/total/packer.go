package total

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine/deal"
)

// A Packer makes one measure's field of the entries of a whole batch, as [Plan.AppendEntry] does for one entry.
type Packer struct {
	fields column.Cells
	text   column.Text
}

var trueField = appendNumber(nil, 1)

// Pack takes the measure's column, which has a value for each of the rows. The
// rows in again are of players who have an earlier seat in their deal.
func (p *Packer) Pack(m *Measure, values column.Column, rows, again column.Selection) *column.Text {
	count := 0
	if len(rows) > 0 {
		count = rows[len(rows)-1] + 1
	}
	p.fields.Data, p.fields.Spans = p.fields.Data[:0], slices.Grow(p.fields.Spans[:0], count)[:count]
	clear(p.fields.Spans)
	switch values := values.(type) {
	case *column.Vector[bool]:
		p.packTruths(values.Values[:count])
	case *column.Vector[deal.Amount]:
		packNumbers(&p.fields, values.Values[:count])
	case *column.Vector[int64]:
		packNumbers(&p.fields, values.Values[:count])
	case *column.Vector[deal.Sum]:
		p.packSums(values.Values[:count])
	default:
		p.packTexts(values.Text(rows).Cells(rows), rows)
	}
	if m.OncePerDeal {
		for _, row := range again {
			p.fields.Spans[row] = column.Span{}
		}
	}
	p.fields.Data = slices.Grow(p.fields.Data, column.ShortSize)
	p.text.SetCells(p.fields)
	return &p.text
}

func (p *Packer) packTruths(truths []bool) {
	p.fields.Data = append(p.fields.Data, trueField...)
	spans, length := p.fields.Spans[:len(truths)], int32(len(trueField))
	for row, holds := range truths {
		var end int32
		if holds {
			end = length
		}
		spans[row].End = end
	}
}

func packNumbers[T ~int64](to *column.Cells, numbers []T) {
	data, spans := to.Data, to.Spans[:len(numbers)]
	for row, number := range numbers {
		start := len(data)
		data = appendNumber(data, int64(number))
		spans[row] = column.SpanOf(start, len(data))
	}
	to.Data = data
}

func (p *Packer) packSums(sums []deal.Sum) {
	for row, sum := range sums {
		start := len(p.fields.Data)
		p.fields.Data = appendSum(p.fields.Data, sum)
		p.fields.Spans[row] = column.SpanOf(start, len(p.fields.Data))
	}
}

// packTexts packs a cell only once if neighbours share it.
func (p *Packer) packTexts(texts column.Cells, rows column.Selection) {
	var last, field column.Span
	for _, row := range rows {
		if s := texts.Spans[row]; column.Length(s) > 0 {
			if s != last {
				start, text := len(p.fields.Data), Value{Text: texts.At(row)}
				p.fields.Data = text.appendField(p.fields.Data)
				last, field = s, column.SpanOf(start, len(p.fields.Data))
			}
			p.fields.Spans[row] = field
		}
	}
}
