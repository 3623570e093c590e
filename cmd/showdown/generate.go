package main

import (
	"github.com/spf13/cobra"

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
  showdown generate -n 1000000 --create-topic -o kafka://localhost:9092/hands`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := security.apply(&t.Kafka); err != nil {
				return err
			}
			return pipeline.Generate(command.Context(), t)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Int64VarP(&t.Records, "records", "n", 0, "write `N` records")
	flags.Uint64Var(&t.Seed, "seed", 1, "`NUMBER` that decides the records")
	flags.StringVar(&t.Rules, "rules", "", "`NAME` of the rule set (default suitless)")
	flags.StringVarP(&t.Output, "output", "o", "", "write to `DEST`: a file, where .gz and .zst compress, or kafka://HOST:PORT/TOPIC (default standard output)")
	flags.IntVar(&t.Partitions, "partitions", 0, "with --create-topic, give the topic `N` partitions (default 6)")
	addBrokerFlags(flags, &t.Kafka, &security)
	cobra.CheckErr(command.MarkFlagRequired("records"))
	return command
}
