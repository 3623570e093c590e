package codec

import (
	"bytes"
	"io"

	"github.com/showdown/showdown/codec/internal/format/html"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
)

// WindowOf returns the start of the window that a record's Group is in, in seconds since 1970, or 0.
func (s *Schema) WindowOf(group []byte) int64 { return s.layout.WindowOf(group) }

// RepeatsShare reports whether records that are equal for Distinct are sure to have one group, and one name.
func (s *Schema) RepeatsShare() (group, name bool) { return s.layout.RepeatsShare() }

// A Board is one state of a live ranking. It does not change.
type Board struct {
	// JSON is an array of the rows, each as in JSON Lines.
	JSON []byte
	page *html.Board
}

// A Lead is what a group's rows do not tell of its first place.
type Lead = html.Lead

// NewBoard takes rows that are in order and have their places, and the lead of each of their groups. It keeps both.
func (o *Output) NewBoard(rows []Record, leads []Lead) *Board {
	lines := jsonl.Format.NewEncoder(o.rows)([]byte{'['}, rows)
	array := bytes.ReplaceAll(bytes.TrimSuffix(lines, []byte{'\n'}), []byte{'\n'}, []byte{','})
	return &Board{append(array, ']'), html.NewBoard(o.rows, rows, leads)}
}

// WritePage writes a page that updates itself when /status says so, as it stands at a time in seconds
// since 1970. The query is one that a link of the page has, or "".
func (b *Board) WritePage(w io.Writer, now int64, query string) error {
	return b.page.Write(w, now, query)
}

// PagePolicy returns the content security policy that the page keeps to.
func PagePolicy() string { return html.Policy() }
