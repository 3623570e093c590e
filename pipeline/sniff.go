package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/flow"
)

func (j *job) chooseRules(ctx context.Context) (*engine.Rules, error) {
	if j.config.Rules != "" {
		rules, err := lookUpRules(j.config.Rules)
		if err != nil {
			return nil, err
		}
		return rules.IgnoringSuits(), nil
	}
	// Wrong usage is reported before any input is waited for.
	suitless, err := engine.Lookup("suitless")
	if err == nil {
		_, err = j.config.schema(suitless)
	}
	if err != nil {
		return nil, err
	}
	if found, err := j.holdsHistory(ctx); !found {
		return suitless, err
	}
	return engine.Lookup("holdem")
}

// holdsHistory reports whether any input is a hand history, which changes the
// default rules. Of the inputs that are no files it looks only at the first: to
// open a second pipe early could hold up whoever feeds both.
func (j *job) holdsHistory(ctx context.Context) (found bool, err error) {
	peeked := false
	for _, in := range j.inputs {
		var failure error
		found = codec.IsHistory(in.name, j.config.InputFormat, j.config.Encoding, func(sniff func(io.Reader)) {
			if in.file != nil {
				failure = j.withBytes(ctx, in, func(r io.Reader) error { return sniffed(in.name, r, sniff) })
			} else if !peeked && j.config.Checkpoint == "" {
				peeked, failure = true, j.peekSource(ctx, in, sniff)
			}
		})
		if found || failure != nil {
			return found, failure
		}
	}
	return false, nil
}

// sniffed reports a failure to fetch, which must not pass for "no history". A
// fault in the data is left for the reading to report, in its turn.
func sniffed(name string, r io.Reader, sniff func(io.Reader)) error {
	head, err := io.ReadAll(io.LimitReader(r, 16<<10))
	if _, failed := errors.AsType[transportError](err); failed {
		return blame(name, err)
	}
	sniff(bytes.NewReader(head))
	return nil
}

// peekSource reads the start of a source, and leaves one that replays it.
func (j *job) peekSource(ctx context.Context, in *input, sniff func(io.Reader)) error {
	const headSize = 256 << 10 // more than any compressed block
	type peek struct {
		source *peekedSource
		err    error
	}
	done, source := make(chan peek), in.source
	go func() {
		p := peek{source: &peekedSource{name: in.name}}
		if p.source.rest, p.err = source.Open(ctx); p.err == nil {
			stop := context.AfterFunc(ctx, func() { _ = p.source.rest.Close() })
			p.source.head, p.err = io.ReadAll(io.LimitReader(meteredReader{ctx, p.source.rest, new(atomic.Int64)}, headSize))
			if stop() && p.err != nil {
				_ = p.source.rest.Close()
			}
			p.source.ended = len(p.source.head) < headSize
		}
		_ = flow.Send(ctx, done, p)
	}()
	p, err := flow.Receive(ctx, done)
	if err = cmp.Or(err, p.err); err != nil {
		return blame(in.name, transportError{err})
	}
	in.source = p.source
	head := p.source.head
	if plain, done, err := compress.NewReader(bytes.NewReader(head), in.name, head, j.budget.codec); err == nil {
		defer done()
		sniff(plain)
	}
	return nil
}

type peekedSource struct {
	name  string
	head  []byte
	rest  io.ReadCloser
	ended bool // a terminal would wait for a second end of input
	once  sync.Once
}

func (s *peekedSource) Name() string                                { return s.name }
func (s *peekedSource) Open(context.Context) (io.ReadCloser, error) { return s, nil }

func (s *peekedSource) Read(p []byte) (int, error) {
	if n := copy(p, s.head); n > 0 {
		s.head = s.head[n:]
		return n, nil
	}
	if s.ended {
		return 0, io.EOF
	}
	return s.rest.Read(p)
}

func (s *peekedSource) Close() (err error) {
	s.once.Do(func() { err = s.rest.Close() })
	return err
}
