package ingest

import (
	"context"
	"errors"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Collector is where one worker's records go.
type Collector = flow.Collector[*key.Batch]

// A worker decodes and scores chunks.
type worker struct {
	*Config
	*Scanner
	number    int
	accounts  *accounting
	collector Collector
	counts    []int64 // by class
	hasDeals  bool
	found     *query.Findings // nil until there are some
}

// maxNotes bounds the memory of a chunk that is nothing but bad records.
const maxNotes = 512

func (w *worker) decode(ctx context.Context, item *workItem) error {
	switch {
	case item.objects != nil:
		return w.decodeObjects(ctx, item)
	case item.last: // it has no chunk
		return nil
	}
	return w.decodeChunk(ctx, item)
}

func (w *worker) decodeChunk(ctx context.Context, item *workItem) error {
	var takeErr error
	err := w.Scan(&item.chunk, func(result *query.Result) error {
		takeErr = w.take(ctx, item, result)
		return takeErr
	})
	if err != nil && takeErr == nil {
		item.fault = WithSource(item.source, err)
	}
	return takeErr
}

func (w *worker) take(ctx context.Context, item *workItem, result *query.Result) error {
	if w.inOrder != nil {
		if err := w.takeInOrder(ctx, item, result); err != nil {
			return err
		}
	}
	counts, classes := w.counts, result.Classes
	for _, row := range result.Counted {
		counts[classes[row]]++
	}
	w.hasDeals = w.hasDeals || len(result.Deals) > 0
	if result.Findings != nil {
		w.found = result.Findings
		if err := w.checkWidth(w.found); err != nil {
			return err
		}
		if w.OnFindings != nil {
			w.OnFindings(w.found)
		}
	}
	for _, note := range result.Notes {
		note.After += item.records
		item.notes = append(item.notes, note)
	}
	item.records += len(result.Counted) + result.Filtered
	item.filtered += result.Filtered
	if item.earlierNotes+len(item.notes) >= maxNotes {
		if err := w.accountEarly(ctx, item); err != nil {
			return err
		}
	}
	if item.onHashes != nil {
		item.hashes = AppendHashes(item.hashes, &result.Batch)
	}
	var err error
	if w.relay != nil {
		err = w.encodeRows(ctx, item, result)
	} else {
		err = w.collector.Add(ctx, &result.Batch)
	}
	if refusal, ok := errors.AsType[*fault.Input](err); ok && refusal.Source == "" { // a collector does not know the input
		refusal.Source = item.source
	}
	return err
}

// accountEarly waits for the item's turn. The accounting is then idle, so the worker may use it for what the item has so far.
func (w *worker) accountEarly(ctx context.Context, item *workItem) error {
	if err := item.awaitTurn(ctx); err != nil {
		return err
	}
	if err := w.accounts.addEarlier(item); err != nil {
		return err
	}
	return w.accounts.addNotes(&item.outcome)
}

// workers is all of a job's. They must be idle when its methods are called.
type workers []*worker

func newWorkers(config *Config, accounts *accounting, collectors []Collector) (all workers) {
	for number, collector := range collectors {
		all = append(all, &worker{
			Config: config, Scanner: NewScanner(config.Query, config.BatchRows), number: number,
			accounts: accounts, collector: collector, counts: make([]int64, config.Query.Classes.Count()+1),
		})
	}
	return all
}

// addTo moves the workers' counts into a tally.
func (all workers) addTo(tally *Tally) {
	for _, w := range all {
		tally.addClasses(&w.Query.Classes, w.counts)
		clear(w.counts)
		tally.HasDeals = tally.HasDeals || w.hasDeals
		if w.found != nil {
			tally.Findings.Add(w.found)
		}
	}
}

func (all workers) flush(ctx context.Context) error {
	for _, w := range all {
		if err := w.collector.Flush(ctx); err != nil {
			return err
		}
	}
	return nil
}
