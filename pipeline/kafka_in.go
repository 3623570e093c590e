package pipeline

import (
	"context"
	"slices"
	"time"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// A snapshot is what is left to read of a topic.
type snapshot struct {
	Ranges []kafka.Range `json:"ranges"` // by partition
	Window kafka.Window  `json:"window"`
}

type topicInput struct {
	*kafka.Topic
	snapshot
}

func (j *job) openTopics() error {
	window, err := j.config.Kafka.window(time.Now())
	if err != nil {
		return err
	}
	for _, url := range j.config.Inputs {
		if !kafka.IsURL(url) {
			continue
		}
		topic, err := j.config.Kafka.open(url, j.config.Logger)
		if err != nil {
			return err
		}
		j.topics = append(j.topics, &topicInput{topic, snapshot{Window: window}})
	}
	return nil
}

// snapshotTopics fixes the end of every topic before anything is read, unless a
// checkpoint has.
func (j *job) snapshotTopics(ctx context.Context) (err error) {
	for _, topic := range j.topics {
		if topic.Ranges != nil {
			continue
		}
		if topic.Ranges, err = topic.Snapshot(ctx, j.config.Kafka.Group, topic.Window); err != nil {
			return blameTopic(topic.URL, err)
		}
	}
	return nil
}

func (r *reading) readTopics(ctx context.Context) error {
	if r.config.Follow {
		return flow.Each(ctx, len(r.topics), func(ctx context.Context, i int) error {
			return r.readTopic(ctx, r.topics[i], r.budget.codec/len(r.topics))
		})
	}
	for _, topic := range r.topics {
		if err := r.readTopic(ctx, topic, r.budget.codec); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) readTopic(ctx context.Context, topic *topicInput, memory int) error {
	return blameTopic(topic.URL, topic.Read(ctx, kafka.Reading{
		Ranges: slices.Clone(topic.Ranges), Window: topic.Window, Follow: r.config.Follow,
		Memory: memory, Lag: &r.meter.lag,
		Handle: func(ctx context.Context, fetched *kafka.Fetched) error { return r.parcelOut(ctx, topic, fetched) },
	}))
}

// parcelOut copies fetched messages into chunks, and sends them to the workers.
func (r *reading) parcelOut(ctx context.Context, topic *topicInput, fetched *kafka.Fetched) error {
	var p *parcel
	begin := func() (err error) {
		if p, err = r.emptyParcel(ctx, topic.URL); err == nil {
			p.partition = new(fetched.Partition)
			r.schema.StartMessages(&p.chunk)
		}
		return err
	}
	dispatch := func(next int64) error {
		return r.dispatch(ctx, p, func() {
			if r.keeper != nil {
				topic.Ranges[fetched.Partition].Next = next
			}
		})
	}

	if err := begin(); err != nil {
		return err
	}
	err := fetched.Each(func(offset int64, value []byte) error {
		if value == nil {
			p.tombstones++
			return nil
		}
		if r.schema.AddMessage(&p.chunk, offset, value) < r.budget.chunkSize {
			return nil
		}
		if err := dispatch(offset + 1); err != nil {
			return err
		}
		return begin()
	})
	if err != nil {
		return err
	}
	if len(r.inputs) == 0 {
		r.meter.done.Add(fetched.After() - fetched.Next)
	}
	return dispatch(fetched.After())
}

func (j *job) commitOffsets(ctx context.Context) error {
	if j.config.Kafka.Group == "" {
		return nil
	}
	for _, topic := range j.topics {
		if err := topic.Commit(ctx, j.config.Kafka.Group, topic.Ranges); err != nil {
			return blameTopic(topic.URL, err)
		}
	}
	return nil
}
