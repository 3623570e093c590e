package main

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/showdown/showdown/cmd/showdown/internal/terminal"
	"github.com/showdown/showdown/pipeline"
)

func (a *app) rankCommand() *cobra.Command {
	var config pipeline.Config
	var security kafkaSecurity
	var metricsAddr string
	command := &cobra.Command{
		Use:   "rank [INPUT...]",
		Short: "Rank hands, best first",
		Long: `Rank hands, best first, and tied hands by name.

An INPUT is a file, a folder, kafka://HOST:PORT/TOPIC, or - for standard input, which
is the default. All inputs form one ranking. Text input has one "NAME HAND" a line.`,
		Example: `  showdown rank hands.txt
  showdown rank --top 10 --with-ties --format table hands.txt
  showdown rank --memory 256MiB -o ranking.csv.zst tournaments/
  showdown rank --rejects bad.jsonl --columns place,name hands.txt.gz
  showdown rank --rules holdem --group-by deal --top 1 --with-ties deals.csv
  showdown rank --follow --top 10 kafka://localhost:9092/hands`,
		RunE: func(command *cobra.Command, inputs []string) error {
			if err := security.apply(&config.Kafka); err != nil {
				return err
			}
			if strings.EqualFold(config.Format, "parquet") && config.Output == "" && terminal.Is(os.Stdout) {
				return usagef("Parquet is not for a terminal: name a file with -o")
			}
			config.Inputs = inputs
			a.attach(&config)
			if metricsAddr != "" {
				stop, err := serveMetrics(metricsAddr, &config)
				if err != nil {
					return err
				}
				defer stop()
			}
			summary, err := pipeline.Rank(command.Context(), config)
			return a.conclude(summary, err)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	addInputFlags(flags, &config)
	addRankingFlags(flags, &config)
	addResourceFlags(flags, &config)
	flags.StringVar(&config.Checkpoint, "checkpoint", "", "keep progress in `DIR`, so that the same command resumes")
	flags.StringVar(&config.Summary, "summary", "", "write counts and times to `FILE` as JSON")
	flags.StringVar(&metricsAddr, "metrics-addr", "", "serve Prometheus metrics at http://`HOST:PORT`/metrics")
	addTimeFlags(flags, &config.Kafka)
	addTopicFlags(flags, &config)
	addCreateTopicFlag(flags, &config.Kafka)
	addBrokerFlags(flags, &config.Kafka, &security)
	offerCompletions(command, "format", "names", "table", "csv", "tsv", "jsonl", "parquet")
	offerCompletions(command, "ties", "competition", "dense", "ordinal")
	return command
}

func addInputFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVar(&c.Rules, "rules", "", "`NAME` of the rule set; see showdown rules (default suitless; holdem for hand histories)")
	flags.StringVar(&c.InputFormat, "input-format", "", "input `FORMAT`: text, csv, tsv, jsonl, parquet, phh or pokerstars (default from the extension, else text)")
	flags.StringVar(&c.NameColumn, "name-column", "", "`COLUMN` of the name (default name or player)")
	flags.StringVar(&c.HandColumn, "hand-column", "", "`COLUMN` of the hand (default hand, cards or hole)")
	flags.StringVar(&c.BoardColumn, "board-column", "", "`COLUMN` of the board (default board)")
	flags.StringVar(&c.Encoding, "encoding", "", "`NAME` of the encoding of text with no byte-order mark (default utf-8)")
	flags.StringVar(&c.OnError, "on-error", "", "`fail|skip` at a bad record (default fail)")
	flags.StringVar(&c.Rejects, "rejects", "", "skip bad records, and list them in `FILE` as JSON lines")
}

func addRankingFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.StringVarP(&c.Output, "output", "o", "", "write to `DEST`: a file, where .gz and .zst compress, or kafka://HOST:PORT/TOPIC (default standard output)")
	flags.StringVar(&c.Format, "format", "", "output `FORMAT`: names, table, csv, tsv, jsonl or parquet (default from -o, else names or tsv)")
	flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: place, name, hand, board, category, class, best, description, or those of the input")
	flags.StringVar(&c.Ties, "ties", "", "`STYLE` of places: competition 1224 (default), dense 1223 or ordinal 1234")
	flags.Var(count[int64]{&c.Top, 1}, "top", "keep the first `N` rows of each ranking")
	flags.BoolVar(&c.WithTies, "with-ties", false, "with --top, also keep the rows tied with the last")
	flags.StringVar(&c.GroupBy, "group-by", "", "make one ranking for each value of `COLUMN`")
	flags.BoolVar(&c.BestPerPlayer, "best-per-player", false, "rank each name once in its group, with its best hand")
	flags.BoolVar(&c.PerBlock, "per-block", false, "make one ranking for each count-headed block")
	flags.BoolVar(&c.NoFormulaGuard, "no-formula-guard", false, "do not put ' before csv and tsv cells that a spreadsheet would run")
}

func addResourceFlags(flags *pflag.FlagSet, c *pipeline.Config) {
	flags.Var((*byteSize)(&c.Memory), "memory", "bound on resident memory, 64MiB or more (default a quarter of what there is)")
	flags.StringVar(&c.TmpDir, "tmp-dir", "", "`DIR` for what does not fit in memory (default the system's)")
	flags.Var(count[int]{&c.Workers, 1}, "workers", "`N` parallel workers (default the usable cores)")
}

// attach connects a job to the process: its log, its terminal and its memory.
func (a *app) attach(config *pipeline.Config) {
	config.Logger, config.Progress, config.OwnsProcess = a.log, a.progress(), true
	if (len(config.Inputs) == 0 || slices.Contains(config.Inputs, "-")) && terminal.Is(os.Stdin) {
		a.status.Clear() // someone is typing there
	}
	switch {
	case config.Output != "" && config.Output != "-":
	case config.Follow && terminal.Is(os.Stdout):
		config.Format = cmp.Or(config.Format, "table")
		config.Sink = terminal.NewScreen(a.status.Yielding(os.Stdout))
	case config.Follow:
		config.Sink = partedBoards{pipeline.WriterSink(os.Stdout)}
	case terminal.Is(os.Stdout):
		config.Sink = pipeline.WriterSink(terminal.Escaping(a.status.Yielding(os.Stdout)))
	case terminal.IsPipe(os.Stdout): // its reader may print where the bar is
		config.Sink = pipeline.WriterSink(a.status.Yielding(os.Stdout))
	}
}

// partedBoards ends each board with a blank line.
type partedBoards struct{ pipeline.Sink }

func (partedBoards) Commit() error { return show("\n") }

func (a *app) conclude(summary pipeline.Summary, err error) error {
	if err != nil {
		return err
	}
	a.log.Info().Int64("read", summary.Read).Int64("rejected", summary.Rejected).
		Int64("ignored", summary.Ignored).Int64("written", summary.Written).Msg("done")
	if summary.Rejected > 0 {
		return errRejected
	}
	return nil
}
