package kafka

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// After an unclean election, the new leader may lack the end of the old leader's log,
// and gives those offsets to other records. Offsets alone cannot show that. So a
// reader remembers the leader's epoch beside an offset, and when it meets a later
// epoch it asks where the earlier epoch ended (KIP-320).

// An epochQuery asks a partition's current leader about an earlier epoch.
type epochQuery struct {
	partition        int
	current, earlier int32
}

// An epochEnd is the answer: the latest epoch, up to the queried epoch, of which the log has
// records, and the offset that follows them.
type epochEnd struct {
	epoch  int32
	offset int64
}

// epochEnds answers in the order of the queries.
func (t *Topic) epochEnds(ctx context.Context, address string, queries []epochQuery) (ends []epochEnd, err error) {
	if len(queries) == 0 {
		return nil, nil
	}
	err = t.pool.use(ctx, address, func(c *conn) (err error) {
		ends, err = c.epochEnds(t.name, queries)
		return err
	})
	return ends, err
}

// epochEnds asks through kmsg, since kafka-go lacks the request OffsetForLeaderEpoch.
func (c *conn) epochEnds(topic string, queries []epochQuery) (ends []epochEnd, err error) {
	const consumer = -1 // This replica id means that no broker is asking.
	asked := kmsg.OffsetForLeaderEpochRequestTopic{Topic: topic}
	for _, q := range queries {
		partition := kmsg.OffsetForLeaderEpochRequestTopicPartition{Partition: int32(q.partition), CurrentLeaderEpoch: q.current, LeaderEpoch: q.earlier}
		asked.Partitions = append(asked.Partitions, partition)
	}
	request := &kmsg.OffsetForLeaderEpochRequest{ReplicaID: consumer, Topics: []kmsg.OffsetForLeaderEpochRequestTopic{asked}}
	var response kmsg.OffsetForLeaderEpochResponse
	if err := c.exchange(request, &response, 2, 3, errMalformed); err != nil || len(response.Topics) == 0 {
		return nil, cmp.Or(err, errMalformed)
	}
	answers := make(map[int]epochEnd)
	for _, p := range response.Topics[0].Partitions {
		if err := brokerError(p.ErrorCode); err != nil {
			return nil, fmt.Errorf("partition %d: %w", p.Partition, err)
		}
		answers[int(p.Partition)] = epochEnd{p.LeaderEpoch, p.EndOffset}
	}
	for _, q := range queries {
		end, answered := answers[q.partition]
		switch {
		case !answered:
			return nil, errMalformed
		case end.offset < 0:
			// The log has no later epoch, so nothing in it was replaced. If it is
			// merely shorter, a fetch finds its offset out of range.
			end = epochEnd{q.earlier, math.MaxInt64}
		}
		ends = append(ends, end)
	}
	return ends, nil
}
