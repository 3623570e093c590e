package record

import (
	"slices"
	"strings"
	"time"

	"github.com/showdown/showdown/engine"
)

// Options are the flags that tell a format where the records are.
type Options struct {
	// NameColumn, HandColumn and BoardColumn are "" unless the user has named those columns.
	NameColumn, HandColumn, BoardColumn string
	Quotes                              Quotes
	// Unnest names the list that has one element for each record, in lower case.
	Unnest string
	Sheet  string
}

// Quotes is how a quoted cell of CSV or TSV holds a quote.
type Quotes string

// The styles that a user can choose. With none, each cell's own text decides.
const (
	DoubledQuotes   Quotes = "doubled"
	BackslashQuotes Quotes = "backslash"
	NoQuotes        Quotes = "none" // no cell is quoted
)

// A Request says which columns a reader wants of one input.
type Request struct {
	Options
	// Source is the name of the input.
	Source    string
	FromTopic bool

	// Inputs are the columns that are wanted beside the name, the hand and the board.
	Inputs []Input
	// AllInputs asks, after those, for every column that the input has.
	AllInputs bool
	// InPath lists the columns that the folders of the input's path give, in lower case.
	InPath []string
	// Nameless means that a record needs no name, so none is looked for.
	Nameless bool
	// Missing words the error for labels that lack one of the Inputs.
	Missing func(input int, labels []string) error
	// OnLabels, if not nil, is told the labels of the input when they are matched.
	OnLabels func(labels []string)

	// Zone is for the times that a format works out: it is the zone of those that name none, and all are spelled in it.
	Zone *time.Location
	// Rules tell a hand from a title or a comment. They are nil if only hand histories can be read.
	Rules *engine.Rules
	// History says what is wanted if the input is a hand history.
	History History
}

// The first columns of every batch. The Inputs of its request follow them.
const (
	Name = iota
	Hand
	Board
	FirstInput
)

// An Input is a column that a reader wants.
type Input struct {
	Name string // in lower case
	// OtherName, if not "", serves as well.
	OtherName string
	// Flag is the one that asked for the column, and Option its name for [option.Errorf].
	Flag, Option string

	// Required means that a record must have the column, even where others may be left out.
	Required bool
	// HasStandIn means that the reader has another source for the column if the input lacks it.
	HasStandIn bool
	// InPath means that the stand-in comes from the input's path, and Computed that it is worked out from the record.
	InPath, Computed bool
	// Tested means that a filter looks at the column, and so at the items of a list.
	Tested bool
	// Incidental means that the user has not asked for the column, so nothing about it is a fault.
	Incidental bool
	// Extra means that the column is none of the input's own. It is one that some formats
	// know beside them, such as [Block] or [MessageKey].
	Extra bool
}

// The extra columns of text and of topics. The tables of a history have more.
const (
	Block            = "block" // the number of a record's count-headed block
	MessageTime      = "kafka.timestamp"
	MessagePartition = "kafka.partition"
	MessageOffset    = "kafka.offset"
	MessageKey       = "kafka.key"
	MessageHeader    = "kafka.header." // and then the header's name
)

// Fact is the extra column in which the Facts of a history have the bytes of a tournament.Fact.
const Fact = "fact"

// What a history may note in [Batch.Seen].
const (
	DealRules       = "rules"        // the name of a deal's rule set; showdowns have it as an extra column too
	Titles          = "titles"       // that a deal names the winner of a tournament
	SharedNicknames = "shared names" // the digest of a nickname that two players of one deal have
)

// History is the part of a request that is about hand histories.
type History struct {
	// Table names the rows that are wanted of each deal.
	Table Table
	// ByGame asks for the showdowns of every game, and not only for those that the request's Rules read.
	ByGame bool
	// Command is what wants the table, for the error about an input that lacks it.
	Command string
	// Version1 asks for deals and players as version 1 of the checkpoint knew them.
	Version1 bool
	// FewInputs gives AllInputs only the first few columns of a deal, which is all that versions 1 to 3 of the checkpoint stored.
	FewInputs bool
}

// A Table is the kind of rows that are wanted of an input.
type Table uint8

// These are the ways to see a hand history as rows.
const (
	Showdowns Table = iota // a row for each hand that was shown, on each board; any other input gives its records
	Deals                  // a row for each deal
	Audits                 // the same, but of a deal's copies the one with the worst verdict counts
	Players                // a row for each player who was dealt in
	Entries                // those players who have a name, with what the deal adds to their totals
	Actions                // a row for each action
	Facts                  // a row for each seat in a tournament's deal, for each entry in a summary, and for each row of other input
	Results                // a row for each entry in a tournament, which no format has: it is joined from the Facts
)

// These tables are the rows of other input, which keep their order. No history has them.
const (
	Hands Table = iota + Results + 1 // a row for each record
	Spots                            // a table with a header, whose names are the names of spots
)

// KeepsOrder reports whether the table is the input's own rows.
func (t Table) KeepsOrder() bool { return t >= Hands }

// NeedsHeader reports whether text can be only a table with a header, and no list of names and hands.
func (t Table) NeedsHeader() bool { return t == Spots || t == Facts }

// NameNoun returns the word for a record's name in messages and flags.
func (r *Request) NameNoun() string {
	if r.History.Table == Spots {
		return "spot"
	}
	return "name"
}

// ExtraColumn returns the index in a batch of an extra column, or -1 if it is not wanted.
func (r *Request) ExtraColumn(name string) int {
	if at := slices.IndexFunc(r.Inputs, func(in Input) bool { return in.Extra && in.Name == name }); at >= 0 {
		return FirstInput + at
	}
	return -1
}

// InElement lets a field of the unnested list's elements be named by its whole path too.
func (o *Options) InElement(name string) string {
	if o.Unnest == "" {
		return name
	}
	return strings.TrimPrefix(name, o.Unnest+".")
}

// Named lists the labels that flags name, in lower case.
func (r *Request) Named() []string {
	names := []string{Fold(r.NameColumn), Fold(r.HandColumn), Fold(r.BoardColumn), r.Unnest}
	for _, input := range r.Inputs {
		if !input.Extra {
			names = append(names, input.Name)
		}
	}
	return names
}

// Names reports whether a flag names the input's column of that label.
func (r *Request) Names(label string) bool { return slices.Contains(r.Named(), Fold(label)) }

// Sought lists every label that [Request.Match] may look for, in lower case.
func (r *Request) Sought() []string {
	sought := slices.Concat(nameLabels, handLabels, boardLabels, []string{Fold(r.NameColumn), Fold(r.HandColumn), Fold(r.BoardColumn)})
	for _, input := range r.Inputs {
		if !input.Extra {
			sought = append(sought, input.Name, input.OtherName)
		}
	}
	return sought
}
