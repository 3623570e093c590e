package codec

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/format/jsonl"
	"github.com/showdown/showdown/codec/internal/format/text"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// A messageDecoder reads the messages of one chunk.
type messageDecoder struct {
	*record.Batcher
	named   *format.Format
	objects *jsonl.Objects
	framed  nested.Records
	lines   *text.Lines // nil until a message needs it
}

func (t *Topic) decode(b *record.Batcher, c *Chunk) {
	d, all := messageDecoder{Batcher: b, named: t.named, objects: jsonl.NewObjects(b, nil)}, &c.messages
	defer d.objects.Close()
	number, start := 0, int32(0)
	t.supplyColumns(b, all, &number)
	needsEachMessage := t.named != nil && t.named.ReadMessage != nil || slices.ContainsFunc(b.Inputs, func(input record.Input) bool { return input.Extra })
	for ; number < len(all.list); number++ {
		m := &all.list[number]
		line := c.inner.Data[start:m.end]
		if object := m.asObject(line); object != nil {
			b.Message, start = nil, m.end
			if d.objects.Add(m.offset, object); needsEachMessage {
				d.objects.Flush()
			}
			continue
		}
		d.objects.Flush()
		if d.lines != nil && !needsEachMessage {
			if count := countPlainLines(all.list[number:], c.inner.Data, start); count > 0 {
				number += count - 1
				lines := c.inner.Data[start:all.list[number].end]
				b.Message, start = nil, all.list[number].end
				d.lines.DecodeMessages(b, lines, m.offset)
				continue
			}
		}
		if b.Message, start = &m.offset, m.end; m.tooLong {
			b.Reject(m.offset, record.ErrTooLong, line[:len(line)-1])
		} else if err := d.decode(m, line); err != nil {
			b.Reject(m.offset, err, line[:len(line)-1])
		}
	}
}

// countPlainLines counts the first messages for as long as each is one line of text, and their offsets have no gap.
// The first begins at start. Reading such messages together, as lines of a file, saves a tenth of a topic's time in showdown-bench.
func countPlainLines(list []message, data []byte, start int32) int {
	for count := range list {
		m := &list[count]
		line := data[start:m.end]
		isText := !m.tooLong && !isFramed(line[:len(line)-1]) && asObject(line) == nil
		if !isText || bytes.IndexByte(line, '\n') < len(line)-1 || m.offset != list[0].offset+int64(count) {
			return count
		}
		start = m.end
	}
	return len(list)
}

// supplyColumns gives each record the columns of its message, which is the one of that number at the time.
func (t *Topic) supplyColumns(b *record.Batcher, all *messages, number *int) {
	supply(b, record.MessageOffset, column.Integers, func() (int64, bool) { return all.list[*number].offset, true })
	supply(b, record.MessagePartition, column.Integers, func() (int64, bool) { return int64(all.list[*number].partition), true })
	supply(b, record.MessageTime, column.Times, func() (time.Time, bool) {
		millis := all.list[*number].time
		return time.UnixMilli(millis).In(b.Zone), millis >= 0
	})
	for i, name := range t.extras {
		cells := new(column.Text)
		b.Supply(b.ExtraColumn(name), cells, func() int {
			cell := all.extras.At(*number*len(t.extras) + i)
			cells.Append(cell)
			return len(cell)
		})
	}
}

func supply[T any](b *record.Batcher, name string, kind column.Kind[T], next func() (_ T, known bool)) {
	if index := b.ExtraColumn(name); index >= 0 {
		values := &column.Vector[T]{Kind: kind}
		b.Supply(index, values, func() int { values.Append(next()); return 0 })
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
	return d.decodeLines(line)
}

func (d *messageDecoder) decodeFramed(m *message, framed []byte) error {
	decoder, data, err := m.framing.open(framed)
	if err != nil {
		return err
	}
	if rest, err := d.framed.Read(decoder, data); err != nil || len(rest) > 0 {
		return cmp.Or(err, errTrailing)
	}
	d.framed.Add(d.Batcher, m.offset)
	return nil
}

// decodeLines reads a value in the format that the user has named, if messages can have
// it. That name may be meant for the job's files, so lines of text are still read.
func (d *messageDecoder) decodeLines(value []byte) (err error) {
	if d.named != nil && d.named.ReadMessage != nil {
		if err := d.named.ReadMessage(d.Batcher, value); err == nil || !text.Begins(d.Rules, value) {
			return err
		}
	}
	if d.lines == nil {
		if d.lines, err = text.NewLines(d.Request); err != nil {
			return err
		}
	}
	d.lines.DecodeMessages(d.Batcher, value, *d.Message)
	return nil
}

// asObject returns nil unless the message is JSON. It takes the value with a line feed after it.
func (m *message) asObject(line []byte) []byte {
	switch {
	case m.tooLong || m.framing != nil && !m.framing.isJSON():
		return nil
	case m.framing == nil:
		return asObject(line)
	}
	if object := bytes.TrimSpace(line[frameSize:]); object != nil {
		return object
	}
	return line[:0]
}

// asObject returns nil unless a value begins as a JSON object does. A name in a
// line of text may begin with a brace too.
func asObject(value []byte) []byte {
	switch first, last := value[0], len(value)-2; {
	case first > ' ' && first < '{':
		return nil
	case first == '{' && value[1] == '"' && value[last] == '}':
		return value[:last+1]
	}
	value = stream.TrimLine(value)
	if rest, ok := bytes.CutPrefix(value, []byte("{")); ok {
		if rest = bytes.TrimSpace(rest); len(rest) == 0 || rest[0] == '"' || rest[0] == '}' {
			return value
		}
	}
	return nil
}
