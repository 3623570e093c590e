package codec

import (
	"bytes"

	"github.com/showdown/showdown/codec/internal/native"
	"github.com/showdown/showdown/codec/internal/rows"
	"github.com/showdown/showdown/engine"
)

// StartValues empties a chunk, to be filled by [Chunk.AddValues] with records of the named source.
func (s *Schema) StartValues(c *Chunk, source string) {
	c.layout, c.inner.Decode = s.layout.ForFile(source), c.values.Decode
	c.values.Reset()
}

// AddValues copies a record of Go values, and returns the chunk's size in bytes.
func (c *Chunk) AddValues(position int64, name string, hole, board []engine.Card, columns map[string]any) (size int) {
	return c.values.Add(position, name, hole, board, columns)
}

// Row is a ranked record as Go values.
type Row struct {
	Place    int64
	Name     string
	Class    engine.Class
	Category string
	Columns  map[string]any
}

// NewRowMaker returns a function for one goroutine. Its rows share no memory with the records.
func (o *Output) NewRowMaker() func(*Record) Row {
	cells, layout := rows.NewCells(o.rows), o.rows.Layout
	return func(r *Record) Row {
		name, rest, _ := bytes.Cut(r.Fields, []byte{Separator})
		if layout.BreaksTies() {
			name, _, _ = bytes.Cut(rest, []byte{Separator})
		}
		rules, class := layout.Scale.Judge(r.Class)
		return Row{r.Place, string(name), class, rules.Category(class), native.Columns(cells, r)}
	}
}
