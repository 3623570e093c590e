package parquet

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"hash/maphash"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/column"
)

// An outPage is one column of one block.
type outPage struct {
	rows, nulls int
	levels      []byte // as they begin the page's body
	bounds      bounds

	// A page with few different values has an index for each, of a dictionary of its own.
	indexed    bool
	indexes    []uint32
	dictionary []byte
	ends       []uint32 // of each value in that

	// Any other page is finished at once.
	stored []byte // with its header
	size   int    // the same, before compression
}

func (p *outPage) value(index int) []byte {
	if index == 0 {
		return p.dictionary[:p.ends[0]]
	}
	return p.dictionary[p.ends[index-1]:p.ends[index]]
}

// A pageEncoder is the memory that one page after another is encoded in.
type pageEncoder struct {
	present          column.Selection // the rows that are not null
	definitions      []uint32
	distinct         [][]byte
	slots            [4 * maxDistinct]uint16 // a hash table of indexes of distinct, plus 1
	body, compressed []byte
}

const (
	maxDistinct = 4096 // leaves room for every pair of hole cards

	// Of maxDistinct values, about 30 come twice before 512 different ones are seen. With
	// far fewer repeats by then, the rest of the page is not worth a look.
	trialDistinct, trialRepeats = 512, 8
)

func (e *pageEncoder) encode(p *outPage, c *outColumn, cells *column.Text, rows column.Selection) (err error) {
	*p = outPage{rows: len(rows), levels: p.levels[:0], indexes: p.indexes[:0], dictionary: p.dictionary[:0], ends: p.ends[:0]}
	if c.Nullable {
		if rows = e.dropNulls(p, c, cells); len(rows) == 0 {
			return nil
		}
	}
	if p.indexed = c.element.Type.V != format.Boolean && e.index(p, cells, rows); p.indexed {
		for _, cell := range e.distinct {
			if p.dictionary, err = c.appendValue(p.dictionary, cell, &p.bounds); err != nil {
				return err
			}
			p.ends = append(p.ends, uint32(len(p.dictionary)))
		}
		return nil
	}
	// The bounds of text that is in no order would cost time, and rule nothing out.
	p.bounds.unknown = c.convert == nil && !c.Sorted
	e.body = append(e.body[:0], p.levels...)
	for _, row := range rows {
		if e.body, err = c.appendValue(e.body, cells.At(row), &p.bounds); err != nil {
			return err
		}
	}
	if c.element.Type.V == format.Boolean {
		e.body = packBooleans(e.body, len(p.levels))
	}
	p.stored, p.size = e.store(dataHeader(p.rows, format.Plain), e.body)
	return nil
}

func (e *pageEncoder) dropNulls(p *outPage, c *outColumn, cells *column.Text) column.Selection {
	e.definitions, e.present = slices.Grow(e.definitions[:0], p.rows)[:p.rows], e.present[:0]
	for row := range e.definitions {
		if c.IsNull(cells.At(row)) {
			e.definitions[row] = 0
			p.nulls++
		} else {
			e.definitions[row], e.present = 1, append(e.present, row)
		}
	}
	p.levels = appendRuns(append(p.levels, 0, 0, 0, 0), e.definitions, 1)
	binary.LittleEndian.PutUint32(p.levels, uint32(len(p.levels)-4))
	return e.present
}

// index numbers the different cells in the order they come, unless they are too many.
func (e *pageEncoder) index(p *outPage, cells *column.Text, rows column.Selection) (ok bool) {
	clear(e.slots[:])
	e.distinct = e.distinct[:0]
	most, index := min(maxDistinct, len(rows)/2), 0
	for _, row := range rows {
		if !cells.Repeats(row) { // sorted rows repeat much
			index = e.find(cells.At(row))
		}
		if count := len(e.distinct); count > most || count == trialDistinct && len(p.indexes)-count < trialRepeats {
			return false
		}
		p.indexes = append(p.indexes, uint32(index))
	}
	return true
}

var hashSeed = maphash.MakeSeed()

// find returns a cell's index among the distinct, to which it adds a new one.
func (e *pageEncoder) find(cell []byte) int {
	at := maphash.Bytes(hashSeed, cell) % uint64(len(e.slots))
	for e.slots[at] != 0 && !bytes.Equal(cell, e.distinct[e.slots[at]-1]) {
		at = (at + 1) % uint64(len(e.slots))
	}
	if e.slots[at] == 0 {
		e.distinct = append(e.distinct, cell)
		e.slots[at] = uint16(len(e.distinct))
	}
	return int(e.slots[at] - 1)
}

// packBooleans turns each byte from start on into a bit.
func packBooleans(body []byte, start int) []byte {
	values := body[start:]
	for i, value := range values {
		values[i] = 0
		values[i/8] |= value << (i % 8)
	}
	return body[:start+(len(values)+7)/8]
}

func dataHeader(rows int, encoding format.Encoding) pageHeader {
	return pageHeader{Type: format.DataPage, V1: some(headerV1{int32(rows), encoding, format.RLE, format.RLE})}
}

// store returns a page as the file has it, and its size if it were not compressed.
func (e *pageEncoder) store(header pageHeader, body []byte) (stored []byte, size int) {
	e.compressed = s2.EncodeSnappy(e.compressed[:cap(e.compressed)], body)
	header.Size, header.StoredSize = int32(len(body)), int32(len(e.compressed))
	header.Checksum = some(int32(crc32.ChecksumIEEE(e.compressed)))
	head := encodeThrift(&header)
	return bytes.Join([][]byte{head, e.compressed}, nil), len(head) + len(body)
}

// appendRuns is the inverse of an [rleDecoder].
func appendRuns(dst []byte, values []uint32, width int) []byte {
	const group = 8 // values are packed in whole groups
	repeats := func(from int) (count int) {
		for from+count < len(values) && values[from+count] == values[from] {
			count++
		}
		return count
	}
	for at := 0; at < len(values); {
		if count := repeats(at); count >= group {
			dst = binary.AppendUvarint(dst, uint64(count)<<1)
			dst = binary.LittleEndian.AppendUint32(dst, values[at])[:len(dst)+(width+7)/8]
			at += count
			continue
		}
		end := at + group
		for end < len(values) && repeats(end) < group {
			end += group
		}
		dst = binary.AppendUvarint(dst, uint64(end-at)/group<<1|1)
		var pending uint64
		for held := 0; at < end; at++ {
			pending |= uint64(values[min(at, len(values)-1)]) << held
			for held += width; held >= 8; held -= 8 {
				dst, pending = append(dst, byte(pending)), pending>>8
			}
		}
	}
	return dst
}
