package parquet

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/snappy"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A pageHeader is [format.PageHeader] without statistics, which can be huge, and
// with a checksum that tells zero from none.
type pageHeader struct {
	Type       format.PageType    `thrift:"1,required"`
	Size       int32              `thrift:"2,required"`
	StoredSize int32              `thrift:"3,required"`
	Checksum   thrift.Null[int32] `thrift:"4,optional"`

	V1         thrift.Null[headerV1]                    `thrift:"5,optional"`
	Dictionary thrift.Null[format.DictionaryPageHeader] `thrift:"7,optional"`
	V2         thrift.Null[headerV2]                    `thrift:"8,optional"`
}

type headerV1 struct {
	Entries            int32           `thrift:"1,required"`
	Encoding           format.Encoding `thrift:"2,required"`
	DefinitionEncoding format.Encoding `thrift:"3,required"`
	RepetitionEncoding format.Encoding `thrift:"4,required"`
}

type headerV2 struct {
	Entries        int32             `thrift:"1,required"`
	Encoding       format.Encoding   `thrift:"4,required"`
	DefinitionSize int32             `thrift:"5,required"`
	RepetitionSize int32             `thrift:"6,required"`
	Compressed     thrift.Null[bool] `thrift:"7,optional"`
}

// A page is a checked header, and where the body lies.
type page struct {
	header   pageHeader
	kind     format.PageType
	entries  int // values and nulls
	encoding format.Encoding
	codec    format.CompressionCodec

	source           io.ReaderAt
	offset           int64
	size, storedSize int
	// levelsSize is the start of the body that a version 2 page never compresses.
	levelsSize int
}

var (
	errPageSize = errors.New("a page is not of the size that its header gives")
	errChecksum = errors.New("a page does not match its checksum")
)

// pages lists the pages of one column in one row group.
type pages struct {
	*pageRange
	source      io.ReaderAt
	offset, end int64
	entries     int64 // of the pages so far
	buffered    *bufio.Reader
}

func openPages(source io.ReaderAt, group *rowGroup, column *leaf) (*pages, error) {
	r, err := group.pagesOf(column)
	if err != nil {
		return nil, err
	}
	start := r.start()
	return &pages{pageRange: r, source: source, offset: start, end: start + r.StoredSize, buffered: bufio.NewReaderSize(nil, 256)}, nil
}

func (r *pageRange) start() int64 {
	// Writers put 0 for the offset of a page that is not there.
	if r.DictionaryOffset > 0 && (r.DataOffset == 0 || r.DictionaryOffset < r.DataOffset) {
		return r.DictionaryOffset
	}
	return r.DataOffset
}

// next returns the next dictionary or data page that is not empty, or io.EOF.
func (ps *pages) next() (page, error) {
	for ps.entries < ps.Entries && ps.offset < ps.end {
		p, err := ps.readHeader()
		if err != nil {
			return p, fmt.Errorf("a page header cannot be read: %w", err)
		}
		if p.kind != format.DictionaryPage {
			ps.entries += int64(p.entries)
		}
		if p.entries > 0 {
			return p, nil
		}
	}
	if ps.entries != ps.Entries {
		return page{}, fmt.Errorf("its pages hold %d values, and the footer says %d", ps.entries, ps.Entries)
	}
	return page{}, io.EOF
}

func (ps *pages) readHeader() (page, error) {
	p := page{source: ps.source, codec: ps.Codec}
	section := io.NewSectionReader(ps.source, ps.offset, ps.end-ps.offset)
	ps.buffered.Reset(section)
	if err := decodeThrift(ps.buffered, &p.header); err != nil {
		return p, err
	}
	read, _ := section.Seek(0, io.SeekCurrent) // it cannot fail
	p.offset = ps.offset + read - int64(ps.buffered.Buffered())
	ps.offset = p.offset + int64(p.header.StoredSize)
	if ps.offset > ps.end {
		return p, errors.New("the page goes past the end of its column")
	}
	return p, p.interpretHeader()
}

func (p *page) interpretHeader() error {
	h := &p.header
	p.kind, p.size, p.storedSize = h.Type, int(h.Size), int(h.StoredSize)
	switch v2 := &h.V2.V; {
	case h.Type == format.DictionaryPage && h.Dictionary.Valid:
		p.entries, p.encoding = int(h.Dictionary.V.NumValues), h.Dictionary.V.Encoding
	case h.Type == format.DataPage && h.V1.Valid:
		p.entries, p.encoding = int(h.V1.V.Entries), h.V1.V.Encoding
	case h.Type == format.DataPageV2 && h.V2.Valid && v2.RepetitionSize >= 0 && v2.DefinitionSize >= 0:
		p.entries, p.encoding = int(v2.Entries), v2.Encoding
		p.levelsSize = int(v2.RepetitionSize) + int(v2.DefinitionSize)
		if v2.Compressed.Valid && !v2.Compressed.V {
			p.codec = format.Uncompressed
		}
	case h.Type != format.IndexPage:
		return errors.New("it is of no known kind")
	}
	if p.codec == format.Uncompressed {
		p.size = p.storedSize
	}
	if p.entries < 0 || p.levelsSize < 0 || p.levelsSize > min(p.size, p.storedSize) ||
		p.kind == format.DictionaryPage && p.entries/8 > p.size {
		return errors.New("its sizes are impossible")
	}
	return nil
}

// load reads and decompresses the whole body.
func (p *page) load(body *[]byte, memory *quota) error {
	if err := memory.resize(body, p.size); err != nil {
		return err
	}
	if p.codec == format.Uncompressed {
		return p.readStored(*body)
	}
	if err := memory.resize(&memory.stored, p.storedAtOnce()); err != nil {
		return err
	}
	if p.comesInPieces() {
		return p.loadInPieces(*body, memory.stored)
	}
	if err := p.readStored(memory.stored); err != nil {
		return err
	}
	levels := copy(*body, memory.stored[:p.levelsSize])
	return decompress(p.codec, (*body)[levels:], memory.stored[levels:])
}

// comesInPieces reports whether our own decoder of Snappy takes the page. It needs only a piece of the stored
// bytes at a time, which leaves the memory for more row groups at once.
func (p *page) comesInPieces() bool {
	return p.codec == format.Snappy && hasVectors && p.size > p.levelsSize && p.storedSize > binary.MaxVarintLen64
}

// storedAtOnce returns how many of the stored bytes are held at a time.
func (p *page) storedAtOnce() int {
	if p.comesInPieces() {
		return min(p.storedSize, snappyPiece)
	}
	return p.storedSize
}

func (p *page) loadInPieces(body, piece []byte) error {
	var stored io.Reader = io.NewSectionReader(p.source, p.offset, int64(p.storedSize))
	sum, want := crc32.NewIEEE(), p.header.Checksum
	if want.Valid {
		stored = io.TeeReader(stored, sum)
	}
	_, err := io.ReadFull(stored, body[:p.levelsSize])
	if err == nil {
		err = decodeSnappyFrom(body[p.levelsSize:], stored, piece)
	}
	if _, readErr := io.Copy(io.Discard, stored); readErr == nil && want.Valid && sum.Sum32() != uint32(want.V) {
		return errChecksum
	}
	if errors.Is(err, errPageSize) || errors.Is(err, snappy.ErrCorrupt) {
		return fmt.Errorf("a page cannot be decompressed: %w", err)
	}
	return noEOF(err)
}

func (p *page) readStored(dst []byte) error {
	if err := readAt(p.source, dst, p.offset); err != nil {
		return err
	}
	if want := p.header.Checksum; want.Valid && crc32.ChecksumIEEE(dst) != uint32(want.V) {
		return errChecksum
	}
	return nil
}

// stream returns a reader of the decompressed body.
func (p *page) stream() (io.Reader, error) {
	section := func(from, to int) io.Reader {
		return io.NewSectionReader(p.source, p.offset+int64(from), int64(to-from))
	}
	// The page is read twice, so that no value is used before it is checked.
	if want := p.header.Checksum; want.Valid {
		sum := crc32.NewIEEE()
		if _, err := io.Copy(sum, section(0, p.storedSize)); err != nil {
			return nil, err
		}
		if sum.Sum32() != uint32(want.V) {
			return nil, errChecksum
		}
	}
	values, err := codecs[p.codec].stream(section(p.levelsSize, p.storedSize))
	return io.MultiReader(section(0, p.levelsSize), values), noEOF(err)
}
