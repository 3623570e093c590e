package ranking

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/sink"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A rowRange is some records of a sorted batch on their way through an encoder.
type rowRange struct {
	batch    *sorter.Batch
	from, to int
	unread   *atomic.Int64 // the batch's records that are still to be encoded
	above    Above

	room  int64 // its share of writer.room
	rows  sink.Rows
	shown int // the number of rows
}

// A rangeEncoder is one worker's share of the writing.
type rangeEncoder struct {
	*writer
	encode sink.Encoder

	buckets []engine.Class
	keys    column.Cells
	records key.Ranked
	shown   column.Selection
}

// load takes the records of a batch with an index in [from, to).
func (e *rangeEncoder) load(batch *sorter.Batch, from, to int) {
	e.buckets, e.keys = sorter.Columns(batch, from, to, e.buckets, e.keys.Spans)
	e.records.SetKeys(e.layout, e.buckets, e.keys, e.prefix)
}

func (e *rangeEncoder) encodeRange(r *rowRange) {
	const atOnce = 256 // few enough to stay in the cache
	for from := r.from; from < r.to; from += atOnce {
		e.load(r.batch, from, min(from+atOnce, r.to))
		e.shown = e.placing.apply(&r.above, &e.records, e.shown)
		e.encode(&r.rows, &e.records)
		r.shown += e.records.Len()
	}
	if r.room > 1 {
		*e = *e.newEncoder() // it has held a huge row
	}
	// The batch is released here, so that a slow sink does not hold up the sorting.
	if r.unread.Add(int64(r.from-r.to)) == 0 {
		r.batch.Release()
	}
}

// A writer takes sorted records to a sink.
type writer struct {
	layout  key.Layout
	prefix  *key.NamePrefix
	placing Placing
	budget  budget.Budget
	meter   *meter.Meter
	sink    sink.Sink

	above      Above // of the next range
	overhead   int   // how much longer a row is than its key; 0 until it is measured
	makesBytes bool  // the encoder fills the Data of its rows
	ranges     flow.Pool[rowRange]
	room       *semaphore.Weighted // in units of budget.RowsSize, of which a huge row takes several
}

func (w *writer) newEncoder() *rangeEncoder {
	return &rangeEncoder{writer: w, encode: w.sink.NewEncoder()}
}

func (w *writer) run(ctx context.Context, sorted *sorter.Sorter) error {
	w.ranges, w.room = flow.NewPool[rowRange](w.budget.RowsAhead()), semaphore.NewWeighted(int64(w.budget.RowsAhead()))
	encoders := make([]*rangeEncoder, w.budget.Workers)
	for i := range encoders {
		encoders[i] = w.newEncoder()
	}
	err := flow.Stages[*rowRange]{
		Workers: len(encoders),
		Produce: func(ctx context.Context, send func(*rowRange) error) error {
			return sorted.Sorted(ctx, func(batch *sorter.Batch) error { return w.cut(ctx, batch, send) })
		},
		Work: func(_ context.Context, worker int, r *rowRange) error {
			encoders[worker].encodeRange(r)
			return nil
		},
		Consume: func(_ context.Context, r *rowRange) error { return w.write(r) },
	}.Run(ctx)
	if err != nil {
		return err
	}
	return w.sink.Close()
}

// cut divides a batch into ranges, and tells each what lies above it.
func (w *writer) cut(ctx context.Context, batch *sorter.Batch, send func(*rowRange) error) error {
	record := func(i int) (r key.Record) {
		bucket, key := batch.At(i)
		w.layout.Record(bucket, key, &r)
		return r
	}
	if w.overhead == 0 {
		last := batch.Len() - 1 // of three records, not all will be unlike the others
		w.overhead = min(w.measureOverhead(batch, 0), w.measureOverhead(batch, last/2), w.measureOverhead(batch, last))
	}
	count, uneven := batch.Len(), batch.MayHaveLongKeys()
	unread := new(atomic.Int64)
	unread.Store(int64(count))
	for from, to := 0, 0; from < count; from = to {
		rows, size := w.nextRange(batch, from, uneven)
		// A huge row also has copies in its encoder.
		room := int64(min(max(1, 2*size/w.budget.RowsSize-1), cap(w.ranges)))
		to = from + rows
		if w.room.Acquire(ctx, room) != nil {
			return context.Cause(ctx)
		}
		r, err := w.ranges.Get(ctx)
		if err != nil {
			return err
		}
		r.rows.Reset()
		if r.room, r.shown = room, 0; w.makesBytes {
			r.rows.Data = slices.Grow(r.rows.Data, size)
		}
		r.batch, r.from, r.to, r.unread = batch, from, to, unread
		r.above.set(&w.above)
		w.placing.pass(&w.above, r.to-from, func(i int) key.Record { return record(from + i) })
		if err := send(r); err != nil {
			return err
		}
	}
	return nil
}

// nextRange returns how many rows fill the range that starts at a record, and about how many bytes they take.
func (w *writer) nextRange(batch *sorter.Batch, from int, uneven bool) (rows, size int) {
	if !uneven {
		rowSize := w.overhead + len(batch.Keys())/batch.Len()
		rows = min(max(1, w.budget.RowsSize/rowSize), batch.Len()-from)
		return rows, rows * rowSize
	}
	for _, key := range batch.Records(from, batch.Len()) {
		if rows > 0 && size+w.overhead+len(key) > w.budget.RowsSize {
			break
		}
		rows, size = rows+1, size+w.overhead+len(key)
	}
	return rows, size
}

// measureOverhead encodes one record, with a long place. The result only sizes buffers.
func (w *writer) measureOverhead(batch *sorter.Batch, index int) int {
	const longPlace = 1e15
	e := w.newEncoder()
	e.load(batch, index, index+1)
	e.records.Places[0] = longPlace
	var row sink.Rows
	e.encode(&row, &e.records)
	w.makesBytes = len(row.Data) > 0
	return max(1, row.Size()-column.Length(e.keys.Spans[0]))
}

func (w *writer) write(r *rowRange) error {
	if err := w.sink.Write(&r.rows); err != nil {
		return err
	}
	w.meter.Written.Add(int64(r.shown))
	w.meter.Done.Add(int64(r.to - r.from))
	if r.room > 1 || cap(r.rows.Data)+cap(r.above.Group)+cap(r.above.Tie) > 2*w.budget.RowsSize {
		r.rows, r.above = sink.Rows{}, Above{} // or each range would in time be as large as the largest
	}
	w.room.Release(r.room)
	w.ranges.Put(r)
	return nil
}
