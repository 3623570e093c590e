package location

import (
	"context"
	"slices"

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

var kafkaScheme = scheme{name: "kafka", owns: kafka.IsURL}

// A Topic is one of a job's inputs.
type Topic struct {
	*kafka.Topic
	// Skipped means that the topic was named before. Like a skipped object, it keeps its number.
	Skipped bool
}

func (in *Inputs) openTopic(url string) error {
	topic, err := kafka.Open(url, in.env.Kafka.Options)
	if err == nil {
		repeated := slices.ContainsFunc(in.Topics, func(earlier Topic) bool { return kafka.SameTopic(earlier.URL, url) })
		in.Topics = append(in.Topics, Topic{topic, repeated})
	}
	return err
}

// Snapshot fixes the end of every topic.
func (in *Inputs) Snapshot(ctx context.Context) (snapshots []kafka.Snapshot, err error) {
	options := &in.env.Kafka
	for _, topic := range in.Topics {
		var snapshot kafka.Snapshot
		if !topic.Skipped {
			if snapshot, err = topic.Snapshot(ctx, options.Group, options.Window, options.Memory); err != nil {
				return nil, err
			}
		}
		snapshots = append(snapshots, snapshot)
	}
	return snapshots, nil
}

// Commit tells the job's consumer group, if it has one, that the snapshots are ranked.
func (in *Inputs) Commit(ctx context.Context, ranked []kafka.Snapshot) error {
	for i, topic := range in.Topics {
		if group := in.env.Kafka.Group.Name; group != "" && !topic.Skipped {
			if err := topic.Commit(ctx, group, ranked[i]); err != nil {
				return err
			}
		}
	}
	return nil
}
