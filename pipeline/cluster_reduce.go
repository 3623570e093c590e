package pipeline

import (
	"bytes"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

// A part is one key range of the ranking, and one file of the output.
type part struct {
	From, To shuffle.Place // From is nil for the first, and To for the last
	Above    tail
	HasBoard bool
	Path     string
}

// A tail is the last group of some rows, and how many of them are of each class.
// It is all that the places of later rows depend on.
type tail struct {
	Group  []byte
	Counts map[engine.Class]int64
}

func (t *task) countTail(ctx context.Context) (any, error) {
	if err := t.adopt(ctx); err != nil {
		return nil, err
	}
	last, keying := tail{Counts: make(map[engine.Class]int64)}, t.keying()
	var r codec.Record
	err := shuffle.Read(t.in, t.request.Part.From, t.request.Part.To, func(bucket int, key []byte) error {
		keying.record(bucket, key, &r)
		order := bytes.Compare(r.Group, last.Group)
		if order > 0 {
			last.Group = append(last.Group[:0], r.Group...)
			clear(last.Counts)
		}
		if order >= 0 {
			last.Counts[r.Class]++
		}
		return nil
	})
	return last, err
}

func (t *task) encodePart(ctx context.Context) (any, error) {
	if err := t.adopt(ctx); err != nil {
		return nil, err
	}
	p, sorted, added := &t.request.Part, t.newSorter(t.keying()), 0
	defer sorted.Close()
	err := shuffle.Read(t.in, p.From, p.To, func(bucket int, key []byte) error {
		added++ // the buffers take turns, so that all the memory is used
		return sorted.Buffer(added>>16%t.budget.workers).Add(ctx, bucket, key)
	})
	if err != nil {
		return nil, err
	}
	var above standing
	for _, class := range slices.Sorted(maps.Keys(p.Above.Counts)) {
		above.pass(p.Above.Group, class, p.Above.Counts[class])
	}
	t.output = destination{fs: t.config.fs, path: p.Path}
	err = t.output.publish(ctx, func(w io.Writer) error {
		output := t.schema.Output(p.HasBoard)
		if p.From != nil {
			output = output.WithoutHeader()
		}
		return t.emit(ctx, sorted, above, output, w)
	})
	return t.written, err
}
