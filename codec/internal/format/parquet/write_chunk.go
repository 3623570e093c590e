package parquet

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/format"
)

// A chunk is the pages of one column in one row group. They use its dictionary until one has too
// many values. From then on all are plain, which is the order that readers expect.
type chunk struct {
	*outColumn
	gathered
}

type gathered struct {
	pages        [][]byte
	plain        bool              // some page is
	numbers      map[string]uint32 // of each value in dictionary
	dictionary   []byte            // in the plain encoding
	bounds       bounds
	nulls        int64
	lastNulls    int // that are in no page yet
	memory, size int // what it takes now, and uncompressed
}

const sliceSize = 32 // with what the allocator wastes

// add finishes a page, which could not know the chunk's dictionary when it was begun.
func (c *chunk) add(p *outPage, e *pageEncoder) {
	if p.nulls == p.rows {
		c.lastNulls += p.rows
		return
	}
	c.addNulls(e)
	c.addPage(p, e)
}

// addNulls makes one page of those that held nothing, as most do in a sparse column.
func (c *chunk) addNulls(e *pageEncoder) {
	if c.lastNulls == 0 {
		return
	}
	run := append(binary.AppendUvarint(nil, uint64(c.lastNulls)<<1), 0)
	c.plain = c.plain || c.element.Type.V == format.Boolean
	levels := append(binary.LittleEndian.AppendUint32(nil, uint32(len(run))), run...)
	c.addPage(&outPage{rows: c.lastNulls, nulls: c.lastNulls, levels: levels, indexed: true}, e)
	c.lastNulls = 0
}

func (c *chunk) addPage(p *outPage, e *pageEncoder) {
	switch c.plain = c.plain || !p.indexed; {
	case p.indexed && c.plain:
		e.body = append(e.body[:0], p.levels...)
		for _, index := range p.indexes {
			e.body = append(e.body, p.value(int(index))...)
		}
		p.stored, p.size = e.store(dataHeader(p.rows, format.Plain), e.body)
	case p.indexed:
		c.renumber(p)
		width := bits.Len(uint(max(len(c.numbers), 2) - 1))
		e.body = appendRuns(append(append(e.body[:0], p.levels...), byte(width)), p.indexes, width)
		p.stored, p.size = e.store(dataHeader(p.rows, format.RLEDictionary), e.body)
	}
	c.pages, c.nulls = append(c.pages, p.stored), c.nulls+int64(p.nulls)
	c.memory, c.size = c.memory+len(p.stored)+sliceSize, c.size+p.size
	c.bounds.merge(&p.bounds, c.compare)
}

// renumber adds a page's own dictionary to the chunk's.
func (c *chunk) renumber(p *outPage) {
	const entrySize = 64 // in the map
	if c.numbers == nil {
		c.numbers = make(map[string]uint32)
	}
	numbers := make([]uint32, len(p.ends))
	for i := range numbers {
		value := p.value(i)
		number, known := c.numbers[string(value)]
		if !known {
			number = uint32(len(c.numbers))
			c.numbers[string(value)], c.dictionary = number, append(c.dictionary, value...)
			c.memory += entrySize + 2*len(value)
		}
		numbers[i] = number
	}
	for i, index := range p.indexes {
		p.indexes[i] = numbers[index]
	}
}

// writeTo empties the chunk.
func (c *chunk) writeTo(out *countingWriter, count int64, e *pageEncoder) format.ColumnMetaData {
	c.addNulls(e)
	start := out.offset
	column := format.ColumnMetaData{
		Type: c.element.Type.V, PathInSchema: []string{c.element.Name}, Codec: format.Snappy, NumValues: count,
		Encoding: []format.Encoding{format.Plain, format.RLE}, Statistics: format.Statistics{NullCount: c.nulls},
	}
	if c.numbers != nil {
		header := pageHeader{Type: format.DictionaryPage, Dictionary: some(format.DictionaryPageHeader{NumValues: int32(len(c.numbers))})}
		stored, size := e.store(header, c.dictionary)
		out.write(stored)
		c.size += size
		column.DictionaryPageOffset, column.Encoding = start, append(column.Encoding, format.RLEDictionary)
	}
	column.DataPageOffset = out.offset
	for _, page := range c.pages {
		out.write(page)
	}
	column.TotalUncompressedSize, column.TotalCompressedSize = int64(c.size), out.offset-start
	if !c.bounds.unknown {
		column.Statistics.MinValue, column.Statistics.MaxValue = c.bounds.least, c.bounds.greatest
	}
	c.gathered = gathered{}
	return column
}

// bounds are the least and the greatest of some values, by which readers skip row groups.
type bounds struct {
	least, greatest []byte
	seen, unknown   bool
}

const maxBound = 64 // bytes

func (b *bounds) add(value []byte, compare func(a, b []byte) int) {
	if b.unknown = b.unknown || compare == nil || len(value) > maxBound; b.unknown {
		return
	}
	if !b.seen || compare(value, b.least) < 0 {
		b.least = append(slices.Grow(b.least[:0], 1), value...) // nil would mean that there is none
	}
	if !b.seen || compare(value, b.greatest) > 0 {
		b.greatest = append(slices.Grow(b.greatest[:0], 1), value...)
	}
	b.seen = true
}

func (b *bounds) merge(other *bounds, compare func(a, b []byte) int) {
	if b.unknown = b.unknown || other.unknown; other.seen {
		b.add(other.least, compare)
		b.add(other.greatest, compare)
	}
}
