package codec

import (
	"cmp"
	"fmt"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/standings"
	"github.com/showdown/showdown/engine"
)

// The values of [Options.Report]. Each has one record for each deal.
const (
	// Audit has the verdict as its category, and a key as for TieBreak.
	Audit = "audit"
	// Standings become rows by way of [AppendPlayers] and a [Table].
	Standings = "standings"
)

func (s *Schema) addReport(r *record.Request) (err error) {
	switch o := &s.options; o.Report {
	case "":
	case Audit:
		r.Report, r.TieBreak = history.AuditReport, []string{"time:time", "site:text"}
	case Standings:
		if s.order, err = standings.ParseOrder(o.By); err != nil {
			return err
		}
		r.Report, r.Aliases, r.AlsoShown = standings.Report, o.Aliases, []string{s.order.Column()}
	default:
		return fmt.Errorf("there is no report %q", o.Report)
	}
	return nil
}

func (s *Schema) checkReport() error {
	if s.options.Report != Standings {
		return nil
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

// Settled returns the rules that judged all records, or nil if there were several, and the categories that the records can have.
func (s *Schema) Settled(found Found) (rules *engine.Rules, categories []string) {
	layout := s.layout.Settled(found)
	return layout.Rules, layout.Scale.Categories()
}

// HidesRules reports whether the deals have made several rankings, and the output does not tell them apart.
func (s *Schema) HidesRules(found Found) bool { return s.layout.HidesRules(found) }

// AppendPlayers appends, for a deal of [Standings], a record for each player. They have a group and a name.
func AppendPlayers(players []Record, deal *Record) []Record {
	return standings.AppendEntries(players, deal)
}

// A Table adds up the records of [AppendPlayers], which must come in the order of their group and fields. Its
// rows have class 1, and a key as for TieBreak.
type Table struct{ inner *standings.Table }

// NewTable returns one for a schema of [Standings]. It takes what was found while the deals were read.
func (s *Schema) NewTable(read Found) Table {
	return Table{standings.NewTable(s.layout, s.order, read)}
}

// Add appends a player's row once it is given the next player's record.
func (t Table) Add(rows []Record, player *Record) []Record { return t.inner.Add(rows, player) }

// Flush appends the last row, and returns what all have shown of their columns.
func (t Table) Flush(rows []Record) ([]Record, Found) { return t.inner.Flush(rows), t.inner.Found() }

// CheckFound refuses rows that cannot stand in one output. It takes what each [Table] has found, merged.
func (s *Schema) CheckFound(found Found) error {
	return standings.CheckPrizes(s.layout, s.order, found)
}
