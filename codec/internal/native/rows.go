package native

import (
	"encoding/json"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
	"github.com/showdown/showdown/codec/internal/value"
)

// Columns returns the values of a record's row, by the labels of their columns.
func Columns(cells *rows.Cells, r *record.Record) map[string]any {
	values := make(map[string]any, len(cells.Columns))
	for i, cell := range cells.Of(r) {
		values[cells.Columns[i].Label] = valueOf(&cells.Columns[i], cell)
	}
	return values
}

func valueOf(column *record.Column, cell []byte) any {
	if column.IsNull(cell) {
		return nil
	}
	switch column.Type {
	case value.Number, value.Float:
		return json.Number(cell)
	case value.Bool:
		return string(cell) == "true"
	case value.JSON:
		return json.RawMessage(string(cell))
	case value.Time, value.LocalTime, value.Date:
		if at, err := column.Type.ParseTime(cell); err == nil {
			return at
		}
	}
	return string(cell)
}
