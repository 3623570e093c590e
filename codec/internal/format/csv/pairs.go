package csv

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// pairs is how to read a table of which two columns are wanted.
type pairs struct {
	labels    [2]string
	separator byte
	columns   [2]int
	width     int
	header    int64 // its line, or 0 if the rows are bare pairs
}

// ReadPairs passes on the cells of two columns of a small table, such as the file of --aliases.
// A header with the two labels is optional.
func ReadPairs(text []byte, labels [2]string, add func(line int64, first, second []byte) error) error {
	separators := ",;\t"
	if named, found := namedSeparator(text); found {
		separators = string(named) + separators
	}
	return findPairs(text, separators, labels).read(text, add)
}

// findPairs goes by the header. Without one, it takes the separator that reads the most rows.
func findPairs(text []byte, separators string, labels [2]string) (best pairs) {
	mostRead := -1
	for _, separator := range []byte(separators) {
		p := pairs{labels: labels, separator: separator, columns: [2]int{0, 1}, width: 2}
		titles := 0
		for r := range p.rows(text) {
			if columns, found := p.findLabels(r); found {
				p.columns, p.width, p.header = columns, len(r.cells), r.line
				return p
			}
			if titles++; titles > maxTitles {
				break
			}
		}
		read := 0
		_ = p.read(text, func(int64, []byte, []byte) error { read++; return nil }) // the real reading reports it
		if read > mostRead {
			best, mostRead = p, read
		}
	}
	return best
}

// A numberedRow is a row with its place in the text, and its fault if it has one.
type numberedRow struct {
	row
	line int64
	text []byte
	err  error
}

// rows yields those that are not empty.
func (p pairs) rows(text []byte) iter.Seq[*numberedRow] {
	return func(yield func(*numberedRow) bool) {
		for r := (numberedRow{row: row{dialect: dialect{separator: p.separator}}, line: 1}); len(text) > 0; r.line += r.lines {
			text = bytes.TrimPrefix(text, []byte("\uFEFF")) // as where files were joined
			var length int
			length, r.err = r.read(text)
			r.text, text = stream.TrimLine(text[:length]), text[length:]
			if (r.err != nil || r.width() > 0) && !yield(&r) {
				return
			}
		}
	}
}

func (p pairs) findLabels(r *numberedRow) (columns [2]int, found bool) {
	for i, label := range p.labels {
		columns[i] = slices.IndexFunc(r.cells, func(cell []byte) bool { return strings.EqualFold(string(bytes.TrimSpace(cell)), label) })
	}
	return columns, min(columns[0], columns[1]) >= 0
}

func (p pairs) read(text []byte, add func(line int64, first, second []byte) error) error {
	for r := range p.rows(text) {
		err := r.err
		switch {
		case p.isPassedOver(r):
			continue
		case err != nil:
		case r.width() > p.width || len(r.cells) < 2:
			err = fmt.Errorf("expected %s%c%s, not %.80q", p.labels[0], p.separator, p.labels[1], r.text)
		default:
			err = add(r.line, bytes.TrimSpace(r.cell(p.columns[0])), bytes.TrimSpace(r.cell(p.columns[1])))
		}
		if err != nil {
			return &record.Error{Line: r.line, Err: err}
		}
	}
	return nil
}

// isPassedOver reports whether a row is a title, a comment, or the header or a repeat of it. A
// pair above the header is no title: it may be from a file without a header that was put first.
func (p pairs) isPassedOver(r *numberedRow) bool {
	if columns, found := p.findLabels(r); found && columns == p.columns {
		return true
	}
	if _, found := namedSeparator(r.text); found {
		return true
	}
	isPair := r.err == nil && r.width() <= p.width && len(r.cell(p.columns[0])) > 0 && len(r.cell(p.columns[1])) > 0
	return !isPair && (r.line < p.header || record.IsComment(r.text, r.width()))
}
