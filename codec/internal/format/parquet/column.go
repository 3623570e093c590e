package parquet

import (
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/column"
)

const (
	// smallBatch is the size of a batch if a job reads many columns, and the most values that a [valueDecoder] gives at once.
	smallBatch = 256
	fewColumns = 16
	// entrySize covers the arrays of a column and its reader, for each entry of a batch.
	entrySize = 72
	// A page that is less than this beyond its decompressor's memory is held whole.
	minStreamed = 256 << 10
)

// A batch is consecutive entries of a column. An entry is a value, a null or an
// empty list. A repetition level of 0 starts a row, and an entry has a value if
// its definition level is the greatest that the column allows.
type batch struct {
	repetitions, definitions []uint32

	hasNoNulls bool // if it is set, every entry has a value

	// The values are indexes of a dictionary, or lie plainly in the page, or have been decoded. All are
	// given as in the plain encoding: little-endian, a boolean as one byte, and a string without its length.
	dictionary *dictionary
	indexes    []uint32
	plain      column.Cells
	decoded    [][]byte
	longest    int // no value is longer
}

// value returns a value by its number, which does not count entries without one.
func (b *batch) value(i int) []byte {
	if b.dictionary != nil {
		return b.dictionary.at(b.indexes[i])
	}
	if b.decoded != nil {
		return b.decoded[i]
	}
	return b.plain.At(i)
}

// A columnReader reads one column of a row group, in batches.
type columnReader struct {
	leaf       *leaf
	pages      *pages
	memory     *quota
	dictionary dictionary

	page                     page
	body                     input
	left                     int // entries of the page whose levels are not decoded
	repetitions, definitions levels
	waiting                  batch // levels that are decoded, but not their values
	// Unless the values are plain, one of these is set when the first is needed. A page of nulls
	// may lack even the encoding's header.
	indexDecoder *rleDecoder
	valueDecoder valueDecoder

	buffer, decoded []byte // the page or a window on it; values that are not stored plainly
	hasStreamSize   bool   // whether the quota has been charged for a decompressor

	batchSize int
	indexes   []uint32
	spans     []column.Span
	values    [][]byte
}

func openColumn(source io.ReaderAt, group *rowGroup, l *leaf, batchSize int, memory *quota) (*columnReader, error) {
	pages, err := openPages(source, group, l)
	if err != nil {
		return nil, err
	}
	c := &columnReader{leaf: l, pages: pages, memory: memory, batchSize: batchSize}
	c.repetitions.max, c.definitions.max = l.maxRepetition, l.maxDefinition
	return c, memory.take(int64(batchSize * entrySize))
}

// next returns at least one entry, or io.EOF. They are valid until the next call.
func (c *columnReader) next() (batch, error) {
	if len(c.waiting.definitions) == 0 {
		if err := c.readLevels(); err != nil {
			return batch{}, err
		}
	}
	b := c.waiting
	entries, err := c.readValues(&b)
	if err != nil {
		return batch{}, fmt.Errorf("a page cannot be decoded: %w", err)
	}
	c.waiting.repetitions, c.waiting.definitions = b.repetitions[entries:], b.definitions[entries:]
	b.repetitions, b.definitions = b.repetitions[:entries], b.definitions[:entries]
	return b, nil
}

func (c *columnReader) readLevels() (err error) {
	for c.left == 0 {
		if err := c.nextPage(); err != nil {
			return err
		}
	}
	n := min(c.left, c.batchSize)
	c.left -= n
	if c.waiting.repetitions, _, err = c.repetitions.next(n); err == nil {
		c.waiting.definitions, c.waiting.hasNoNulls, err = c.definitions.next(n)
	}
	if err != nil {
		return fmt.Errorf("a page's levels cannot be decoded: %w", err)
	}
	return nil
}

// readValues adds values to a batch of levels, and returns how many entries they serve.
func (c *columnReader) readValues(b *batch) (entries int, err error) {
	wanted, present := len(b.definitions), c.leaf.maxDefinition
	if !b.hasNoNulls {
		for _, level := range b.definitions {
			wanted -= int(min(1, present-level))
		}
		b.hasNoNulls = wanted == len(b.definitions)
	}
	if wanted == 0 {
		return len(b.definitions), nil
	}
	got, err := c.decodeValues(b, wanted)
	if b.hasNoNulls {
		return got, err
	}
	for entries = len(b.definitions); wanted > got; entries-- {
		if b.definitions[entries-1] == present {
			wanted--
		}
	}
	return entries, err
}

// decodeValues gives a batch at least one of the values that it wants, and returns how many.
func (c *columnReader) decodeValues(b *batch, wanted int) (got int, err error) {
	if c.page.encoding == format.Plain && c.leaf.physical != format.Boolean {
		c.spans = slices.Grow(c.spans[:0], wanted)[:wanted]
		b.plain, b.longest, err = readPlain(&c.body, c.leaf.width(), c.spans)
		return len(b.plain.Spans), err
	}
	if c.indexDecoder == nil && c.valueDecoder == nil {
		if err := c.startValues(); err != nil {
			return 0, err
		}
	}
	if c.indexDecoder != nil {
		c.indexes = slices.Grow(c.indexes[:0], wanted)[:wanted]
		b.dictionary, b.indexes, b.longest = &c.dictionary, c.indexes, c.dictionary.longest
		return wanted, c.dictionary.readIndexes(c.indexDecoder, b.indexes)
	}
	c.values = slices.Grow(c.values[:0], smallBatch)[:smallBatch]
	got, err = c.valueDecoder.read(c.values[:min(wanted, smallBatch)])
	b.decoded = c.values[:got]
	for _, value := range b.decoded {
		b.longest = max(b.longest, len(value))
	}
	return got, err
}

func (c *columnReader) nextPage() (err error) {
	if err := c.body.finish(); err != nil {
		return err
	}
	// Nothing may refer to a buffer that the next page replaces.
	c.body, c.indexDecoder, c.valueDecoder = input{}, nil, nil
	c.repetitions.decoder, c.definitions.decoder = nil, nil
	clear(c.values)

	if c.page, err = c.pages.next(); err != nil {
		return err
	}
	if c.page.kind == format.DictionaryPage {
		return c.dictionary.load(&c.page, c.leaf, c.memory)
	}
	if err := c.openBody(); err != nil {
		return err
	}
	if err := c.startLevels(); err != nil {
		return fmt.Errorf("a page's levels cannot be decoded: %w", err)
	}
	c.left = c.page.entries
	return nil
}

// openBody loads the page, or streams it if memory is tight. Only plain values
// are streamed: they make the large pages, and are read from front to back.
func (c *columnReader) openBody() error {
	p, codec := &c.page, codecs[c.page.codec]
	if !c.memory.tight || codec.stream == nil || p.size < codec.streamSize+minStreamed ||
		p.encoding != format.Plain || c.leaf.physical == format.Boolean {
		err := p.load(&c.buffer, c.memory)
		c.body = input{data: c.buffer}
		return err
	}
	if !c.hasStreamSize && codec.streamSize > 0 {
		if err := c.memory.take(int64(codec.streamSize)); err != nil {
			return err
		}
		c.hasStreamSize = true
	}
	rest, err := p.stream()
	c.body = input{rest: rest, restSize: p.size, window: &c.buffer, memory: c.memory}
	return err
}

func (c *columnReader) startLevels() error {
	if c.page.kind == format.DataPageV2 {
		header := &c.page.header.V2.V
		if err := c.repetitions.startV2(&c.body, header.RepetitionSize); err != nil {
			return err
		}
		return c.definitions.startV2(&c.body, header.DefinitionSize)
	}
	header := &c.page.header.V1.V
	if err := c.repetitions.startV1(&c.body, header.RepetitionEncoding, c.page.entries); err != nil {
		return err
	}
	return c.definitions.startV1(&c.body, header.DefinitionEncoding, c.page.entries)
}
