package codec

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/showdown/showdown/codec/internal/alias"
	"github.com/showdown/showdown/codec/internal/format/csv"
	"github.com/showdown/showdown/codec/internal/stream"
)

// Aliases are the names that standings join. They can be stored as JSON, and their
// Digest identifies them in a checkpoint. The zero value has none.
type Aliases = alias.Table

const maxAliasesSize = 1 << 20

// An AliasReader reads CSV files of alias,name. A fault of a file is an [*Error].
type AliasReader struct {
	Encoding string // as in [Options]

	list alias.List
	size int
}

// Add reads one file.
func (r *AliasReader) Add(file io.Reader) error {
	text, err := readAliasesText(file, r.Encoding)
	if err != nil {
		return err
	}
	if r.size += len(text); r.size > maxAliasesSize {
		return &Error{Reason: "the aliases are longer than the limit of 1 MiB"}
	}
	return csv.ReadPairs(text, [2]string{"alias", "name"}, r.list.Add)
}

// Aliases returns the aliases of all files.
func (r *AliasReader) Aliases() (Aliases, error) {
	table, line, err := r.list.Table()
	if err != nil {
		return Aliases{}, &Error{Line: line, Reason: err.Error()}
	}
	return table, nil
}

// readAliasesText stops soon after the limit.
func readAliasesText(file io.Reader, encoding string) ([]byte, error) {
	const mostBytes = 2*maxAliasesSize + 4 // the limit and more, in UTF-16
	saved, err := io.ReadAll(io.LimitReader(file, mostBytes))
	if err != nil {
		return nil, err
	}
	fallback, _ := htmlindex.Get(encoding) // NewSchema refuses an unknown one
	if utf8.Valid(saved) && bytes.IndexByte(saved, 0) < 0 {
		fallback = nil // --encoding is then meant only for the histories
	}
	content, err := stream.New(bytes.NewReader(saved), fallback, 1)
	if err != nil {
		return nil, err
	}
	if content.Binary != "" {
		return nil, &Error{Reason: "the aliases must be CSV, and this is not text"}
	}
	return content.Peek(maxAliasesSize + 1)
}

// CheckAliases refuses aliases that miss a player only by case. It takes what the reading of all inputs has found.
func (s *Schema) CheckAliases(found Found) error { return s.layout.CheckAliases(found) }
