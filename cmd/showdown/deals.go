package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

// errWrongPayout ends an audit that is complete, and has found a deal that is wrong.
var errWrongPayout = errors.New("some deals were paid wrongly")

const dealColumns = "site, deal, time, game, table, tournament, stakes, currency, players, pot"

func (a *app) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit [INPUT...]",
		Short: "Check that hand histories paid each pot as the cards and bets demand",
		Long: `Replay each deal of some hand histories, award its pots by the cards, and compare that with what was paid.

The verdict is ok, wrong-winner, wrong-amount, impossible if a card is dealt twice, or unknown
where the history hides what decides a pot. The exit status is 5 if any deal is wrong or impossible.`,
		Example: `  showdown audit histories/
  showdown audit --all --where 'pot >= 100' -o audit.xlsx histories.zip`,
	}
	return a.dealsCommand(command, a.audit, func(flags *pflag.FlagSet, c *pipeline.Config) {
		addAuditFlags(flags, c)
		flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: "+dealColumns+", verdict, detail, source")
	})
}

func (a *app) standingsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "standings [INPUT...]",
		Short: "Add up each player's deals in hand histories",
		Long: `Add up each player's deals in some hand histories, in one table for each currency.

--where and --group-by see each player in each deal: name, won, ` + dealColumns + ".",
		Example: `  showdown standings histories/
  showdown standings --window 1mo --aliases aliases.csv -o league.xlsx histories/
  showdown standings --by prizes --columns place,name,tournaments,titles,prizes tournaments/`,
	}
	return a.dealsCommand(command, a.standings, func(flags *pflag.FlagSet, c *pipeline.Config) {
		addStandingsFlags(flags, c)
		flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: currency, place, name, site, deals, showdowns, wins, net, best, category,\n"+
			"description, tournaments, titles, prizes, and those of --group-by")
		addPlaceFlags(flags, c)
	})
}

func addAuditFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.BoolVar(&c.All, "all", false, "list every deal, also those that are ok")
}

func addStandingsFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.By, "by", "", "`COLUMN` that orders the table, greatest first unless :asc follows (default net)")
	flags.StringVar(&c.Aliases, "aliases", "", "`FILE` of alias,name lines: each alias counts as that name")
}

// dealsCommand gives a command the flags that it shares with rank, and then its own.
func (a *app) dealsCommand(command *cobra.Command, run func(context.Context, pipeline.Config) error, addOwn func(*pflag.FlagSet, *pipeline.Config)) *cobra.Command {
	var r rankFlags
	command.RunE = func(command *cobra.Command, inputs []string) error {
		config, err := r.parsed(inputs)
		if err != nil {
			return err
		}
		return a.run(config, r.metricsAddr, func(config pipeline.Config) error { return run(command.Context(), config) })
	}
	flags, c := command.Flags(), &r.config
	flags.SortFlags = false
	addOwn(flags, c)
	addReadingFlags(flags, c)
	addWhereFlags(flags, c)
	addOutputFlags(flags, c, "table")
	addGroupFlags(flags, c)
	r.addJobFlags(flags)
	addOutputTopicFlags(flags, c)
	addBrokerFlags(flags, &c.Kafka, &r.security)
	setChoices(command, "format", codec.Formats(codec.Writable)...)
	return command
}

func (a *app) standings(ctx context.Context, config pipeline.Config) error {
	return a.conclude(pipeline.Standings(ctx, config))
}

func (a *app) audit(ctx context.Context, config pipeline.Config) error {
	summary, err := pipeline.Audit(ctx, config)
	if err != nil {
		return err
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
