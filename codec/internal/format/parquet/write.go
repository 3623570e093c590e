package parquet

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"

	formats "github.com/showdown/showdown/codec/internal/format"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const fileMagic = "PAR1"

// rowGroupSize is the memory that a row group takes, compressed, before it is written.
const rowGroupSize = 3 << 20

// maxGroupRows leaves readers several row groups to share, even if the rows take next to no memory.
const maxGroupRows = 1 << 20

// A writer gathers one page of each column from every block, into row groups.
type writer struct {
	*formats.Blocks
	out    countingWriter
	chunks []chunk // of the row group that is being gathered
	rows   int64   // in that
	store  []byte  // its pages

	last             pageEncoder // for the pages that end a row group
	groups           footerGroups
	written, allRows int64
}

func newWriter(out formats.Output, file io.Writer) formats.Writer {
	const blockCells = 48 << 10
	w := &writer{out: countingWriter{w: file}, groups: footerGroups{scratch: out.Scratch}}
	w.Blocks = formats.InBlocks(out, blockCells, w.newEncoder)
	for _, heading := range out.Columns {
		w.chunks = append(w.chunks, chunk{outColumn: newOutColumn(&heading), store: &w.store})
	}
	w.out.write([]byte(fileMagic))
	return w
}

func (w *writer) newEncoder() formats.BlockEncoder {
	return &blockEncoder{writer: w, pages: make([]outPage, len(w.chunks))}
}

type blockEncoder struct {
	*writer
	block   *formats.Block
	pages   []outPage
	scratch pageEncoder
	err     error
}

func (e *blockEncoder) Start(block *formats.Block) func() {
	e.block = block
	return func() {
		for i := 0; i < len(e.pages) && e.err == nil; i++ {
			e.err = e.scratch.encode(&e.pages[i], e.chunks[i].outColumn, &block.Columns[i], block.Rows)
		}
	}
}

func (e *blockEncoder) Write() error {
	if e.err != nil || len(e.block.Rows) == 0 {
		return e.err
	}
	size := 0
	for i := range e.chunks {
		size += e.chunks[i].memory
	}
	if size >= rowGroupSize || e.rows >= maxGroupRows {
		e.writeRowGroup()
	}
	for i := range e.chunks {
		e.chunks[i].add(&e.pages[i], &e.scratch)
	}
	e.rows += int64(len(e.block.Rows))
	return e.out.err
}

func (w *writer) writeRowGroup() {
	if w.rows == 0 {
		return
	}
	group := format.RowGroup{NumRows: w.rows, FileOffset: w.out.offset, Ordinal: int16(min(w.written, 1<<15-1))}
	group.Columns = make([]format.ColumnChunk, 0, len(w.chunks))
	for i := range w.chunks {
		column := w.chunks[i].writeTo(&w.out, w.rows, &w.last)
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: column})
		group.TotalByteSize += column.TotalUncompressedSize
		group.TotalCompressedSize += column.TotalCompressedSize
	}
	w.out.fail(w.groups.add(encodeThrift(&group)))
	w.written, w.allRows, w.rows = w.written+1, w.allRows+w.rows, 0
	if w.store = w.store[:0]; cap(w.store) > 2*rowGroupSize { // it has held a huge row
		w.store = nil
	}
}

func (w *writer) Close() error {
	if err := w.Blocks.Close(); err != nil {
		return err
	}
	w.writeRowGroup()
	head := struct {
		Version int32                  `thrift:"1,required"`
		Schema  []format.SchemaElement `thrift:"2,required"`
		Rows    int64                  `thrift:"3,required"`
	}{1, []format.SchemaElement{{Name: "ranking", NumChildren: some(int32(len(w.chunks)))}}, w.allRows}
	for _, c := range w.chunks {
		head.Schema = append(head.Schema, c.element)
	}
	// Thrift numbers a field by its distance from the one before, which here is 4.
	tail := struct {
		CreatedBy string               `thrift:"2,required"`
		Orders    []format.ColumnOrder `thrift:"3,required"`
	}{"showdown version 1 (build 1)", slices.Repeat([]format.ColumnOrder{{Value: new(format.TypeDefinedOrder)}}, len(w.chunks))}

	const nextFieldIsList, listOfStructs = 0x19, 0xfc
	start, fields := w.out.offset, encodeThrift(&head)
	w.out.write(binary.AppendUvarint(append(fields[:len(fields)-1], nextFieldIsList, listOfStructs), uint64(w.written)))
	w.out.fail(w.groups.writeTo(&w.out))
	w.out.write(encodeThrift(&tail))
	w.out.write(append(binary.LittleEndian.AppendUint32(nil, uint32(w.out.offset-start)), fileMagic...))
	return w.out.err
}

func some[T any](v T) thrift.Null[T] { return thrift.Null[T]{V: v, Valid: true} }

func encodeThrift(v any) []byte {
	data, _ := thrift.Marshal(new(thrift.CompactProtocol), v) // it fails only for a type that it lacks
	return data
}

// A countingWriter keeps its first error.
type countingWriter struct {
	w      io.Writer
	offset int64
	err    error
}

func (c *countingWriter) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *countingWriter) Write(data []byte) (int, error) {
	c.write(data)
	return len(data), c.err
}

func (c *countingWriter) write(data []byte) {
	if c.err == nil {
		_, c.err = c.w.Write(data)
		c.offset += int64(len(data))
	}
}
