package codec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/standings"
	"github.com/showdown/showdown/codec/internal/typed"
	"github.com/showdown/showdown/engine"
)

// Options describe a ranking's input and output. The fields mean what the flags
// of the same names mean, and errors name them as flags.
type Options struct {
	// Rules judge every hand. If they are nil, each deal of a hand history is judged by its own game.
	Rules *engine.Rules
	// ByGame judges each deal by its own game too, and leaves the Rules to other input. If all turns out to be
	// under one rule set, the output has no rules column, and with NamesIfOneGame it is just the names.
	ByGame, NamesIfOneGame bool
	// Version1 means that the job resumes a checkpoint of that version, and must make the keys that it made.
	Version1 bool
	// Report, if not "", is [Audit] or [Standings], and Rules must be nil. By and Aliases are for the second.
	Report, By string
	Aliases    Aliases

	InputFormat                         string // "" to go by each input's name
	Encoding                            string
	Quotes                              string
	NameColumn, HandColumn, BoardColumn string
	Unnest, Sheet                       string
	Registry                            Registry // nil if there is none

	Where, Distinct, TieBreak        []string
	AtLeast, Window                  string
	TimeColumn, TimeZone, TimeFormat string
	// KeepTime gives each record a last field: its time, in milliseconds since 1970. That of a
	// message is its own. Other input can be read only with TimeInFiles, and needs a column.
	KeepTime, TimeInFiles bool

	Format         string // required
	Columns        []string
	GroupBy        []string
	MessageKey     []string
	PerBlock       bool
	BestPerPlayer  bool
	NoFormulaGuard bool
}

// Schema is checked [Options].
type Schema struct {
	options  Options
	layout   *record.Layout
	encoding encoding.Encoding // nil for UTF-8
	input    *format.Format    // nil unless it is named
	output   *format.Format
	order    standings.Order
	framings *framings // nil without a Registry
	topic    string    // from ForTopic
}

// NewSchema checks the options.
func NewSchema(options Options) (s *Schema, err error) {
	s = &Schema{options: options}
	if options.InputFormat != "" {
		if s.input, err = findFormat("--input-format", options.InputFormat, Readable); err != nil {
			return nil, err
		}
	}
	if s.output, err = findFormat("--format", options.Format, Writable); err != nil {
		return nil, err
	}
	if options.Encoding != "" {
		if s.encoding, err = htmlindex.Get(options.Encoding); err != nil {
			return nil, fmt.Errorf("--encoding %q is unknown: use a name such as utf-16le, windows-1252 or gbk", options.Encoding)
		}
		if s.encoding == unicode.UTF8 {
			s.encoding = nil
		}
	}
	request, err := options.request(s.output)
	if err != nil {
		return nil, err
	}
	if err := s.addReport(&request); err != nil {
		return nil, err
	}
	if s.layout, err = record.NewLayout(options.Rules, request); err != nil {
		return nil, err
	}
	if options.Registry != nil {
		s.framings = &framings{registry: options.Registry, selection: typed.Select(s.layout), keys: make(map[string]keyAnswer)}
	}
	if err := s.checkReport(); err != nil {
		return nil, err
	}
	return s, nil
}

func (o *Options) request(output *format.Format) (record.Request, error) {
	r := record.Request{
		Columns: o.Columns, GroupBy: o.GroupBy, PerBlock: o.PerBlock, Where: o.Where, Distinct: o.Distinct, TieBreak: o.TieBreak,
		AtLeast: o.AtLeast, Window: o.Window, TimeColumn: o.TimeColumn, TimeZone: o.TimeZone, TimeFormat: o.TimeFormat,
		DealTypes: history.Types, MessageKey: o.MessageKey, KeepTime: o.KeepTime, TimeInFiles: o.TimeInFiles, ByGame: o.ByGame,
	}
	r.Reading = record.Reading{
		Wanted: record.Wanted{Name: o.NameColumn, Hand: o.HandColumn, Board: o.BoardColumn},
		Quotes: record.Quotes(strings.ToLower(o.Quotes)), Unnest: strings.ToLower(strings.TrimSpace(o.Unnest)), Sheet: o.Sheet,
		BestPerPlayer: o.BestPerPlayer, Version1: o.Version1,
	}
	switch {
	case !slices.Contains([]record.Quotes{"", record.DoubledQuotes, record.BackslashQuotes, record.NoQuotes}, r.Quotes):
		return r, fmt.Errorf("--quotes %q: choose from doubled, backslash, none", o.Quotes)
	case o.PerBlock && len(r.GroupBy) > 0:
		return r, errors.New("--per-block and --group-by cannot be combined")
	case o.PerBlock && o.Window != "":
		return r, errors.New("--per-block and --window cannot be combined")
	case o.TimeColumn != "" && o.Window == "" && !o.TimeInFiles:
		return r, errors.New("--time-column needs --window")
	case !output.Has(format.NamesOnly):
		return r, nil
	case o.Report == Audit:
		return r, fmt.Errorf("--format %s has only names, and an audit has none: choose another format", output.Name)
	case len(r.Columns) > 0:
		return r, fmt.Errorf("--format %s has no columns: drop --columns, or choose another format", output.Name)
	}
	r.Columns = []string{"name"}
	return r, nil
}

// Excludes reports whether the columns in a folder's path, such as day=2026-03-01,
// keep Where from holding for any record in it. It takes the columns that the files have themselves.
func (s *Schema) Excludes(folder string, ownColumns []string) bool {
	return s.layout.Excludes(folder, ownColumns)
}

// SelectsByCards reports whether Where or AtLeast looks at the cards.
func (s *Schema) SelectsByCards() bool { return s.layout.SelectsByCards() }
