package total

import (
	"encoding/binary"
	"math/bits"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
)

// marks counts the deals that have each [record.Mark]. The value of one deal is a number with a bit for each mark, and a sum has its counts as text.
var marks = &Measure{Column: "marks", OncePerDeal: true, Fold: func(sum, next *Value) {
	counts := countsIn(sum)
	for mark, more := range countsIn(next) {
		counts[mark] += more
	}
	counts.add(uint64(next.Number.Low))
	sum.Text = counts.append(sum.Text[:0])
}}

type markCounts [record.MarkCount]uint64

func (c *markCounts) add(set uint64) {
	for ; set != 0; set &= set - 1 {
		c[bits.TrailingZeros64(set)]++
	}
}

func (c *markCounts) append(dst []byte) []byte {
	for _, count := range c {
		dst = binary.AppendUvarint(dst, count)
	}
	return dst
}

func countsIn(v *Value) (counts markCounts) {
	for mark, rest := 0, v.Text; len(rest) > 0; mark++ {
		count, size := binary.Uvarint(rest)
		counts[mark], rest = count, rest[size:]
	}
	return counts
}

// addMarks is the measure's Fold for the deals of a batch, with no text in between.
func addMarks(counts []markCounts, subjects []uint32, fields column.Cells) {
	for row, subject := range subjects {
		if s := fields.Spans[row]; s.End > s.Start {
			counts[subject].add(uint64(numberIn(fields.Data[s.Start:s.End]).Low))
		}
	}
}

// dealsWith counts the player's deals that have a mark.
func (p *Player) dealsWith(mark record.Mark) float64 { return float64(countsIn(p.Of(marks))[mark]) }
