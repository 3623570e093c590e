package main

import (
	"github.com/spf13/cobra"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline"
)

func (a *app) scoreCommand() *cobra.Command {
	var r rankFlags
	command := &cobra.Command{
		Use:   "score [INPUT...]",
		Short: "Add its category and class to each row, in the input's order",
		Long: `Write the rows of the input in their own order, each with the category and class of its hand. Class 1 is best.

A table needs a column for the hand, and none for a name. The rows are written as they are read.`,
		Example: `  showdown score --rules holdem hands.csv
  showdown score --rules holdem -o scored.parquet hands.parquet
  showdown score --rules holdem --unnest players --columns id,name,class events.jsonl`,
		RunE: a.runJob(&r, pipeline.Score),
	}
	flags, c := command.Flags(), &r.config
	flags.SortFlags = false
	flags.StringVar(&c.Rules, "rules", "", "`NAME` of the rule set; see showdown rules (default suitless)")
	flags.StringSliceVar(&c.Columns, "columns", nil, "output `COLUMNS`: category, class, best, description, hole_used, pocket_pair, made_on, source, the input's "+
		"columns, or input.*; a type may follow, as in stake:number (default input.*,category,class)")
	addNameFlag(flags, c)
	addCardFlags(flags, c)
	addTableFlags(flags, c)
	addReadingFlags(flags, c)
	addWhereFlags(flags, c)
	addAtLeastFlag(flags, c)
	addOutputFlags(flags, c, "tsv, or table on a terminal")
	addResourceFlags(flags, c)
	addSummaryFlag(flags, c)
	r.addTopicsFlags(flags)
	setChoices(command, "format", codec.Formats(codec.Writable)...)
	return command
}
