// Package ingest reads a job's inputs, decodes and scores them in parallel, and
// hands the records to one collector for each worker.
//
//	source ─work items─▶ N × worker ─▶ accounting
//	                         └─records─▶ collector
//
// Items are accounted for in input order, however the workers race. So the error
// that is reported is the first, and rejects are listed in order. At a checkpoint,
// every record before the position in the [State] has been collected, rejected or
// ignored, and no other has.
//
// Read state.go, item.go, accounting.go, scan.go, worker.go, source.go, small.go, topic.go and barrier.go
// in that order. ingest.go joins them. Package tail reads inputs that grow, by way of growing.go and trial.go,
// and packages relay and spots take rows in their order, by way of inorder.go.
package ingest

import (
	"cmp"
	"context"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// Config says what to read, and how.
type Config struct {
	SourceConfig
	BadRecords BadRecords
	// Alone means that the job has one input, which must then not be passed over.
	Alone bool
	// OnFindings, if not nil, is told what a worker has found so far, whenever that has grown.
	OnFindings func(*query.Findings)
	// Checkpoints is nil if none are taken.
	Checkpoints Checkpoints

	// Either of these may stand in place of the collectors.
	inOrder Taker
	relay   Relay
}

// Read goes on from a state, and keeps it up to date. After an error, its tally
// counts what was read until then.
func Read(ctx context.Context, config Config, state *State, collectors []Collector) error {
	accounts := &accounting{Config: &config, tally: &state.Tally}
	workers := newWorkers(&config, accounts, collectors)
	feed := &Feed{SourceConfig: config.SourceConfig, state: state}
	produce, size := feed.read, 2*len(workers)+2
	if config.Follow != nil {
		produce = func(ctx context.Context) error { return config.Follow(ctx, feed) }
		size += config.Inputs.Streams // each holds an item while it waits
	}
	items := newQueue(size)
	feed.items = items
	if config.Checkpoints != nil {
		produce = (&barrier{Feed: feed, checkpoints: config.Checkpoints, workers: workers, readSource: produce}).read
	}

	config.Meter.Records.Store(state.Tally.Read())
	config.Meter.Rejected.Store(state.Tally.Rejected)
	state.Tally.sawColumns = state.Tally.hasColumns()
	phase, err := config.phase(state)
	if err != nil {
		return err
	}
	return config.Meter.Measure(phase, func() error {
		err := flow.Stages[*workItem]{
			Workers: len(workers),
			Produce: func(ctx context.Context, send func(*workItem) error) error {
				items.send = send
				return produce(ctx)
			},
			Work: func(ctx context.Context, worker int, item *workItem) error { return workers[worker].decode(ctx, item) },
			Consume: func(_ context.Context, item *workItem) error {
				if err := accounts.add(item); err != nil {
					return err
				}
				items.finish(item)
				return nil
			},
		}.Run(ctx)
		workers.addTo(&state.Tally)
		if err != nil {
			return err
		}
		return workers.flush(ctx)
	})
}

// CheckWhole finds the faults that only the tally of all input can show.
func (c Config) CheckWhole(t *Tally) error {
	if err := t.Findings.Aliases.Check(&c.Query.Aliases); err != nil {
		return fault.InputOf("--aliases", 0, err)
	}
	return cmp.Or(c.checkWidth(&t.Findings), t.checkColumns(), c.BadRecords.Limit.check(t))
}

// checkWidth refuses more columns than the memory has room for. Each has its stats in every worker, and its buffers in the output.
func (s *SourceConfig) checkWidth(found *query.Findings) error {
	const columnSize, least = 2560, 4096
	if most := max(least, s.Memory/columnSize); len(found.Columns) > most {
		return fault.Usagef("Columns", "the output would have more than %d columns: name fewer in --columns, or raise --memory to 20KiB for each", most)
	}
	return nil
}
