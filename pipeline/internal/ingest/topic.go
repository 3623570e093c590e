package ingest

import (
	"context"
	"errors"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// ReadTopic reads the topic with the given number, within the given bytes of memory.
func (f *Feed) ReadTopic(ctx context.Context, number, memory int) error {
	topic, left := f.Inputs.Topics[number], &f.state.Topics[number]
	if topic.Skipped {
		return nil
	}
	filler := f.Codec.ForTopic(topic.URL)
	return topic.Read(ctx, kafka.Reading{
		From: *left, Follow: f.Follow != nil, Memory: memory,
		Found: func(id string) { f.Change(func() { left.TopicID = id }) },
		Handle: func(ctx context.Context, messages *kafka.Fetched) error {
			return f.readMessages(ctx, filler, topic.URL, messages, left)
		},
	})
}

// readMessages copies fetched messages into chunks.
func (f *Feed) readMessages(ctx context.Context, filler *codec.Topic, address string, messages *kafka.Fetched, left *kafka.Snapshot) error {
	var item *workItem
	begin := func() (err error) {
		if item, err = f.items.get(ctx, address); err == nil {
			item.partition = new(messages.Partition)
			filler.Start(&item.chunk)
		}
		return err
	}
	send := func(next int64) error {
		return f.items.put(ctx, item, func() { left.Advance(messages, next) })
	}

	if err := begin(); err != nil {
		return err
	}
	var current *kafka.Message
	message := codec.Message{Partition: messages.Partition, Header: func(name string) []byte { return current.Header(name) }}
	err := messages.Each(func(m *kafka.Message) error {
		if current = m; m.Value == nil {
			item.tombstones++
			return nil
		}
		message.Offset, message.Time, message.Key, message.Value = m.Offset, m.Time, m.Key, m.Value
		size, err := filler.Add(ctx, &item.chunk, &message)
		if err == nil && size < f.ChunkSize {
			return nil
		}
		if unreadable, ok := errors.AsType[*record.Error](err); ok {
			return WithSource(address, unreadable)
		}
		if err != nil {
			return err
		}
		if err := send(m.Offset + 1); err != nil {
			return err
		}
		return begin()
	})
	if err != nil {
		return err
	}
	if f.Inputs.Count == 0 { // or else the phase is measured in bytes
		f.Meter.Done.Add(messages.After() - messages.Next)
	}
	return send(messages.After())
}
