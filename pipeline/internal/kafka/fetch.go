package kafka

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/fetch"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// Version 4 of a fetch has transactions, 9 leader epochs, and 10 zstd.
const oldestFetch, latestFetch = 4, 11

// A response is the answer to one fetch.
type response struct {
	throttle   time.Duration // how long the broker's quota makes us wait
	partitions map[int]kmsg.FetchResponseTopicPartition
}

// parseResponse does not copy the batches. The last batch of a partition may be cut short.
func parseResponse(data []byte, version int16) (r response, err error) {
	const correlation = 4
	parsed := kmsg.FetchResponse{Version: version}
	if len(data) < correlation || parsed.ReadFrom(data[correlation:]) != nil {
		return r, errMalformed
	}
	r = response{time.Duration(parsed.ThrottleMillis) * time.Millisecond, make(map[int]kmsg.FetchResponseTopicPartition)}
	for _, topic := range parsed.Topics { // a throttled fetch has none
		for _, p := range topic.Partitions {
			slices.SortFunc(p.AbortedTransactions, func(a, b abortedTxn) int { return cmp.Compare(a.FirstOffset, b.FirstOffset) })
			r.partitions[int(p.Partition)] = p
		}
	}
	return r, brokerError(parsed.ErrorCode)
}

// A workspace is the memory to hold and decompress one response.
type workspace struct {
	buffer       []byte
	decompressor decompressor
}

// workspaces lends them to the responses that have begun to arrive. So a fetch that
// is waiting for records takes no memory, however many brokers there are.
type workspaces struct {
	free     flow.Pool[workspace]
	maxBatch int // as stored
}

func newWorkspaces(memory int) workspaces {
	// Each needs a response, a zstd window and a record. More memory buys more of them.
	const least, most = 8 << 20, 8
	count := min(max(1, memory/least), most)
	w := workspaces{free: make(flow.Pool[workspace], count), maxBatch: max(2<<20, min(memory/4, 4<<20+memory/32))}
	for range count {
		w.free.Put(&workspace{decompressor: decompressor{limit: w.maxBatch}})
	}
	return w
}

// fetch returns a response, and the workspace that holds it, which the caller gives back.
//
// The partitions' own limits bound the response, but for its first batch, which comes
// whole. A limit on the total would make some brokers drop the list of aborted transactions.
func (t *Topic) fetch(ctx context.Context, address string, partitions []fetch.RequestPartition, wait time.Duration, memory workspaces) (r response, held *workspace, err error) {
	limit := memory.maxBatch
	for _, p := range partitions {
		limit += int(p.PartitionMaxBytes) + 64
	}
	err = t.pool.use(ctx, address, func(c *conn) error {
		version, err := c.version(protocol.Fetch, oldestFetch, latestFetch)
		if err != nil {
			return err
		}
		err = protocol.WriteRequest(c, version, 0, clientID, &fetch.Request{
			ReplicaID: -1, MaxWaitTime: int32(wait.Milliseconds()), MinBytes: 1, MaxBytes: math.MaxInt32,
			IsolationLevel: int8(kafkago.ReadCommitted), SessionEpoch: -1,
			Topics: []fetch.RequestTopic{{Topic: t.name, Partitions: partitions}},
		})
		if err != nil {
			return err
		}
		size, err := c.responseSize()
		if err != nil || size > limit {
			return cmp.Or(err, errTooLarge)
		}
		if held, err = memory.free.Get(ctx); err != nil {
			return err
		}
		held.buffer = slices.Grow(held.buffer[:0], size)[:size]
		_ = c.SetDeadline(time.Now().Add(t.pool.timeout)) // the wait for memory was not the broker's
		if _, err := io.ReadFull(c, held.buffer); err != nil {
			return err
		}
		r, err = parseResponse(held.buffer, version)
		return err
	})
	if err != nil && held != nil {
		memory.free.Put(held)
	}
	return r, held, err
}
