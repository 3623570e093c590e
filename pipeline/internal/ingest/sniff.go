package ingest

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// A Sniffer looks at the start of inputs, before the job is planned.
type Sniffer struct {
	Codec  *codec.Codec
	Memory int
	Follow bool
}

// FindHistory reports whether any of the objects is a hand history. It opens a
// stream only if those before it have ended: or else it could block whoever
// feeds them in turn.
func (s Sniffer) FindHistory(ctx context.Context, inputs *location.Inputs) (bool, error) {
	return s.findHistory(ctx, inputs, false)
}

// BeginsWithHistory is FindHistory, but looks no further than the first object that has other records.
func (s Sniffer) BeginsWithHistory(ctx context.Context, inputs *location.Inputs) (bool, error) {
	return s.findHistory(ctx, inputs, true)
}

func (s Sniffer) findHistory(ctx context.Context, inputs *location.Inputs, stopsAtRecords bool) (found bool, err error) {
	peeked, tables := 0, 0
	err = inputs.Each(func(_ int, object location.Object) (err error) {
		isNamed := codec.FormatOf(object.Name) != ""
		content := s.Codec.Sniff(object.Name, func(sniff func(io.Reader)) {
			if object.Stream && peeked >= location.PeekSize || isNamed && tables >= maxNamedPeeks {
				return
			}
			var head []byte
			head, err = s.head(ctx, object)
			peeked += object.Peeked()
			sniff(bytes.NewReader(head))
		})
		if isNamed && content == codec.Records {
			tables++
		}
		if found = content == codec.Deals; err == nil && (found || stopsAtRecords && content == codec.Records) {
			return errFound
		}
		return err
	})
	if errors.Is(err, errFound) {
		return found, nil
	}
	return false, err
}

// FindColumns returns the columns of the first object that has any. It stops at the first stream.
func (s Sniffer) FindColumns(ctx context.Context, inputs *location.Inputs) (columns []string, err error) {
	err = inputs.Each(func(_ int, object location.Object) error {
		content, done, err := object.Peek(ctx, s.Memory)
		if err != nil {
			return s.failure(object, err)
		}
		defer done()
		columns = s.Codec.InputColumns(ctx, codec.Input{Name: object.Name, Reader: content, ChunkSize: headSize, Memory: s.Memory})
		if len(columns) > 0 || object.Stream || object.Size > headSize {
			return errFound
		}
		return nil
	})
	if errors.Is(err, errFound) {
		return columns, nil
	}
	return nil, err
}

// maxNamedPeeks spares a lake of tables a second opening of each, to see if it is a site's log.
const maxNamedPeeks = 100

const headSize = 16 << 10

var errFound = errors.New("found what was looked for")

// head reports a failure to open or fetch, which must not pass for "no history". A fault
// in the data is left for the reading to report, in its turn.
func (s Sniffer) head(ctx context.Context, object location.Object) (head []byte, err error) {
	content, done, err := object.Peek(ctx, s.Memory)
	if err != nil {
		return nil, s.failure(object, err)
	}
	defer done()
	head, err = io.ReadAll(io.LimitReader(content, headSize))
	if fault.IsFetch(err) {
		return nil, s.failure(object, err)
	}
	return head, nil
}

// failure is nil for a followed file, since the tailer will try it again, and report what is wrong then.
func (s Sniffer) failure(object location.Object, err error) error {
	if s.Follow && !object.Stream {
		return nil
	}
	return WithSource(object.Name, err)
}
