package ingest

import (
	"context"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Taker takes the result of one batch of an input.
type Taker func(source string, result *query.Result) error

// ReadInOrder is [Read] for a stage whose rows depend on their neighbours. One worker decodes, and gives
// that stage each result. The stage must account for the bad records among the notes, by [Config.Reject].
func ReadInOrder(ctx context.Context, config Config, state *State, take Taker) error {
	config.inOrder = take
	return Read(ctx, config, state, []Collector{discard{}})
}

type discard struct{}

func (discard) Add(context.Context, *key.Batch) error { return nil }
func (discard) Flush(context.Context) error           { return nil }

// Reject adds a bad record to a tally, or returns the error that ends the job.
func (c *Config) Reject(tally *Tally, source string, bad record.Note) error {
	return (&accounting{Config: c, tally: tally}).addNotes(&outcome{source: source, notes: []record.Note{bad}})
}

func (w *worker) takeInOrder(ctx context.Context, item *workItem, result *query.Result) error {
	// A fault of the item before must end the job before the stage sees any later row.
	if _, err := flow.Receive(ctx, item.turn); err != nil {
		return err
	}
	err := w.inOrder(item.source, result)
	result.Notes = slices.DeleteFunc(result.Notes, func(note record.Note) bool { return note.Kind == record.Rejected })
	return err
}
