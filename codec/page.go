package codec

import (
	"io"

	"github.com/showdown/showdown/codec/internal/format/html"
)

// WithCounts returns the form of rows that come from so many records of each category, beside
// so many bad ones. A page shows them.
func (o *Output) WithCounts(categories map[string]int64, rejected int64) *Output {
	counted := *o
	counted.rows.Counts, counted.rows.Rejected = categories, rejected
	return &counted
}

// WriteCensus writes a page that sets the counts of the rules' categories beside those that are expected.
func (o *Output) WriteCensus(w io.Writer, expected map[string]float64, conclusion string) error {
	return html.WriteCensus(w, o.rows, expected, conclusion)
}
