package codec

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/standings"
	"github.com/showdown/showdown/engine"
)

// The values of [Options.Report]. Each has one record for each deal, with a key as for Distinct.
const (
	// Audit has the verdict as its category, and a key as for TieBreak.
	Audit = "audit"
	// Standings become rows by way of [Players] and a [Table].
	Standings = "standings"
)

func (o *Options) addReport(r *record.Request) error {
	switch o.Report {
	case "":
	case Audit:
		r.Report, r.TieBreak = history.AuditReport, []string{"time:time", "site:text"}
	case Standings:
		r.Report, r.Aliases = standings.Report, o.Aliases
	default:
		return fmt.Errorf("there is no report %q", o.Report)
	}
	return nil
}

func (s *Schema) checkReport() (err error) {
	if s.options.Report != Standings {
		return nil
	}
	if s.order, err = standings.ParseOrder(s.options.By); err != nil {
		return err
	}
	return standings.CheckColumns(s.layout)
}

// needsHistory words the error for other input, where the schema has no rules.
func (s *Schema) needsHistory(format string) string {
	return cmp.Or(s.options.Report, "--rules auto") + " needs hand histories, and this is read as " + format
}

// Classes returns how many the records can have. With no Rules, those of all rule sets follow one another.
func (s *Schema) Classes() int { return s.layout.Scale.Classes() }

// Category returns that of a class.
func (s *Schema) Category(class engine.Class) string { return s.layout.Scale.Category(class) }

// Categories lists those that the records can have.
func (s *Schema) Categories() []string { return s.layout.Scale.Categories() }

// Players yields, for a deal of [Standings], a record for each player. They have a group and a name.
func Players(deal *Record) iter.Seq[Record] { return standings.Entries(deal) }

// A Table adds up the records of [Players], which must come in the order of their group and fields. Its
// rows have class 1, and a key as for TieBreak.
type Table struct{ inner *standings.Table }

// NewTable returns one for a schema of [Standings].
func (s *Schema) NewTable() Table { return Table{standings.NewTable(s.layout, s.order)} }

// Add appends a player's row once it is given the next player's record.
func (t Table) Add(rows []Record, player *Record) []Record { return t.inner.Add(rows, player) }

// Flush appends the last row, and returns what all have shown of their columns.
func (t Table) Flush(rows []Record) ([]Record, Found) { return t.inner.Flush(rows), t.inner.Found() }

// CheckFound refuses rows that cannot stand in one output. It takes what each [Table] has found, merged.
func (s *Schema) CheckFound(found Found) error {
	return standings.CheckPrizes(s.layout, s.order, found)
}
