package ingest

import (
	"context"
	"errors"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// A Collector is where one worker's records go.
type Collector = flow.Collector[*codec.Batch]

// A worker decodes and scores chunks.
type worker struct {
	source             *SourceConfig
	decoder            *codec.Decoder
	accounts           *accounting
	collector          Collector
	counts             []int64 // by class
	hasBoard, hasDeals bool
	found              codec.Found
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
	err := w.decoder.Decode(&item.chunk, func(batch *codec.Batch) error {
		takeErr = w.take(ctx, item, batch)
		return takeErr
	})
	if err != nil && takeErr == nil {
		item.fault = withSource(item.source, err)
	}
	return takeErr
}

func (w *worker) take(ctx context.Context, item *workItem, batch *codec.Batch) error {
	records, counts := batch.Records, w.counts
	for i := range records {
		counts[records[i].Class]++
	}
	w.hasBoard = w.hasBoard || batch.HasBoard
	w.hasDeals = w.hasDeals || len(batch.Deals) > 0
	w.found = w.found.Merge(batch.Found)
	if err := w.source.checkWidth(w.found); err != nil {
		return err
	}
	item.records += len(records) + batch.Filtered
	item.filtered += batch.Filtered
	item.notes = append(item.notes, batch.Notes...)
	if item.earlierNotes+len(item.notes) >= maxNotes {
		// In this item's turn the accounting is idle, so the worker may use it.
		if _, err := flow.Receive(ctx, item.turn); err != nil {
			return err
		}
		if err := w.accounts.addEarlier(item); err != nil {
			return err
		}
		if err := w.accounts.addNotes(&item.outcome); err != nil {
			return err
		}
	}
	if item.print != nil {
		item.hashes = appendHashes(item.hashes, batch)
	}
	err := w.collector.Add(ctx, batch)
	if refusal, ok := errors.AsType[*fault.Input](err); ok && refusal.Source == "" { // a collector does not know the input
		refusal.Source = item.source
	}
	return err
}

// workers is all of a job's. They must be idle when its methods are called.
type workers []*worker

func newWorkers(source *SourceConfig, accounts *accounting, collectors []Collector) (all workers) {
	for _, collector := range collectors {
		all = append(all, &worker{
			source: source, decoder: source.Schema.NewDecoder(), accounts: accounts, collector: collector, counts: make([]int64, source.Schema.Classes()+1),
		})
	}
	return all
}

// addTo moves the workers' counts into a tally.
func (all workers) addTo(tally *Tally) {
	for _, w := range all {
		tally.addClasses(w.source.Schema, w.counts)
		clear(w.counts)
		tally.HasBoard = tally.HasBoard || w.hasBoard
		tally.HasDeals = tally.HasDeals || w.hasDeals
		tally.Found = tally.Found.Merge(w.found)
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
