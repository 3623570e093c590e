package pipeline

import (
	"context"
	"fmt"

	"github.com/showdown/showdown/pipeline/internal/report"
)

// Audit replays each deal of some hand histories, awards its pots by the cards, and compares that
// with what was paid. It writes a row for each deal that is not "ok", or with All for every deal.
//
// The Summary counts deals, each once however often it is in the input. Its Categories are the
// verdicts: "ok", "wrong-winner", "wrong-amount", "impossible" and "unknown". Errors are as for [Rank].
func Audit(ctx context.Context, config Config) (Summary, error) {
	return run(ctx, &config, report.Audit)
}

// Standings adds up each player's deals in some hand histories, and writes a table for each currency.
//
// The Summary counts deals, each once however often it is in the input. Errors are as for [Rank].
func Standings(ctx context.Context, config Config) (Summary, error) {
	return run(ctx, &config, report.Standings)
}

// Results writes a row for each entry in a tournament, in finishing order. It reads hand histories, the summaries
// of tournaments, and tables with the columns tournament, name and finish, and joins what they say of one entry.
//
// The Summary counts deals, and the entries of summaries and tables. Errors are as for [Rank].
func Results(ctx context.Context, config Config) (Summary, error) {
	return run(ctx, &config, report.Results)
}

// League adds up each player's rows of [Results], by Points. Its Summary and errors are as for Results.
func League(ctx context.Context, config Config) (Summary, error) {
	return run(ctx, &config, report.League)
}

// Export writes one table of what some hand histories say: "deals", "players" or "actions".
//
// The Summary counts deals, each once however often it is in the input. Errors are as for [Rank].
func Export(ctx context.Context, table string, config Config) (Summary, error) {
	if export := report.Named("export " + table); export != nil {
		return run(ctx, &config, export)
	}
	(&destination{sink: config.Sink}).abortIfUnused()
	return Summary{}, &UsageError{Reason: fmt.Sprintf("there is no table %q to export: choose from deals, players, actions", table)}
}

// A Report is a command about deals, such as [Audit], as a command line needs to know it.
type Report struct {
	// Name has two words for a table of [Export], as in "export deals".
	Name string
	// Summary, Description, Examples and Columns are its help.
	Summary, Description, Examples, Columns string
	// Format, if not "", is the default for an output that is no terminal.
	Format string
	// Flags are those that it takes, of the flags that not every command does. --sheet stands for all flags about tables.
	Flags []string
	Run   func(context.Context, Config) (Summary, error)
}

// Reports lists them all.
func Reports() (all []Report) {
	for _, r := range report.All {
		all = append(all, Report{r.Name, r.Help.Summary, r.Help.Description, r.Help.Examples, r.Help.Columns, r.Format, r.Flags,
			func(ctx context.Context, config Config) (Summary, error) { return run(ctx, &config, r) }})
	}
	return all
}
