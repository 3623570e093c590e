package parquet

import (
	"io"

	"github.com/showdown/showdown/codec/record"
)

// footerGroups are the encoded descriptions of the row groups. They grow with the file, so
// all but the last few wait in a scratch file.
type footerGroups struct {
	scratch func() (io.ReadWriteSeeker, error) // nil if there is none
	file    io.ReadWriteSeeker                 // nil until it is needed
	last    []byte
	size    int
}

func (g *footerGroups) add(group []byte) (err error) {
	const held, mostThatReadersTake = 256 << 10, 2000 << 20
	if g.last, g.size = append(g.last, group...), g.size+len(group); g.size > mostThatReadersTake {
		return record.Refuse("Columns", "the footer of this Parquet file would be too long to read: keep fewer --columns, or write CSV")
	}
	if len(g.last) < held || g.scratch == nil {
		return nil
	}
	if g.file == nil {
		if g.file, err = g.scratch(); err != nil {
			return err
		}
	}
	_, err = g.file.Write(g.last)
	g.last = g.last[:0]
	return err
}

func (g *footerGroups) writeTo(out io.Writer) error {
	if g.file != nil {
		if _, err := g.file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if _, err := io.Copy(out, g.file); err != nil {
			return err
		}
	}
	_, err := out.Write(g.last)
	return err
}
