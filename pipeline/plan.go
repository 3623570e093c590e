package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/sortkey"
)

// A plan is a valid Config, resolved into what each stage needs. It does not
// change, and no stage sees more than its own part.
type plan struct {
	env    *location.Env
	inputs *location.Inputs
	rules  *engine.Rules // nil if only hand histories are read
	groups []string
	// ownColumns are those that the files of a lake have themselves.
	ownColumns []string
	schema     *codec.Schema
	budget     budget.Budget

	reading    ingest.Config
	ranking    ranking.Config
	checkpoint checkpoint.Options
	reports    reports
}

// planJob lists the inputs, and looks into them if the rules depend on that. The
// caller closes them.
func planJob(ctx context.Context, c *Config, result *outcome) (_ *plan, err error) {
	if err := c.checkCheckpoint(); err != nil {
		return nil, err
	}
	env := c.env()
	if c.Aliases != "" {
		if c.aliases, err = c.readAliases(ctx, env); err != nil {
			return nil, err
		}
	}
	if env.Kafka.Window, err = c.Kafka.window(time.Now()); err != nil {
		return nil, err
	}
	var sources []location.Source
	for _, source := range c.Sources {
		sources = append(sources, source)
	}
	sizes := c.claimMemory()
	env.Kafka.Memory, env.Kafka.Health = sizes.Codec, &result.kafka
	// Wrong usage is reported before any input is waited for.
	draft, err := c.draftSchema()
	if err != nil {
		return nil, err
	}
	sniffer := ingest.Sniffer{InputFormat: c.InputFormat, Encoding: c.Encoding, Memory: sizes.Codec, Follow: c.Follow}
	pruner := &ingest.Pruner{Sniffer: sniffer, Schema: draft, Env: env}
	env.Excludes = func(folder string) bool { return pruner.Excludes(ctx, folder) }
	inputs, err := location.OpenInputs(ctx, env, c.Inputs, sources)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			inputs.Close()
		}
	}()
	if err := inputs.Each(func(_ int, object location.Object) error { return c.checkObject(object) }); err != nil {
		return nil, err
	}
	if err := c.lookForHistories(ctx, inputs, sniffer); err != nil {
		return nil, err
	}
	var columns []string
	if strings.Contains(c.GroupBy, ",") {
		if columns, err = sniffer.FindColumns(ctx, inputs, draft); err != nil {
			return nil, err
		}
	}
	p, err := newPlan(c, env, inputs, splitGroups(c.GroupBy, columns), sizes, &result.meter)
	if err == nil {
		p.ownColumns = pruner.OwnColumns
		result.start(p)
	}
	return p, err
}

// newPlan takes no inputs for a task of a cluster, whose keys other processes read.
func newPlan(c *Config, env *location.Env, inputs *location.Inputs, groups []string, sizes budget.Budget, counters *meter.Meter) (*plan, error) {
	rules, err := c.rules()
	if err != nil {
		return nil, err
	}
	registry, err := c.Kafka.registry(env.Kafka.Options)
	if err != nil {
		return nil, err
	}
	schema, err := c.schema(rules, groups, registry)
	if err != nil {
		return nil, err
	}
	limit, err := ingest.ParseRejectLimit(c.MaxRejects)
	if err != nil {
		return nil, err
	}
	limit.NotAll = c.Output != "" || c.Kafka.Group != ""
	show := func(bad *fault.Input) { c.Logger.Warn().Msg(bad.Error()) }
	layout := sortkey.ByClass
	if c.PerBlock || c.isGrouped() {
		layout = sortkey.ByGroup
	}
	return &plan{
		env: env, inputs: inputs, rules: rules, groups: groups, schema: schema, budget: sizes,
		reading: ingest.Config{
			SourceConfig: ingest.SourceConfig{
				PerBlock: c.PerBlock,
				Inputs:   inputs, Values: c.values(), Schema: schema, ChunkSize: sizes.ChunkSize, Memory: sizes.Codec, Meter: counters,
			},
			Alone:             inputs != nil && inputs.Count+len(inputs.Topics) == 1 && c.Records == nil && !c.Follow,
			BadRecords:        ingest.BadRecords{Skip: c.OnError == "skip", Limit: limit, Logger: c.Logger, Show: show},
			UnexpectedHistory: c.Rules == "" && nameOf(rules) == "suitless",
		},
		ranking: ranking.Config{
			Classes: schema.Classes(), Layout: layout, Steps: c.steps(schema), Report: c.dealsReport(schema),
			CutPrefix: c.Checkpoint == "" && inputs != nil && !c.breaksTies(),
			Placing: ranking.Placing{
				Ties: c.Ties, Top: c.Top, WithTies: c.WithTies, BreaksTies: c.breaksTies(),
				Hidden: codec.FormatHas(c.Format, codec.NamesOnly) && len(c.MessageKey) == 0 && !c.namesIfOneGame(),
			},
			Budget: sizes, Meter: counters, Scratch: env.Scratch,
		},
		checkpoint: c.checkpointOptions(sizes.CheckpointInterval),
		reports:    c.reports(),
	}, nil
}

func (c *Config) checkpointOptions(interval time.Duration) checkpoint.Options {
	return checkpoint.Options{Dir: c.Checkpoint, Flags: c.identity(), Version1: c.version1, Interval: interval, FS: c.fs, Logger: c.Logger}
}

// snapshot fixes the ends of the topics, unless a checkpoint has.
func (p *plan) snapshot(ctx context.Context, state *ingest.State) error {
	if state.Topics != nil {
		return nil
	}
	return p.ofTopics("read", func() (err error) {
		state.Topics, err = p.inputs.Snapshot(ctx)
		return err
	})
}

// commitTopics tells a consumer group that the snapshots are ranked.
func (p *plan) commitTopics(ctx context.Context, state *ingest.State) error {
	return p.ofTopics("write", func() error { return p.inputs.Commit(ctx, state.Topics) })
}

// ofTopics counts requests to the input topics as part of a phase, so that an outage
// during them is reported too.
func (p *plan) ofTopics(phase string, work func() error) error {
	if len(p.inputs.Topics) == 0 {
		return nil
	}
	return p.reading.Meter.Measure(meter.Phase{Name: phase}, work)
}

// steps are the sorts that come before the last, in order.
func (c *Config) steps(schema *codec.Schema) (steps []ranking.Step) {
	if c.report == codec.Standings {
		return []ranking.Step{ranking.Sum(schema)}
	}
	breaksTies := c.breaksTies()
	if len(c.Distinct) > 0 {
		steps = append(steps, ranking.Step{Phase: "distinct", Key: sortkey.ByDistinct{BreaksTies: breaksTies}, DropsRepeats: true})
	}
	if c.BestPerPlayer {
		steps = append(steps, ranking.Step{Phase: "select", Key: sortkey.ByPlayer{BreaksTies: breaksTies}})
	}
	return steps
}

func (c *Config) breaksTies() bool { return len(c.TieBreak) > 0 || c.report != "" }

// claimMemory also limits the runtime, if the job owns the process.
func (c *Config) claimMemory() budget.Budget {
	sorters := min(1+len(c.steps(nil)), 2) // a step reads one and fills the next
	if c.Follow {
		sorters = 0
	}
	sizes := budget.New(c.Memory, c.Workers, sorters)
	if c.resize != nil {
		c.resize(&sizes)
	}
	if c.OwnsProcess {
		sizes.LimitRuntime()
	}
	return sizes
}

func (c *Config) env() *location.Env {
	env := &location.Env{
		FS: c.fs, Scratch: c.scratch, Logger: c.Logger, Kafka: c.Kafka.options(c.Logger),
		Written: []string{c.Output, c.Rejects, c.Summary, c.Checkpoint},
		Memory:  budget.New(c.Memory, c.Workers, 0).Codec,
		Follow:  c.Follow,
		Durable: c.Kafka.Group != "", // offsets are committed after the output
	}
	env.Kafka.Keyed = len(c.MessageKey) > 0
	return env
}

func (c *Config) reports() reports {
	return reports{env: c.env(), rejects: c.Rejects, summary: c.Summary, perBlock: c.PerBlock, ofDeals: c.report != "", keepsRejects: c.Kafka.Group != ""}
}

func (c *Config) scratchDir() string { return cmp.Or(c.TmpDir, disk.ScratchDir()) }

func (c *Config) scratch() (disk.File, error) {
	file, err := disk.Scratch(c.fs, c.scratchDir())
	if err != nil {
		return nil, fmt.Errorf("%w; --tmp-dir names the folder for temporary files", err)
	}
	return file, nil
}
