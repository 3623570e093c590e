package pipeline

import (
	"context"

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

// A Report is a command about deals, such as [Audit], as a command line needs to know it.
type Report struct {
	Name string
	// Summary, Description, Examples and Columns are its help.
	Summary, Description, Examples, Columns string
	// Flags are those that it takes, of --all, --by, --aliases and --top.
	Flags []string
	Run   func(context.Context, Config) (Summary, error)
}

// Reports lists them all.
func Reports() (all []Report) {
	for _, r := range report.All {
		all = append(all, Report{r.Name, r.Help.Summary, r.Help.Description, r.Help.Examples, r.Help.Columns, r.Flags,
			func(ctx context.Context, config Config) (Summary, error) { return run(ctx, &config, r) }})
	}
	return all
}
