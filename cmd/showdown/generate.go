package main

import (
	"github.com/spf13/cobra"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

func (a *app) generateCommand() *cobra.Command {
	var t pipeline.Tournament
	var security kafkaSecurity
	command := &cobra.Command{
		Use:   "generate -n N",
		Short: "Write a random tournament, the same for the same seed",
		Example: `  showdown generate -n 5
  showdown generate -n 20000000 --seed 7 -o hands.txt.zst
  showdown generate -n 1000000 --create-topic -o kafka://localhost:9092/hands
  showdown generate --rate 20 | showdown rank --follow --top 10`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if !command.Flags().Changed("records") && t.Rate == 0 {
				return usagef("generate needs -n, the number of records, or --rate")
			}
			if command.Flags().Changed("records") && t.Records == 0 {
				t.Rate, t.Tables = 0, 0
			}
			if err := security.apply(&t.Kafka); err != nil {
				return err
			}
			return pipeline.Generate(command.Context(), t)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.VarP(count[int64]{&t.Records, 0}, "records", "n", "write `N` records")
	flags.Var(count[int64]{&t.Rate, 1}, "rate", "write `N` records a second, until -n or a signal")
	flags.Var(count[int]{&t.Tables, 1}, "tables", "with --rate, deal to `N` tables of six named players, and add the columns table and time; the default format is then jsonl")
	flags.Uint64Var(&t.Seed, "seed", 1, "`NUMBER` that decides the records")
	flags.StringVar(&t.Rules, "rules", "", "`NAME` of the rule set; see showdown rules (default suitless)")
	flags.StringVar(&t.Format, "format", "", "`FORMAT`: text, "+formatChoice(codec.Readable|codec.Writable)+" (default from -o, else text)")
	flags.StringVarP(&t.Output, "output", "o", "", "write to `DEST`: a file, where .gz and .zst compress, or kafka://HOST:PORT/TOPIC (default standard output)")
	addCreateTopicFlag(flags, &t.Kafka)
	flags.Var(count[int]{&t.Partitions, 1}, "partitions", "with --create-topic, give the topic `N` partitions (default 6)")
	addBrokerFlags(flags, &t.Kafka, &security)
	setChoices(command, "format", append([]string{"text"}, codec.Formats(codec.Readable|codec.Writable)...)...)
	return command
}
