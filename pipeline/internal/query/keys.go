package query

import (
	"fmt"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// A packer is the packed columns of a batch.
type packer struct {
	groupKeys, fields key.Packed
	list              key.Packed // the key of --distinct, or the columns that a fact carries
	measures          []total.Packer
}

func (p *packer) resetPacked() {
	p.groupKeys.Reset()
	p.fields.Reset()
	p.list.Reset()
}

// makeKeys says which columns make a record's group and its fields. All that can make a row bad is done
// here, so that no later stage needs to look at a row that it drops. The packing itself waits until it is needed.
func (r *Runner) makeKeys() {
	r.result.Classes, r.result.Groups, r.result.Fields = r.classes, nil, &r.fields
	if r.IsGrouped() {
		r.result.Groups, r.groupKeys.AsList = &r.groupKeys, len(r.groups) > 1
		for i := range r.groups {
			if group := &r.groups[i]; group.Definition == window && group.order == value.Unknown {
				r.groupKeys.AddPacked(r.windowKeys())
			} else {
				r.groupKeys.Add(r.groupColumn(group))
			}
		}
	}
	switch {
	case r.Totals != nil:
		r.addEntries()
	case r.Report.Is(record.Facts):
		r.addFacts()
	default:
		r.addFields()
	}
	if len(r.findings.Columns) > maxColumns {
		tooMany := fmt.Errorf("input.* has found more columns than the limit of %d: name those that are wanted", maxColumns)
		r.keep(func(int) (bool, error) { return false, tooMany })
	}
	longest := record.MaxBatchBytes // No packing can make a shorter record too long.
	if r.Report.KeepsOrder() && r.Report.ScoresHands() {
		longest = record.MaxSize // Its records are not packed as lists.
	}
	if r.in.Longest >= longest {
		r.checkSizes()
	}
}

func (r *Runner) groupColumn(group *Column) column.Column {
	switch {
	case group.order != value.Unknown:
		cells := r.column(group.field).Text(r.rows)
		keys := r.convert(func(dst []byte, row int) ([]byte, error) {
			dst, err := key.AppendTypedGroup(dst, group.order, record.Trim(cells.At(row)), r.Clock)
			return dst, inColumn(group, err)
		})
		r.noteShapes(group.Label, group.order, func(row int) []byte { return key.TypedGroupText(keys.At(row)) })
		return keys
	case group.Definition == ofInput:
		return r.asAsked(group, r.trimmed(group.field))
	case group.Definition == block:
		r.blocks = r.extra(record.Block).(*column.Vector[int64]).Values
	}
	if group.show != nil {
		return r.compute(computedKey{Definition: group.Definition, asSorted: true})
	}
	return r.column(group.field)
}

// windowKeys shares one cell among the neighbours in a window.
func (r *Runner) windowKeys() *column.Text {
	keys := r.newText()
	for rest := r.rows; len(rest) > 0; {
		start, count := r.windows[rest[0]], 1
		for count < len(rest) && r.windows[rest[count]] == start {
			count++
		}
		keys.Pad(rest[0])
		keys.Append(key.AppendSeconds(make([]byte, 0, 8), start))
		keys.Repeat(rest[count-1] + 1)
		rest = rest[count:]
	}
	return keys
}

func inColumn(c *Column, err error) error {
	if err != nil {
		return fmt.Errorf("column %q: %w", c.Label, err)
	}
	return nil
}

// asAsked returns a column of the input as it is written, and notes what that shows of the column.
func (r *Runner) asAsked(c *Column, values column.Column) column.Column {
	switch c.Type {
	case value.Unknown:
		r.noteUntyped(c)
		return values
	case value.Text:
		return values
	}
	cells := values.Text(r.rows)
	spelled := r.convert(func(dst []byte, row int) ([]byte, error) {
		dst, err := c.Type.Append(dst, cells.At(row), r.Clock)
		return dst, inColumn(c, err)
	})
	r.noteShapes(c.Label, c.Type, spelled.At)
	return spelled
}

func (r *Runner) addFields() {
	if len(r.tieBreak) > 0 {
		r.fields.AddPacked(r.tieKeys())
	}
	if r.Report == nil {
		r.fields.AddPacked(r.names) // a name has no control character, and so needs no escape
	} else {
		r.fields.Add(r.names)
	}
	for i := range r.carried {
		switch c := &r.carried[i]; c.Definition {
		case ofInput:
			r.fields.Add(r.asAsked(c, r.column(c.field)))
		case allInputs:
			r.findInputs()
			r.fields.AddPacked(r.compute(computedKey{Definition: allInputs}))
		default:
			r.fields.Add(r.column(c.field))
		}
	}
	if players := r.extra(playerColumn); players != nil {
		cells := players.Text(r.rows)
		r.fields.AddPacked(r.convert(func(dst []byte, row int) ([]byte, error) {
			return key.Pack(append(dst, key.PlayerMark), cells.At(row)), nil
		}))
	}
	if len(r.distinct) > 0 {
		r.fields.AddPacked(r.distinctKeys())
	}
	if r.KeepTime {
		r.fields.AddPacked(r.keptTimes())
	}
}

// tieKeys joins the keys of the columns of --tie-break.
func (r *Runner) tieKeys() *column.Text {
	r.tested = r.tested[:0]
	for _, c := range r.tieBreak {
		r.tested = append(r.tested, r.column(c.field).Text(r.rows))
	}
	var order []byte
	return r.convert(func(dst []byte, row int) (_ []byte, err error) {
		for i, c := range r.tieBreak {
			cell, cellType := record.Trim(r.tested[i].At(row)), c.Type
			if r.Version1 && cellType == value.Unknown && key.WasTextInVersion1(cell) {
				cellType = value.Text
			}
			if order, err = key.AppendOrder(order[:0], cellType, cell, c.descending, r.Clock); err != nil {
				return dst, r.tieFlag.errorf("%s: %w", c.Label, err)
			}
			dst = key.Pack(dst, order)
		}
		return dst, nil
	})
}

func (r *Runner) distinctKeys() column.Column {
	lists := &r.list
	lists.AsList = true
	for _, f := range r.distinct {
		lists.Add(r.trimmed(f))
	}
	if !r.ByGame {
		return lists
	}
	cells := lists.Text(r.rows)
	return r.convert(func(dst []byte, row int) ([]byte, error) {
		if dst = append(dst, cells.At(row)...); !key.AllEmpty(cells.At(row)) { // the low of a hand is no repeat of its high
			dst = key.PackItem(dst, []byte(Row{r, row}.Rules().Name()))
		}
		return dst, nil
	})
}

// keptTimes gives milliseconds since 1970. A message that has no time gets -1.
func (r *Runner) keptTimes() *column.Text {
	if sent, ok := r.extra(record.MessageTime).(*column.Vector[time.Time]); ok {
		return r.convert(func(dst []byte, row int) ([]byte, error) {
			return strconv.AppendInt(dst, sent.Values[row].UnixMilli(), 10), nil
		})
	}
	timeAt := r.timesOf(*r.keptTime, errNoAge)
	return r.convert(func(dst []byte, row int) ([]byte, error) {
		at, err := timeAt.at(row)
		return strconv.AppendInt(dst, at.UnixMilli(), 10), err
	})
}

// checkSizes packs every row. A deal's rows become one key, so their sizes add up.
func (r *Runner) checkSizes() {
	sizes, limit := make([]int, len(r.classes)), record.MaxSize+record.MaxName
	for i, packed := range r.result.AppendRecords(nil, r.rows) {
		sizes[r.rows[i]] = len(packed.Group) + len(packed.Fields)
	}
	for _, deal := range r.in.Deals {
		limit = record.MaxSize
		size := len(deal.Identity)
		for row := deal.From; row < deal.To; row++ {
			size += sizes[row]
			sizes[row] = size
		}
	}
	r.keep(func(row int) (bool, error) {
		if sizes[row] > limit {
			return false, record.ErrTooLong
		}
		return true, nil
	})
}
