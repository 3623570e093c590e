package codec

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/showdown/showdown/codec/internal/format/avro"
	"github.com/showdown/showdown/codec/internal/format/protobuf"
	"github.com/showdown/showdown/codec/internal/typed"
)

// A Registry holds the schemas of messages.
type Registry interface {
	// Fetch returns the schema of an id. Its kind is AVRO, PROTOBUF or JSON, and its text
	// follows those that it refers to. For an id that it does not have, there are no texts.
	Fetch(ctx context.Context, id uint32) (kind string, texts []string, err error)
	// HasKeySchema takes the name that [Schema.ForTopic] was given.
	HasKeySchema(ctx context.Context, topic string) (bool, error)
}

// Confluent's framing is a zero byte and the id of a schema, before the data.
const frameSize = 5

func isFramed(data []byte) bool { return len(data) >= frameSize && data[0] == 0 }

var errNoRegistry = errors.New("the message is in the framing of a schema registry: name that with --schema-registry")

// A framing is how to read the data of one schema id. For JSON, it has only the id.
type framing struct {
	id       uint32
	avro     typed.Decoder
	protobuf *protobuf.File
	missing  time.Time // when the registry lacked it, if it did
}

// open returns no decoder for JSON.
func (f *framing) open(framed []byte) (d typed.Decoder, data []byte, err error) {
	switch data = framed[frameSize:]; {
	case !f.missing.IsZero():
		return nil, nil, errors.New("the registry does not have it")
	case f.protobuf != nil:
		return f.protobuf.Choose(data)
	}
	return f.avro, data, nil
}

// framings are compiled once for a job.
type framings struct {
	registry  Registry
	selection typed.Selection
	mu        sync.Mutex // held during a fetch, so that an outage is met once
	byID      map[uint32]*framing
	keys      map[string]keyAnswer // by topic
}

type keyAnswer struct {
	framed bool
	asked  time.Time
}

// askAgainAfter is how long it holds that the registry lacks something.
const askAgainAfter = 10 * time.Second

// framesKeys asks the registry, since the bytes cannot tell: a number as a key also begins with a zero.
func (all *framings) framesKeys(ctx context.Context, topic string) (framed bool, err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if known := all.keys[topic]; known.framed || time.Since(known.asked) < askAgainAfter {
		return known.framed, nil
	}
	if framed, err = all.registry.HasKeySchema(ctx, topic); err == nil {
		all.keys[topic] = keyAnswer{framed, time.Now()}
	}
	return framed, err
}

// keyText returns a key as its schema spells it, if it has one.
func (all *framings) keyText(ctx context.Context, topic string, key []byte) ([]byte, error) {
	if framed, err := all.framesKeys(ctx, topic); !framed {
		return key, err
	}
	f, err := all.of(ctx, key)
	if err != nil {
		return nil, err
	}
	return f.keyText(key), nil
}

func (all *framings) of(ctx context.Context, framed []byte) (f *framing, err error) {
	const maxKnown = 256
	id := binary.BigEndian.Uint32(framed[1:])
	all.mu.Lock()
	defer all.mu.Unlock()
	if f = all.byID[id]; f != nil && (f.missing.IsZero() || time.Since(f.missing) < askAgainAfter) {
		return f, nil
	}
	kind, texts, err := all.registry.Fetch(ctx, id)
	if err != nil {
		return nil, err
	}
	switch f = (&framing{id: id}); {
	case len(texts) == 0:
		f.missing = time.Now()
	case kind == "AVRO":
		f.avro, err = avro.Compile(texts, all.selection)
	case kind == "PROTOBUF":
		f.protobuf, err = protobuf.Compile(texts, all.selection)
	case kind != "JSON":
		err = fmt.Errorf("its type is %.20q", kind)
	}
	if err != nil { // the messages may be good, so they must not become rejects
		return nil, &Error{Reason: fmt.Sprintf("schema %d of the registry cannot be read: %v", id, err)}
	}
	if len(all.byID) == maxKnown {
		clear(all.byID)
	}
	all.byID[id] = f
	return f, nil
}

var errTrailing = errors.New("the message goes on after its record")

// keyText returns a key as its schema spells it, or else as it is.
func (f *framing) keyText(key []byte) []byte {
	d, data, err := f.open(key)
	if d == nil && err == nil {
		return data
	}
	if err == nil {
		var tree typed.Tree
		if rest, err := tree.Load(d, data, typed.Whole); err == nil && len(rest) == 0 {
			if text, err := tree.Cell(); err == nil {
				return text
			}
		}
	}
	return key
}
