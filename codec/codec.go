package codec

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/native"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// Options say how to read the inputs of a job.
type Options struct {
	InputFormat string // "" to go by each input's name
	Encoding    string
	Registry    Registry // nil if there is none
	// AmongHistories, if not nil, reports whether an input was found in a folder of hand histories. It is then passed over if it is plainly none.
	AmongHistories func(name string) bool
}

// A Client is whoever the batches are for.
type Client interface {
	// Request says which columns are wanted of one input.
	Request(source string, fromTopic bool) *record.Request
	// Judge decodes a chunk from the end of a growing input. It reports whether that holds any record, and whether none is bad.
	Judge(*Chunk) (hasAny, allGood bool)
}

// A Codec reads the inputs of one job.
type Codec struct {
	client         Client
	named          *format.Format         // nil unless the user has named the format
	encoding       encoding.Encoding      // nil for UTF-8
	framings       *framings              // nil without a Registry
	amongHistories func(name string) bool // may be nil
}

// New checks the options.
func New(options Options, client Client) (c *Codec, err error) {
	c = &Codec{client: client, amongHistories: options.AmongHistories}
	if c.named, err = inputFormat(options.InputFormat); err != nil {
		return nil, err
	}
	if options.Encoding != "" {
		if c.encoding, err = htmlindex.Get(options.Encoding); err != nil {
			return nil, option.Errorf("Encoding", "--encoding %q is unknown: use a name such as utf-16le, windows-1252 or gbk", options.Encoding)
		}
		if c.encoding == unicode.UTF8 {
			c.encoding = nil
		}
	}
	if options.Registry != nil {
		c.framings = &framings{registry: options.Registry, selection: nested.Select(client.Request("", true)), keys: make(map[string]keyAnswer)}
	}
	return c, nil
}

// A Chunk is whole records that can be decoded apart from the rest of their input.
// The zero value is ready, and a chunk can be filled again once it is decoded.
type Chunk struct {
	inner    record.Chunk
	request  *record.Request
	messages messages
	values   native.Records
}

// Decode calls emit with the contents of a chunk. It stops at the first error of emit,
// or at a fault of the input as a whole. A batch is valid only during the call.
func (c *Chunk) Decode(b *record.Batcher, emit func(*record.Batch) error) error {
	return b.Run(c.request, &c.inner, emit)
}

// Size returns the memory that a chunk holds for its text.
func (c *Chunk) Size() int { return cap(c.inner.Data) }

// StartValues empties a chunk, to be filled by [Chunk.AddValues] with records of the named source.
func (c *Codec) StartValues(chunk *Chunk, source string) {
	chunk.request, chunk.inner = c.client.Request(source, false), record.Chunk{Decode: chunk.values.Decode}
	chunk.values.Reset()
}

// AddValues copies a record of Go values, and returns the chunk's size in bytes.
func (c *Chunk) AddValues(position int64, name string, hole, board []engine.Card, columns map[string]any) (size int) {
	return c.values.Add(position, name, hole, board, columns)
}
