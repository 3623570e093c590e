package record

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/internal/value"
)

// A Message is what one of a topic has beside its value.
type Message struct {
	Partition    int
	Offset, Time int64    // the time is in milliseconds since 1970, and negative if it has none
	Extras       [][]byte // for each of Layout.Extras
	// Used and Found say for each of those whether a record has taken it so far, and found it not empty.
	Used, Found []bool
}

// The names of the columns that a message has as bytes.
const (
	MessageKey    = "kafka.key"
	MessageHeader = "kafka.header." // and then its name
)

var messageColumns = []*Kind{
	messageTime,
	{Name: "kafka.partition", Type: value.Number, OfMessage: true, OfRecord: func(dst []byte, r *Scored) []byte {
		return strconv.AppendInt(dst, int64(r.Message.Partition), 10)
	}},
	{Name: "kafka.offset", Type: value.Number, OfMessage: true, OfRecord: func(dst []byte, r *Scored) []byte {
		return strconv.AppendInt(dst, r.Message.Offset, 10)
	}},
}

var messageTime = &Kind{
	Name: "kafka.timestamp", Type: value.Time, OfMessage: true,
	OfRecord: func(dst []byte, r *Scored) []byte { return strconv.AppendInt(dst, r.Message.Time, 10) },
	Show: func(dst, digits []byte, clock *value.Clock) []byte {
		if millis, _ := strconv.ParseInt(string(digits), 10, 64); millis >= 0 {
			return clock.Append(dst, time.UnixMilli(millis))
		}
		return dst
	},
}

// messageColumn returns nil unless a name is that of one. It adds a key or a header to the Extras.
func (l *Layout) messageColumn(name string) *Kind {
	known := cmp.Or(kindNamed(messageColumns, name), kindNamed(l.Extras, name))
	if known != nil || name != MessageKey && !strings.HasPrefix(name, MessageHeader) {
		return known
	}
	at := len(l.Extras)
	l.Extras = append(slices.Clip(l.Extras), &Kind{Name: name, OfMessage: true, OfRecord: func(dst []byte, r *Scored) []byte {
		m := r.Message
		m.Used[at], m.Found[at] = true, m.Found[at] || len(m.Extras[at]) > 0
		return append(dst, m.Extras[at]...)
	}})
	return l.Extras[at]
}

// NewMessage returns one to be filled with each message of a chunk in turn.
func (l *Layout) NewMessage() *Message {
	count := len(l.Extras)
	return &Message{Extras: make([][]byte, count), Used: make([]bool, count), Found: make([]bool, count)}
}

// NoteHeaders ends a chunk. Only all messages together can show that a header's name is mistyped.
func (b *Builder) NoteHeaders(m *Message) {
	for at, extra := range b.Layout.Extras {
		if name, isHeader := strings.CutPrefix(extra.Name, MessageHeader); isHeader && m.Used[at] && !m.Found[at] {
			b.Note(Note{Kind: Lacking, Text: extra.Name, Reason: fmt.Sprintf("no message has a header %q with a value", name)})
		}
	}
}
