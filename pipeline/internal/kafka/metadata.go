package kafka

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/createtopics"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// A layout is where a topic's partitions are. It does not change.
type layout struct {
	id         string           // This is the topic's id as Kafka's tools spell it, or "" before Kafka 2.8.
	brokers    map[int32]string // addresses by id
	controller int32
	leaders    []leader // by partition
	source     string   // the address of the broker that said so
}

// A leader serves a partition. Its epoch rises with each election.
type leader struct {
	address string // It is "" while the partition has no leader.
	epoch   int32  // It is noEpoch if the broker is too old to have epochs.
}

const noEpoch = -1

func (l *layout) leaderOf(partition int) (leader, error) {
	if partition >= len(l.leaders) || l.leaders[partition].address == "" {
		return leader{}, fmt.Errorf("partition %d: %w", partition, kafkago.LeaderNotAvailable)
	}
	return l.leaders[partition], nil
}

func joinAddress(host string, port int32) string {
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

// describe asks one broker about this topic alone, and never creates it. With
// errTopicUnknown, it still returns the brokers.
func (t *Topic) describe(ctx context.Context, address string) (*layout, error) {
	// kafka-go lacks the versions of this request that have a topic's id.
	request := &kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: &t.name}}}
	var response kmsg.MetadataResponse
	err := t.pool.use(ctx, address, func(c *conn) error { return c.exchange(request, &response, 4, 12, io.ErrUnexpectedEOF) })
	if err != nil {
		return nil, err
	}
	if len(response.Topics) != 1 || len(response.Brokers) == 0 {
		return nil, kafkago.BrokerNotAvailable // it has just started, and knows nothing yet
	}
	topic := response.Topics[0]
	l := &layout{brokers: map[int32]string{}, controller: response.ControllerID, leaders: make([]leader, len(topic.Partitions)), source: address}
	if topic.TopicID != ([16]byte{}) {
		l.id = base64.RawURLEncoding.EncodeToString(topic.TopicID[:])
	}
	for _, broker := range response.Brokers {
		l.brokers[broker.NodeID] = joinAddress(broker.Host, broker.Port)
	}
	for _, p := range topic.Partitions {
		if uint(p.Partition) >= uint(len(l.leaders)) {
			return nil, errMalformed
		}
		if response.Version < 7 {
			p.LeaderEpoch = noEpoch
		}
		l.leaders[p.Partition] = leader{l.brokers[p.Leader], p.LeaderEpoch}
	}
	if err = brokerError(topic.ErrorCode); errors.Is(err, kafkago.UnknownTopicOrPartition) {
		err = errTopicUnknown
	}
	if err == nil {
		err = t.expect(l.id)
	}
	return l, err
}

// nextBrokerAfter is how long one broker has to answer before another is asked too.
const nextBrokerAfter = 250 * time.Millisecond

// refresh takes the first answer of any broker, so that a hung broker costs little.
// It begins with another broker each time, since a broker's answer may be out of date.
func (t *Topic) refresh(ctx context.Context) (*layout, error) {
	addresses := t.bootstrap
	if known := t.layout.Load(); known != nil {
		addresses = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(addresses), maps.Values(known.brokers)))))
		next := slices.Index(addresses, known.source) + 1
		addresses = slices.Concat(addresses[next:], addresses[:next])
	}
	type answer struct {
		layout *layout
		err    error
	}
	answers := make(chan answer, len(addresses))
	var asking sync.WaitGroup
	defer asking.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var failure error
	for asked, failed := 0, 0; failed < len(addresses); {
		var patience <-chan time.Time
		if asked < len(addresses) {
			address := addresses[asked]
			asking.Go(func() {
				l, err := t.describe(ctx, address)
				answers <- answer{l, err}
			})
			asked, patience = asked+1, time.After(nextBrokerAfter)
		}
		select {
		case <-patience:
		case a := <-answers:
			if a.err == nil {
				t.layout.Store(a.layout)
			}
			if a.layout != nil || t.permanentError(a.err) != nil {
				return a.layout, a.err
			}
			failed, failure = failed+1, cmp.Or(failure, a.err)
		}
	}
	return nil, failure
}

// retry calls try with the known layout, and after each failure with a fresh layout,
// so that a change of leader or a broker's restart does not fail the job.
func (t *Topic) retry(ctx context.Context, try func(*layout) error) error {
	known := t.layout.Load()
	return t.asFault(t.retryFor(ctx, t.options.Timeout, func() (err error) {
		current := known
		known = nil
		if current == nil {
			if current, err = t.refresh(ctx); err != nil {
				return err
			}
		}
		return try(current)
	}))
}

// contactTimeout bounds the first request, whose failure is more likely a mistyped
// address than an outage.
const contactTimeout = 10 * time.Second

// contact makes the first request. It calls missing if the topic is unknown.
func (t *Topic) contact(ctx context.Context, missing func(*layout) error) (found *layout, err error) {
	timeout := min(contactTimeout, t.options.Timeout)
	err = t.retryFor(ctx, timeout, func() error {
		attempt, cancel := context.WithTimeoutCause(ctx, timeout, os.ErrDeadlineExceeded)
		defer cancel()
		if found, err = t.refresh(attempt); errors.Is(err, errTopicUnknown) {
			return missing(found)
		}
		return err
	})
	return found, err
}

// countPartitions returns how many partitions there are. It is meant as the first request.
func (t *Topic) countPartitions(ctx context.Context) (int, error) {
	// A topic made a moment ago may not have reached every broker.
	grace := time.Now().Add(min(firstWarning, t.options.Timeout/4) / 2)
	found, err := t.contact(ctx, func(*layout) error {
		if time.Now().After(grace) {
			return errNoTopic
		}
		return kafkago.UnknownTopicOrPartition
	})
	if err != nil {
		return 0, err
	}
	return len(found.leaders), nil
}

// ensureExists makes the topic, unless it exists, and waits until a broker knows of it.
func (t *Topic) ensureExists(ctx context.Context, partitions int) error {
	_, err := t.contact(ctx, func(l *layout) error {
		return cmp.Or[error](t.create(ctx, l, partitions), kafkago.UnknownTopicOrPartition)
	})
	return err
}

func (t *Topic) create(ctx context.Context, l *layout, partitions int) error {
	var response *createtopics.Response
	err := t.pool.use(ctx, cmp.Or(l.brokers[l.controller], l.source), func(c *conn) (err error) {
		replicas := -1 // the brokers' default, which only Kafka 2.4 and later can be asked for
		if c.offered[protocol.CreateTopics].MaxVersion < 4 {
			replicas = min(3, len(l.brokers))
		}
		response, err = roundTrip[*createtopics.Response](c, &createtopics.Request{
			TimeoutMs: int32(t.pool.timeout.Milliseconds() / 2),
			Topics:    []createtopics.RequestTopic{{Name: t.name, NumPartitions: int32(partitions), ReplicationFactor: int16(replicas)}},
		})
		return err
	})
	if err != nil {
		return err
	}
	for _, topic := range response.Topics {
		if err := brokerError(topic.ErrorCode); !errors.Is(err, kafkago.TopicAlreadyExists) {
			return err
		}
	}
	return nil
}
