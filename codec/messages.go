package codec

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// messages describes the messages of one chunk. Their values are in the chunk's data.
type messages struct {
	list    []message
	extras  column.Text // for each message, a cell for each of [Topic.extras]
	cell    []byte
	size    int      // beside the data
	framing *framing // the last that was used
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
	// Header returns the value of the header whose name is this but for case.
	Header func(name string) []byte
}

// A Topic fills chunks with the messages of one topic.
type Topic struct {
	*Codec
	request *record.Request
	// extras are the wanted columns that a message has as bytes: its key and its headers.
	extras []string
}

// ForTopic takes the topic's address, which is the source of its records.
func (c *Codec) ForTopic(address string) *Topic {
	t := &Topic{Codec: c, request: c.client.Request(address, true)}
	for _, input := range t.request.Inputs {
		if input.Extra && (input.Name == record.MessageKey || strings.HasPrefix(input.Name, record.MessageHeader)) {
			t.extras = append(t.extras, input.Name)
		}
	}
	return t
}

// Start empties a chunk, to be filled by [Topic.Add].
func (t *Topic) Start(c *Chunk) {
	c.request, c.inner.Data = t.request, c.inner.Data[:0]
	c.messages.list, c.messages.framing = c.messages.list[:0], nil
	c.messages.extras.Reset()
	c.messages.size = 0
	c.inner.Decode = func(b *record.Batcher) { t.decode(b, c) }
}

// Add copies a message into a chunk, and returns the chunk's size in bytes. A value is one JSON object, lines of text
// or of the InputFormat, or data whose schema the Registry has. Its records and notes get the offset as their position.
// Add may change the message's key.
func (t *Topic) Add(ctx context.Context, c *Chunk, m *Message) (size int, err error) {
	needsKey := len(m.Key) > 0 && slices.Contains(t.extras, record.MessageKey)
	if err = refuseIDInHeader(m, valueIDHeaders, m.Value); err == nil && needsKey {
		err = refuseIDInHeader(m, keyIDHeaders, m.Key)
	}
	if err != nil {
		return 0, err
	}
	if t.framings != nil && needsKey && isFramed(m.Key) {
		if m.Key, err = t.framings.keyText(ctx, t.request.Source, m.Key); err != nil {
			return 0, err
		}
	}
	if t.framings == nil || !isFramed(m.Value) {
		return t.add(c, m, nil), nil
	}
	if last := c.messages.framing; last == nil || last.id != binary.BigEndian.Uint32(m.Value[1:]) {
		if c.messages.framing, err = t.framings.of(ctx, t.request.Source, "value", m.Value); err != nil {
			return 0, err
		}
	}
	return t.add(c, m, c.messages.framing), nil
}

func (t *Topic) add(c *Chunk, m *Message, f *framing) (size int) {
	const messageSize, excerpt = 40, 200
	content, tooLong := m.Value, len(m.Value) > record.MaxSize
	if tooLong {
		content = content[:excerpt]
	}
	if t.encoding != nil && f == nil {
		content, _ = t.encoding.NewDecoder().Bytes(content) // what is invalid becomes U+FFFD
	}
	all, data := &c.messages, slices.Grow(c.inner.Data, len(content)+1+stream.Slack)
	c.inner.Data = append(append(data, content...), '\n')
	all.list = append(all.list, message{})
	added := &all.list[len(all.list)-1] // filling it in place spares a copy that the processor would wait for
	added.offset, added.time, added.framing, added.end, added.partition, added.tooLong = m.Offset, m.Time, f, int32(len(c.inner.Data)), int32(m.Partition), tooLong
	for _, name := range t.extras {
		cell := m.Key
		if header, isHeader := strings.CutPrefix(name, record.MessageHeader); isHeader {
			cell = m.Header(header)
		}
		all.cell = value.AppendBytes(all.cell[:0], cell)
		all.extras.Append(all.cell)
		all.size += len(all.cell)
	}
	all.size += messageSize
	return len(c.inner.Data) + all.size
}
