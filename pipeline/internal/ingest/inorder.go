package ingest

import (
	"context"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// These stages take the rows in the order of the input, in place of the collectors.

// A Relay encodes rows on any worker, and writes them in order.
type Relay interface {
	// Encode returns the rows of one batch, or nil. It may call awaitTurn, which returns once all earlier chunks are written.
	Encode(worker int, result *query.Result, awaitTurn func() error) (*sink.Rows, error)
	// IsFull reports whether a worker must write its rows before it encodes more.
	IsFull() bool
	// Write is called by one goroutine at a time, and never with a row that follows a fault.
	Write([]*sink.Rows) error
}

// ReadThrough is [Read] for rows that are written as they come.
func ReadThrough(ctx context.Context, config Config, state *State, workers int, relay Relay) error {
	config.relay = relay
	return Read(ctx, config, state, slices.Repeat([]Collector{discard{}}, workers))
}

func (w *worker) encodeRows(ctx context.Context, item *workItem, result *query.Result) error {
	rows, err := w.relay.Encode(w.number, result, func() error { return item.awaitTurn(ctx) })
	if rows != nil {
		item.rows = append(item.rows, rows)
	}
	if err != nil || !w.relay.IsFull() {
		return err
	}
	if err := w.accountEarly(ctx, item); err != nil {
		return err
	}
	return w.accounts.writeRows(item)
}

func (a *accounting) writeRows(item *workItem) error {
	if a.relay == nil {
		return nil
	}
	rows := item.rows
	item.rows = nil
	return a.relay.Write(rows)
}

// A Taker takes the result of one batch of an input.
type Taker func(source string, result *query.Result) error

// ReadInOrder is [Read] for a stage whose rows depend on their neighbours. One worker decodes, and gives
// that stage each result. The stage must account for the bad records among the notes, by [Config.Reject].
func ReadInOrder(ctx context.Context, config Config, state *State, take Taker) error {
	config.inOrder = take
	return Read(ctx, config, state, []Collector{discard{}})
}

// Reject adds a bad record to a tally, or returns the error that ends the job.
func (c *Config) Reject(tally *Tally, source string, bad record.Note) error {
	return (&accounting{Config: c, tally: tally}).addNotes(&outcome{source: source, notes: []record.Note{bad}})
}

func (w *worker) takeInOrder(ctx context.Context, item *workItem, result *query.Result) error {
	// A fault of the item before must end the job before the stage sees any later row.
	if err := item.awaitTurn(ctx); err != nil {
		return err
	}
	err := w.inOrder(item.source, result)
	result.Notes = slices.DeleteFunc(result.Notes, func(note record.Note) bool { return note.Kind == record.Rejected })
	return err
}

// awaitTurn returns once all earlier items are accounted for.
func (item *workItem) awaitTurn(ctx context.Context) error {
	_, err := flow.Receive(ctx, item.turn)
	return err
}

type discard struct{}

func (discard) Add(context.Context, *key.Batch) error { return nil }
func (discard) Flush(context.Context) error           { return nil }
