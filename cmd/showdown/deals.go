package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

// errWrongPayout ends an audit that is complete, and has found a deal that is wrong.
var errWrongPayout = errors.New("some deals were paid wrongly")

var errNoTable = usagef("export needs a table before its inputs: deals, players or actions")

// reportCommands returns a command for each report, with the tables of export below one command.
func (a *app) reportCommands() (commands []*cobra.Command) {
	export := &cobra.Command{
		Use:   "export TABLE [INPUT...]",
		Short: "Write the deals, players or actions of hand histories as a table",
		Long:  "Write what some hand histories say as a typed table, in any output format. The TABLE is deals, players or actions.",
		Example: `  showdown export deals --by pot --top 10 --format table histories/
  showdown export players -o players.parquet histories/`,
		DisableFlagParsing: true, // They are the flags of a table.
		RunE: func(command *cobra.Command, args []string) error {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				return command.Help()
			}
			return errNoTable
		},
	}
	for _, report := range pipeline.Reports() {
		if table, isExport := strings.CutPrefix(report.Name, "export "); isExport {
			export.AddCommand(a.reportCommand(table, report))
		} else {
			commands = append(commands, a.reportCommand(report.Name, report))
		}
	}
	return append(commands, export)
}

// reportCommand gives a report its own flags, and then those that it shares with rank.
func (a *app) reportCommand(name string, report pipeline.Report) *cobra.Command {
	var r rankFlags
	command := &cobra.Command{Use: name + " [INPUT...]", Short: report.Summary, Long: report.Description, Example: report.Examples, RunE: a.runJob(&r, report.Run)}
	flags, c := command.Flags(), &r.config
	flags.SortFlags = false
	addReportFlags(flags, c, report.Flags...)
	flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: "+report.Columns)
	addReadingFlags(flags, c)
	addWhereFlags(flags, c)
	usual := "table"
	if report.Format != "" {
		usual = report.Format + ", or table on a terminal"
	}
	addOutputFlags(flags, c, usual)
	addGroupFlags(flags, c)
	r.addJobFlags(flags)
	addOutputTopicFlags(flags, c)
	addBrokerFlags(flags, &c.Kafka, &r.security)
	setChoices(command, "format", codec.Formats(codec.Writable)...)
	return command
}

// addReportFlags adds the named flags, of those that not every report has.
func addReportFlags(flags *pflag.FlagSet, c *pipeline.Config, names ...string) {
	for _, name := range names {
		switch name {
		case "--all":
			flags.BoolVar(&c.All, "all", false, "list every deal, also those that are ok")
		case "--by":
			flags.StringVar(&c.By, "by", "", "`COLUMN` that orders the table, with the greatest number first; :asc or :desc may follow")
		case "--aliases":
			flags.StringVar(&c.Aliases, "aliases", "", "`FILE` of alias,name lines: each alias counts as that name")
		case "--having":
			flags.StringArrayVar(&c.Having, "having", nil, "keep the players for whose totals `EXPR` holds")
		case "--points":
			flags.StringVar(&c.Points, "points", "", "`EXPR` that scores an entry (default a table's column points, else '10 * sqrt(entrants / finish)')")
		case "--best":
			flags.Var(count[int]{&c.Best, 1}, "best", "count only the points of each player's best `N` entries")
		case "--sheet":
			addNameFlag(flags, c)
			addTableFlags(flags, c)
		case "--ties":
			addTiesFlag(flags, c)
		case "--top":
			addTopFlags(flags, c)
		}
	}
}

// run runs a job. If its summary counts verdicts, those end the output and decide the exit status.
func (a *app) run(ctx context.Context, run job, config pipeline.Config) error {
	summary, err := run(ctx, config)
	if _, hasVerdicts := summary.Categories["ok"]; err != nil || !hasVerdicts {
		return a.conclude(summary, err)
	}
	a.status.Clear()
	counts := verdictCounts(&summary)
	// The counts end a table that a person reads. They must not end rows that a program does.
	switch toStdout := config.Output == "" || config.Output == "-"; {
	case toStdout && (config.Format == "" || strings.EqualFold(config.Format, "table")):
		err = show("\n" + counts + "\n")
	case a.logFormat == "json":
		a.log.Log().Msg(counts)
	case !a.quiet:
		fmt.Fprintln(os.Stderr, counts)
	}
	if summary.Categories["wrong-winner"]+summary.Categories["wrong-amount"]+summary.Categories["impossible"] > 0 {
		return errWrongPayout
	}
	return a.conclude(summary, err)
}

func verdictCounts(summary *pipeline.Summary) string {
	var counts []string
	for _, verdict := range []string{"ok", "wrong-winner", "wrong-amount", "unknown"} {
		counts = append(counts, humanize.Comma(summary.Categories[verdict])+" "+verdict)
	}
	if impossible := summary.Categories["impossible"]; impossible > 0 {
		counts = append(counts, humanize.Comma(impossible)+" impossible")
	}
	deals := " deals: "
	if summary.Ranked == 1 {
		deals = " deal: "
	}
	return humanize.Comma(summary.Ranked) + deals + strings.Join(counts, ", ")
}
