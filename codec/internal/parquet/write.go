package parquet

import (
	"io"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
)

// Rows reach the library in batches, and row groups end, at points that depend
// on the rows alone. So the file does not depend on how its rows arrived.
const (
	batchBytes    = 32 << 10
	rowGroupBytes = 12 << 20
	pageBytes     = 128 << 10
)

// orderedGroup keeps the order of its fields, which a parquet.Group sorts.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }

type writer struct {
	file    *parquet.GenericWriter[any]
	columns []record.Column
	batch   []byte // framed rows
	values  []parquet.Value
	rows    []parquet.Row
	inGroup int
}

// NewWriter returns a writer of [rows.Framed] rows.
func NewWriter(out rows.Output, w io.Writer) (io.WriteCloser, error) {
	root := orderedGroup{Group: parquet.Group{}}
	options := []parquet.WriterOption{parquet.Compression(&parquet.Snappy), parquet.PageBufferSize(pageBytes)}
	for _, column := range out.Columns {
		node := parquet.String()
		switch {
		case rows.Numeric(column):
			node = parquet.Int(64)
		case column.Kind == record.Category || column.Kind == record.Description:
			node = parquet.Encoded(node, &parquet.RLEDictionary)
		default:
			node = parquet.Encoded(node, &parquet.Plain)
		}
		if column.Kind == record.Input { // its least and greatest values could be huge
			options = append(options, parquet.SkipPageBounds(column.Label), parquet.SkipPageStatistics(column.Label))
		}
		root.Group[column.Label] = node
		root.fields = append(root.fields, parquet.Group{column.Label: node}.Fields()...)
	}
	file := parquet.NewGenericWriter[any](w, append(options, parquet.NewSchema("ranking", root))...)
	return &writer{file: file, columns: out.Columns}, nil
}

func (w *writer) Write(framed []byte) (int, error) {
	for row := range rows.Unframe(framed, len(w.columns)) {
		if w.batch = rows.AppendFramed(w.batch, row); len(w.batch) >= batchBytes {
			if err := w.writeBatch(); err != nil {
				return 0, err
			}
		}
	}
	return len(framed), nil
}

func (w *writer) writeBatch() error {
	w.values, w.rows = w.values[:0], w.rows[:0]
	for row := range rows.Unframe(w.batch, len(w.columns)) {
		for i, cell := range row {
			value := parquet.ByteArrayValue(cell)
			if rows.Numeric(w.columns[i]) {
				number, _ := strconv.ParseInt(string(cell), 10, 64) // we wrote it
				value = parquet.Int64Value(number)
			}
			w.values = append(w.values, value.Level(0, 0, i))
		}
		w.rows = append(w.rows, w.values[len(w.values)-len(row):])
	}
	_, err := w.file.WriteRows(w.rows)
	if w.inGroup += len(w.batch); err == nil && w.inGroup >= rowGroupBytes {
		w.inGroup, err = 0, w.file.Flush()
	}
	w.batch = w.batch[:0]
	return err
}

func (w *writer) Close() error {
	if err := w.writeBatch(); err != nil {
		return err
	}
	return w.file.Close()
}
