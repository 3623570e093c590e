package codec

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/csv"
	"github.com/showdown/showdown/codec/internal/jsonl"
	"github.com/showdown/showdown/codec/internal/parquet"
	"github.com/showdown/showdown/codec/internal/phh"
	"github.com/showdown/showdown/codec/internal/pokerstars"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/internal/text"
)

// A format can be read if it has split or open, and written if it has encode.
type format struct {
	name       string
	extensions []string
	split      func(*stream.Stream, *record.Layout) (record.Splitter, error)
	open       func(ctx context.Context, binary io.Reader, layout *record.Layout, memory int) (record.Splitter, error)
	encode     func(rows.Output) rows.AppendFunc
	write      func(rows.Output, io.Writer) (io.WriteCloser, error)
}

const (
	commas = rows.Delimited(',')
	tabs   = rows.Delimited('\t')
)

var formats = []format{
	{name: "text", split: text.Open},
	{name: "names", encode: rows.Names, write: rows.NoHeader},
	{name: "table", encode: rows.Framed, write: rows.Table},
	{name: "csv", extensions: []string{".csv"}, split: csv.Separators(",;\t").Open, encode: commas.Rows, write: commas.Header},
	{name: "tsv", extensions: []string{".tsv", ".tab"}, split: csv.Separators("\t,;").Open, encode: tabs.Rows, write: tabs.Header},
	{name: "jsonl", extensions: []string{".jsonl", ".ndjson", ".json"}, split: jsonl.Open, encode: rows.JSONLines, write: rows.NoHeader},
	{name: "phh", extensions: []string{".phh", ".phhs"}, split: phh.Open},
	{name: "pokerstars", split: pokerstars.Open},
	{name: "parquet", extensions: []string{".parquet"}, open: parquet.Open, encode: rows.Framed, write: parquet.NewWriter},
}

func (f format) readable() bool { return f.split != nil || f.open != nil }
func (f format) writable() bool { return f.encode != nil }

func findFormat(flag, name string, usable func(format) bool) (format, error) {
	var names []string
	for _, f := range formats {
		if !usable(f) {
			continue
		}
		if strings.EqualFold(f.name, name) {
			return f, nil
		}
		names = append(names, f.name)
	}
	return format{}, fmt.Errorf("%s %q: choose from %s", flag, name, strings.Join(names, ", "))
}

// FormatOf returns the format that a file's extension stands for, under any .gz
// or .zst, or "" if it stands for none.
func FormatOf(path string) string {
	extension := filepath.Ext(uncompressed(path))
	for _, f := range formats {
		if slices.Contains(f.extensions, extension) {
			return f.name
		}
	}
	return ""
}

func uncompressed(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".zst")
}
