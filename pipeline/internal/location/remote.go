package location

import (
	"context"
	"iter"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/pipeline/internal/s3"
)

// In S3, each request is a round trip. So the addresses are looked up together, and opening an
// object begins to fetch the next few.

const (
	maxRequests = 16 // at once, for each of these purposes
	// minHead is enough to tell an object's compression and format.
	minHead = 32 << 10
)

func lookUpAll(ctx context.Context, stores []Store) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxRequests)
	for _, store := range stores {
		if remote, ok := store.(*s3Store); ok {
			group.Go(func() error { return remote.lookUp(ctx) })
		}
	}
	return group.Wait()
}

// A headFetcher fetches the first bytes of objects, or the whole of small objects, before they are opened.
type headFetcher struct {
	memory  int
	ctx     context.Context
	cancel  context.CancelFunc
	fetches sync.WaitGroup
	mu      sync.Mutex // for all heads
}

func newHeadFetcher(memory int) *headFetcher {
	f := &headFetcher{memory: min(memory, 32<<20)}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	return f
}

func (f *headFetcher) close() {
	f.cancel()
	f.fetches.Wait()
}

// A head is the start of one object. The heads of a pass over the inputs are a list that
// points only forward, so the heads that are passed over become garbage.
type head struct {
	fetcher *headFetcher
	object  Object
	size    int
	next    *head

	ready chan struct{} // nil until the fetch begins
	data  []byte
	err   error
	taken bool
}

// attach gives each remote object its head. Nothing is fetched until an object is opened.
func (f *headFetcher) attach(objects iter.Seq2[Object, error]) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		var waiting []Object // These objects wait until the next few heads are known.
		last := new(head)
		for object, err := range objects {
			if err != nil {
				yield(object, err)
				return
			}
			if _, remote := object.store.(*s3Store); remote && object.Independent() && object.hasContent() {
				object.head = &head{fetcher: f, object: object, size: f.headSize(object)}
				f.mu.Lock()
				last.next, last = object.head, object.head
				f.mu.Unlock()
			}
			if waiting = append(waiting, object); len(waiting) > maxRequests || waiting[0].head == nil {
				if !yield(waiting[0], nil) {
					return
				}
				waiting = slices.Delete(waiting, 0, 1)
			}
		}
		for _, object := range waiting {
			if !yield(object, nil) {
				return
			}
		}
	}
}

func (f *headFetcher) headSize(object Object) int {
	if object.Size <= int64(f.memory/4) {
		return int(object.Size)
	}
	return int(min(object.Size, minHead))
}

// take waits for the bytes, and begins to fetch the heads that follow. It returns no bytes
// for a nil head, or when it is called a second time.
func (h *head) take(ctx context.Context) ([]byte, error) {
	if h == nil || !h.claim() {
		return nil, nil
	}
	select {
	case <-h.ready:
		data := h.data
		h.data = nil
		return data, h.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (h *head) claim() bool {
	h.fetcher.mu.Lock()
	defer h.fetcher.mu.Unlock()
	if h.taken {
		return false
	}
	// Every worker opens small objects, so each small object may bring in only a little.
	room := min(h.fetcher.memory, maxRequests*max(h.size, minHead))
	h.begin()
	for next, n := h.next, 1; next != nil && n < maxRequests && next.size <= room; next, n = next.next, n+1 {
		next.begin()
		room -= next.size
	}
	h.taken, h.next = true, nil
	return true
}

func (h *head) begin() {
	if h.ready != nil {
		return
	}
	h.ready, h.data = make(chan struct{}), make([]byte, h.size)
	h.fetcher.fetches.Go(func() {
		defer close(h.ready)
		store := h.object.store.(*s3Store)
		h.err = s3.ReadFault(h.object.Name, store.client.ReadRange(h.fetcher.ctx, store.pinned(h.object), h.data, 0))
	})
}
