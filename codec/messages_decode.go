package codec

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/internal/typed"
)

// A messageDecoder reads those of one chunk.
type messageDecoder struct {
	*record.Builder
	named   *format.Format
	objects jsonl.Objects
	typed   typed.Records
}

func (c *Chunk) decodeMessages(b *record.Builder, s *Schema) {
	d, all := messageDecoder{Builder: b, named: s.input}, &c.messages
	current := s.layout.NewMessage()
	b.SetMessage(current)
	defer b.NoteHeaders(current)
	start, extraStart, extraEnds := int32(0), int32(0), all.extraEnds
	for i := range all.list {
		m := &all.list[i]
		current.Partition, current.Offset, current.Time = int(m.partition), m.offset, m.time
		for extra := range current.Extras {
			current.Extras[extra], extraStart, extraEnds = all.extras[extraStart:extraEnds[0]], extraEnds[0], extraEnds[1:]
		}
		line := c.inner.Data[start:m.end]
		if start = m.end; m.tooLong {
			b.Reject(m.offset, record.ErrTooLong, line[:len(line)-1])
		} else if err := d.decode(m, line); err != nil {
			b.Reject(m.offset, err, line[:len(line)-1])
		}
	}
}

// decode takes a value with a line feed after it.
func (d *messageDecoder) decode(m *message, line []byte) error {
	if m.framing != nil {
		if err := d.decodeFramed(m, line[:len(line)-1]); err != nil {
			return fmt.Errorf("with schema %d: %w", m.framing.id, err)
		}
		return nil
	}
	if isFramed(line[:len(line)-1]) {
		return errNoRegistry
	}
	if object := asObject(line); object != nil {
		d.objects.Add(d.Builder, m.offset, object)
		return nil
	}
	return decodeLines(d.Builder, line, d.named)
}

func (d *messageDecoder) decodeFramed(m *message, framed []byte) error {
	decoder, data, err := m.framing.open(framed)
	if err != nil {
		return err
	}
	if decoder == nil {
		d.objects.Add(d.Builder, m.offset, bytes.TrimSpace(data))
		return nil
	}
	if rest, err := d.typed.Read(decoder, data); err != nil || len(rest) > 0 {
		return cmp.Or(err, errTrailing)
	}
	d.typed.Add(d.Builder, m.offset)
	return nil
}

// decodeLines reads a value in the format that the user has named, if messages can have
// it. That name may be meant for the job's files, so lines of text are still read.
func decodeLines(b *record.Builder, value []byte, named *format.Format) error {
	if named != nil && named.ReadMessage != nil {
		err := named.ReadMessage(b, value)
		if err == nil || !text.Begins(b.Layout.Rules, value) {
			return err
		}
	}
	if err := b.Layout.CheckBare(); err != nil {
		return err
	}
	b.From(b.Layout) // the message before may have had columns
	text.Decode(b, value, 0)
	return nil
}

// asObject returns nil unless a value begins as a JSON object does. A name in a
// line of text may begin with a brace too.
func asObject(value []byte) []byte {
	if first := value[0]; first > ' ' && first < '{' {
		return nil
	}
	value = stream.TrimLine(value)
	if rest, ok := bytes.CutPrefix(value, []byte("{")); ok {
		if rest = bytes.TrimSpace(rest); len(rest) == 0 || rest[0] == '"' || rest[0] == '}' {
			return value
		}
	}
	return nil
}
