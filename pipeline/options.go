package pipeline

import (
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/plan"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// readingOptions returns the part of a Config that every command takes: the inputs, what
// selects their records, what becomes of bad ones, and the resources.
func (c *Config) readingOptions() *plan.Options {
	o := &plan.Options{
		Inputs: c.Inputs, InputFormat: c.InputFormat, Encoding: c.Encoding, Kafka: plan.Kafka(c.Kafka), Rules: c.Rules,
		OnError: c.OnError, MaxRejects: c.MaxRejects, Rejects: c.Rejects, Summary: c.Summary,
		Memory: c.Memory, Workers: c.Workers, OwnsProcess: c.OwnsProcess, TmpDir: c.TmpDir, Logger: c.Logger, FS: c.fs, Resize: c.resize,
	}
	o.Kafka.CreateTopic = false // which is about the output
	o.Options = record.Options{
		NameColumn: c.NameColumn, HandColumn: c.HandColumn, BoardColumn: c.BoardColumn, Quotes: record.Quotes(c.Quotes), Unnest: c.Unnest, Sheet: c.Sheet,
	}
	o.Where, o.AtLeast, o.Distinct, o.TimeZone, o.TimeFormat = c.Where, c.AtLeast, c.Distinct, c.TimeZone, c.TimeFormat
	o.All, o.By, o.Aliases, o.Having, o.Points, o.Best = c.All, c.By, c.Aliases, c.Having, c.Points, c.Best
	for _, source := range c.Sources {
		o.Sources = append(o.Sources, source)
	}
	if c.Records != nil {
		o.Records = func(yield func(ingest.Values, error) bool) {
			c.Records(func(r Record, err error) bool { return yield(ingest.Values(r), err) })
		}
	}
	return o
}

// rankingOptions returns all of a Config, for a command that puts rows in order. The report is nil for a ranking of hands.
func (c *Config) rankingOptions(report *query.Report) *plan.Options {
	o := c.readingOptions()
	o.Report, o.Identity, o.Checkpoint, o.OnCluster = report, c.identity(), c.Checkpoint, c.Driver != nil
	o.GroupBy, o.Window, o.TimeColumn, o.PerBlock = c.GroupBy, c.Window, c.TimeColumn, c.PerBlock
	o.TieBreak, o.BestPerPlayer, o.Ties, o.Top, o.WithTies = c.TieBreak, c.BestPerPlayer, c.Ties, c.Top, c.WithTies
	o.Output, o.HasSink, o.Terminal, o.Kafka.CreateTopic = c.Output, c.Sink != nil, c.Terminal, c.Kafka.CreateTopic
	o.Format, o.Columns, o.MessageKey, o.NoFormulaGuard = c.Format, c.Columns, c.MessageKey, c.NoFormulaGuard
	o.Title = c.Title
	o.Hands, o.Board, o.Dead, o.Game, o.Exact, o.SpotColumn = c.Hands, c.Board, c.Dead, c.Game, c.Exact, c.SpotColumn
	o.Follow, o.Interval, o.Keep, o.Listen, o.AllowHost = c.Follow, c.Interval, c.Keep, c.Listen, c.AllowHost
	return o
}
