package main

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/showdown/showdown/cmd/showdown/internal/terminal"
	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

func (a *app) rankCommand() *cobra.Command {
	var r rankFlags
	command := &cobra.Command{
		Use:   "rank [INPUT...]",
		Short: "Rank hands, best first",
		Long: `Rank hands, best first, and tied hands by name.

An INPUT is a file, a folder, an archive, a pattern, s3://BUCKET/KEY,
kafka://HOST:PORT/TOPIC, or - for standard input, which is the default. All inputs form
one ranking. Text input has one "NAME HAND" a line.`,
		Example: `  showdown rank hands.txt
  showdown rank --top 10 --with-ties --format table hands.txt
  showdown rank --memory 256MiB -o ranking.csv.zst tournaments/
  showdown rank --rejects bad.jsonl --columns place,name hands.txt.gz
  showdown rank --rules holdem --group-by deal --top 1 --with-ties deals.csv
  showdown rank --rules holdem --unnest players --where 'stake >= 2' --window 1h --top 1 events/
  showdown rank --follow --top 10 kafka://localhost:9092/hands
  showdown rank --follow --window 1h --top 3 --listen localhost:8080 histories/`,
		RunE: a.runJob(&r, pipeline.Rank),
	}
	r.register(command)
	return command
}

// A job is [pipeline.Rank], or the function of a report.
type job func(context.Context, pipeline.Config) (pipeline.Summary, error)

// runJob returns the body of a command that writes rows.
func (a *app) runJob(r *rankFlags, run job) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, inputs []string) error {
		config, err := r.parsed(inputs)
		if err != nil {
			return err
		}
		if codec.FormatHas(config.Format, codec.Binary) && config.Output == "" && terminal.Is(os.Stdout) {
			return usagef("--format %s is not for a terminal: name a file with -o", config.Format)
		}
		a.attach(&config)
		if r.metricsAddr != "" || config.Listen != "" {
			config.Metrics = watchMetrics(&config)
		}
		if r.metricsAddr != "" {
			stop, err := serveMetrics(r.metricsAddr, &config)
			if err != nil {
				return err
			}
			defer stop()
		}
		return a.run(command.Context(), run, config)
	}
}

// attach connects a job to the process: its log, its terminal and its memory.
func (a *app) attach(config *pipeline.Config) {
	config.Logger, config.Progress, config.OwnsProcess = a.log, a.progress(), true
	if (len(config.Inputs)+len(config.Hands) == 0 || slices.Contains(config.Inputs, "-")) && terminal.Is(os.Stdin) {
		a.status.Clear() // someone is typing there
	}
	switch {
	case config.Output != "" && config.Output != "-":
	case config.Listen != "" && config.Output == "" && config.Format == "": // the page is the output
	case config.Follow && terminal.Is(os.Stdout):
		config.Format = cmp.Or(config.Format, "table")
		config.Sink = terminal.NewScreen(a.status.Yielding(os.Stdout))
	case config.Follow:
		config.Sink = separatedBoards{pipeline.WriterSink(os.Stdout)}
	case terminal.Is(os.Stdout):
		config.Terminal, config.Sink = true, pipeline.WriterSink(terminal.Escaping(a.status.Yielding(os.Stdout)))
	// A pipe's reader may print where the bar is. A group must see the pipe itself, to commit only what was read.
	case terminal.IsPipe(os.Stdout) && config.Kafka.Group == "":
		config.Sink = pipeline.WriterSink(a.status.Yielding(os.Stdout))
	}
}

// separatedBoards ends each board with a blank line.
type separatedBoards struct{ pipeline.Sink }

func (separatedBoards) Commit() error { return show("\n") }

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
