package csv

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

const (
	maxTitles  = 20
	headerSize = 256 << 10
)

var errNoHeader = errors.New("no row was found that names all the columns")

// A table is how to read the rows of one input.
type table struct {
	dialect
	match  record.Match
	width  int
	header []byte // nil for bare rows
	rules  *engine.Rules
	// stores says, for each place in a row, where a window keeps its cells. The places that no column needs share one store.
	stores []int
}

func newTable(d dialect, match record.Match, width int, header []byte, rules *engine.Rules) *table {
	stores := slices.Repeat([]int{len(match.Columns)}, width)
	for i, at := range slices.Backward(match.Columns) {
		if at >= 0 {
			stores[at] = i
		}
	}
	return &table{d, match, width, header, rules, stores}
}

// bareTable is rows of a name, a hand and perhaps a board, with no header.
func bareTable(separator byte, request *record.Request) *table {
	match, _ := request.MatchBare() // a row that lacks a column is not taken for a bare row
	return newTable(dialect{separator, request.Quotes}, match, 3, nil, request.Rules)
}

// countRecords counts the lines that have a good hand when each is read as a row, or
// as many tabs as a row has. If several of one row do, a stray quote has probably joined them.
func (t *table) countRecords(text []byte) (count int) {
	for line := range bytes.Lines(text) {
		for _, quotes := range []record.Quotes{record.NoQuotes, t.quotes} {
			r := row{dialect: dialect{t.separator, quotes}}
			_, _ = r.read(line) // the cells before a fault are still of use
			_, err := t.rules.Score(record.SplitHand(r.cell(t.match.Columns[record.Hand]), r.cell(t.match.Columns[record.Board])))
			if err == nil || t.separator == '\t' && len(r.cells) == t.width {
				count++
				break
			}
		}
	}
	return count
}

func joinedLines(first, lines int64) error {
	return option.Errorf("Quotes", "a quote joins lines %d to %d into one row, though they read as several records: "+
		"if no cell is quoted, use --quotes none; if they are one row, --quotes doubled", first, first+lines-1)
}

// findTable searches the first rows for a header, or for a bare record. It also
// returns the length of the text up to the first record.
func findTable(text []byte, separators string, request *record.Request) (t *table, skip int, err error) {
	var closest nearMiss
	if named, found := namedSeparator(text); found {
		separators = string(named) + separators
	}
	for start, titles := 0, 0; start < len(text) && titles <= maxTitles; {
		rest := text[start:]
		if length := lineLength(rest); len(bytes.Trim(rest[:length], separators+"\" \r\n")) == 0 {
			start += length
			continue
		}
		for _, separator := range []byte(separators) {
			r := row{dialect: dialect{separator, request.Quotes}}
			length, err := r.read(rest)
			if err != nil {
				continue
			}
			match, err := request.MatchHeader(r.labels())
			switch {
			case err == nil:
				width := len(r.cells)
				if request.AllInputs { // A cell beyond the last label would be lost.
					width = r.width()
				}
				t := newTable(r.dialect, match, width, bytes.Clone(bytes.TrimSpace(rest[:length])), request.Rules)
				if below := rest[lineLength(rest):length]; t.quotes == "" && t.countRecords(below) > 0 {
					return nil, 0, faultAt(text[:start], joinedLines(1+int64(bytes.Count(text[:start], []byte{'\n'})), r.lines))
				}
				return t, start + length, nil
			case !errors.Is(err, record.ErrNoColumn):
				return nil, 0, faultAt(text[:start], err)
			}
			asRecord := r.asBareRecord(request)
			if asRecord == nil {
				// Whatever is above it is not passed over: it may be a bad record.
				return bareTable(separator, request), 0, nil
			}
			closest.consider(&r, match, faultAt(text[:start], fmt.Errorf("%w; %w", err, asRecord)))
		}
		start += lineLength(rest)
		if rest[0] != '#' {
			titles++
		}
	}
	switch {
	case closest.err != nil:
		return nil, 0, closest.err
	case len(bytes.Trim(text, separators+"\" \r\n")) > 0:
		return nil, 0, faultAt(nil, errOpenQuote)
	}
	return bareTable(separators[0], request), 0, nil
}

// namedSeparator reads the first line of text if it is one like "sep=;", with
// which Excel is told the separator.
func namedSeparator(text []byte) (separator byte, found bool) {
	line := bytes.Trim(bytes.TrimPrefix(text[:lineLength(text)], []byte("\uFEFF")), "\" \r\n")
	if len(line) < 5 || !bytes.EqualFold(line[:4], []byte("sep=")) {
		return 0, false
	}
	separator = line[4]
	return separator, bytes.IndexByte([]byte(",;\t|:^~!"), separator) >= 0 && len(bytes.Trim(line[5:], ",;\t\"")) == 0
}

func lineLength(text []byte) int {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return end + 1
	}
	return len(text)
}

func faultAt(before []byte, err error) *record.Error {
	return &record.Error{Line: 1 + int64(bytes.Count(before, []byte{'\n'})), Err: err}
}

func (r *row) labels() (labels []string) {
	for _, cell := range r.cells[:r.width()] {
		labels = append(labels, string(cell))
	}
	return labels
}

// asBareRecord returns nil if the row is a name, a hand and perhaps a board.
func (r *row) asBareRecord(request *record.Request) error {
	if err := record.CheckEncoding("header", bytes.Join(r.cells, nil)); err != nil && r.width() != 2 && r.width() != 3 {
		return err
	}
	if _, err := request.MatchBare(); err != nil || request.NameColumn+request.HandColumn+request.BoardColumn != "" {
		return errNoHeader
	}
	if r.width() != 2 && r.width() != 3 {
		return errors.New("a file with no header has only name, hand and board")
	}
	hole, board := record.SplitHand(r.cell(1), r.cell(2))
	if _, err := request.Rules.Score(hole, board); err != nil && !errors.Is(err, engine.ErrSuited) {
		return fmt.Errorf("nor is the row a record: %w", record.ExplainHand(err, hole, board))
	}
	return nil
}

// A nearMiss is the error of the row that is most like a header.
type nearMiss struct {
	likeness int
	err      *record.Error
}

func (c *nearMiss) consider(r *row, match record.Match, err *record.Error) {
	likeness := min(r.width(), 2)
	if match.Columns[record.Name] >= 0 || match.Columns[record.Hand] >= 0 {
		likeness += 2
	}
	if c.err == nil || likeness > c.likeness {
		c.likeness, c.err = likeness, err
	}
}
