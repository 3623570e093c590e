package csv

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// separators are those that a header may show, the likeliest first.
type separators string

type splitter struct {
	*stream.Stream
	table *table
}

// open finds the header, and returns a splitter of the rows below it.
func (tried separators) open(s *stream.Stream, request *record.Request) (record.Splitter, error) {
	head, err := s.Peek(headerSize)
	if err != nil {
		return nil, err
	}
	t, skip, err := findTable(head, string(tried), request)
	if err != nil {
		return nil, err
	}
	s.Skip(skip)
	return splitter{s, t}, nil
}

func (s splitter) Next(chunk *record.Chunk) error {
	data, line, err := s.Stream.Next(chunk.Data, s.table.wholeRows)
	if fault, ok := errors.AsType[*record.Error](err); ok {
		fault.Err = option.Suggest(fault.Err, "Quotes", ": is a quote left open? If no cell is quoted, use --quotes none")
	}
	if err != nil {
		return err
	}
	chunk.Data = data
	chunk.Decode = func(b *record.Batcher) { s.table.decode(b, data, line) }
	return nil
}

// decode takes some whole rows of the chunk, and the position of the first. It reads the usual rows
// of a window together, and leaves any other row to addRow.
func (t *table) decode(b *record.Batcher, data []byte, position int64) {
	r, cells := row{dialect: t.dialect}, make([][]byte, len(t.match.Columns))
	b.Use(&t.match, t)
	w, at := &b.Window, b.OffsetOf(data)
	for text := b.UpTo(data); at < len(text) && !b.Stopped(); {
		w.SetLines(text, at)
		usual := t.readUsual(w, w.AllRows())
		for line := 0; line < len(w.Records); {
			for len(usual) > 0 && usual[0] < line { // these lines were inside a quoted cell
				usual = usual[1:]
			}
			count := usual.CountFrom(line)
			if count > 0 {
				t.addUsual(b, line, line+count, position)
				at = int(w.Records[line+count-1].End) + 1
			} else {
				at += t.addRow(b, &r, text[at:], position, cells)
				count = int(r.lines)
			}
			line, position = line+count, position+int64(count)
		}
	}
}

// addRow is the definition of the format. It returns the length of the row that data begins with.
func (t *table) addRow(b *record.Batcher, r *row, data []byte, line int64, cells [][]byte) int {
	length, err := r.read(data)
	origin, width := record.Origin{Position: line, Text: data[:length]}, r.width()
	if err == nil && width > t.width {
		err = fmt.Errorf("the row has %d cells, and the table %d: does a cell need quotes, or its column a name?", width, t.width)
	}
	switch {
	case r.lines > 1 && t.quotes == "" && t.countRecords(origin.Text) > 1:
		rejectLines(b, origin.Text, line, r.lines)
	case err != nil:
		if text, err := t.explain(b.Request, origin, err); err != nil {
			b.Reject(line, err, text)
		}
	case width > 0:
		for i, at := range t.match.Columns {
			cells[i] = r.cell(at)
		}
		b.Add(origin, cells, nil)
	}
	return length
}

// isPassedOver reports whether a row that is no record is a comment, or the head
// of a file again, as it comes where files were joined.
func (t *table) isPassedOver(request *record.Request, r *row, text []byte) bool {
	_, namesSeparator := namedSeparator(text)
	// A spot may be named "# 2". To lose one of its rows would change the equities of the others.
	mayBeComment := request.History.Table != record.Spots || len(r.cells) == 1
	return bytes.EqualFold(text, t.header) || r.lines == 1 && (namesSeparator || mayBeComment && record.IsComment(text, r.width()))
}

// rejectLines lists each line apart, so that none is lost or goes uncounted.
func rejectLines(b *record.Batcher, text []byte, first, lines int64) {
	err := joinedLines(first, lines)
	for line := range bytes.Lines(text) {
		if len(stream.TrimLine(line)) > 0 {
			b.Reject(first, err, bytes.TrimRight(line, "\r\n"))
		}
		first++
	}
}

// Word implements [record.Wording].
func (t *table) Word(b *record.Batch, _ int, origin record.Origin, reason error) ([]byte, error) {
	return t.explain(b.Request, origin, reason)
}

// explain adds hints to the error of a row. It returns no error for a row that is passed over.
func (t *table) explain(request *record.Request, origin record.Origin, err error) (text []byte, _ error) {
	r := row{dialect: t.dialect}
	if _, _ = r.read(origin.Text); t.isPassedOver(request, &r, stream.TrimLine(origin.Text)) { // its fault is known already
		return nil, nil
	}
	if t.quotes == "" && bytes.Contains(origin.Text, []byte(`\"`)) {
		err = option.Suggest(err, "Quotes", "; if a backslash escapes a quote here, as Spark writes it, use --quotes backslash, and if not, --quotes doubled")
	}
	if r.lines > 1 {
		err = fmt.Errorf("%w (the row spans %d lines)", err, r.lines)
	}
	if t.header == nil && !request.FromTopic && origin.Position <= maxTitles && !errors.Is(err, engine.ErrSuited) {
		err = option.Suggest(err, "NameColumn", "; no header was found above the first row that reads as a record: "+
			"if this is one, choose from %s with --name-column and --hand-column", record.QuoteAll(r.labels()))
	}
	return bytes.TrimRight(origin.Text, "\r\n"), err
}

// readMessage reads bare rows, or rows below a header of the message's own.
func (tried separators) readMessage(b *record.Batcher, value []byte) error {
	t, skip := bareTable(tried[0], b.Request), 0
	first := row{dialect: t.dialect}
	if _, err := first.read(value); err != nil || first.asBareRecord(b.Request) != nil { // the search is slow
		if t, skip, err = findTable(value, string(tried), b.Request); err != nil {
			return err
		}
	}
	t.decode(b, value[skip:], 1)
	return nil
}
