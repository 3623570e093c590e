// Package history makes tables of deals. Each format of hand history is a package below
// this one, which cuts its text between deals and fills a [deal.Deal] from each.
//
// A deal gives all of its rows or, if it is bad, none.
//
// Read history.go, table.go and columns.go, then the tables: deals.go, players.go, entries.go with figures.go, actions.go, showdowns.go and facts.go.
// luck.go has the columns of an all-in, and identity.go tells the copies of a deal. The formats share games.go, limits.go and start.go.
package history

import (
	"errors"
	"slices"
	"sync"

	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A Splitter cuts a history between deals. A format sets the exported fields, and then calls [Splitter.ChooseColumns].
type Splitter struct {
	*stream.Stream
	// Whole returns the length of the whole deals at the start of some text.
	Whole func(text []byte) int
	// Decode gives the recorder each deal of a chunk, which starts at that line.
	Decode func(r *Recorder, chunk []byte, line int64)
	// OpenEnded means that a deal may lack a mark at its end, so a deal that is taken from a growing input may yet go on.
	OpenEnded bool
	// Night is set only for the table of facts.
	Night Night

	table  *table
	match  record.Match
	wanted []*tableColumn // for each column of a batch; nil if the table lacks it
}

// ChooseColumns returns an error if the request needs a column that its table lacks.
func (s *Splitter) ChooseColumns(request *record.Request) (err error) {
	s.table = tables[request.History.Table]
	s.match, s.wanted, err = s.table.choose(request)
	return err
}

// Edges says how a chunk begins and ends. A format needs that if nothing marks the end of a deal.
type Edges struct {
	// InDeal means that the chunk may begin with the last lines of a deal that was taken without them.
	InDeal bool
	// Last means that the input ends with the chunk, and Tentative that it may yet grow.
	Last, Tentative bool
	// InLine means that the chunk's last line feed is not in the input.
	InLine bool
}

// recorders keeps their memory from one file of a single deal to the next.
var recorders = sync.Pool{New: func() any { return &Recorder{fillers: make(map[*tableColumn]filler)} }}

func (s *Splitter) Next(chunk *record.Chunk) error {
	before := s.At
	data, line, err := s.Stream.Next(chunk.Data, s.Whole)
	if err != nil {
		return err
	}
	edges := Edges{InDeal: before.InDeal, Last: s.AtEnd(), Tentative: s.Tentative, InLine: s.At.Offset-before.Offset < int64(len(data))}
	s.At.InDeal = s.OpenEnded && s.Tentative
	decode := s.Decode // the reader may change it while a worker decodes
	chunk.Data = data
	chunk.Decode = func(b *record.Batcher) {
		r := recorders.Get().(*Recorder)
		defer recorders.Put(r)
		r.begin(b, s, edges)
		decode(r, data, line)
		b.Flush() // the columns are the recorder's
	}
	return nil
}

// A Recorder adds the rows of one chunk's deals to batches.
type Recorder struct {
	// Deal is for the format to reset and fill.
	Deal  deal.Deal
	Edges Edges
	// Lines is for the format to use.
	Lines lockstep.Window

	replayed
	rows    []row // of the deal
	moves   []deal.Move
	facts   []Fact
	night   Night
	batcher *record.Batcher
	table   *table
	origin  record.Origin
	fillers map[*tableColumn]filler
	wanted  []filler
}

func (r *Recorder) begin(b *record.Batcher, s *Splitter, edges Edges) {
	r.Edges, r.batcher, r.table, r.request, r.wanted = edges, b, s.table, b.Request, r.wanted[:0]
	r.night = s.Night
	r.allIn.withVariance = slices.Contains(s.wanted, luckSigma) || slices.Contains(s.wanted, luckVariance)
	b.Use(&s.match, s.table)
	for i, c := range s.wanted {
		if c == nil {
			continue
		}
		f, known := r.fillers[c]
		if !known {
			f = c.newFiller()
			r.fillers[c] = f
		}
		if b.Supply(i, f.Column, nil); !slices.Contains(s.wanted[:i], c) { // a batch may have one column twice
			r.wanted = append(r.wanted, f)
		}
	}
}

// Stopped reports whether the rest of the chunk is no longer wanted.
func (r *Recorder) Stopped() bool { return r.batcher.Stopped() }

// Add adds the rows of the deal, which was read from that text. If the format has
// found a fault, or the deal has one, it is a bad record.
func (r *Recorder) Add(fault error, line int64, text []byte) {
	if fault == nil {
		fault = r.outcome.Replay(&r.Deal)
	}
	if _, twice := errors.AsType[*deal.DealtTwiceError](fault); fault != nil && (!twice || !r.table.judgesCards) {
		bad := record.NoteOf(record.Rejected, fault, stream.TrimLine(text))
		bad.Noun = "deal"
		r.batcher.Note(bad, line)
		return
	}
	r.origin, r.rows = record.Origin{Position: line, Text: text}, r.rows[:0]
	r.forget()
	r.table.addRows(r)
}

// PassOver notes a line that the deal does without. Lines of one kind differ only in their names and numbers.
func (r *Recorder) PassOver(line int64, kind, text []byte) {
	r.batcher.Note(record.Note{Kind: record.UnknownLine, Reason: string(kind), Text: string(text)}, line)
}

// LeaveInPlay notes a deal that was still being played when its history was saved.
func (r *Recorder) LeaveInPlay(line int64) { r.batcher.Note(record.Note{Kind: record.InPlay}, line) }

func (r *Recorder) addRow(hand deal.Hand, rules *engine.Rules) *row {
	r.rows = append(r.rows, row{replayed: &r.replayed, hand: hand, rules: rules, index: len(r.rows)})
	return &r.rows[len(r.rows)-1]
}

func (r *Recorder) note(kind record.NoteKind, reason string) {
	r.batcher.Note(record.Note{Kind: kind, Reason: reason}, r.origin.Position)
}
