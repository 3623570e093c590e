package s3

import (
	"context"
	"io"
	"io/fs"
)

// A Reader reads an object in any order, through a bounded cache of spans. While reads
// follow one another the spans grow, and several are fetched ahead at once. Its errors
// have been through [ReadFault].
type Reader struct {
	*io.SectionReader
	cache *cache
}

// NewReader returns a reader that takes about the given bytes of memory. The head, if any, is the object's first bytes.
func (c *Client) NewReader(ctx context.Context, object Object, head []byte, memory int) *Reader {
	spans := &cache{client: c, object: object, room: min(memory, (maxAhead+2)*maxSpan)}
	spans.spanSize = max(minSpan, spans.room/(maxAhead+2))
	spans.ctx, spans.cancel = context.WithCancelCause(ctx)
	if len(head) > 0 {
		spans.spans = []*span{{data: head, filled: true}}
		spans.room -= cap(head)
	}
	return &Reader{io.NewSectionReader(spans, 0, object.Size), spans}
}

// Prefetch says that these ranges, each a start and an end, are about to be read side by
// side. They are then fetched in parallel, and without the bytes between them.
func (r *Reader) Prefetch(ranges [][2]int64) { r.cache.expect(ranges) }

// Close waits for the fetches to stop.
func (r *Reader) Close() error {
	c := r.cache
	c.mu.Lock()
	c.cancel(fs.ErrClosed)
	c.spans, c.expected = nil, nil // a chunk may refer to the reader until it is reused
	c.mu.Unlock()
	c.fetches.Wait()
	return nil
}
