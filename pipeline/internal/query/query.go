// Package query knows the columns by name. It resolves the flags that ask for columns into a [Query], and
// runs that on batches: it checks and scores the records, filters them, and gives each its group and its key.
//
//	record.Batch ─▶ check names ─▶ score ─▶ filter ─▶ groups, windows, ties ─▶ key.Batch
//
// Each step works on a whole column, and narrows the selection of rows. A bad row leaves the selection with
// its error, and the errors are put back in the order of the input at the end.
//
// Read columns.go, report.go, query.go, names.go, results.go and request.go for what is settled before any input is read. Then come
// runner.go, score.go, filter.go, keys.go, inputs.go, players.go and facts.go for the work on each batch, and findings.go, output.go and pages.go for the result.
package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/total"
	"github.com/showdown/showdown/pipeline/internal/where"
)

// Flags mean what the fields of the same names mean in pipeline.Config.
type Flags struct {
	record.Options
	Columns, Where, Distinct, TieBreak, MessageKey []string
	AtLeast, Window, By, SpotColumn                string
	TimeColumn, TimeZone, TimeFormat               string
	PerBlock, BestPerPlayer                        bool
	Having                                         []string
	Points                                         string
	Best                                           int
}

// A Question is all that decides a query.
type Question struct {
	Flags
	GroupBy []string
	Aliases alias.Table
	// Report is nil for a ranking of hands.
	Report *Report
	// Shapes, if not nil, fix the type of each column of the input. Empty text is then no value.
	Shapes map[string]value.Shape
	// Rules judge every hand. They are nil if only hand histories or spots can be read.
	Rules *engine.Rules
	// ByGame judges each deal by its own game, and leaves the Rules to other input.
	ByGame bool
	// KeepTime gives each record a last field: its time, in milliseconds since 1970. A message
	// has a time of its own. Other input can be read only with TimeInFiles, and needs a column.
	KeepTime, TimeInFiles bool
	// Draws means that the output is a page, with the charts of its report.
	Draws bool
	// Explains means that the output is a page which gives its dates, and tells where each hand was dealt.
	Explains bool
	// Version1 means that the job resumes a checkpoint of that version, and must make the keys that it made.
	Version1 bool
	// FewInputs is for an older checkpoint too: see [record.History].
	FewInputs bool
}

// A Query is a checked question. It is immutable.
type Query struct {
	Question
	Classes Classes
	Clock   *value.Clock
	// Span is the length of the windows, if there are any.
	Span value.Span
	// Totals is nil unless the rows are added up by player.
	Totals *total.Plan
	// Join is nil unless the rows are the results of tournaments.
	Join *Join
	// OptionalBoard means that the board is shown only if some record has one.
	OptionalBoard bool

	own     []*Definition // the columns that are found before the input's
	totals  *total.List   // that the report can show, or nil
	inputs  []input       // what is wanted of the input, in the order of a batch's columns
	shown   []Column
	groups  []Column                 // none if there is one ranking
	carried []Column                 // what follows the name in a record
	ofEntry [len(entryColumns)]field // for a query of facts
	keys    []Column                 // that make the key of a row's message

	worst    []engine.Class // for each rule set, the last class that is kept; nil for all
	filter   *where.Filter  // nil if there is none
	filtered []field        // the filter's columns
	tieBreak []tieBreaker
	tieFlag  flag // that names them
	distinct []field
	// The times of windows, of KeepTime and of a page's dates are nil unless they are needed of the input.
	windowTime, keptTime, datesTime *field
	askedGroups                     []string // GroupBy, before a report adds to it
}

// A Column is one column of the output.
type Column struct {
	field
	Label string
	// Shape has only the type that was asked for, until [Query.Output] adds what was found.
	value.Shape

	inputName string     // for a column of input.*, its name in the records' lists
	order     value.Type // if not Unknown, the type by which a group column sorts
	isHidden  bool       // it is a group that only orders the others
	ifSeveral bool       // it is shown only if it has several values
	ifFound   bool       // it is shown only if some input has it
}

type tieBreaker struct {
	Column
	descending bool
}

// New resolves the names of columns. With no Columns, the default columns are shown.
func New(question Question) (q *Query, err error) {
	q = &Query{Question: question, own: ownColumns, tieFlag: tieBreakFlag, askedGroups: question.GroupBy}
	q.Quotes, q.Unnest = record.Quotes(strings.ToLower(string(q.Quotes))), record.Fold(q.Unnest)
	switch {
	case q.Report != nil:
		q.beginReport()
	case q.Rules != nil && !q.ByGame:
		q.Classes = classesOf([]*engine.Rules{q.Rules})
	default:
		q.beginByGame()
	}
	for _, resolve := range []func() error{
		q.checkFlags, q.resolveWindow, q.resolveGroups, q.resolveColumns, q.resolveFilter, q.resolveKeys, q.resolveMessageKey,
		q.resolveTotals, q.resolveDates, q.resolveFacts, q.resolveJoin,
	} {
		if err := resolve(); err != nil {
			return nil, err
		}
	}
	return q, nil
}

func (q *Query) checkFlags() (err error) {
	switch {
	case !slices.Contains([]record.Quotes{"", record.DoubledQuotes, record.BackslashQuotes, record.NoQuotes}, q.Quotes):
		return option.Errorf("Quotes", "--quotes %q: choose from doubled, backslash, none", q.Quotes)
	case q.PerBlock && len(q.GroupBy) > 0:
		return option.Errorf("PerBlock", "--per-block and --group-by cannot be combined")
	case q.PerBlock && q.Window != "":
		return option.Errorf("PerBlock", "--per-block and --window cannot be combined")
	case q.TimeColumn != "" && q.Window == "" && !q.TimeInFiles:
		return option.Errorf("TimeColumn", "--time-column needs --window")
	}
	for _, name := range slices.Concat(q.Columns, q.GroupBy) {
		if err := record.CheckLabel(name); err != nil {
			return err
		}
	}
	q.Clock, err = value.NewClock(q.TimeZone, q.TimeFormat)
	return err
}

func (q *Query) resolveWindow() (err error) {
	if q.Window == "" {
		return nil
	}
	q.windowTime = q.needTime(windowFlag)
	q.groups = append(q.groups, columnOf(window))
	q.Span, err = value.ParseSpan(q.Window)
	return err
}

func (q *Query) resolveGroups() error {
	if q.PerBlock {
		q.needExtra(record.Block)
		q.groups = append(q.groups, columnOf(block))
	}
	if err := q.addGroups(q.GroupBy); err != nil || q.Report == nil || q.Report.Parts == nil || q.By != "" {
		return err
	}
	order := q.need(input{Input: record.Input{Name: q.Report.PartOrder, Extra: true}})
	q.groups = append(q.groups, Column{field: order, Shape: value.Shape{Type: value.Text}, isHidden: true})
	return q.addGroups(q.Report.Parts)
}

func (q *Query) addGroups(names []string) error {
	for _, text := range names {
		name, asked := cutType(text)
		group, err := q.resolveOne(groupByFlag, name)
		switch {
		case group.Definition == place:
			return groupByFlag.errorf("place: a place comes from the ranking, and cannot part it")
		case err != nil:
			return err
		case !group.takes(asked):
			return groupByFlag.errorf("%q: %s cannot have that type; input.%[2]s would be a column of the input", text, group.Label)
		case group.Definition == ofInput:
			q.inputs[group.input].Required = true
		}
		if group.Type = asked; asked > value.Text {
			group.order = asked
		}
		if at := q.groupOf(group.field); at >= 0 {
			q.groups[at].ifSeveral = false
		} else {
			q.groups = append(q.groups, group)
		}
	}
	return nil
}

func (q *Query) resolveColumns() error {
	if len(q.Columns) == 0 {
		q.showDefaultColumns()
	}
	for _, text := range q.Columns {
		name, asked := cutType(text)
		column := q.resolveShown(columnsFlag, name)
		if group := q.groupOf(column.field); group >= 0 {
			column.order, asked = q.groups[group].order, cmp.Or(asked, q.groups[group].Type)
		}
		switch {
		case column.Label == "":
			return columnsFlag.errorf("has an empty name")
		case q.shows(column.field):
			return columnsFlag.errorf("names %q twice", column.Label)
		case !column.takes(asked):
			return columnsFlag.errorf("%q: %s cannot have that type; input.%[2]s would be a column of the input", text, column.Label)
		case column.order != value.Unknown && asked != column.order && asked != value.Text:
			return columnsFlag.errorf("%q: --group-by gives %s another type", text, column.Label)
		}
		column.Type = asked
		q.show(column)
	}
	return nil
}

func (q *Query) showDefaultColumns() {
	for _, group := range slices.Clone(q.groups) {
		if !group.isHidden {
			q.show(group)
		}
	}
	q.OptionalBoard = q.Report == nil && !q.shows(field{Definition: board})
	names, orderedBy, beside := defaultColumns, "", ""
	if q.Report != nil {
		names = q.Report.Columns
		orderedBy, beside = q.orderedBy()
	} else if q.Explains {
		names = explainedColumns
		defer q.showOrigins()
	}
	showOnce := func(by flag, text string) {
		name, asked := cutType(text)
		if column := q.resolveShown(by, name); !q.shows(column.field) {
			column.Type, column.ifSeveral = asked, column.total != nil && column.total.IfSeveral && name != orderedBy && !q.Report.ShowsAll
			q.show(column)
		}
	}
	for _, name := range names {
		showOnce(columnsFlag, name)
	}
	if orderedBy != "" {
		showOnce(byFlag, orderedBy)
	}
	if beside != "" {
		showOnce(byFlag, beside)
	}
}

func (q *Query) show(column Column) {
	q.shown = append(q.shown, column)
	if group := q.groupOf(column.field); group >= 0 {
		q.groups[group] = column // with its type
	} else if column.Definition != place && column.Definition != playerName && column.OfClass == nil && !q.isAdded(column.Definition) {
		q.carried = append(q.carried, column)
	}
}

func (q *Query) resolveFilter() (err error) {
	if q.AtLeast != "" {
		if q.worst, err = q.Classes.worst(q.AtLeast); err != nil {
			return err
		}
	}
	if len(q.Where) == 0 {
		return nil
	}
	choices := map[string][]string{q.CategoryColumn(): q.Classes.Categories()}
	if q.filter, err = where.Compile(q.Where, where.Options{Flag: whereFlag.name, Clock: q.Clock, Choices: choices}); err != nil {
		return option.Errorf(whereFlag.option, "%w", err)
	}
	for _, name := range q.filter.Columns {
		column, err := q.resolveOne(whereFlag, name)
		if err != nil {
			return err
		}
		if q.filtered = append(q.filtered, column.field); column.Definition == ofInput {
			q.inputs[column.input].Tested = true
		}
	}
	return nil
}

func (q *Query) resolveKeys() error {
	for _, name := range q.Distinct {
		column, err := q.resolveOne(distinctFlag, name)
		if err != nil {
			return err
		}
		q.distinct = append(q.distinct, column.field)
	}
	for _, text := range q.TieBreak {
		text, descending := cutDirection(text)
		name, asked := cutType(text)
		column, err := q.resolveOne(q.tieFlag, name)
		if err != nil {
			return err
		}
		if column.Type = asked; column.Definition != ofInput {
			column.Type = cmp.Or(asked, column.Definition.Type, value.Text)
		} else if shape := q.Shapes[q.inputs[column.input].Name]; shape.Type != value.Float {
			column.Type = cmp.Or(asked, shape.Type)
		}
		q.tieBreak = append(q.tieBreak, tieBreaker{column, descending})
	}
	if q.BestPerPlayer && !q.Version1 {
		q.needExtra(playerColumn)
	}
	if q.KeepTime {
		q.needExtra(record.MessageTime)
	}
	if q.KeepTime && q.TimeInFiles {
		q.keptTime = q.needTime(sinceFlag)
	}
	return nil
}

func (q *Query) resolveMessageKey() error {
	for _, name := range q.MessageKey {
		column := q.resolveShown(messageKeyFlag, name)
		known := column.Definition == place || column.Definition == playerName || column.OfClass != nil || q.groupOf(column.field) >= 0
		if column.Definition == allInputs || !known && !q.shows(column.field) {
			return messageKeyFlag.errorf("%q: that is no column of the output, so add it to --columns", name)
		}
		if indexOf(q.keys, column.field) < 0 {
			q.keys = append(q.keys, column)
		}
	}
	return nil
}

func indexOf(columns []Column, f field) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.field == f })
}

func (q *Query) shows(f field) bool  { return indexOf(q.shown, f) >= 0 }
func (q *Query) groupOf(f field) int { return indexOf(q.groups, f) }

// IsGrouped reports whether there can be more than one ranking.
func (q *Query) IsGrouped() bool { return len(q.groups) > 0 }

// BreaksTies reports whether a record has the key of an order before its name.
func (q *Query) BreaksTies() bool { return len(q.tieBreak) > 0 || q.Totals != nil }

// uses reports whether the output or a filter has one of our own columns.
func (q *Query) uses(d *Definition) bool {
	f := field{Definition: d}
	return q.shows(f) || slices.Contains(q.filtered, f) || indexOf(q.keys, f) >= 0
}

// SelectsByCards reports whether the filters look at the cards.
func (q *Query) SelectsByCards() bool {
	return q.worst != nil || slices.ContainsFunc(q.filtered, func(f field) bool { return q.definitionOf(f).OfCards })
}

// RepeatsShare reports whether records that are equal for --distinct are sure to have one group, and one name.
func (q *Query) RepeatsShare() (group, name bool) {
	isFree := func(c Column) bool {
		if c.Definition == rulesName && q.ByGame { // the rules are in every key
			return false
		}
		return !slices.Contains(q.distinct, c.field) && (c.Definition != window || !slices.Contains(q.distinct, *q.windowTime))
	}
	return !slices.ContainsFunc(q.groups, isFree), slices.Contains(q.distinct, field{Definition: playerName})
}
