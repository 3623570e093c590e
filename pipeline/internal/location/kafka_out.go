package location

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

type kafkaProducer struct {
	*kafka.Topic
	producer *kafka.Producer
	// partitions is how many the messages are spread over, or 0 for a ranking, which
	// keeps its order by going to the first alone.
	partitions int
	next       int // This partition gets the next message.
	keyed      bool
}

func openKafkaProducer(ctx context.Context, env *Env, url string) (producer, error) {
	topic, err := connect(&env.Kafka, url)
	if err != nil {
		return nil, err
	}
	p := &kafkaProducer{Topic: topic, keyed: env.Kafka.Keyed}
	if err = p.start(ctx, &env.Kafka); err == nil {
		return p, nil
	}
	topic.Close()
	if errors.Is(err, kafka.ErrNoTopic) {
		return nil, fault.Usagef("%s: no such topic: --create-topic creates it", url)
	}
	return nil, asFault(url, err)
}

func (p *kafkaProducer) start(ctx context.Context, options *KafkaOptions) error {
	if options.CreateTopic {
		if err := p.Create(ctx, max(1, options.Spread)); err != nil {
			return err
		}
	}
	count, err := p.Partitions(ctx)
	if err != nil {
		return err
	}
	if options.Spread > 0 {
		p.partitions = count
	}
	p.producer, err = p.NewProducer(ctx, max(1, p.partitions))
	return err
}

func (p *kafkaProducer) begin(ctx context.Context) messageDraft {
	if p.partitions > 0 {
		return &spreadDraft{kafkaProducer: p, ctx: ctx}
	}
	d := &rankingDraft{kafkaProducer: p, ctx: ctx, run: rand.Text()}
	if p.keyed {
		d.key = []byte{}
	}
	return d
}

type spreadDraft struct {
	*kafkaProducer
	ctx context.Context
}

func (d *spreadDraft) send(key, value []byte) error {
	partition := d.next
	d.next = (d.next + 1) % d.partitions
	return asFault(d.URL, d.producer.Add(d.ctx, partition, key, value))
}

func (d *spreadDraft) Commit() error { return asFault(d.URL, d.producer.Flush(d.ctx)) }
func (d *spreadDraft) Abort()        {}

// A rankingDraft adds the headers by which a consumer tells a whole ranking from
// a ranking that was cut short.
type rankingDraft struct {
	*kafkaProducer
	ctx  context.Context
	run  string
	rows int64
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
	return asFault(d.URL, d.producer.Add(d.ctx, 0, d.key, d.held, headers...))
}

// Commit ends an empty ranking with a row 0 that has no value.
func (d *rankingDraft) Commit() error {
	if err := d.sendHeld(true); err != nil {
		return err
	}
	return asFault(d.URL, d.producer.Flush(d.ctx))
}

// Abort leaves a ranking without its last row.
func (d *rankingDraft) Abort() {}
