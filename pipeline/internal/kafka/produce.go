package kafka

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"time"

	"github.com/klauspost/compress/s2"
	kafkago "github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/initproducerid"
	"github.com/segmentio/kafka-go/protocol/produce"
	"github.com/segmentio/kafka-go/protocol/rawproduce"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

// A Producer appends to the first partitions of a topic, exactly once and in
// order. It sends one batch at a time, with an id and a sequence number by which
// the broker recognises a batch that it has already stored.
type Producer struct {
	topic      *Topic
	id         int64
	epoch      int16
	partitions []pending
	next       int // This partition gets the next message.
	// batchSize starts well under the brokers' default limit, and falls to the topic's limit.
	batchSize int
	hasKeys   bool
}

// pending is the messages that wait for one partition.
type pending struct {
	messages []byte // the key, value and headers of each
	ends     []int
	sequence int32
}

// A Header is a named value beside a message's own.
type Header struct{ Key, Value string }

// NewProducer is meant as the first request. If spread is 0, all messages go to the first partition, and so keep
// their order. Otherwise they go to all partitions in turn, and a topic that is created gets spread partitions.
func (t *Topic) NewProducer(ctx context.Context, create bool, spread int) (*Producer, error) {
	if create {
		if err := t.ensureExists(ctx, max(1, spread)); err != nil {
			return nil, t.asFault(err)
		}
	}
	partitions, err := t.countPartitions(ctx)
	switch {
	case errors.Is(err, errNoTopic):
		return nil, fault.Usagef("Kafka.CreateTopic", "%s: no such topic: --create-topic creates it", t.URL)
	case err != nil:
		return nil, t.asFault(err)
	case spread <= 0 || partitions == 0:
		partitions = 1
	}
	p := &Producer{topic: t, partitions: make([]pending, partitions), batchSize: max(16<<10, 512<<10/partitions)}
	return p, p.register(ctx)
}

// register gets a new id, under which all sequences start again.
func (p *Producer) register(ctx context.Context) error {
	for i := range p.partitions {
		p.partitions[i].sequence = 0
	}
	return p.topic.retry(ctx, func(l *layout) error {
		response, err := ask[*initproducerid.Response](ctx, p.topic.pool, l.source, &initproducerid.Request{ProducerID: -1, ProducerEpoch: -1})
		if err != nil {
			return err
		}
		p.id, p.epoch = response.ProducerID, response.ProducerEpoch
		return brokerError(response.ErrorCode)
	})
}

// Add queues a message, and first sends its partition's batch if that is full. A nil key or value is null.
func (p *Producer) Add(ctx context.Context, key, value []byte, headers ...Header) error {
	partition, out := p.next, &p.partitions[p.next]
	p.next, p.hasKeys = (p.next+1)%len(p.partitions), key != nil
	if len(out.messages)+len(key)+len(value) > p.batchSize {
		if err := p.flush(ctx, partition); err != nil {
			return err
		}
	}
	message := binary.AppendVarint(appendNullable(appendNullable(out.messages, key), value), int64(len(headers)))
	for _, header := range headers {
		message = append(binary.AppendVarint(message, int64(len(header.Key))), header.Key...)
		message = append(binary.AppendVarint(message, int64(len(header.Value))), header.Value...)
	}
	out.messages, out.ends = message, append(out.ends, len(message))
	return nil
}

func appendNullable(dst, value []byte) []byte {
	if value == nil {
		return binary.AppendVarint(dst, -1)
	}
	return append(binary.AppendVarint(dst, int64(len(value))), value...)
}

// Flush returns once all replicas have every message.
func (p *Producer) Flush(ctx context.Context) error {
	for partition := range p.partitions {
		if err := p.flush(ctx, partition); err != nil {
			return err
		}
	}
	return nil
}

// flush sends a partition's messages in one batch, or in smaller batches if the broker
// refuses its size. That needs no permission to read the topic's settings.
func (p *Producer) flush(ctx context.Context, partition int) error {
	out := &p.partitions[partition]
	start, ends, renewed := 0, out.ends, false
	for count := len(ends); len(ends) > 0; count = min(count, len(ends)) {
		refusal, err := p.send(ctx, partition, p.encode(out.messages, start, ends[:count], out.sequence))
		switch {
		case err != nil:
			return err
		case refusal == nil:
			start, ends, out.sequence, renewed = ends[count-1], ends[count:], (out.sequence+int32(count))&math.MaxInt32, false
		case errors.Is(refusal, kafkago.UnknownProducerId):
			// The broker forgets a producer whose records have expired.
			if renewed {
				return fmt.Errorf("%s: %w", p.topic.URL, refusal)
			}
			if err := p.register(ctx); err != nil {
				return err
			}
			renewed = true
		case errors.Is(refusal, kafkago.InvalidRecord) || errors.Is(refusal, kafkago.InvalidMessage):
			code, _ := errors.AsType[kafkago.Error](refusal)
			return fault.Usagef("MessageKey", "%s: the broker refuses the rows (%v): a compacted topic needs --message-key", p.topic.URL, code.Title())
		case count == 1:
			return fault.Usagef("", "%s: a row of %d bytes is larger than the topic's max.message.bytes", p.topic.URL, ends[0]-start)
		default:
			count /= 2
			p.batchSize = min(p.batchSize, ends[count-1]-start)
		}
	}
	out.messages, out.ends = out.messages[:0], out.ends[:0]
	return nil
}

// send returns a refusal if the batch is sure not to be stored, and another may be.
func (p *Producer) send(ctx context.Context, partition int, batch []byte) (refusal, err error) {
	mayBeStored := false
	err = p.topic.retry(ctx, func(l *layout) error {
		leader, err := l.leaderOf(partition)
		if err != nil {
			return err
		}
		err = p.sendOnce(ctx, leader.address, partition, batch)
		switch {
		case errors.Is(err, kafkago.DuplicateSequenceNumber):
			return nil
		case errors.Is(err, kafkago.MessageSizeTooLarge), errors.Is(err, kafkago.RecordListTooLarge),
			errors.Is(err, kafkago.InvalidRecord), errors.Is(err, kafkago.InvalidMessage) && !p.hasKeys, // brokers before 2.4 say the second
			errors.Is(err, kafkago.UnknownProducerId) && !mayBeStored:
			refusal = err
			return nil
		}
		mayBeStored = true
		return err
	})
	return refusal, err
}

func (p *Producer) sendOnce(ctx context.Context, address string, partition int, batch []byte) error {
	t := p.topic
	response, err := ask[*produce.Response](ctx, t.pool, address, &rawproduce.Request{
		Acks: int16(kafkago.RequireAll), Timeout: int32(t.pool.timeout.Milliseconds() * 2 / 3),
		Topics: []rawproduce.RequestTopic{{Topic: t.name, Partitions: []rawproduce.RequestPartition{
			{Partition: int32(partition), RecordSet: protocol.RawRecordSet{Reader: bytes.NewReader(batch)}},
		}}},
	})
	if err != nil {
		return err
	}
	if len(response.Topics) != 1 || len(response.Topics[0].Partitions) != 1 {
		return errMalformed
	}
	if err := brokerError(response.Topics[0].Partitions[0].ErrorCode); err != nil {
		return err
	}
	// The broker ignores this connection while its quota makes us wait.
	_, _ = flow.Receive(ctx, time.After(time.Duration(response.ThrottleTimeMs)*time.Millisecond))
	return nil
}

// encode returns a record batch, behind its size, of the messages that have these ends.
func (p *Producer) encode(messages []byte, start int, ends []int, sequence int32) []byte {
	records := make([]byte, 0, ends[len(ends)-1]-start+8*len(ends))
	for i, end := range ends {
		var buffer [2 + binary.MaxVarintLen32]byte
		head := binary.AppendVarint(buffer[:2], int64(i)) // no attributes, and the batch's timestamp
		records = append(append(binary.AppendVarint(records, int64(len(head)+end-start)), head...), messages[start:end]...)
		start = end
	}
	now, packed := time.Now().UnixMilli(), s2.EncodeSnappy(nil, records)
	batch := kmsg.RecordBatch{
		Length: int32(recordsAt - lengthEnd + len(packed)), PartitionLeaderEpoch: noEpoch, Magic: batchMagic, Attributes: snappyCodec,
		FirstTimestamp: now, MaxTimestamp: now, ProducerID: p.id, ProducerEpoch: p.epoch, FirstSequence: sequence,
		LastOffsetDelta: int32(len(ends) - 1), NumRecords: int32(len(ends)), Records: packed,
	}
	sized := batch.AppendTo(binary.BigEndian.AppendUint32(nil, uint32(recordsAt+len(packed))))
	binary.BigEndian.PutUint32(sized[4+magicAt+1:], crc32.Checksum(sized[4+checksumFrom:], castagnoli))
	return sized
}
