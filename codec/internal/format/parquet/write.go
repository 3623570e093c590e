package parquet

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"

	"github.com/showdown/showdown/codec/column"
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
	out    countingWriter
	chunks []chunk // of the row group that is being gathered
	rows   int64   // in that
	store  []byte  // its pages

	last             pageEncoder // for the pages that end a row group
	groups           footerGroups
	written, allRows int64
}

func newWriter(out formats.Output, file io.Writer) *formats.BlockWriter {
	const blockCells = 48 << 10
	w := &writer{out: countingWriter{w: file}, groups: footerGroups{scratch: out.Scratch}}
	for _, heading := range out.Columns {
		w.chunks = append(w.chunks, chunk{outColumn: newOutColumn(&heading), store: &w.store})
	}
	w.out.write([]byte(fileMagic))
	return &formats.BlockWriter{MaxRows: out.BlockRows(blockCells), NewEncoder: w.newEncoder, Close: w.close}
}

func (w *writer) newEncoder() formats.BlockEncoder {
	return &blockEncoder{writer: w, pages: make([]outPage, len(w.chunks))}
}

type blockEncoder struct {
	*writer
	count   int // of the block's rows
	pages   []outPage
	scratch pageEncoder
	err     error
}

func (e *blockEncoder) Start() func(*column.Batch) {
	return func(block *column.Batch) {
		e.count = len(block.Rows)
		for i := 0; i < len(e.pages) && e.err == nil; i++ {
			e.err = e.scratch.encode(&e.pages[i], e.chunks[i].outColumn, block.Columns[i].Text(block.Rows), block.Rows)
		}
	}
}

func (e *blockEncoder) Write() error {
	if e.err != nil || e.count == 0 {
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
	e.rows += int64(e.count)
	return e.out.err
}

func (w *writer) writeRowGroup() {
	if w.rows == 0 {
		return
	}
	group := format.RowGroup{NumRows: w.rows, FileOffset: w.out.offset, Ordinal: int16(min(w.written, 1<<15-1))}
	group.Columns = make([]format.ColumnChunk, 0, len(w.chunks))
	for i := range w.chunks {
		chunk := w.chunks[i].writeTo(&w.out, w.rows, &w.last)
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: chunk})
		group.TotalByteSize += chunk.TotalUncompressedSize
		group.TotalCompressedSize += chunk.TotalCompressedSize
	}
	w.out.fail(w.groups.add(encodeThrift(&group)))
	w.written, w.allRows, w.rows = w.written+1, w.allRows+w.rows, 0
	if w.store = w.store[:0]; cap(w.store) > 2*rowGroupSize { // it has held a huge row
		w.store = nil
	}
}

func (w *writer) close() error {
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
