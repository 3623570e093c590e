package record

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/codec/internal/where"
)

// values computes those of one record after another.
type values struct {
	*Layout
	Scored
	match *Match
	cells [][]byte
	lists Lists
	// player is nil unless the record is from a deal, and the layout ranks each player once.
	player []byte

	text     []byte   // holds the values that are computed for this record
	ownCells [][]byte // for a format that gives none
	tested   [][]byte // the filter's cells
	lastTime []byte   // from which the window was found

	found        Found
	foundChanged bool
	notedText    uint64 // a bit for each of the first inputs that is known to have had text
}

// admit takes the cells of a scored record, and reports whether it is good and passes the filters.
func (v *values) admit(cells [][]byte) (passes bool, err error) {
	if err = v.begin(cells); err == nil {
		passes, err = v.passes()
	}
	return passes && err == nil, err
}

// begin takes the cells of a scored record, and adds those that the input lacks.
func (v *values) begin(cells [][]byte) error {
	if cells == nil {
		cells = v.ownCells
	}
	v.cells, v.text = cells, v.text[:0]
	for _, s := range v.match.supplied {
		switch {
		case s.value != nil:
			cells[s.input] = s.value
		case s.ours != nil:
			cells[s.input] = v.compute(s.ours)
		default:
			cells[s.input] = v.compute(messageTime)
		}
	}
	for i, cell := range cells {
		if !IsPrintable(cell) && !utf8.Valid(cell) {
			return notUTF8(fmt.Sprintf("column %q", v.nameOf(i)))
		}
	}
	return nil
}

func (v *values) nameOf(cell int) string {
	if cell < len(v.Inputs) {
		return v.Inputs[cell].Name
	}
	return v.match.all[cell-len(v.Inputs)].label
}

func (v *values) appendOwn(dst []byte, kind *Kind) []byte {
	if kind.OfClass != nil {
		return kind.OfClass(dst, v.Scored.Rules, v.Class)
	}
	return kind.OfRecord(dst, &v.Scored)
}

func (v *values) compute(kind *Kind) []byte {
	start := len(v.text)
	if v.text = v.appendOwn(v.text, kind); kind.Show != nil {
		sorted := v.text[start:]
		start, v.text = len(v.text), kind.Show(v.text, sorted, v.Clock)
	}
	return v.text[start:]
}

// of returns a field's text, without the unseen spaces that would set it apart from its like.
func (v *values) of(field Field) []byte {
	if field.Kind == Input {
		return trim(v.cells[field.Input])
	}
	return v.compute(field.Kind)
}

// passes applies --where. It also finds the window, which only a record that is kept,
// or is tested for it, must have.
func (v *values) passes() (passes bool, err error) {
	q := &v.question
	if q.filter == nil {
		return true, v.findWindow()
	}
	for i, field := range q.filtered {
		if field.Kind == window {
			err = v.findWindow()
		}
		if v.tested[i] = v.of(field); field.Kind == Input && field.Input < len(v.lists) && v.lists[field.Input] != nil {
			start := len(v.text)
			v.text = where.AppendList(v.text, v.lists[field.Input])
			v.tested[i] = v.text[start:]
		}
	}
	if err != nil {
		return false, err
	}
	if passes, err = q.filter.Holds(v.tested); err != nil {
		return false, fmt.Errorf("--where: %w", err)
	}
	if !passes || q.time == nil {
		return passes, nil
	}
	return true, v.findWindow()
}

func (v *values) findWindow() error {
	q := &v.question
	if q.time == nil {
		return nil
	}
	cell := v.of(*q.time)
	if len(cell) == 0 {
		return errors.New("the time is empty, so the record is in no window: --where 'time != nil' leaves such records out")
	}
	if bytes.Equal(cell, v.lastTime) { // as it is for all players of a deal
		return nil
	}
	at, err := v.Clock.Parse(cell)
	if err == nil {
		v.Window, v.lastTime = q.span.Start(at, v.Clock.Zone), append(v.lastTime[:0], cell...)
	}
	return err
}

// appendGroup appends the value of one group column, or else a list.
func (v *values) appendGroup(dst []byte) (_ []byte, err error) {
	for i := range v.Groups {
		var cell []byte
		switch group, start := &v.Groups[i], len(v.text); {
		case group.Order != value.Unknown:
			cell, err = v.ordered(group)
		case group.Kind == Input:
			cell, err = v.typed(group, v.of(group.Field))
		default:
			v.text = v.appendOwn(v.text, group.Kind)
			cell = v.text[start:]
		}
		if err != nil {
			return dst, err
		}
		if len(v.Groups) == 1 {
			return Pack(dst, cell), nil
		}
		dst = PackItem(dst, cell)
	}
	return dst, nil
}

// ordered returns the key of a group column that sorts by its type.
func (v *values) ordered(group *Column) (key []byte, err error) {
	cell := v.of(group.Field)
	start := len(v.text)
	if v.text, err = group.Order.AppendGroup(v.text, cell, v.Clock); err != nil {
		return nil, fmt.Errorf("column %q: %w", group.Label, err)
	}
	v.note(group.Label, Finding{Facts: factsOf(value.GroupText(v.text[start:]), group.Order)})
	return v.text[start:], nil
}

// appendFields appends a [Record.Fields].
func (v *values) appendFields(dst []byte) (_ []byte, err error) {
	if v.BreaksTies() {
		if dst, err = v.appendTieBreak(dst); err != nil {
			return dst, err
		}
	}
	dst = append(dst, v.Name...)
	for i := range v.Carried {
		switch dst = append(dst, Separator); v.Carried[i].Kind {
		case Input:
			cell, cellErr := v.typed(&v.Carried[i], v.cells[v.Carried[i].Input])
			dst, err = Pack(dst, cell), cmp.Or(err, cellErr)
		case AllInputs:
			dst = v.appendAll(dst)
		default:
			dst = v.Carried[i].OfRecord(dst, &v.Scored)
		}
	}
	if v.player != nil {
		dst = Pack(append(dst, Separator, PlayerMark), v.player)
	}
	if len(v.question.distinct) > 0 {
		dst = v.appendDistinct(append(dst, Separator))
	}
	if v.question.keepsTime && err == nil {
		dst, err = v.appendKeptTime(append(dst, Separator))
	}
	if len(v.found) > maxFound {
		return dst, fmt.Errorf("input.* has found more columns than the limit of %d: name those that are wanted", maxFound)
	}
	return dst, err
}

func (v *values) appendDistinct(dst []byte) []byte {
	start := len(dst)
	for _, field := range v.question.distinct {
		dst = PackItem(dst, v.of(field))
	}
	if v.ByGame && !AllEmpty(dst[start:]) { // the low of a hand is no repeat of its high
		dst = PackItem(dst, v.compute(rulesName))
	}
	return dst
}

// maxFound bounds the memory that objects with ever new keys take.
const maxFound = 16384

func (v *values) appendTieBreak(dst []byte) (_ []byte, err error) {
	for i := range v.question.tieBreak {
		column := &v.question.tieBreak[i]
		cell := v.of(column.Field)
		start := len(v.text)
		order := column.Type
		if v.Version1 && order == value.Unknown && value.WasTextInVersion1(cell) {
			order = value.Text
		}
		if v.text, err = order.AppendOrder(v.text, cell, column.descending, v.Clock); err != nil {
			return dst, fmt.Errorf("--tie-break %s: %w", column.Label, err)
		}
		dst = Pack(dst, v.text[start:])
	}
	return append(dst, Separator), nil
}

// typed returns a cell of the input as its column is written, and notes what that shows of the column.
func (v *values) typed(column *Column, cell []byte) (_ []byte, err error) {
	switch column.Type {
	case value.Unknown:
		v.noteUntyped(column, cell)
		return cell, nil
	case value.Text:
		return cell, nil
	}
	start := len(v.text)
	if v.text, err = column.Type.Append(v.text, cell, v.Clock); err != nil {
		return nil, fmt.Errorf("column %q: %w", column.Label, err)
	}
	v.note(column.Label, Finding{Facts: factsOf(v.text[start:], column.Type)})
	return v.text[start:], nil
}

// noteUntyped is for a column with no type asked for. It has one only if all its cells are ours or a history's.
func (v *values) noteUntyped(column *Column, cell []byte) {
	input, bit := &v.Inputs[column.Input], uint64(1)<<column.Input
	switch {
	case v.notedText&bit != 0:
	case input.inDeals != value.Unknown && v.match.ofDeals && v.match.Inputs[column.Input] >= 0:
		v.note(column.Label, Finding{Facts: factsOf(cell, input.inDeals)})
	case input.inDeals != value.Unknown || input.ours != nil && input.ours.Type != value.Unknown && !v.match.computes(column.Input):
		v.note(column.Label, Finding{Facts: Facts{Type: value.Text}})
		v.notedText |= bit
	}
}

func (m *Match) computes(input int) bool {
	for _, s := range m.supplied {
		if s.input == input {
			return s.value == nil
		}
	}
	return false
}

// appendAll appends a list of the names and values of the cells that are not null.
func (v *values) appendAll(dst []byte) []byte {
	cells := v.cells[len(v.Inputs):]
	for i, column := range v.match.all {
		cell, cellType := column.value, value.Text
		if i < len(cells) {
			cell = cells[i]
		}
		if i < len(v.match.Types) {
			cellType = v.match.Types[i]
		}
		v.note(column.key, Finding{Facts: factsOf(cell, cellType), Label: column.label, Position: i})
		if cell != nil {
			dst = PackItem(PackItem(dst, []byte(column.key[len(anyInput):])), cell)
		}
	}
	return dst
}

func (v *values) note(key string, finding Finding) {
	if len(v.found) <= maxFound && v.found.add(key, finding) {
		v.foundChanged = true
	}
}
