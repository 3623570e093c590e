// Package history turns deals into records. Each format of hand history is a
// package below this one, which cuts its text between deals and fills a
// [deal.Deal] from each.
//
// A deal gives all of its records or, if it is bad, none.
//
// Read history.go and columns.go, then what a deal becomes for each command: hands.go,
// audit.go and standings.go, with identity.go. The formats share games.go, money.go and start.go.
package history

import (
	"errors"
	"sync"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/standings"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/engine/deal"
)

// A Splitter cuts a history between deals.
type Splitter struct {
	*stream.Stream
	// Whole returns the length of the whole deals at the start of some text.
	Whole func(text []byte) int
	// Decode gives the recorder each deal of a chunk, which starts at that line.
	Decode func(r *Recorder, chunk []byte, line int64)

	use   *use
	match *record.Match
}

// A use is what one command makes of deals.
type use struct {
	columns []column
	// add adds the records of the deal that was replayed, by way of [Recorder.addCopy].
	add func(*Recorder) error
	// judgesCards means that a card which is dealt twice is a finding, and no bad record.
	judgesCards bool
}

// NewSplitter returns an error if the layout needs a column that deals lack.
func NewSplitter(s *stream.Stream, layout *record.Layout, whole func([]byte) int, decode func(*Recorder, []byte, int64)) (*Splitter, error) {
	use := &forRanking
	switch layout.Report {
	case AuditReport:
		use = &forAudit
	case standings.Report:
		use = &forStandings
	}
	names := make([]string, len(use.columns))
	for i, c := range use.columns {
		names[i] = c.name
	}
	match, err := layout.MatchDeals(names, len(firstColumns))
	if err != nil {
		return nil, &record.Error{Reason: err.Error()}
	}
	return &Splitter{s, whole, decode, use, &match}, nil
}

// recorders keeps their memory from one file of a single deal to the next.
var recorders = sync.Pool{New: func() any { return new(Recorder) }}

func (s *Splitter) Next(chunk *record.Chunk) error {
	data, line, err := s.Stream.Next(chunk.Data, s.Whole)
	if err != nil {
		return err
	}
	// The reader goes on changing the stream while a worker decodes.
	decode, source := s.Decode, s.Name
	chunk.Data = data
	chunk.Decode = func(b *record.Builder) {
		r := recorders.Get().(*Recorder)
		defer recorders.Put(r)
		b.Use(s.match)
		r.builder, r.use, r.match, r.clock, r.source = b, s.use, s.match, b.Layout.Clock, source
		decode(r, data, line)
	}
	return nil
}

// A Recorder adds the records of one chunk's deals to a builder.
type Recorder struct {
	// Deal is for the format to reset and fill.
	Deal deal.Deal

	builder  *record.Builder
	use      *use
	match    *record.Match
	source   string
	position int64

	subject
	cells                         [][]byte
	text, name, scratch, identity []byte
	entry                         standings.Entry
	list                          standings.List
}

// Stopped reports whether the rest of the chunk is no longer wanted.
func (r *Recorder) Stopped() bool { return r.builder.Stopped() }

// Add adds the records of the deal, which was read from that text. If the format has
// found a fault, or the deal has one, it is a bad record.
func (r *Recorder) Add(fault error, line int64, text []byte) {
	r.position = line
	if fault == nil {
		fault = r.outcome.Replay(&r.Deal)
	}
	if _, twice := errors.AsType[*deal.DealtTwiceError](fault); fault == nil || twice && r.use.judgesCards {
		fault = r.use.add(r)
	}
	if fault != nil {
		r.builder.Reject(line, fault, stream.TrimLine(text))
	}
}

func (r *Recorder) note(kind record.NoteKind, reason string) {
	r.builder.Note(record.Note{Kind: kind, Position: r.position, Reason: reason})
}

// fillCells computes the columns that the layout needs. They are valid until the next call.
func (r *Recorder) fillCells() [][]byte {
	r.cells, r.text = r.cells[:0], r.text[:0]
	for _, at := range r.match.Inputs {
		start := len(r.text)
		if at >= 0 {
			r.text = r.use.columns[at].append(r.text, &r.subject)
		}
		r.cells = append(r.cells, r.text[start:len(r.text):len(r.text)])
	}
	return r.cells
}
