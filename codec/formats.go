package codec

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/avro"
	"github.com/showdown/showdown/codec/internal/format/csv"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/names"
	"github.com/showdown/showdown/codec/internal/format/parquet"
	"github.com/showdown/showdown/codec/internal/format/table"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/format/xlsx"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/history/ipoker"
	"github.com/showdown/showdown/codec/internal/history/ohh"
	"github.com/showdown/showdown/codec/internal/history/phh"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// formats is in the order in which messages list them.
var formats = slices.Concat([]*format.Format{
	&text.Format,
	&names.Format,
	&table.Format,
	&csv.CSV,
	&csv.TSV,
	&jsonl.Format,
	&parquet.Format,
	&xlsx.Format,
	&avro.Format,
	{Name: "html", Extensions: []string{".html", ".htm"}, Traits: format.Writable | format.Aligned | format.Page},
}, dialect.Formats(), []*format.Format{
	&ipoker.Format,
	&dialect.PokerNow,
	&ohh.Format,
	&phh.Format,
})

// Trait is a property of a format. Traits are combined with |.
type Trait uint16

// The traits.
const (
	Readable   = Trait(format.Readable)
	Writable   = Trait(format.Writable)
	Binary     = Trait(format.Binary)     // it is no text, and does its own compression
	NamesOnly  = Trait(format.NamesOnly)  // it shows the name and no other column
	Aligned    = Trait(format.Aligned)    // its rows are laid out together, so it cannot be written in parts
	Page       = Trait(format.Page)       // it tells more than rows, so the caller writes it
	MessageIn  = Trait(format.MessageIn)  // a message of a topic can hold a record in it
	MessageOut = Trait(format.MessageOut) // each row can go to a topic as a message
)

// Formats lists the names of the formats that have all of the traits.
func Formats(traits Trait) (names []string) {
	for _, f := range formats {
		if f.Has(format.Trait(traits)) {
			names = append(names, f.Name)
		}
	}
	return names
}

// FormatHas reports whether there is a format of that name with all of the traits.
func FormatHas(name string, traits Trait) bool { return findFormat(name, traits) != nil }

// findFormat returns nil if there is no such format.
func findFormat(name string, traits Trait) *format.Format {
	for _, f := range formats {
		if strings.EqualFold(f.Name, name) && f.Has(format.Trait(traits)) {
			return f
		}
	}
	return nil
}

// FormatOf returns the format that a file's extension stands for, under any .gz
// or .zst, or "" if it stands for none.
func FormatOf(path string) string {
	extension := filepath.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".zst"))
	for _, f := range formats {
		if slices.Contains(f.Extensions, extension) {
			return f.Name
		}
	}
	return ""
}

// Shapes returns the type of each column of a hand history's table. It holds every value that the column can have.
func Shapes(table record.Table) map[string]value.Shape { return history.Shapes(table) }
