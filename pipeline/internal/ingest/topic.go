package ingest

import (
	"context"
	"errors"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/location"
)

func (r *reader) readTopic(ctx context.Context, number, memory int) error {
	topic, left := r.Inputs.Topics[number], &r.state.Topics[number]
	schema := r.Schema.ForTopic(topic.Address())
	return topic.Read(ctx, location.Reading{
		From: *left, Follow: r.Follow != nil, Memory: memory,
		Found: func(id string) { r.items.change(func() { left.TopicID = id }) },
		Handle: func(ctx context.Context, messages location.Messages) error {
			return r.readMessages(ctx, schema, topic.Address(), messages, left)
		},
	})
}

// readMessages copies fetched messages into chunks.
func (r *reader) readMessages(ctx context.Context, schema *codec.Schema, address string, messages location.Messages, left *location.Snapshot) error {
	var item *workItem
	begin := func() (err error) {
		if item, err = r.items.get(ctx, address); err == nil {
			item.partition = new(messages.Partition)
			schema.StartMessages(&item.chunk)
		}
		return err
	}
	send := func(next int64) error {
		return r.items.put(ctx, item, func() { left.Advance(&messages, next) })
	}

	if err := begin(); err != nil {
		return err
	}
	var current location.Message
	header := current.Header
	err := messages.Each(func(m location.Message) error {
		if current = m; m.Value == nil {
			item.tombstones++
			return nil
		}
		size, err := schema.AddFramed(ctx, &item.chunk, codec.Message{
			Partition: messages.Partition, Offset: m.Offset, Time: m.Time, Key: m.Key, Value: m.Value, Header: header,
		})
		if unreadable, ok := errors.AsType[*codec.Error](err); ok {
			return withSource(address, unreadable)
		}
		if err != nil || size < r.ChunkSize {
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
	if r.Inputs.Count == 0 { // or else the phase is measured in bytes
		r.Meter.Done.Add(messages.To - messages.From)
	}
	return send(messages.To)
}
