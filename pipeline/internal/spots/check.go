package spots

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/equity"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/ingest"
)

// A bundle is the entries of one batch, on their way through a worker.
type bundle struct {
	entries []entry
	// The rest is about the good spots.
	stored      []byte
	rows, parts int64
	digits      int // the most that a count of deals may have
}

// Read takes all inputs, and checks each spot. It adds to the state's tally.
func (t *Table) Read(ctx context.Context, reading ingest.Config, state *ingest.State) error {
	var rejected ingest.Tally // apart from the tally that the reading adds to meanwhile
	var rows int64
	digits, parsers := 1, make([]parser, t.config.Workers)
	room := semaphore.NewWeighted(int64(t.config.Workers + 1)) // for the bundles on their way
	err := flow.Stages[*bundle]{
		Workers: len(parsers),
		Produce: func(ctx context.Context, send func(*bundle) error) error {
			g := gatherer{skips: reading.BadRecords.Skip, send: func(b *bundle) error {
				if room.Acquire(ctx, 1) != nil {
					return context.Cause(ctx)
				}
				return send(b)
			}}
			if err := ingest.ReadInOrder(ctx, reading, state, g.take); err != nil {
				return err
			}
			g.endSpot()
			return g.flush()
		},
		Work: func(ctx context.Context, worker int, b *bundle) error {
			for i := 0; i < len(b.entries) && ctx.Err() == nil; i++ {
				t.check(b, &b.entries[i], &parsers[worker], reading.BadRecords.Skip)
			}
			return context.Cause(ctx)
		},
		Consume: func(_ context.Context, b *bundle) error {
			defer room.Release(1)
			for _, e := range b.entries {
				for _, bad := range e.rejects {
					if err := reading.Reject(&rejected, e.source, bad); err != nil {
						return err
					}
				}
			}
			rows, t.parts, digits = rows+b.rows, t.parts+b.parts, max(digits, b.digits)
			_, err := t.spool.Write(b.stored)
			return err
		},
	}.Run(ctx)
	tally := &state.Tally
	tally.Rejected, tally.Categories[reading.Query.Classes.Category(1)] = rejected.Rejected, rows
	tally.Findings.NoteShape(dealsColumn, value.Shape{Type: value.Number, Whole: digits})
	return err
}

// check stores a spot, or rejects its rows.
func (t *Table) check(b *bundle, e *entry, p *parser, skips bool) {
	if len(e.Hands) == 0 {
		return
	}
	job, err := t.config.newJob(&e.Spot, p, nil)
	if err == nil {
		start := len(b.stored)
		b.stored = e.appendTo(append(b.stored, make([]byte, headerSize)...))
		header{uint64(len(b.stored) - start - headerSize), uint64(job.Steps())}.put(b.stored[start:])
		b.rows, b.parts, b.digits = b.rows+int64(len(e.Hands)), b.parts+int64(job.Parts()), max(b.digits, len(job.MostDeals().String()))
		return
	}
	bad := 0
	if ofHand, ok := errors.AsType[*equity.HandError](err); ok {
		bad = ofHand.Hand
	}
	if len(e.Hands) == 1 {
		err = fmt.Errorf("%w: the rows of a spot must be neighbours", err)
	}
	cause := locate(e.source, e.positions[bad])
	if skips {
		e.leaveOut(0, bad, cause)
	}
	e.reject(bad, fmt.Errorf("the spot %.40q: %w", e.name, err))
	e.leaveOut(bad+1, len(e.Hands), cause)
}
