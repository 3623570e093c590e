// Package record is what all formats have in common: the columns of a ranking,
// and the building of a checked, scored record from an input's fields.
//
// Only a [Builder] makes records, so every record has a valid name and class, and
// fields that sort in the order of the output.
//
// Read record.go and pack.go first. Then come what is settled before any input is read
// (scale.go, columns.go, layout.go, question.go, live.go), what is settled for one input (origin.go,
// nested.go, match.go), and the work on each record (check.go, values.go, builder.go, deal.go, report.go, found.go).
package record

import "github.com/showdown/showdown/engine"

// The limits on input.
const (
	MaxName = 1024
	MaxSize = 1 << 20
)

// Record is one player's hand, with just the fields that the output needs.
type Record struct {
	// Group is the packed value of the group column, or a list of those of several.
	Group []byte
	// Fields is the key of --tie-break, the name, the carried columns, a deal's player behind a [PlayerMark],
	// the key of --distinct and a kept time, as far as there are any, with a Separator between. Packed values
	// hold no zero byte, and compare as bytes in the order of the output.
	Fields []byte
	Class  engine.Class
	// Place is for the caller to set before encoding.
	Place int64
}

// Batch is some of what a chunk holds, in order.
type Batch struct {
	Records []Record
	Notes   []Note
	// Filtered counts the good records that the filters left out.
	Filtered int
	// Found is all that the builder has found so far, if this batch has added to that.
	Found Found
	// HasBoard is set if any of the records has cards on a board.
	HasBoard bool
	// Deals is not empty if the batch is from a hand history. Each of the Records is then in one of them.
	Deals []Deal
}

// A Note is something in the input that is not a good record.
type Note struct {
	Kind NoteKind
	// Position is the line, row or message offset.
	Position int64
	// After is how many good records of the chunk come before it, filtered or not.
	After int

	Reason string // what is wrong, or which rules would read it
	Text   string // the rejected input
	Count  int64  // what a count line announces
}

// NoteKind tells notes apart.
type NoteKind uint8

// The kinds of note.
const (
	Rejected   NoteKind = iota + 1 // a bad record
	Counted                        // a count line, which starts a block
	Ignored                        // a hand of a game that the rules do not cover
	Lacking                        // a column, named by Text, that none of the chunk's records has
	Undecided                      // a deal whose history does not tell who won
	PassedOver                     // an input with no records: it is empty, or else is what Reason says
)

// Error is a fault of an input as a whole, past which it cannot be read. From a
// writer, it is a ranking that its format cannot hold.
type Error struct {
	Line   int64 // 0 if the fault is in no one line
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// Unshared returns a slice for one worker. The room behind it keeps another's out of its
// cache lines, for which the cores would fight on every record.
func Unshared[T ~[]byte](length int) []T { return make([]T, length, length+6) }
