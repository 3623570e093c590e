package pipeline

import (
	"context"
	"io"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A piece is a stretch of a sorted batch on its way through an encoder.
type piece struct {
	batch    *sorter.Batch
	from, to int
	unread   *atomic.Int64 // the batch's records that are still to be encoded
	above    standing

	room    int64 // its share of emitter.room
	encoded []byte
	rows    int
}

// An emitter is the second phase of a job: from the sorter to the sink.
type emitter struct {
	*job
	pieces   flow.Pool[piece]
	room     *semaphore.Weighted // in pieces, of which a huge row takes several
	standing standing
}

func (j *job) outputForm(hasBoard bool) *codec.Output {
	if j.output.topic != nil {
		return j.schema.Output(hasBoard).WithoutHeader()
	}
	return j.schema.Output(hasBoard)
}

// emit writes the sorted records as the rows that follow a standing.
func (j *job) emit(ctx context.Context, sorted *sorter.Sorter, above standing, output *codec.Output, sink io.Writer) error {
	writer, err := output.NewWriter(sink)
	if err != nil {
		return err
	}
	pieces := j.budget.pieces()
	e := &emitter{job: j, standing: above, pieces: flow.NewPool[piece](pieces), room: semaphore.NewWeighted(int64(pieces))}
	encoders := make([]*pieceEncoder, j.budget.workers)
	for i := range encoders {
		encoders[i] = &pieceEncoder{encoder: output.NewEncoder(), keying: j.keying(), stem: &j.stem, placing: j.config.placing()}
	}
	err = flow.Stages[*piece]{
		Workers: len(encoders),
		Produce: func(ctx context.Context, send func(*piece) error) error {
			return sorted.Sorted(ctx, func(batch *sorter.Batch) error { return e.slice(ctx, batch, send) })
		},
		Work: func(_ context.Context, worker int, p *piece) error {
			encoders[worker].encode(p)
			return nil
		},
		Consume: func(_ context.Context, p *piece) error { return e.write(writer, p) },
	}.Run(ctx)
	if err != nil {
		return err
	}
	return writer.Close()
}

// slice cuts a batch into pieces, and tells each where the ranking stands.
func (e *emitter) slice(ctx context.Context, batch *sorter.Batch, send func(*piece) error) error {
	count, keying := batch.Len(), e.keying()
	rowSize := len(e.stem.prefix) + batch.Bytes()/count + e.rowOverhead()
	step := max(1, e.budget.pieceSize/rowSize)
	room := int64(min(max(1, rowSize/e.budget.pieceSize), cap(e.pieces)))
	unread := new(atomic.Int64)
	unread.Store(int64(count))
	for from := 0; from < count; from += step {
		if e.room.Acquire(ctx, room) != nil {
			return context.Cause(ctx)
		}
		p, err := e.pieces.Get(ctx)
		if err != nil {
			return err
		}
		p.room, p.encoded = room, slices.Grow(p.encoded[:0], min(step, count)*rowSize)
		p.batch, p.from, p.to, p.unread = batch, from, min(from+step, count), unread
		p.above.set(&e.standing)
		e.standing.passAll(p.to-from, func(i int) (r codec.Record) {
			bucket, key := batch.At(from + i)
			keying.record(bucket, key, &r)
			return r
		})
		if err := send(p); err != nil {
			return err
		}
	}
	return nil
}

// rowOverhead guesses how much longer an encoded row is than its key.
func (j *job) rowOverhead() int {
	switch j.config.Format {
	case "names":
		return 1
	case "jsonl":
		return 128
	}
	return 48
}

func (e *emitter) write(w io.Writer, p *piece) error {
	if _, err := w.Write(p.encoded); err != nil {
		return err
	}
	e.written += int64(p.rows)
	e.meter.done.Add(int64(p.to - p.from))
	if cap(p.encoded) > 4*e.budget.pieceSize {
		p.encoded = nil // or each piece would in time be as large as the largest
	}
	e.room.Release(p.room)
	e.pieces.Put(p)
	return nil
}

type pieceEncoder struct {
	encoder *codec.Encoder
	keying  keying
	stem    *stem
	placing placing
	arena   []byte
	records [256]codec.Record // few enough to stay in the cache
}

func (e *pieceEncoder) encode(p *piece) {
	p.encoded, p.rows = p.encoded[:0], 0
	for from := p.from; from < p.to; from += len(e.records) {
		n, to := 0, min(from+len(e.records), p.to)
		p.batch.Warm(from, to)
		for bucket, key := range p.batch.Records(from, to) {
			e.keying.record(bucket, key, &e.records[n])
			n++
		}
		shown := e.placing.apply(&p.above, e.records[:n])
		e.arena = e.stem.restore(shown, e.arena[:0])
		p.encoded = e.encoder.Append(p.encoded, shown)
		p.rows += len(shown)
	}
	// A slow sink must not hold up the sorting.
	if p.unread.Add(int64(p.from-p.to)) == 0 {
		p.batch.Release()
	}
}
