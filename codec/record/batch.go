package record

import (
	"sort"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/option"
)

// A Batch is some records of one input, in order, and the notes that fall among them.
//
// Its columns are the name, the hand, the board and the Inputs of the request, and then a column for
// each of the Labels. A column is nil if the input lacks it and the reader can do without.
type Batch struct {
	column.Batch
	Request *Request
	Labels  []string
	// Bare means that the name, the hand and the board are not among the Labels.
	Bare bool
	// MayOmit means that each record of the input may leave columns out.
	MayOmit bool
	Notes   []Note
	// Longest is about the size in bytes of the largest record, or of the largest deal.
	Longest int

	// Deals is not empty if the rows are from a hand history. Each row is then in one of them.
	Deals []Deal
	// Seen is values that the deals have, whether or not they give rows.
	Seen []Sighting

	positions []positionsFrom
	elements  []int32 // of the first rows, or none
	texts     column.Text
	runs      []run
}

// A Deal is the rows of one copy of a deal. They are all good, or all bad. Only one copy
// counts: the one with the lowest Precedence, and among those the one with the most Details.
type Deal struct {
	// Identity is the same for all copies.
	Identity            []byte
	Precedence, Details int
	// Digest is a hash of when the deal began, and of who put in and won what. It decides between copies that disagree, so that the same copy counts in every table.
	Digest uint32
	// From and To bound its rows.
	From, To int
}

// A Sighting is one value of a column that has few.
type Sighting struct{ Column, Value string }

// A Note is something in the input that is not a good record.
type Note struct {
	Kind NoteKind
	// Position is the line, row or message offset.
	Position int64
	// After is how many rows of the batch come before it.
	After  int
	Reason string // what is wrong, or which rules would read it
	Option string // that the reason is about
	Text   string // the rejected input
	Noun   string // what a job that skips bad records would do without, if that is more than a record
	Count  int64  // what a count line announces
}

// NoteKind tells notes apart.
type NoteKind uint8

// The kinds of note.
const (
	Rejected    NoteKind = iota + 1 // a bad record
	Counted                         // a count line, which starts a block
	Ignored                         // a hand of a game that the rules do not cover
	Lacking                         // a column, named by Text, that none of the chunk's records has
	Undecided                       // a deal whose history does not tell who won
	PassedOver                      // an input with no records: it is empty, or else is what Reason says
	OtherFile                       // a file among hand histories that is plainly none
	UnknownLine                     // a line, of the kind that Reason names, that its deal does without
	InPlay                          // a deal that was still being played when its history was saved
	CashDeal                        // a deal that is of no tournament, where only tournaments are wanted
)

// NoteOf returns a note whose reason is an error. It bounds the memory of the text, by an ellipsis after 16 KiB.
func NoteOf(kind NoteKind, reason error, text []byte) Note {
	const maxQuoted = 16 << 10
	if len(text) > maxQuoted {
		text = append(text[:maxQuoted:maxQuoted], "…"...)
	}
	return Note{Kind: kind, Reason: reason.Error(), Option: option.Of(reason), Text: string(text)}
}

// An Origin is where in the input a record comes from.
type Origin struct {
	Position int64
	// Element counts from 1 in the list that is unnested, and is otherwise 0.
	Element int
	// Text is for the format's own [Wording], and may be just the start of the record.
	Text []byte
}

// A Wording says in a format's own terms why a record is bad. It runs only for bad
// records, so the good ones need not keep more than their origin.
type Wording interface {
	// Word returns the text to quote and the reason, with any hint. The reason is nil for
	// a row that turns out to be no record at all, such as a comment.
	Word(b *Batch, row int, origin Origin, reason error) (text []byte, _ error)
}

// A positionsFrom gives the positions of the rows from one row on.
type positionsFrom struct {
	row         int
	first, step int64
}

// eachList is the step of positions that go up by one at the first element of each list.
const eachList = -1

func (p positionsFrom) at(row int) int64 { return p.first + int64(row-p.row)*p.step }

// A run is the rows, from one row on, that have one match and one wording.
type run struct {
	Wording
	match    *Match
	row      int
	rejected int
}

func (b *Batch) originOf(row int) Origin {
	positions := b.positions[sort.Search(len(b.positions), func(i int) bool { return b.positions[i].row > row })-1]
	origin := Origin{Position: positions.at(row), Text: b.texts.At(row)}
	if row < len(b.elements) {
		origin.Element = int(b.elements[row])
	}
	if positions.step == eachList {
		origin.Position = positions.first
		for _, number := range b.elements[positions.row+1 : row+1] {
			if number == 1 {
				origin.Position++
			}
		}
	}
	return origin
}

// Position returns the line, row or message offset of a row.
func (b *Batch) Position(row int) int64 { return b.originOf(row).Position }

// Reject returns the note for a row that is bad. It reports false if the row is to be passed over instead.
func (b *Batch) Reject(row int, reason error) (_ Note, isRecord bool) {
	origin, in := b.originOf(row), &b.runs[sort.Search(len(b.runs), func(i int) bool { return b.runs[i].row > row })-1]
	in.rejected++
	text, reason := in.Word(b, row, origin, reason)
	if reason == nil {
		return Note{}, false
	}
	note := NoteOf(Rejected, reason, text)
	note.Position = origin.Position
	return note, true
}
