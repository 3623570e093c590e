package key

import (
	"bytes"
	"sync"

	"github.com/showdown/showdown/codec/column"
)

// A NamePrefix is text that most names begin with, such as "player_", and that is
// left out of ByClass keys. It is a guess from the first records. A wrong guess costs a
// byte for each record, and never changes the order.
type NamePrefix struct {
	guessed sync.Once
	text    []byte
}

// Fields that lack the prefix stay whole, behind a byte that no name has.
const (
	belowPrefix = Separator
	abovePrefix = 0xff
)

// Len returns the length of the prefix, which is 0 if there is none.
func (p *NamePrefix) Len() int { return len(p.text) }

// Guess takes the first records that any worker has. Later calls only wait for the first to end.
func (p *NamePrefix) Guess(fields *column.Text, rows column.Selection) {
	p.guessed.Do(func() { p.guess(fields, rows) })
}

func (p *NamePrefix) guess(fields *column.Text, rows column.Selection) {
	const enoughRecords, enoughBytes = 32, 4
	first, _ := cutField(fields.At(rows[0]))
	prefix := first
	for _, row := range rows {
		for !bytes.HasPrefix(fields.At(row), prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	onePlayer := len(prefix) == len(first)
	prefix = bytes.TrimRight(prefix, "0123456789") // a serial number will outgrow its zeros
	if len(rows) >= enoughRecords && len(prefix) >= enoughBytes && !onePlayer {
		p.text = append(make([]byte, 0, column.ShortSize), prefix...)
	}
}

// Cut returns the fields of some records without the prefix. They are valid until scratch is used again.
func (p *NamePrefix) Cut(fields column.Cells, rows column.Selection, scratch *column.Text) column.Cells {
	scratch.Reset()
	cut := column.Cells{Data: fields.Data, Spans: scratch.Spare(0, len(fields.Spans))}
	for _, row := range rows {
		if !p.canCut(fields.At(row)) {
			return scratch.Fill(rows, func(dst []byte, row int) []byte { return p.appendCut(dst, fields.At(row)) }).Cells(rows)
		}
		cut.Spans[row] = column.Span{Start: fields.Spans[row].Start + int32(len(p.text)), End: fields.Spans[row].End}
	}
	return cut
}

func (p *NamePrefix) canCut(fields []byte) bool {
	return len(fields) > len(p.text) && bytes.HasPrefix(fields, p.text) && fields[len(p.text)] != belowPrefix
}

func (p *NamePrefix) appendCut(dst, fields []byte) []byte {
	switch {
	case p.canCut(fields):
		return append(dst, fields[len(p.text):]...)
	case bytes.HasPrefix(fields, p.text) || bytes.Compare(fields, p.text) < 0:
		return append(append(dst, belowPrefix), fields...)
	}
	return append(append(dst, abovePrefix), fields...)
}

// appendWhole is the inverse of Cut.
func (p *NamePrefix) appendWhole(dst, fields []byte) []byte {
	if side := fields[0]; side == belowPrefix || side == abovePrefix {
		return append(dst, fields[1:]...)
	}
	return column.AppendShort(column.AppendShort(dst, p.text), fields)
}
