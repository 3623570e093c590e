package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// A field is a value that each record has: one of ours, or a column of the input.
type field struct {
	*Definition
	input int // for the definition ofInput, an index of [Query.inputs]
}

func columnOf(d *Definition) Column { return Column{field: field{Definition: d}, Label: d.Name} }

// An input is a column that the query wants of its inputs.
type input struct {
	record.Input
	standIn  *Definition // which serves if the input lacks the column; may be nil
	optional bool        // The column is empty if the input lacks it.
}

// A flag is one that names columns.
type flag struct{ name, option string }

var (
	columnsFlag    = flag{"--columns", "Columns"}
	groupByFlag    = flag{"--group-by", "GroupBy"}
	whereFlag      = flag{"--where", "Where"}
	distinctFlag   = flag{"--distinct", "Distinct"}
	pointsFlag     = flag{"--points", "Points"}
	byFlag         = flag{"--by", "By"}
	tieBreakFlag   = flag{"--tie-break", "TieBreak"}
	messageKeyFlag = flag{"--message-key", "MessageKey"}
	windowFlag     = flag{"--window", "Window"}
	sinceFlag      = flag{"--since", "Kafka.Since"}
	timeColumnFlag = flag{"--time-column", "TimeColumn"}
)

// errorf returns an error that begins with the flag.
func (f flag) errorf(format string, args ...any) error {
	return option.Errorf(f.option, "%s %w", f.name, fmt.Errorf(format, args...))
}

// resolve finds a column by its name: one of our own, or else the input's, or else one of our later columns.
func (q *Query) resolve(by flag, name string) Column {
	folded := record.Fold(name)
	ours := append([]*Definition{allInputs}, q.own...)
	for _, group := range q.groups {
		ours = append(ours, group.Definition) // block, window and rules are ours only with their flags
	}
	if d := named(ours, folded); d != nil && d != ofInput && (d.total == nil || !d.total.OfRow) {
		return columnOf(d)
	}
	if folded == hand.Name && q.Report.hasPlayers() { // The deal's number is input.hand.
		return Column{field: q.need(input{Input: record.Input{Name: folded, Extra: true}}), Label: folded}
	}
	wanted := input{Input: record.Input{Name: strings.TrimPrefix(folded, "input."), Flag: by.name, Option: by.option}, standIn: named(q.later(), folded)}
	if wanted.standIn == nil {
		wanted.standIn = messageColumn(folded)
	}
	return Column{field: q.need(wanted), Label: strings.TrimSpace(name)}
}

// resolveShown is resolve for a column of the output, where a total comes before a deal's column of that name.
func (q *Query) resolveShown(by flag, name string) Column {
	isGroup := slices.ContainsFunc(q.groups, func(c Column) bool { return record.Fold(c.Label) == record.Fold(name) })
	if d := named(q.own, record.Fold(name)); d != nil && d.total != nil && !isGroup {
		return columnOf(d)
	}
	return q.resolve(by, name)
}

// resolveOne is resolve for a flag that needs a value of each record, before it is ranked.
func (q *Query) resolveOne(by flag, name string) (Column, error) {
	switch column := q.resolve(by, name); {
	case column.Label == "":
		return column, by.errorf("has an empty name")
	case column.Definition == place:
		return column, by.errorf("cannot use place, which comes from the ranking: --top keeps the first places, and input.place is a column of the input")
	case column.Definition == allInputs:
		return column, by.errorf("cannot use input.*: name the columns")
	case column.total != nil:
		return column, by.errorf("cannot use %s, which is a total over many deals", column.Label)
	default:
		return column, nil
	}
}

// later returns our columns that are found after the input's.
func (q *Query) later() []*Definition {
	if !q.Report.ScoresHands() {
		return []*Definition{source}
	}
	return laterColumns
}

func (q *Query) need(wanted input) field {
	wanted.Name = q.InElement(wanted.Name)
	at := slices.IndexFunc(q.inputs, func(in input) bool {
		return in.Name == wanted.Name && in.OtherName == wanted.OtherName && in.Extra == wanted.Extra && (in.standIn == nil) == (wanted.standIn == nil)
	})
	if at < 0 {
		at, q.inputs = len(q.inputs), append(q.inputs, wanted)
	}
	if wanted.standIn != nil && wanted.standIn.ofMessage {
		q.needExtra(wanted.standIn.Name)
	}
	return field{ofInput, at}
}

// needExtra asks for a column that a format may know beside the input's own.
func (q *Query) needExtra(name string) {
	if !slices.ContainsFunc(q.inputs, func(in input) bool { return in.Extra && in.Name == name }) {
		q.inputs = append(q.inputs, input{Input: record.Input{Name: name, Extra: true}})
	}
}

// needTime asks for the column of --time-column, or else for the usual columns, for which a message's own time stands in.
func (q *Query) needTime(by flag) *field {
	wanted := input{Input: record.Input{Name: strings.TrimPrefix(record.Fold(q.TimeColumn), "input."), Flag: timeColumnFlag.name, Option: timeColumnFlag.option}}
	if wanted.Name == "" {
		wanted = input{Input: record.Input{Name: "time", OtherName: "timestamp", Flag: by.name, Option: by.option}, standIn: messageColumn(record.MessageTime)}
	}
	wanted.Required = true
	return new(q.need(wanted))
}

func named(definitions []*Definition, name string) *Definition {
	if at := slices.IndexFunc(definitions, func(d *Definition) bool { return d.Name == name }); at >= 0 {
		return definitions[at]
	}
	return nil
}

// definitionOf returns the definition that computes a field, or may stand in for it.
func (q *Query) definitionOf(f field) *Definition {
	if f.Definition == ofInput {
		return cmp.Or(q.inputs[f.input].standIn, ofInput)
	}
	return f.Definition
}

// takes reports whether a column can be written as a type.
func (c *Column) takes(asked value.Type) bool {
	if c.Definition == allInputs {
		return asked == value.Unknown
	}
	return c.Definition == ofInput || asked <= value.Text || asked == c.Definition.Type || c.Definition == window && asked == value.Time
}

// cutType takes a suffix such as :number from a name. Any other colon is part of the name.
func cutType(text string) (name string, asked value.Type) {
	if colon := strings.LastIndexByte(text, ':'); colon >= 0 {
		if asked = value.TypeNamed(text[colon+1:]); asked != value.Unknown {
			return text[:colon], asked
		}
	}
	return text, value.Unknown
}

func cutDirection(text string) (rest string, descending bool) {
	colon := strings.LastIndexByte(text, ':')
	if direction := record.Fold(text[colon+1:]); colon >= 0 && (direction == "asc" || direction == "desc") {
		return text[:colon], direction == "desc"
	}
	return text, false
}
