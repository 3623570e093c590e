package parquet

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
)

// dropNullsPlainly is the oracle of [pageEncoder.dropNulls].
func (e *pageEncoder) dropNullsPlainly(p *outPage, c *outColumn, text *column.Text, rows column.Selection) column.Selection {
	e.definitions, e.present, p.nulls = e.definitions[:0], e.present[:0], 0
	for _, row := range rows {
		if c.IsNull(text.At(row)) {
			e.definitions, p.nulls = append(e.definitions, 0), p.nulls+1
		} else {
			e.definitions, e.present = append(e.definitions, 1), append(e.present, row)
		}
	}
	p.levels = appendRuns(append(p.levels, 0, 0, 0, 0), e.definitions, 1)
	binary.LittleEndian.PutUint32(p.levels, uint32(len(p.levels)-4))
	return e.present
}

// someOf returns a column whose cells are drawn from the choices.
func someOf(count int, choices ...[]byte) (*column.Text, column.Selection) {
	random, text := rand.New(rand.NewPCG(1, 2)), new(column.Text)
	for range count {
		text.Append(choices[random.IntN(len(choices))])
	}
	return text, column.Selection{}.All(count)
}

func TestDropNulls(t *testing.T) {
	for _, heading := range []column.Heading{
		{Shape: value.Shape{Type: value.Text}}, {Shape: value.Shape{Type: value.Text}, NeverEmpty: true}, {Shape: value.Shape{Type: value.Bool}},
	} {
		for _, choices := range [][][]byte{{nil}, {{}}, {[]byte("true")}, {nil, {}, []byte("true")}} {
			heading.Nullable = true
			c := newOutColumn(&heading)
			text, rows := someOf(1000, choices...)
			got, want := outPage{rows: len(rows)}, outPage{rows: len(rows)}
			present := new(pageEncoder).dropNulls(&got, c, text, rows)
			if !slices.Equal(present, new(pageEncoder).dropNullsPlainly(&want, c, text, rows)) || got.nulls != want.nulls || !slices.Equal(got.levels, want.levels) {
				t.Errorf("%+v with %q: got %d nulls, want %d", heading, choices, got.nulls, want.nulls)
			}
		}
	}
}

func BenchmarkDropNulls(b *testing.B) {
	c := newOutColumn(&column.Heading{Shape: value.Shape{Type: value.Bool}, Nullable: true})
	text, rows := someOf(1<<16, nil, []byte("true"))
	var e pageEncoder
	for name, drop := range map[string]func(*outPage, *outColumn, *column.Text, column.Selection) column.Selection{"fast": e.dropNulls, "plain": e.dropNullsPlainly} {
		b.Run(name, func(b *testing.B) {
			page := outPage{rows: len(rows)}
			for b.Loop() {
				page.levels = page.levels[:0]
				drop(&page, c, text, rows)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(rows)), "ns/record")
		})
	}
}
