package ranking

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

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
	layout  key.Layout
	placing Placing
	sink    sink.Sink
	encode  sink.Encoder
	records [256]key.Record // few enough to stay in the cache
}

func (e *rangeEncoder) encodeRange(r *rowRange) {
	for from := r.from; from < r.to; from += len(e.records) {
		n, to := 0, min(from+len(e.records), r.to)
		r.batch.Warm(from, to)
		for bucket, key := range r.batch.Records(from, to) {
			e.layout.Record(bucket, key, &e.records[n])
			n++
		}
		shown := e.placing.Apply(&r.above, e.records[:n])
		e.encode(&r.rows, shown)
		r.shown += len(shown)
	}
	if r.room > 1 {
		e.encode = e.sink.NewEncoder() // it has held a huge row
	}
	// The batch is released here, so that a slow sink does not hold up the sorting.
	if r.unread.Add(int64(r.from-r.to)) == 0 {
		r.batch.Release()
	}
}

// A writer takes sorted records to a sink.
type writer struct {
	layout  key.Layout
	prefix  *key.NamePrefix // nil if the names are whole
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

func (w *writer) run(ctx context.Context, sorted *sorter.Sorter) error {
	w.ranges, w.room = flow.NewPool[rowRange](w.budget.RowsAhead()), semaphore.NewWeighted(int64(w.budget.RowsAhead()))
	encoders := make([]*rangeEncoder, w.budget.Workers)
	for i := range encoders {
		encoders[i] = &rangeEncoder{layout: w.layout, placing: w.placing, sink: w.sink, encode: w.sink.NewEncoder()}
		for j := range encoders[i].records {
			encoders[i].records[j].Prefix = w.prefix
		}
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
		w.overhead = min(w.measureOverhead(record(0)), w.measureOverhead(record(last/2)), w.measureOverhead(record(last)))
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
		rowSize := w.overhead + batch.Bytes()/batch.Len()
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
func (w *writer) measureOverhead(r key.Record) int {
	const longPlace = 1e15
	sample := []key.Record{r}
	sample[0].Place, sample[0].Prefix = longPlace, w.prefix
	var row sink.Rows
	w.sink.NewEncoder()(&row, sample)
	w.makesBytes = len(row.Data) > 0
	return max(1, row.Size()-len(sample[0].Fields))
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
