package location

import (
	"context"
	"errors"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// KafkaOptions apply to all of a job's topics.
type KafkaOptions struct {
	kafka.Options
	Group       kafka.Group
	Memory      int // for reading ahead of the snapshot
	Window      kafka.Window
	CreateTopic bool
	Keyed       bool // the rows of the output have keys
	// Spread, if not 0, makes the output records and no ranking: they go to all
	// partitions in turn, and a created topic gets Spread partitions.
	Spread int
}

var kafkaScheme = scheme{name: "kafka", owns: kafka.IsURL, openTopic: openKafkaTopic, produce: openKafkaProducer}

// SameTopic reports whether two addresses are known to name one topic.
func SameTopic(a, b string) bool { return kafka.SameTopic(a, b) }

func connect(options *KafkaOptions, url string) (*kafka.Topic, error) {
	if options.Timeout < 0 {
		return nil, fault.Usagef("--kafka-timeout must be positive")
	}
	topic, err := kafka.Open(url, options.Options)
	return topic, asFault(url, err)
}

// asFault turns an error from Kafka into a fault, if no retry will mend it.
func asFault(url string, err error) error {
	if refused, ok := errors.AsType[*kafka.RefusedError](err); ok {
		return &fault.Usage{Reason: refused.Reason}
	}
	if lost, ok := errors.AsType[*kafka.DataError](err); ok {
		return &fault.Input{Source: url, Reason: lost.Reason}
	}
	return err
}

type kafkaTopic struct {
	topic   *kafka.Topic
	options *KafkaOptions
}

func openKafkaTopic(env *Env, url string) (Topic, error) {
	topic, err := connect(&env.Kafka, url)
	return kafkaTopic{topic, &env.Kafka}, err
}

func (t kafkaTopic) Address() string { return t.topic.URL }
func (t kafkaTopic) Close()          { t.topic.Close() }

func (t kafkaTopic) Snapshot(ctx context.Context) (Snapshot, error) {
	ranges, err := t.topic.Snapshot(ctx, t.options.Group, t.options.Window, t.options.Memory)
	return Snapshot{ranges, t.options.Window, t.topic.ID()}, asFault(t.Address(), err)
}

func (t kafkaTopic) Read(ctx context.Context, r Reading) error {
	if err := t.topic.Expect(r.From.TopicID); err != nil {
		return asFault(t.Address(), err)
	}
	return asFault(t.Address(), t.topic.Read(ctx, kafka.Reading{
		Ranges: slices.Clone(r.From.Ranges), Window: r.From.Window, Follow: r.Follow, Memory: r.Memory, Found: r.Found,
		Handle: func(ctx context.Context, fetched *kafka.Fetched) error {
			messages := Messages{Partition: fetched.Partition, From: fetched.Next, To: fetched.After(), Each: fetched.Each}
			messages.Witness = func() *kafka.Witness { return fetched.Witness }
			if r.Follow {
				messages.Epoch = fetched.Epoch
			}
			return r.Handle(ctx, messages)
		},
	}))
}

func (t kafkaTopic) Commit(ctx context.Context, ranked Snapshot) error {
	if t.options.Group.Name == "" {
		return nil
	}
	if err := t.topic.Expect(ranked.TopicID); err != nil {
		return asFault(t.Address(), err)
	}
	return asFault(t.Address(), t.topic.Commit(ctx, t.options.Group.Name, ranked.Ranges))
}
