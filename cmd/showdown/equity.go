package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine/equity"
	"github.com/showdown/showdown/pipeline"
)

func (a *app) equityCommand() *cobra.Command {
	var r rankFlags
	var tables []string
	run := a.runJob(&r, pipeline.Equity)
	command := &cobra.Command{
		Use:   "equity HAND HAND...",
		Short: "Find each hand's or range's expected share of the pot",
		Long: `Find the expected share of the pot for 2 to 10 hands, or for each spot of a table.

A HAND is some cards, such as AhKh, or in hold'em and short deck a range: QQ, AKs, AKo, AK, TT+, A9s+,
99-66, A5s-A2s or random, with commas between, and perhaps a weight, as in JTo:0.2.
The answer is exact unless that would take more than about ten seconds. Then it is sampled, and has an error.`,
		Example: `  showdown equity AhKh QsQd
  showdown equity --board 2c7d9h --dead Jc 'TT+,AQs+,AKo' 'A5s-A2s,JTo:0.2' random
  showdown equity --game razz As2d3c 4h5h7d
  showdown equity --spots spots.parquet -o equities.parquet`,
		RunE: func(command *cobra.Command, hands []string) error {
			r.config.Hands = hands
			return run(command, tables)
		},
	}
	flags, c := command.Flags(), &r.config
	flags.SortFlags = false
	flags.StringVar(&c.Board, "board", "", "`CARDS` that are on the board")
	flags.StringVar(&c.Dead, "dead", "", "`CARDS` that are in no hand, and will not come")
	flags.StringVar(&c.Game, "game", "", "`NAME` of the game: "+strings.Join(equity.Games(), ", ")+" (default holdem, or omaha for four to six cards)")
	flags.BoolVar(&c.Exact, "exact", false, "never sample; refuse a spot that would take more than about a day")
	flags.StringArrayVar(&tables, "spots", nil, "read the table `INPUT`, with the columns spot and hand, and perhaps board, dead and game")
	flags.StringVar(&c.SpotColumn, "spot-column", "", "`COLUMN` whose equal neighbours play each other (default spot)")
	addCardFlags(flags, c)
	addTableFlags(flags, c)
	addReadingFlags(flags, c)
	addOutputFlags(flags, c, "table")
	flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: equity, win, tie, deals, error, the input's columns, or input.*; a type may follow, as in spot:number")
	addResourceFlags(flags, c)
	addSummaryFlag(flags, c)
	addOutputTopicFlags(flags, c)
	addBrokerFlags(flags, &c.Kafka, &r.security)
	setChoices(command, "game", equity.Games()...)
	setChoices(command, "format", codec.Formats(codec.Writable)...)
	return command
}
