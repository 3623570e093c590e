// Package names writes one name on each line, and nothing else.
package names

import (
	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
)

// Format is the names format.
var Format = format.Format{
	Name: "names", Traits: format.NamesOnly | format.MessageOut,
	NewEncoder: newEncoder,
}

func newEncoder(out rows.Output) rows.AppendFunc {
	if !out.Layout.BreaksTies() && len(out.Layout.Carried) == 0 {
		return appendNames
	}
	cells := rows.NewCells(out)
	return func(dst []byte, records []record.Record) []byte {
		for i := range records {
			dst = append(append(dst, cells.Of(&records[i])[0]...), '\n')
		}
		return dst
	}
}

// appendNames is for records whose only field is the name.
func appendNames(dst []byte, records []record.Record) []byte {
	for i := range records {
		dst = append(rows.AppendShort(dst, records[i].Fields), '\n')
	}
	return dst
}
