package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/generate"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/plan"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Tournament describes random records for [Generate].
type Tournament struct {
	Records int64
	// Seed decides the records: the same seed always gives the same ones.
	Seed uint64
	// Rules, Output, Sink and Kafka are as in [Config]. A topic gets one record a
	// message, spread evenly over its partitions.
	Rules  string
	Output string
	Sink   Sink
	Kafka  Kafka
	// Format is "text", "csv", "tsv", "jsonl" or "parquet". The default follows the
	// extension of Output, and is otherwise "text".
	Format string
	// Partitions is how many a topic gets if it is created. The default is 6.
	Partitions int
	// Rate, if not 0, is how many records to write each second. A file is then written in place, a
	// Sink is committed again and again, and with no Records there is no end.
	Rate int64
	// Tables, with a Rate, is how many tables to deal to. Each has six players with readable names, and each record gets the columns "table" and "time".
	Tables int
}

// validate fills in defaults, and refuses what makes no sense.
func (t *Tournament) validate() error {
	if err := cmp.Or(location.CheckOutput("--output", t.Output), plan.CheckExtension(t.Format, t.Output)); err != nil {
		return err
	}
	toTopic := location.IsTopic(t.Output)
	if !toTopic {
		t.Format = cmp.Or(t.Format, codec.FormatOf(t.Output))
	}
	if t.Tables > 0 {
		t.Format = cmp.Or(t.Format, plan.TopicFormat)
	}
	t.Format = strings.ToLower(cmp.Or(t.Format, generate.Text))
	switch {
	case t.Records < 0 || t.Partitions < 0 || t.Rate < 0 || t.Tables < 0:
		return fault.Usagef("", "-n, --partitions, --rate and --tables must not be negative")
	case t.Tables > 0 && (t.Rate == 0 || t.Format == generate.Text):
		return fault.Usagef("", "--tables needs --rate, and a format with columns")
	case t.Rate > 0 && codec.FormatHas(t.Format, codec.Binary):
		return fault.Usagef("Format", "--rate cannot be combined with --format %s, which can be read only once it is whole", t.Format)
	case !slices.Contains(generate.Formats(), t.Format):
		return fault.Usagef("Format", "--format %q: choose from %s", t.Format, strings.Join(generate.Formats(), ", "))
	case toTopic && !codec.FormatHas(t.Format, codec.MessageIn):
		return fault.Usagef("Format", "--format %s cannot go to a topic: choose %s", t.Format, strings.Join(codec.Formats(codec.MessageIn), " or "))
	}
	return plan.CheckCompression(t.Format, t.Output)
}

// Generate writes a random tournament in an input format. Each hand comes from
// a fresh deck, and each name is 4 to 10 letters.
func Generate(ctx context.Context, t Tournament) error {
	to := &destination{sink: t.Sink, address: t.Output}
	defer to.abortIfUnused()
	rules, err := plan.LookUpRules(t.Rules)
	if err = cmp.Or(err, t.validate()); err != nil {
		return exported(err)
	}
	records := generate.Tournament{Records: t.Records, Seed: t.Seed, Rules: rules, Tables: t.Tables}
	if t.Rate > 0 && t.Records == 0 {
		records.Records = generate.Endless
	}
	env := &location.Env{FS: disk.System{}, Kafka: plan.Kafka(t.Kafka).Options(zerolog.Nop())}
	env.Kafka.Spread = cmp.Or(t.Partitions, 6)
	if t.Rate > 0 {
		return exported(t.pace(ctx, records, env, to))
	}
	return exported(to.publish(ctx, env, func(open sink.Opener) error {
		rows, err := open(records.Form(t.Format, false))
		if err != nil {
			return err
		}
		return records.Write(ctx, rows)
	}))
}

func (t *Tournament) pace(ctx context.Context, records generate.Tournament, env *location.Env, to *destination) (err error) {
	if to.sink == nil && t.Output != "" && t.Output != location.Stdio && !location.IsTopic(t.Output) {
		file, err := location.CreateLog(ctx, env, "--output", t.Output)
		if err != nil {
			return err
		}
		return cmp.Or(t.pace(ctx, records, env, &destination{sink: WriterSink(file)}), file.Commit())
	}
	output, err := to.open(ctx, env)
	if err != nil {
		return err
	}
	defer output.Close()
	follows := false
	return records.Pace(ctx, t.Rate, func(some []key.Record) error {
		defer func() { follows = true }()
		return output.Publish(ctx, func(open sink.Opener) error { return open.WriteAll(records.Form(t.Format, follows), some) })
	})
}
