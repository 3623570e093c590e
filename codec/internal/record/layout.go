package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/engine"
)

// Field identifies a value that a record has.
type Field struct {
	*Kind
	Input int // for the kind Input, an index of Layout.Inputs
}

// Column is one column of the output.
type Column struct {
	Field
	Label string
	// InputName, for a column of input.*, is its name in the records' lists.
	InputName string
	// Facts has only the type that was asked for, until [Layout.Shown] adds what was found.
	Facts
	// Order, if not Unknown, is the type by which a group column sorts. Its cells are then keys of [value.Type.AppendGroup].
	Order value.Type

	ifSeveral bool // it is shown only if several of its values were noted
}

// An InputColumn is one that a layout needs from its input.
type InputColumn struct {
	Name string // in lower case
	// Required means that a record must have its key, even where others may be left out.
	Required bool

	flag    string     // that first asked for it
	ours    *Kind      // which stands in if the input lacks it
	isTime  bool       // of a window, and not named by the user
	inDeals value.Type // that it has in a hand history
}

// Layout says what records carry from input to output.
type Layout struct {
	// Rules is nil if only hand histories can be read.
	Rules *engine.Rules
	// ByGame means that each deal is judged by its own game, and Rules judge only other input.
	ByGame  bool
	Report  *Report
	Scale   Scale
	Clock   *value.Clock
	Columns []Column
	Groups  []Column      // none if there is one ranking
	Carried []Column      // what follows the name in Record.Fields
	Inputs  []InputColumn // in the order of a record's cells
	Extras  []*Kind       // the key and the headers that are wanted of a message
	Keys    []Column      // that make the key of a row's message
	// AllInputs means that those cells are followed by one for each column of the input.
	AllInputs bool
	// OptionalBoard means that the board is shown only if some record has one.
	OptionalBoard bool

	// OnLabels, if not nil, is told the columns of an input when they are matched.
	OnLabels func(labels []string)

	Reading
	dealTypes map[string]value.Type
	question  question
	origin    origin
}

// A Request is the flags that decide a layout, each as a list of its values.
type Request struct {
	Reading
	Columns, GroupBy, Where, Distinct, TieBreak, MessageKey []string
	ByGame, PerBlock, KeepTime, TimeInFiles                 bool
	Report                                                  *Report
	// AlsoShown is added to the default columns, unless they have it.
	AlsoShown []string
	// DealTypes has the columns of a hand history that are not text.
	DealTypes map[string]value.Type

	AtLeast, Window                  string
	TimeColumn, TimeZone, TimeFormat string
}

// NewLayout resolves column names. With none, the default columns are used. With ByGame, or with
// no rules and no report, each deal is judged by its own game.
func NewLayout(rules *engine.Rules, request Request) (l *Layout, err error) {
	l = &Layout{Rules: rules, Report: request.Report, Reading: request.Reading, dealTypes: request.DealTypes}
	switch {
	case l.Report != nil:
		l.Scale = Scale{labels: l.Report.Classes, count: len(l.Report.Classes)}
		request.GroupBy = slices.Concat(request.GroupBy, l.Report.GroupBy)
	case rules != nil && !request.ByGame:
		l.Scale = scaleOf([]*engine.Rules{rules})
	default:
		l.ByGame, l.Scale = true, scaleOf(slices.DeleteFunc(engine.All(), func(r *engine.Rules) bool { return r.Name() == "suitless" }))
		l.Groups = []Column{{Field: Field{Kind: rulesName}, Label: rulesName.Name, ifSeveral: rules != nil}}
	}
	if l.Clock, err = value.NewClock(request.TimeZone, request.TimeFormat); err != nil {
		return nil, err
	}
	for _, resolve := range []func(*Request) error{l.resolveWindow, l.resolveGroups, l.resolveColumns, l.resolveFilter, l.resolveKeys, l.resolveKeptTime, l.resolveMessageKey} {
		if err := resolve(&request); err != nil {
			return nil, err
		}
	}
	l.origin.noColumns = l.matchInputs(nil)
	return l, nil
}

func (l *Layout) resolveGroups(request *Request) error {
	if request.PerBlock {
		l.Groups = append(l.Groups, Column{Field: Field{Kind: Block}, Label: Block.Name})
	}
	for _, text := range request.GroupBy {
		name, asked := cutType(text)
		group, err := l.resolveOne("--group-by", name)
		switch {
		case group.Kind == Place:
			return errors.New("--group-by place: a place comes from the ranking, and cannot part it")
		case err != nil:
			return err
		case !group.takes(asked):
			return fmt.Errorf("--group-by %q: %s cannot have that type; input.%[2]s would be a column of the input", text, group.Label)
		case group.Kind == Input:
			l.Inputs[group.Input].Required = true
		}
		if group.Type = asked; asked > value.Text {
			group.Order = asked
		}
		if at := l.GroupOf(group.Field); at >= 0 {
			l.Groups[at].ifSeveral = false
		} else {
			l.Groups = append(l.Groups, group)
		}
	}
	return nil
}

func (l *Layout) resolveColumns(request *Request) error {
	if len(request.Columns) == 0 {
		l.addDefaultColumns(request.AlsoShown)
	}
	for _, text := range request.Columns {
		name, asked := cutType(text)
		column := l.resolveShown("--columns", name)
		if group := l.GroupOf(column.Field); group >= 0 {
			column.Order, asked = l.Groups[group].Order, cmp.Or(asked, l.Groups[group].Type)
		}
		switch {
		case column.Label == "":
			return errors.New("--columns has an empty name")
		case l.shows(column.Field):
			return fmt.Errorf("--columns names %q twice", column.Label)
		case !column.takes(asked):
			return fmt.Errorf("--columns %q: %s cannot have that type; input.%[2]s would be a column of the input", text, column.Label)
		case column.Order != value.Unknown && asked != column.Order && asked != value.Text:
			return fmt.Errorf("--columns %q: --group-by gives %s another type", text, column.Label)
		}
		column.Type = asked
		l.addColumn(column)
	}
	return nil
}

func (l *Layout) resolveMessageKey(request *Request) error {
	for _, name := range request.MessageKey {
		column := l.resolveShown("--message-key", name)
		known := column.Kind == Place || column.Kind == Name || column.OfClass != nil || l.GroupOf(column.Field) >= 0
		if column.Kind == AllInputs || !known && !l.shows(column.Field) {
			return fmt.Errorf("--message-key %q: that is no column of the output, so add it to --columns", name)
		}
		if !slices.ContainsFunc(l.Keys, func(key Column) bool { return key.Field == column.Field }) {
			l.Keys = append(l.Keys, column)
		}
	}
	return nil
}

func (l *Layout) addDefaultColumns(also []string) {
	for _, group := range slices.Clone(l.Groups) {
		l.addColumn(group)
	}
	l.OptionalBoard = !l.shows(Field{Kind: Board})
	names := []string{Place.Name, Name.Name, hand.Name, Board.Name, category.Name, class.Name}
	if l.Report != nil {
		names = l.Report.Columns
	}
	for _, name := range slices.Concat(names, also) {
		if column := l.resolveShown("--columns", name); !l.shows(column.Field) {
			column.ifSeveral = l.Report != nil && slices.Contains(l.Report.OfRows, column.Kind) && !slices.Contains(also, name)
			l.addColumn(column)
		}
	}
}

// resolveShown is resolve for a column of the output.
func (l *Layout) resolveShown(flag, name string) Column {
	isGroup := slices.ContainsFunc(l.Groups, func(c Column) bool { return fold(c.Label) == fold(name) })
	if l.Report != nil && !isGroup {
		if kind := kindNamed(l.Report.OfRows, fold(name)); kind != nil {
			return Column{Field: Field{Kind: kind}, Label: kind.Name}
		}
	}
	return l.resolve(flag, name)
}

func (l *Layout) addColumn(column Column) {
	l.Columns = append(l.Columns, column)
	l.AllInputs = l.AllInputs || column.Kind == AllInputs
	if group := l.GroupOf(column.Field); group >= 0 {
		l.Groups[group] = column // with its type
	} else if column.Kind != Place && column.Kind != Name && column.OfClass == nil {
		l.Carried = append(l.Carried, column)
	}
}

func (l *Layout) shows(field Field) bool {
	return slices.ContainsFunc(l.Columns, func(c Column) bool { return c.Field == field })
}

// GroupOf returns a field's index in Groups, or -1.
func (l *Layout) GroupOf(field Field) int {
	return slices.IndexFunc(l.Groups, func(c Column) bool { return c.Field == field })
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

// takes reports whether a column can be written as a type.
func (c *Column) takes(asked value.Type) bool {
	if c.Kind == AllInputs {
		return asked == value.Unknown
	}
	return c.Kind == Input || asked <= value.Text || asked == c.Kind.Type || c.Kind == window && asked == value.Time
}

// ours returns the columns that are found before the input's, and those that are found after.
func (l *Layout) ours() (own, later []*Kind) {
	if l.Report != nil {
		return l.Report.Own, []*Kind{source}
	}
	return ownColumns, laterColumns
}

func (l *Layout) resolve(flag, name string) Column {
	label, key := strings.TrimSpace(name), fold(name)
	own, later := l.ours()
	kinds := append([]*Kind{AllInputs}, own...)
	for _, group := range l.Groups {
		kinds = append(kinds, group.Kind) // block, window and rules are ours only with their flags
	}
	if kind := kindNamed(kinds, key); kind != nil && kind != Input {
		return Column{Field: Field{Kind: kind}, Label: key}
	}
	wanted := InputColumn{Name: strings.TrimPrefix(key, "input."), flag: flag, ours: cmp.Or(kindNamed(later, key), l.messageColumn(key))}
	wanted.inDeals = l.dealTypes[wanted.Name]
	return Column{Field: l.need(wanted), Label: label}
}

// resolveOne is resolve for a flag that needs a value of each record, before it is ranked.
func (l *Layout) resolveOne(flag, name string) (Column, error) {
	switch column := l.resolve(flag, name); {
	case column.Label == "":
		return column, fmt.Errorf("%s has an empty name", flag)
	case column.Kind == Place:
		return column, fmt.Errorf("%s cannot use place, which comes from the ranking: --top keeps the first places, and input.place is a column of the input", flag)
	case column.Kind == AllInputs:
		return column, fmt.Errorf("%s cannot use input.*: name the columns", flag)
	case column.Kind != Input && column.OfRecord == nil && column.OfClass == nil:
		return column, fmt.Errorf("%s cannot use %s, which is a total over many deals", flag, column.Label)
	default:
		return column, nil
	}
}

func (l *Layout) need(wanted InputColumn) Field {
	wanted.Name = l.inElement(wanted.Name)
	at := slices.IndexFunc(l.Inputs, func(c InputColumn) bool {
		return c.Name == wanted.Name && c.ours == wanted.ours && c.isTime == wanted.isTime
	})
	if at < 0 {
		at, l.Inputs = len(l.Inputs), append(l.Inputs, wanted)
	}
	return Field{Input, at}
}

func kindNamed(kinds []*Kind, name string) *Kind {
	if at := slices.IndexFunc(kinds, func(k *Kind) bool { return k.Name == name }); at >= 0 {
		return kinds[at]
	}
	return nil
}

// kindOf returns the kind that computes a field, or may stand in for it.
func (l *Layout) kindOf(field Field) *Kind {
	if field.Kind == Input {
		return cmp.Or(l.Inputs[field.Input].ours, Input)
	}
	return field.Kind
}
