package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/findcoordinator"
	"github.com/segmentio/kafka-go/protocol/offsetcommit"
	"github.com/segmentio/kafka-go/protocol/offsetfetch"
)

// A Group is a consumer group, whose offsets are used without joining it.
type Group struct {
	Name string // "" for none
	// MustExist makes it an error if the group has no offsets, or has lost them.
	MustExist bool
}

// A commit is how far a group has read a partition, and under which leader.
type commit struct {
	offset int64
	epoch  int32
}

func (t *Topic) coordinator(ctx context.Context, l *layout, group string) (address string, err error) {
	response, err := ask[*findcoordinator.Response](ctx, t.pool, l.source, &findcoordinator.Request{Key: group})
	if err != nil {
		return "", err
	}
	return joinAddress(response.Host, response.Port), brokerError(response.ErrorCode)
}

// commits returns a group's commit for each partition that has a commit.
func (t *Topic) commits(ctx context.Context, l *layout, group string) (map[int]commit, error) {
	address, err := t.coordinator(ctx, l, group)
	if err != nil {
		return nil, err
	}
	asked := offsetfetch.RequestTopic{Name: t.name}
	for partition := range l.leaders {
		asked.PartitionIndexes = append(asked.PartitionIndexes, int32(partition))
	}
	var response *offsetfetch.Response
	hasEpochs := false
	err = t.pool.use(ctx, address, func(c *conn) (err error) {
		hasEpochs = c.offered[protocol.OffsetFetch].MaxVersion >= 5
		response, err = roundTrip[*offsetfetch.Response](c, &offsetfetch.Request{GroupID: group, Topics: []offsetfetch.RequestTopic{asked}})
		return err
	})
	if err != nil || errors.Is(brokerError(response.ErrorCode), kafkago.GroupIdNotFound) {
		return nil, err
	}
	commits, err := make(map[int]commit), brokerError(response.ErrorCode)
	for _, topic := range response.Topics {
		for _, p := range topic.Partitions {
			err = cmp.Or(err, brokerError(p.ErrorCode))
			if !hasEpochs {
				p.ComittedLeaderEpoch = noEpoch
			}
			if p.CommittedOffset >= 0 && uint(p.PartitionIndex) < uint(len(l.leaders)) {
				commits[int(p.PartitionIndex)] = commit{p.CommittedOffset, p.ComittedLeaderEpoch}
			}
		}
	}
	return commits, err
}

// Commit moves a group to the ends of a snapshot. That also renews offsets that have not moved.
func (t *Topic) Commit(ctx context.Context, group string, ranked Snapshot) error {
	if err := t.expect(ranked.TopicID); err != nil {
		return t.asFault(err)
	}
	committed := offsetcommit.RequestTopic{Name: t.name}
	for _, r := range ranked.Ranges {
		p := offsetcommit.RequestPartition{PartitionIndex: int32(r.Partition), CommittedOffset: r.End, CommittedLeaderEpoch: noEpoch}
		if r.Epoch != nil {
			p.CommittedLeaderEpoch = *r.Epoch
		}
		committed.Partitions = append(committed.Partitions, p)
	}
	err := t.retry(ctx, func(l *layout) error {
		address, err := t.coordinator(ctx, l, group)
		if err != nil {
			return err
		}
		response, err := ask[*offsetcommit.Response](ctx, t.pool, address, &offsetcommit.Request{
			GroupID: group, GenerationID: -1, RetentionTimeMs: -1, Topics: []offsetcommit.RequestTopic{committed},
		})
		if err != nil {
			return err
		}
		if len(response.Topics) != 1 {
			return errMalformed
		}
		for _, p := range response.Topics[0].Partitions {
			err = cmp.Or(err, brokerError(p.ErrorCode))
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("the ranking is written, but the offsets are not committed: %w", err)
	}
	return nil
}
