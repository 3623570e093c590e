package location

import (
	"context"
	"crypto/rand"
	"strconv"

	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

func openTopicOutput(ctx context.Context, options *KafkaOptions, url string) (*Output, error) {
	topic, err := kafka.Open(url, options.Options)
	if err != nil {
		return nil, err
	}
	producer, err := topic.NewProducer(ctx, options.CreateTopic, options.Spread)
	if err != nil {
		topic.Close()
		return nil, err
	}
	return &Output{Close: topic.Close, Publish: func(ctx context.Context, write func(sink.Opener) error) error {
		if options.Spread > 0 {
			if err := write(sink.ToMessages(func(key, value []byte) error { return producer.Add(ctx, key, value) })); err != nil {
				return err
			}
			return producer.Flush(ctx)
		}
		d := &rankingDraft{producer: producer, ctx: ctx, run: rand.Text()}
		if options.Keyed {
			d.key = []byte{}
		}
		if err := write(sink.ToMessages(d.send)); err != nil {
			return err // The ranking is left without its last row.
		}
		return d.commit()
	}}, nil
}

// A rankingDraft adds the headers by which a consumer tells a whole ranking from
// a ranking that was cut short.
type rankingDraft struct {
	producer *kafka.Producer
	ctx      context.Context
	run      string
	rows     int64
	// The latest row, which may turn out to be the last. Its key is nil unless rows have keys.
	key, held []byte
}

func (d *rankingDraft) send(key, value []byte) error {
	if d.rows > 0 {
		if err := d.sendHeld(false); err != nil {
			return err
		}
	}
	d.key, d.held = append(d.key[:0], key...), append(d.held[:0], value...)
	d.rows++
	return nil
}

func (d *rankingDraft) sendHeld(last bool) error {
	headers := []kafka.Header{
		{Key: "showdown-run", Value: d.run},
		{Key: "showdown-row", Value: strconv.FormatInt(d.rows, 10)},
		{Key: "showdown-last", Value: "true"},
	}
	if !last {
		headers = headers[:2]
	}
	return d.producer.Add(d.ctx, d.key, d.held, headers...)
}

// commit ends an empty ranking with a row 0 that has no value.
func (d *rankingDraft) commit() error {
	if err := d.sendHeld(true); err != nil {
		return err
	}
	return d.producer.Flush(d.ctx)
}
