package codec

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/internal/value"
)

// messages are those of one chunk, beside their values in its data.
type messages struct {
	list      []message
	extras    []byte // the keys and headers that are wanted
	extraEnds []int32
	framing   *framing // the last that was used
}

// A message lies in its chunk's data, from the end of the one before.
type message struct {
	offset, time int64
	framing      *framing // nil unless a registry says how to read it
	end          int32
	partition    int32
	tooLong      bool
}

// A Message is one of a topic.
type Message struct {
	Offset int64
	Time   int64 // in milliseconds since 1970; negative if it has none
	Value  []byte

	Partition int
	Key       []byte
	// Header, if not nil, returns the value of one whose name is this but for case.
	Header func(name string) []byte
}

// ForTopic returns the schema for the messages of one topic, which is their source.
func (s *Schema) ForTopic(name string) *Schema {
	bound := *s
	bound.layout, bound.topic = s.layout.ForTopic(name), name
	return &bound
}

// StartMessages empties a chunk, to be filled by [Schema.Add].
func (s *Schema) StartMessages(c *Chunk) {
	c.layout = s.layout
	c.inner.Data = c.inner.Data[:0]
	c.messages = messages{list: c.messages.list[:0], extras: c.messages.extras[:0], extraEnds: c.messages.extraEnds[:0]}
	c.inner.Decode = func(b *record.Builder) { c.decodeMessages(b, s) }
}

// AddMessage is Add for a message that has no time.
func (s *Schema) AddMessage(c *Chunk, offset int64, value []byte) (size int) {
	return s.Add(c, Message{Offset: offset, Time: -1, Value: value})
}

// Add copies a message into a chunk, and returns the chunk's size in bytes. A value
// is one JSON object, or lines of text or of the InputFormat. Notes get the offset as position.
func (s *Schema) Add(c *Chunk, m Message) (size int) { return s.add(c, &m, nil) }

// AddFramed is Add for a message whose key and value may name schemas of the Registry.
func (s *Schema) AddFramed(ctx context.Context, c *Chunk, m Message) (size int, err error) {
	needsKey := len(m.Key) > 0 && slices.ContainsFunc(s.layout.Extras, isKey)
	if err = refuseIDInHeader(&m, valueIDHeaders, m.Value); err == nil && needsKey {
		err = refuseIDInHeader(&m, keyIDHeaders, m.Key)
	}
	if err != nil {
		return 0, err
	}
	if s.framings == nil {
		return s.add(c, &m, nil), nil
	}
	if needsKey && isFramed(m.Key) {
		if m.Key, err = s.framings.keyText(ctx, s.topic, m.Key); err != nil {
			return 0, err
		}
	}
	if !isFramed(m.Value) {
		return s.add(c, &m, nil), nil
	}
	if last := c.messages.framing; last == nil || last.id != binary.BigEndian.Uint32(m.Value[1:]) {
		if c.messages.framing, err = s.framings.of(ctx, s.topic, "value", m.Value); err != nil {
			return 0, err
		}
	}
	return s.add(c, &m, c.messages.framing), nil
}

func isKey(extra *record.Kind) bool { return extra.Name == record.MessageKey }

func (s *Schema) add(c *Chunk, m *Message, f *framing) (size int) {
	const messageSize, excerpt = 40, 200
	content, tooLong := m.Value, len(m.Value) > record.MaxSize
	if tooLong {
		content = content[:excerpt]
	}
	if s.encoding != nil && f == nil {
		content, _ = s.encoding.NewDecoder().Bytes(content) // what is invalid becomes U+FFFD
	}
	all, data := &c.messages, slices.Grow(c.inner.Data, len(content)+1+stream.Slack)
	c.inner.Data = append(append(data, content...), '\n')
	all.list = append(all.list, message{m.Offset, m.Time, f, int32(len(c.inner.Data)), int32(m.Partition), tooLong})
	for _, extra := range s.layout.Extras {
		if isKey(extra) {
			all.extras = value.AppendBytes(all.extras, m.Key)
		} else if m.Header != nil {
			all.extras = value.AppendBytes(all.extras, m.Header(extra.Name[len(record.MessageHeader):]))
		}
		all.extraEnds = append(all.extraEnds, int32(len(all.extras)))
	}
	return len(c.inner.Data) + len(all.extras) + messageSize*len(all.list)
}
