package key

import (
	"bytes"
	"encoding/binary"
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
		prefix = prefix[:column.SharedLength(prefix, fields.At(row))]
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
	// One word holds the first bytes of the prefix, and most prefixes have no more.
	size, cut := int32(len(p.text)), column.Cells{Data: fields.Data, Spans: scratch.Spare(0, len(fields.Spans))}
	text, word, unused := fields.Data[:cap(fields.Data)], binary.LittleEndian.Uint64(p.text[:8]), 8*max(0, 8-len(p.text))
	for _, row := range rows {
		s := fields.Spans[row]
		isSure := size <= 8 && s.End-s.Start > size && int(s.Start)+8 <= len(text) &&
			(binary.LittleEndian.Uint64(text[s.Start:])^word)<<(unused%64) == 0 && text[s.Start+size] != belowPrefix
		if !isSure && !p.canCut(fields.At(row)) {
			return scratch.Fill(rows, func(dst []byte, row int) []byte { return p.appendCut(dst, fields.At(row)) }).Cells(rows)
		}
		cut.Spans[row] = column.Span{Start: s.Start + size, End: s.End}
	}
	return cut
}

func (p *NamePrefix) canCut(fields []byte) bool {
	return len(fields) > len(p.text) && column.HasPrefix(fields, p.text) && fields[len(p.text)] != belowPrefix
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

// restore is the inverse of Cut. It copies the keys, even if there is no prefix.
func (p *NamePrefix) restore(to *column.Cells, keys column.Cells) {
	isWhole := func(s column.Span) bool {
		return keys.Data[s.Start] == belowPrefix || keys.Data[s.Start] == abovePrefix
	}
	to.Data, to.Spans = to.Data[:0], to.Spans[:0]
	for rest := keys.Spans; len(rest) > 0; rest = rest[1:] {
		count := len(rest)
		if len(p.text) > 0 {
			for count = 0; count < len(rest) && !isWhole(rest[count]); {
				count++
			}
		}
		if to.AppendCopies(p.text, column.Cells{Data: keys.Data, Spans: rest[:count]}); count == len(rest) {
			return
		}
		rest = rest[count:]
		to.AppendCopies(nil, column.Cells{Data: keys.Data, Spans: []column.Span{{Start: rest[0].Start + 1, End: rest[0].End}}})
	}
}
