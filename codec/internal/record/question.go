package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/codec/internal/where"
	"github.com/showdown/showdown/engine"
)

// A question is what a layout asks of each record, beyond carrying its columns.
type question struct {
	worst    []engine.Class // for each rule set, the last class that is kept; nil for all
	filter   *where.Filter  // nil if there is none
	filtered []Field        // the filter's columns

	span value.Span
	time *Field // nil if there are no windows

	tieBreak []tieBreaker
	distinct []Field

	keepsTime bool
	keptTime  *Field // nil unless that is needed of files
}

type tieBreaker struct {
	Column
	descending bool
}

func (l *Layout) resolveWindow(request *Request) (err error) {
	if request.Window == "" {
		return nil
	}
	l.question.time = l.needTime("--window", request.TimeColumn)
	l.Groups = append(l.Groups, Column{Field: Field{Kind: window}, Label: window.Name})
	l.question.span, err = value.ParseSpan(request.Window)
	return err
}

func (l *Layout) needTime(flag, column string) *Field {
	wanted := InputColumn{Name: strings.TrimPrefix(fold(column), "input."), flag: "--time-column"}
	if wanted.Name == "" {
		wanted = InputColumn{Name: "time", flag: flag, isTime: true}
	}
	wanted.Required, wanted.inDeals = true, l.dealTypes[wanted.Name]
	return new(l.need(wanted))
}

func (l *Layout) resolveFilter(request *Request) (err error) {
	q := &l.question
	if request.AtLeast != "" {
		if q.worst, err = l.Scale.worstClasses(request.AtLeast); err != nil {
			return err
		}
	}
	if len(request.Where) == 0 {
		return nil
	}
	choices := map[string][]string{category.Name: l.Scale.Categories()}
	if l.Report != nil {
		choices = map[string][]string{"verdict": l.Scale.Categories()}
	}
	if q.filter, err = where.Compile(request.Where, where.Options{Clock: l.Clock, Choices: choices}); err != nil {
		return err
	}
	for _, name := range q.filter.Columns {
		column, err := l.resolveOne("--where", name)
		if err != nil {
			return err
		}
		q.filtered = append(q.filtered, column.Field)
	}
	return nil
}

func (l *Layout) resolveKeys(request *Request) error {
	for _, name := range request.Distinct {
		column, err := l.resolveOne("--distinct", name)
		if err != nil {
			return err
		}
		l.question.distinct = append(l.question.distinct, column.Field)
	}
	for _, text := range request.TieBreak {
		text, descending := cutDirection(text)
		name, asked := cutType(text)
		column, err := l.resolveOne("--tie-break", name)
		if err != nil {
			return err
		}
		if column.Kind != Input {
			asked = cmp.Or(asked, column.Kind.Type, value.Text)
		}
		column.Type = asked
		l.question.tieBreak = append(l.question.tieBreak, tieBreaker{column, descending})
	}
	return nil
}

func cutDirection(text string) (rest string, descending bool) {
	colon := strings.LastIndexByte(text, ':')
	if direction := fold(text[colon+1:]); colon >= 0 && (direction == "asc" || direction == "desc") {
		return text[:colon], direction == "desc"
	}
	return text, false
}

// BreaksTies reports whether Record.Fields has a key before the name.
func (l *Layout) BreaksTies() bool {
	return len(l.question.tieBreak) > 0 || l.Report != nil && l.Report.Ordered
}

// SelectsByCards reports whether the filters look at the cards.
func (l *Layout) SelectsByCards() bool {
	return l.question.worst != nil || slices.ContainsFunc(l.question.filtered, func(f Field) bool { return l.kindOf(f).OfCards })
}

// A cardUse is the most that any value needs of the cards.
type cardUse uint8

const (
	theirClass cardUse = iota
	theirSpelling
	theirHand
)

func (l *Layout) cardUse() (use cardUse) {
	fields := slices.Concat(l.question.filtered, l.question.distinct)
	for _, column := range slices.Concat(l.Groups, l.Carried) {
		fields = append(fields, column.Field)
	}
	for _, column := range l.question.tieBreak {
		fields = append(fields, column.Field)
	}
	for _, f := range fields {
		switch kind := l.kindOf(f); {
		case (kind == hand || kind == Board) && (l.Rules == nil || l.Rules.Name() != "suitless"): // which drops any suits
			use = theirSpelling
		case kind.OfCards && f.OfClass == nil:
			return theirHand
		}
	}
	return use
}

// isNameOnly reports whether every good record is kept, as just its name.
func (l *Layout) isNameOnly() bool {
	q := &l.question
	return len(l.Groups)+len(l.Carried)+len(q.tieBreak)+len(q.distinct) == 0 && q.filter == nil && !q.keepsTime && !l.SelectsByCards()
}
