package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

func (a *app) statsCommand() *cobra.Command {
	var r rankFlags
	var page string
	command := &cobra.Command{
		Use:   "stats [INPUT...]",
		Short: "Chart the categories of hands beside what fair dealing would give",
		Example: `  showdown stats hands.txt
  showdown stats -o report.html hands.txt
  showdown generate -n 100000 --rules holdem | showdown stats --rules holdem`,
		RunE: func(command *cobra.Command, inputs []string) error {
			config, err := r.parsed(inputs)
			if err != nil {
				return err
			}
			a.attach(&config)
			if page == "" && config.Title != "" {
				return usagef("--title is for a page: add -o FILE.html")
			}
			if page != "" {
				if codec.FormatOf(page) != "html" {
					return usagef("--output %s: stats writes only .html files; its text goes to standard output", page)
				}
				config.Output, config.Format, config.Sink = page, "html", nil
			}
			census, err := pipeline.Count(command.Context(), config)
			a.status.Clear()
			if err == nil && page == "" {
				err = show(chart(&census))
			}
			return a.conclude(census.Summary, err)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&page, "output", "o", "", "write the chart as a page, to a `FILE.html`")
	onlyTyped(command, "output") // SHOWDOWN_OUTPUT names a ranking
	addTitleFlag(flags, &r.config)
	addInputFlags(flags, &r.config)
	addFilterFlags(flags, &r.config)
	addResourceFlags(flags, &r.config)
	addTimeFlags(flags, &r.config.Kafka)
	addBrokerFlags(flags, &r.config.Kafka, &r.security)
	addRegistryFlags(flags, &r.config.Kafka, &r.security)
	return command
}

func chart(census *pipeline.Census) string {
	const barWidth = 32
	largest := 1.0
	for _, count := range census.Counts {
		largest = max(largest, float64(count.Observed), count.Expected)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s hands under %s\n\n%-15s %14s %16s  █ observed, | expected\n",
		humanize.Comma(census.Ranked), census.Rules, "category", "observed", "expected")
	for _, count := range census.Counts {
		filled := int(math.Round(barWidth * float64(count.Observed) / largest))
		bar := []rune(strings.Repeat("█", filled) + strings.Repeat(" ", barWidth+1-filled))
		bar[int(math.Round(barWidth*count.Expected/largest))] = '|'
		fmt.Fprintf(&text, "%-15s %14s %16s  %s\n", count.Category, humanize.Comma(count.Observed),
			humanize.FormatFloat("#,###.#", count.Expected), strings.TrimRight(string(bar), " "))
	}
	return text.String() + "\n" + census.Conclusion()
}
