package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol/fetch"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/showdown/showdown/pipeline/internal/flow"
)

// Reading describes one reading of a topic.
type Reading struct {
	From Snapshot
	// Found, if not nil, is told the topic's id before the first call of Handle.
	Found func(id string)
	// Follow reads on beyond the ends, and into new partitions, until ctx ends.
	Follow bool
	// Memory bounds the buffers for fetched and decompressed batches.
	Memory int
	// Handle is called in parallel for different partitions, and in order for each.
	// It may lower End, to stop the reading of a partition there.
	Handle func(context.Context, *Fetched) error
}

// A partition is the state of reading one partition. It belongs to one lane at a time.
type partition struct {
	Range
	leader     leader
	batchEpoch int32     // of the last batch that was read
	served     time.Time // when it last had its turn
	lag        int64     // as last added to the health
	// nextWitness takes the place of the Witness once the Witness has shown that both messages are from the same topic.
	nextWitness atomic.Pointer[Witness]
	// failingSince is in Unix nanoseconds, or 0 if its last fetch worked.
	failingSince atomic.Int64
}

func (p *partition) backlog() int64 { return max(0, p.End-p.Next) }

func (p *partition) fail(since time.Time) { p.failingSince.CompareAndSwap(0, since.UnixNano()) }

func (p *partition) reportLag(health *Health) {
	health.Lag.Add(p.backlog() - p.lag)
	p.lag = p.backlog()
}

// A lane fetches some of the partitions that one broker leads, many in one request.
type lane struct {
	*Reading
	topic      *Topic
	memory     workspaces
	address    string
	partitions []*partition
}

// A handleError is an error of [Reading.Handle], which no retry must repeat.
type handleError struct{ error }

// run reads until all is read, or something fails. Ending the context fetching
// stops it between two calls of Handle.
func (l *lane) run(ctx, fetching context.Context) error {
	start := time.Now()
	if err := l.checkEpochs(fetching); err != nil {
		return l.failed(fetching, l.partitions, start, err)
	}
	for {
		busy, idle := l.choose()
		if len(busy)+len(idle) == 0 {
			return nil
		}
		if err := l.fetchOnce(ctx, fetching, busy, idle); err != nil {
			return err
		}
	}
}

func (l *lane) failed(fetching context.Context, partitions []*partition, since time.Time, err error) error {
	if fetching.Err() != nil {
		return context.Cause(fetching)
	}
	for _, p := range partitions {
		p.fail(since)
	}
	return err
}

// checkEpochs makes sure that a new leader has all the records that the old leader had.
func (l *lane) checkEpochs(ctx context.Context) error {
	var changed []*partition
	var queries []epochQuery
	for _, p := range l.partitions {
		switch {
		case p.Epoch == nil || p.leader.epoch == noEpoch:
			p.Epoch = p.leader.knownEpoch()
		case p.leader.epoch < *p.Epoch:
			return fmt.Errorf("partition %d is back at an earlier leader epoch: was the topic made anew? %w", p.Partition, kafkago.UnknownLeaderEpoch)
		case p.leader.epoch > *p.Epoch:
			changed, queries = append(changed, p), append(queries, epochQuery{p.Partition, p.leader.epoch, *p.Epoch})
		}
	}
	ends, err := l.topic.epochEnds(ctx, l.address, queries)
	for i, end := range ends {
		p := changed[i]
		needed := p.End
		if l.Follow { // what it has not read, it has not shown
			needed = p.Next
		}
		if end.offset < needed || end.epoch < p.batchEpoch {
			return dataErrorf("", "partition %d was truncated by an unclean election: records before offset %d are gone or replaced", p.Partition, needed)
		}
		p.Epoch = p.leader.knownEpoch()
	}
	return err
}

// choose takes the partitions with a backlog that have waited longest: one partition with a
// large backlog, or many with small backlogs. A follower also asks about all idle partitions.
func (l *lane) choose() (busy, idle []*partition) {
	const enoughOffsets, most = 10_000, 64
	slices.SortStableFunc(l.partitions, func(a, b *partition) int { return a.served.Compare(b.served) })
	var offsets int64
	for _, p := range l.partitions {
		switch {
		case p.backlog() == 0 && l.Follow:
			idle = append(idle, p)
		case p.backlog() > 0 && offsets < enoughOffsets && len(busy) < most:
			busy, offsets = append(busy, p), offsets+p.backlog()
		}
	}
	return busy, idle
}

// request shares some bytes among partitions.
func request(partitions []*partition, bytes int) (asked []fetch.RequestPartition) {
	for _, p := range partitions {
		asked = append(asked, fetch.RequestPartition{
			Partition: int32(p.Partition), CurrentLeaderEpoch: p.leader.epoch, FetchOffset: p.Next, LogStartOffset: -1,
			PartitionMaxBytes: int32(max(1, bytes/len(partitions))),
		})
	}
	return asked
}

var errNoProgress = errors.New("the broker returns no records below the end of the partition")

func (l *lane) fetchOnce(ctx, fetching context.Context, busy, idle []*partition) error {
	const busyBytes, idleBytes, longPoll = 1 << 20, 256 << 10, time.Second
	start, asked := time.Now(), slices.Concat(busy, idle)
	wait := min(longPoll, l.topic.options.Timeout/4)
	r, held, err := l.topic.fetch(fetching, l.address, append(request(busy, busyBytes), request(idle, idleBytes)...), wait, l.memory)
	if err != nil {
		return l.failed(fetching, asked, start, err)
	}
	var failure error
	for i, p := range asked {
		answer, answered := r.partitions[p.Partition]
		if !answered && r.throttle > 0 {
			continue
		}
		// Only the first partition is sure to get a batch.
		err := l.take(ctx, p, answer, &held.decompressor, i == 0 && !l.Follow || !answered)
		if l.topic.finalError(err) != nil {
			failure = err
			break
		} else if err != nil {
			p.fail(start)
			failure = cmp.Or(failure, fmt.Errorf("partition %d: %w", p.Partition, err))
		}
	}
	l.memory.free.Put(held)
	if failure == nil && r.throttle > 0 {
		_, failure = flow.Receive(fetching, time.After(r.throttle))
	}
	return failure
}

func (l *lane) take(ctx context.Context, p *partition, answer kmsg.FetchResponseTopicPartition, d *decompressor, mustAdvance bool) error {
	fetched := &Fetched{Range: p.Range, aborted: answer.AbortedTransactions, window: l.From.Window, following: l.Follow, decompressor: d}
	switch err := cmp.Or(brokerError(answer.ErrorCode), fetched.load(answer.RecordBatches)); {
	case errors.Is(err, kafkago.OffsetOutOfRange) && l.topic.knownID() == "":
		return dataErrorf("Checkpoint", "partition %d: offset %d was lost to retention, or truncated, before it was read, or the topic was made anew: %s", p.Partition, p.Next, startAgain)
	case errors.Is(err, kafkago.OffsetOutOfRange):
		return dataErrorf("", "partition %d: offset %d was lost to retention, or truncated, before it was read", p.Partition, p.Next)
	case err != nil:
		return err
	case len(fetched.batches) == 0 && mustAdvance:
		return errNoProgress
	}
	p.failingSince.Store(0)
	defer p.reportLag(l.topic.options.Health)
	if l.Follow {
		p.End, fetched.End = answer.LastStableOffset, math.MaxInt64
	}
	if len(fetched.batches) == 0 {
		return nil
	}
	if err := l.Handle(ctx, fetched); err != nil {
		return handleError{err}
	}
	p.Next, p.End, p.Witness = fetched.After(), min(p.End, fetched.End), fetched.Witness
	if fetched.first != nil {
		p.nextWitness.Store(fetched.first)
	}
	p.served, p.batchEpoch = time.Now(), fetched.batches[len(fetched.batches)-1].PartitionLeaderEpoch
	return nil
}
