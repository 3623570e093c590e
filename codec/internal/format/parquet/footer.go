package parquet

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/record"
)

// A footer is the part of [format.FileMetaData] that reading needs. The rest,
// which is mostly statistics, would take several times the memory.
type footer struct {
	Schema    thrift.Slice[format.SchemaElement] `thrift:"2,required"`
	RowGroups thrift.Slice[rowGroup]             `thrift:"4,required"`
}

// size returns about how much memory a footer takes once it is decoded.
func (f *footer) size() (size int64) {
	const groupSize, chunkSize = 32, 72
	for _, group := range f.RowGroups {
		size += groupSize + chunkSize*int64(len(group.Columns))
	}
	return size
}

type rowGroup struct {
	Columns thrift.Slice[columnChunk] `thrift:"1,required"`
	Rows    int64                     `thrift:"3,required"`
}

type columnChunk struct {
	OtherFile  string                `thrift:"1,optional"`
	Pages      pageRange             `thrift:"3,optional"`
	Encryption thrift.Null[struct{}] `thrift:"8,optional"`
}

// A pageRange describes the pages of one column in one row group.
type pageRange struct {
	Type             format.Type             `thrift:"1,required"`
	Codec            format.CompressionCodec `thrift:"4,required"`
	Entries          int64                   `thrift:"5,required"`
	Size             int64                   `thrift:"6,required"`
	StoredSize       int64                   `thrift:"7,required"`
	DataOffset       int64                   `thrift:"9,required"`
	DictionaryOffset int64                   `thrift:"11,optional"`
}

var errEncrypted = record.Refuse("", "encrypted Parquet cannot be read")

func readFooter(source io.ReaderAt, size, memory int64) (*footer, error) {
	const decodedGrowth = 4
	var head [4]byte
	var tail [8]byte
	room := size - int64(len(head)+len(tail))
	if room >= 0 {
		if err := readAt(source, head[:], 0); err != nil {
			return nil, err
		}
		if err := readAt(source, tail[:], size-8); err != nil {
			return nil, err
		}
	}
	length := int64(binary.LittleEndian.Uint32(tail[:]))
	switch {
	case string(tail[4:]) == "PARE":
		return nil, errEncrypted
	case string(head[:]) != "PAR1" || string(tail[4:]) != "PAR1":
		return nil, record.Refuse("", "this is not a Parquet file, or it is cut short")
	case length > room:
		return nil, errors.New("the footer is longer than the file")
	case length*decodedGrowth > memory:
		return nil, tooLarge("footer", length*decodedGrowth)
	}
	f := new(footer)
	if err := decodeThrift(bufio.NewReader(io.NewSectionReader(source, size-8-length, length)), f); err != nil {
		return nil, fmt.Errorf("the footer cannot be read: %w", err)
	}
	return f, nil
}

// pagesOf finds a column in a row group.
func (g *rowGroup) pagesOf(column *leaf) (*pageRange, error) {
	if column.index >= len(g.Columns) {
		return nil, errors.New("a row group lacks it")
	}
	chunk := &g.Columns[column.index]
	switch {
	case chunk.Encryption.Valid:
		return nil, errEncrypted
	case chunk.OtherFile != "":
		return nil, record.Refuse("", "the Parquet pages are in another file, %.80q: read that one", chunk.OtherFile)
	case chunk.Pages.Type != column.physical:
		return nil, errors.New("its type in a row group differs from the schema's")
	case g.Rows < 0 || chunk.Pages.Entries < g.Rows:
		return nil, errTooFewValues
	}
	return &chunk.Pages, nil
}
