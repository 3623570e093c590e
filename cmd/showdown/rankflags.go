package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

type rankFlags struct {
	config      pipeline.Config
	security    kafkaSecurity
	metricsAddr string
}

func (r *rankFlags) register(command *cobra.Command) {
	flags, c := command.Flags(), &r.config
	flags.SortFlags = false
	addInputFlags(flags, c)
	addFilterFlags(flags, c)
	addRankingFlags(flags, c)
	r.addJobFlags(flags)
	addLiveFlags(flags, c)
	r.addTopicsFlags(flags)
	setChoices(command, "format", codec.Formats(codec.Writable)...)
}

// addTopicsFlags is for a command that reads and writes topics.
func (r *rankFlags) addTopicsFlags(flags *pflag.FlagSet) {
	c := &r.config
	addTimeFlags(flags, &c.Kafka)
	addTopicFlags(flags, c)
	addOutputTopicFlags(flags, c)
	addBrokerFlags(flags, &c.Kafka, &r.security)
	addRegistryFlags(flags, &c.Kafka, &r.security)
}

func (r *rankFlags) addJobFlags(flags *pflag.FlagSet) {
	c := &r.config
	addResourceFlags(flags, c)
	flags.StringVar(&c.Checkpoint, "checkpoint", "", "keep progress in `DIR`, so that the same command resumes")
	addSummaryFlag(flags, c)
	flags.StringVar(&r.metricsAddr, "metrics-addr", "", "serve Prometheus metrics at http://`HOST:PORT`/metrics")
	flags.StringArrayVar(&c.AllowHost, "allow-host", nil, "let --listen and --metrics-addr answer to this host `NAME`, beside localhost; repeat it for more")
}

func addSummaryFlag(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Summary, "summary", "", "write counts and times to `FILE` as JSON")
}

func (r *rankFlags) parsed(inputs []string) (pipeline.Config, error) {
	r.config.Inputs = inputs
	err := r.security.apply(&r.config.Kafka)
	return r.config, err
}

func addInputFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Rules, "rules", "", "`NAME` of the rule set; see showdown rules (default suitless, and for a hand history the game of each deal)")
	addNameFlag(flags, c)
	addCardFlags(flags, c)
	addTableFlags(flags, c)
	addReadingFlags(flags, c)
}

func addNameFlag(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.NameColumn, "name-column", "", "`COLUMN` of the name (default name or player)")
}

func addCardFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.HandColumn, "hand-column", "", "`COLUMN` of the hand (default hand, cards or hole)")
	flags.StringVar(&c.BoardColumn, "board-column", "", "`COLUMN` of the board (default board)")
}

func addTableFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Quotes, "quotes", "", "`STYLE` of a quote inside a csv or tsv cell: doubled, backslash, or none if no cell is quoted (default by each cell)")
	flags.StringVar(&c.Unnest, "unnest", "", "make a record of each element of the `LIST` in nested input")
	flags.StringVar(&c.Sheet, "sheet", "", "`NAME` of the sheet of a workbook, or '*' for all (default the only one with a header)")
}

func addReadingFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.InputFormat, "input-format", "", "input `FORMAT`: "+formatChoice(codec.Readable)+" (default from the extension or content)")
	flags.StringVar(&c.Encoding, "encoding", "", "`NAME` of the encoding of text with no byte-order mark (default utf-8)")
	flags.StringVar(&c.OnError, "on-error", "", "`fail|skip` at a bad record (default fail, and skip with --follow)")
	flags.StringVar(&c.Rejects, "rejects", "", "skip bad records, and list them in `FILE` as JSON lines")
	flags.StringVar(&c.MaxRejects, "max-rejects", "", "skip bad records, but fail if there are more than `N or P%`")
}

func addWhereFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringArrayVar(&c.Where, "where", nil, "keep the records for which `EXPR` holds, as in 'time >= \"2026-03-01\" and name != \"Amy\"'")
	flags.StringVar(&c.TimeZone, "time-zone", "", "IANA `ZONE` of windows, and of times that have none (default UTC)")
	flags.StringVar(&c.TimeFormat, "time-format", "", "`FORMAT` of ambiguous times: dmy, mdy, unix or unix-ms")
}

func addFilterFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	addWhereFlags(flags, c)
	addAtLeastFlag(flags, c)
	flags.StringSliceVar(&c.Distinct, "distinct", nil, "of the records that are equal in these `COLUMNS`, keep the one that ranks first")
}

func addAtLeastFlag(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.AtLeast, "at-least", "", "keep this `HAND` and better: a category such as four-of-a-kind, or five ranks such as AAAJJ")
}

func addOutputFlags(flags *pflag.FlagSet, c *pipeline.Config, usual string) {
	flags.StringVarP(&c.Output, "output", "o", "", "write to `DEST`: a file or s3://BUCKET/KEY, where .gz and .zst compress, or kafka://HOST:PORT/TOPIC (default standard output)")
	flags.StringVar(&c.Format, "format", "", "output `FORMAT`: "+formatChoice(codec.Writable)+" (default from -o, else "+usual+")")
	addTitleFlag(flags, c)
	flags.BoolVar(&c.NoFormulaGuard, "no-formula-guard", false, "do not put ' before csv and tsv cells that a spreadsheet would run")
}

func addTitleFlag(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Title, "title", "", "`TEXT` at the head of a page or a live board")
}

func addTiesFlag(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Ties, "ties", "", "`STYLE` of places: competition 1224 (default), dense 1223 or ordinal 1234")
}

func addTopFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.Var(count[int64]{&c.Top, 1}, "top", "keep the first `N` rows of each ranking")
	flags.BoolVar(&c.WithTies, "with-ties", false, "with --top, also keep the rows tied with the last")
}

func addGroupFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.Var((*commaList)(&c.GroupBy), "group-by", "make one ranking for each value of these `COLUMNS`")
	flags.StringVar(&c.Window, "window", "", "make one ranking for each `SPAN` of time: 15m, 1h, 1d, 1w or 1mo")
}

func addRankingFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	addOutputFlags(flags, c, "names or tsv")
	addTiesFlag(flags, c)
	addTopFlags(flags, c)
	addGroupFlags(flags, c)
	flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: place, name, hand, board, category, class, best, description, hole_used, "+
		"pocket_pair, made_on, rules, source, kafka.key and the like, those of the input, or input.*; a type may follow, as in stake:number")
	flags.StringVar(&c.TimeColumn, "time-column", "", "`COLUMN` of the time for --window (default time or timestamp, else a message's own)")
	flags.StringSliceVar(&c.TieBreak, "tie-break", nil, "order equal hands by `COLUMN[:TYPE][:desc]`, before the name")
	flags.BoolVar(&c.BestPerPlayer, "best-per-player", false, "rank each player once in a group, with their best hand")
	flags.BoolVar(&c.PerBlock, "per-block", false, "make one ranking for each count-headed block")
}

func addLiveFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.BoolVar(&c.Follow, "follow", false, "keep reading topics, files and folders, and show the --top rows as they change")
	flags.DurationVar(&c.Interval, "interval", 0, "with --follow, the `TIME` between boards (default 2s)")
	flags.Var(count[int]{&c.Keep, 1}, "keep", "with --follow and --window, hold the latest `N` windows (default 24)")
	flags.StringVar(&c.Listen, "listen", "", "with --follow, serve the board as a page at `HOST:PORT`, with no login")
}

func addResourceFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.Var((*byteSize)(&c.Memory), "memory", "bound on resident memory, 64MiB or more (default a quarter of what there is)")
	flags.StringVar(&c.TmpDir, "tmp-dir", "", "`DIR` for what does not fit in memory (default the system's)")
	flags.Var(count[int]{&c.Workers, 1}, "workers", "`N` parallel workers (default the usable cores)")
}

// formatChoice lists the formats with some traits, as in "csv, tsv or jsonl".
func formatChoice(traits codec.Trait) string {
	names := codec.Formats(traits)
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}
