package ingest

import (
	"context"

	"github.com/showdown/showdown/engine"
)

// Values is a record that a Go caller gives.
type Values struct {
	Name        string
	Hand, Board []engine.Card
	Columns     map[string]any
}

// valuesSource is what errors and the source column call them.
const valuesSource = "records"

// readValues copies records into chunks, so the caller may reuse their memory.
func (f *Feed) readValues(ctx context.Context) error {
	var item *workItem
	send := func() error { return f.items.put(ctx, item, func() { item = nil }) }
	position := int64(0)
	for v, err := range f.Values {
		if err != nil {
			return err
		}
		if item == nil {
			if item, err = f.items.get(ctx, valuesSource); err != nil {
				return err
			}
			f.Codec.StartValues(&item.chunk, valuesSource)
		}
		position++
		if item.chunk.AddValues(position, v.Name, v.Hand, v.Board, v.Columns) >= f.ChunkSize || ctx.Err() != nil {
			if err := send(); err != nil {
				return err
			}
		}
	}
	if err := context.Cause(ctx); err != nil || item == nil {
		return err // the records may have ended only because the job was stopped
	}
	return send()
}
