package sink

import (
	"encoding/json"
	"strconv"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A Row is a ranked record as Go values. It shares no memory with the record.
type Row struct {
	Place    int64
	Name     string
	Class    engine.Class
	Category string
	Columns  map[string]any
}

// ToValues opens sinks that call take with each batch of rows as Go values, which it may
// keep. After the last batch, they call it with none.
func ToValues(take func([]Row) error) Opener {
	return func(form Form) (Sink, error) { return valueSink{form, take}, nil }
}

type valueSink struct {
	form Form
	take func([]Row) error
}

func (s valueSink) NewEncoder() Encoder {
	shown, essentials := key.NewUnpacker(s.form.Columns), key.NewUnpacker(s.form.Essentials)
	return func(to *Rows, records *key.Ranked) {
		columns, essential := shown.Unpack(records).AppendTexts(nil), essentials.Unpack(records).AppendTexts(nil)
		for i, place := range records.Places {
			row := Row{Place: place, Columns: make(map[string]any, len(columns))}
			for at, cells := range essential {
				row.setEssential(s.form.Essentials[at].Label, string(cells.At(i)))
			}
			for at, cells := range columns {
				heading := &s.form.Columns[at].Heading
				row.Columns[heading.Label] = valueOf(heading, cells.At(i))
			}
			to.values = append(to.values, row)
		}
	}
}

func (r *Row) setEssential(label, cell string) {
	switch label {
	case "name":
		r.Name = cell
	case "category":
		r.Category = cell
	case "class":
		class, _ := strconv.Atoi(cell) // we wrote it
		r.Class = engine.Class(class)
	}
}

func (s valueSink) Write(rows *Rows) error { return s.take(rows.values) }
func (s valueSink) Close() error           { return s.take(nil) }

func valueOf(heading *column.Heading, cell []byte) any {
	if heading.IsNull(cell) {
		return nil
	}
	switch heading.Type {
	case value.Number, value.Float:
		return json.Number(cell)
	case value.Bool:
		return string(cell) == "true"
	case value.JSON:
		return json.RawMessage(string(cell))
	case value.Time, value.LocalTime, value.Date:
		if at, err := heading.Type.ParseTime(cell); err == nil {
			return at
		}
	}
	return string(cell)
}
