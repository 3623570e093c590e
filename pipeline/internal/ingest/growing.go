package ingest

import (
	"context"
	"errors"
	"io"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// SendChunks sends what a growing input holds now. If onHashes is not nil, it gets the hashes of the
// records, in order. After each chunk, mark says how to advance the caller's own state.
func (f *Feed) SendChunks(ctx context.Context, source string, in codec.Input, onHashes func([]uint32), mark func(*codec.Reader) (advance func(), err error)) (*codec.Reader, error) {
	in.ChunkSize, in.Memory = f.ChunkSize, f.Memory
	chunks, err := f.Codec.NewReader(ctx, in)
	for err == nil {
		var item *workItem
		if item, err = f.items.get(ctx, source); err != nil {
			return nil, err
		}
		item.onHashes = onHashes
		var advance func()
		if err = chunks.Next(&item.chunk); err == nil {
			advance, err = mark(chunks)
		}
		if err != nil {
			f.items.free.Put(item)
			break
		}
		err = f.items.put(ctx, item, advance)
	}
	if errors.Is(err, io.EOF) {
		return chunks, nil
	}
	return nil, err
}

// Change alters a state that checkpoints store, at a time when none is being taken.
func (f *Feed) Change(alter func()) {
	f.items.sending.Lock()
	defer f.items.sending.Unlock()
	alter()
}

// Drain waits until the chunks that have been sent are finished.
func (f *Feed) Drain(ctx context.Context) error {
	var last chan struct{}
	f.Change(func() { last = f.items.lastSent })
	_, err := flow.Receive(ctx, last)
	return err
}
