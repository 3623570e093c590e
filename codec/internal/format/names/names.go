// Package names writes one name on each line, and nothing else.
package names

import (
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
)

// Format is the names format.
var Format = format.Format{
	Name: "names", Traits: format.NamesOnly | format.MessageOut,
	NewEncoder: func(format.Output) format.AppendFunc { return appendNames },
}

func appendNames(dst []byte, batch *column.Batch) []byte {
	return column.AppendJoined(dst, []*column.Text{batch.Columns[0].Text(batch.Rows)}, batch.Rows, '\n', '\n')
}
