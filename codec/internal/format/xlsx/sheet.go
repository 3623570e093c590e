package xlsx

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

const (
	chunkSize = 128 << 10
	maxTitles = 20 // the rows that may stand above a header
)

// A sheet is the XML of rows, from the first below its header. Its position counts rows as lines.
type sheet struct {
	*stream.Stream
	*workbook
	name    sheetName
	content io.Reader
	// The tags, with the prefix that this sheet's have.
	rowStart, rowsEnd []byte

	match  record.Match
	merged merger // at the end of the last chunk
	ended  bool
	// rowsOfHands counts the rows with a hand that were passed over in search of the header.
	rowsOfHands int
}

var rowsStart = regexp.MustCompile(`<(\w+:|)sheetData\s*(/?)>`)

var errCutShort = errors.New("its rows are cut short")

// errBlank is the error for a sheet with no cells.
var errBlank = errors.New("it is empty")

func (w *workbook) openSheet(name sheetName, request *record.Request) (*sheet, error) {
	part := name.part
	areas, err := w.findAreas(part)
	if err != nil {
		return nil, err
	}
	content, _, err := w.open(part) // closing it would only put a decompressor back in a pool
	if err != nil {
		return nil, err
	}
	s := &sheet{workbook: w, name: name, content: content, merged: merger{below: areas}}
	if s.Stream, err = stream.New(content, nil, chunkSize); err != nil {
		return nil, damaged(part, err)
	}
	head, err := s.Peek(record.MaxSize)
	switch found := rowsStart.FindSubmatch(head); {
	case err != nil:
		return nil, damaged(part, err)
	case found == nil:
		return nil, damaged(part, errors.New("its rows were not found"))
	case len(found[2]) > 0:
		return nil, errBlank
	default:
		s.rowStart, s.rowsEnd = []byte("<"+string(found[1])+"row"), []byte("</"+string(found[1])+"sheetData>")
		skipped := bytes.Index(head, found[0]) + len(found[0])
		s.Skip(skipped)
		rows, _, _ := bytes.Cut(head[skipped:][:s.wholeRows(head[skipped:])], s.rowsEnd)
		return s, s.findHeader(rows, request)
	}
}

func (s *sheet) wholeRows(text []byte) int {
	if end := bytes.Index(text, s.rowsEnd); end >= 0 {
		return end + len(s.rowsEnd)
	}
	return max(0, bytes.LastIndex(text, s.rowStart))
}

// A headerError is for a header that has a name and a hand, and yet will not do.
type headerError struct{ error }

func (e headerError) Unwrap() error { return e.error }

// findHeader fails with the error of the row that is most like a header.
func (s *sheet) findHeader(rows []byte, request *record.Request) error {
	closest, mostFound := errBlank, -1
	decoder, merged := xml.NewDecoder(bytes.NewReader(rows)), s.merged
	// Where labels are merged downwards, the header is the last of their rows that is one.
	var end int
	var rowsAbove int64
	var bottom int32
	for count, titles := int64(1), 0; titles <= maxTitles; count++ {
		var r row
		if err := nextElement(decoder, "row", &r); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return damaged(s.name.part, err)
		}
		cells := r.byColumn()
		if merged.enter(r.Number, func() []*cell { return cells }); end > 0 && merged.row > bottom {
			break
		}
		if !slices.ContainsFunc(cells, func(c *cell) bool { return !c.isBlank() }) {
			continue
		}
		labels := s.labels(merged.fillDown(cells))
		match, err := request.MatchHeader(labels)
		if errors.Is(err, record.ErrNoColumn) {
			if found := min(len(labels), 2) + min(match.Columns[record.Name]+1, 1) + min(match.Columns[record.Hand]+1, 1); found > mostFound && end == 0 {
				closest, mostFound = err, found
			}
			if titles++; hasHand(labels, request) {
				s.rowsOfHands++
			}
			continue
		}
		if closest = nil; err != nil {
			closest = headerError{err}
		}
		end, bottom = int(decoder.InputOffset()), max(merged.bottomAt(match.Columns[record.Name]), merged.bottomAt(match.Columns[record.Hand]))
		s.match, s.merged, rowsAbove = match, merged, count
		if bottom == merged.row {
			break
		}
	}
	s.Skip(end)
	s.At.Line = rowsAbove
	return closest
}

// labels returns the texts of the cells up to the last that is not blank.
func (s *sheet) labels(cells []*cell) (labels []string) {
	for len(cells) > 0 && cells[len(cells)-1].isBlank() {
		cells = cells[:len(cells)-1]
	}
	for _, c := range cells {
		text, _, _ := s.read(c) // a cell that cannot be read names no column
		labels = append(labels, string(text))
	}
	return labels
}

// Resume passes over the rows above a position, since merged cells may reach down from them.
func (s *sheet) Resume(at record.Position) error {
	for s.At.Offset < at.Offset {
		text, err := s.Peek(record.MaxSize)
		size := min(int64(s.wholeRows(text)), at.Offset-s.At.Offset)
		if err != nil || size == 0 {
			return damaged(s.name.part, cmp.Or(err, errCutShort))
		}
		s.merged.pass(text[:size], s.rowStart)
		s.Skip(int(size))
	}
	s.At = at
	return nil
}

func (s *sheet) Next(chunk *record.Chunk) error {
	if s.ended {
		return io.EOF
	}
	before := s.At
	data, _, err := s.Stream.Next(chunk.Data, s.wholeRows)
	if errors.Is(err, io.EOF) {
		err = errCutShort
	}
	if err != nil {
		return damaged(s.name.part, err)
	}
	rows, _, ended := bytes.Cut(data, s.rowsEnd)
	if ended {
		s.ended = true
		// A resumed job must still find the end tag.
		s.At.Offset = before.Offset + int64(len(rows))
		if _, err := io.Copy(io.Discard, s.content); err != nil { // the checksum is at the end
			return damaged(s.name.part, err)
		}
	}
	s.At.Line = before.Line + int64(bytes.Count(rows, s.rowStart))
	merged := s.merged
	s.merged.pass(rows, s.rowStart)
	chunk.Data = data
	chunk.Decode = func(b *record.Batcher) { s.decodeRows(b, rows, before.Line, merged) }
	return nil
}
