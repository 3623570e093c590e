package kafka

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/listoffsets"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// eachLeader calls work, in parallel, with the partitions that each broker leads.
func (l *layout) eachLeader(ctx context.Context, partitions []int, work func(ctx context.Context, address string, partitions []int) error) error {
	led := make(map[string][]int)
	for _, partition := range partitions {
		leader, err := l.leaderOf(partition)
		if err != nil {
			return err
		}
		led[leader.address] = append(led[leader.address], partition)
	}
	addresses := slices.Collect(maps.Keys(led))
	return flow.Each(ctx, len(addresses), func(ctx context.Context, i int) error { return work(ctx, addresses[i], led[addresses[i]]) })
}

// offsetsAt returns, by partition, the first offset at or after a time, or -1. It takes
// one request for each broker, and fails if a partition's leader has changed since the layout.
func (t *Topic) offsetsAt(ctx context.Context, l *layout, partitions []int, timestamp int64, isolation kafkago.IsolationLevel) ([]int64, error) {
	offsets := make([]int64, len(l.leaders))
	return offsets, l.eachLeader(ctx, partitions, func(ctx context.Context, address string, partitions []int) error {
		asked := listoffsets.RequestTopic{Topic: t.name}
		for _, p := range partitions {
			asked.Partitions = append(asked.Partitions, listoffsets.RequestPartition{Partition: int32(p), CurrentLeaderEpoch: l.leaders[p].epoch, Timestamp: timestamp})
		}
		response, err := ask[*listoffsets.Response](ctx, t.pool, address, &listoffsets.Request{
			ReplicaID: -1, IsolationLevel: int8(isolation), Topics: []listoffsets.RequestTopic{asked},
		})
		if err != nil {
			return err
		}
		if len(response.Topics) != 1 || len(response.Topics[0].Partitions) != len(partitions) {
			return errMalformed
		}
		for _, answer := range response.Topics[0].Partitions {
			if err := brokerError(answer.ErrorCode); err != nil {
				return fmt.Errorf("partition %d: %w", answer.Partition, err)
			}
			if !slices.Contains(partitions, int(answer.Partition)) {
				return errMalformed
			}
			offsets[answer.Partition] = answer.Offset
		}
		return nil
	})
}

func numbersBelow(count int) (numbers []int) {
	for number := range count {
		numbers = append(numbers, number)
	}
	return numbers
}

// committedRanges returns what is committed now in each partition, from a given time on. It has
// no use for an upper time: timestamps need not ascend, so all is read, and filtered.
func (t *Topic) committedRanges(ctx context.Context, l *layout, since time.Time) (ranges []Range, err error) {
	partitions, from := numbersBelow(len(l.leaders)), kafkago.FirstOffset
	if !since.IsZero() {
		from = max(0, since.UnixMilli())
	}
	ends, err := t.offsetsAt(ctx, l, partitions, kafkago.LastOffset, kafkago.ReadCommitted)
	if err != nil {
		return nil, err
	}
	starts, err := t.offsetsAt(ctx, l, partitions, from, kafkago.ReadCommitted)
	if err != nil {
		return nil, err
	}
	for _, p := range partitions {
		r := Range{Partition: p, Next: starts[p], End: ends[p], Epoch: l.leaders[p].knownEpoch()}
		if r.Next < 0 || r.Next > r.End {
			r.Next = r.End
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

func (l leader) knownEpoch() *int32 {
	if l.epoch == noEpoch {
		return nil
	}
	return &l.epoch
}
