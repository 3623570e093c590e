package parquet

import (
	"errors"
	"fmt"

	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/column"
)

// oldDictionary names the encoding of both a dictionary and its indexes in older files.
const oldDictionary = format.PlainDictionary //nolint:staticcheck // DuckDB still writes it

// A dictionary is the values that a column's pages refer to by index. They stay
// in the page as it was decompressed.
type dictionary struct {
	data  []byte
	size  int // in values
	width int // 0 if the values differ in size
	// entries then has each value, and a null behind the last.
	entries column.Text
	longest int
}

func offsetsSize(l *leaf, entries int) int64 {
	switch l.physical {
	case format.ByteArray:
		return 8 * (int64(entries) + 1)
	case format.Boolean: // for a byte in place of each bit
		return int64(entries)
	}
	return 0
}

func (d *dictionary) load(p *page, l *leaf, memory *quota) error {
	if d.size > 0 {
		return errors.New("it has two dictionaries")
	}
	if p.encoding != format.Plain && p.encoding != oldDictionary {
		return fmt.Errorf("a dictionary in the encoding %s is not supported", p.encoding)
	}
	if err := memory.take(offsetsSize(l, p.entries)); err != nil {
		return err
	}
	if err := p.load(&d.data, memory); err != nil {
		return err
	}
	d.size, d.width, d.longest = p.entries, l.width(), l.width()
	if !d.locateValues(l.physical) {
		return errors.New("its dictionary ends early")
	}
	return nil
}

func (d *dictionary) locateValues(kind format.Type) (ok bool) {
	switch kind {
	case format.ByteArray:
		in := input{data: d.data}
		d.entries.SetChunk(d.data)
		d.entries.Spare(0, d.size+1) // only to reserve the room
		for range d.size {
			entry, err := in.takeSized()
			if err != nil {
				return false
			}
			d.entries.Append(entry)
			d.longest = max(d.longest, len(entry))
		}
		d.entries.Append(nil)
	case format.Boolean:
		bytes := make([]byte, min(d.size, 8*len(d.data)))
		for i := range bytes {
			bytes[i] = byte(bitsAt(d.data, i, 1))
		}
		d.data = bytes
	}
	return d.size*d.width <= len(d.data)
}

func (d *dictionary) at(index uint32) []byte {
	if d.width > 0 {
		return d.data[int(index)*d.width:][:d.width]
	}
	return d.entries.At(int(index))
}

func newIndexDecoder(data []byte) (*rleDecoder, error) {
	if len(data) == 0 || data[0] > 32 {
		return nil, errors.New("its indexes have no valid width")
	}
	return &rleDecoder{data: data[1:], width: int(data[0])}, nil
}

// readIndexes fills dst with indexes that are safe to look up.
func (d *dictionary) readIndexes(from *rleDecoder, dst []uint32) error {
	if err := from.read(dst); err != nil {
		return err
	}
	if from.greatest >= uint32(d.size) {
		return errors.New("an index is beyond the dictionary")
	}
	return nil
}
