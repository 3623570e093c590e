package parquet

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"github.com/showdown/showdown/codec/column"
)

// levels reads a page's repetition levels, or its definition levels.
type levels struct {
	max     uint32
	decoder interface{ read([]uint32) error }
	kept    []byte // the encoded levels of a streamed page
	buffer  []uint32
}

func (l *levels) width() int { return bits.Len32(l.max) }

// startV1 takes the levels from the front of a version 1 page.
func (l *levels) startV1(in *input, encoding format.Encoding, entries int) error {
	switch {
	case l.max == 0:
		return nil
	case encoding == format.RLE:
		data, err := l.keep(in, in.takeSized)
		l.decoder = &rleDecoder{data: data, width: l.width()}
		return err
	case encoding == format.BitPacked:
		data, err := l.keep(in, func() ([]byte, error) { return in.take((entries*l.width() + 7) / 8) })
		l.decoder = &oldBitDecoder{data: data, width: l.width()}
		return err
	}
	return fmt.Errorf("levels in the encoding %s are not supported", encoding)
}

// startV2 takes the levels from the front of a version 2 page.
func (l *levels) startV2(in *input, size int32) error {
	data, err := l.keep(in, func() ([]byte, error) { return in.take(int(size)) })
	l.decoder = &rleDecoder{data: data, width: l.width()}
	return err
}

// keep takes bytes from the input, and copies them if it will overwrite them.
func (l *levels) keep(in *input, take func() ([]byte, error)) ([]byte, error) {
	data, err := take()
	if err != nil || in.rest == nil {
		return data, err
	}
	err = in.memory.resize(&l.kept, len(data))
	copy(l.kept, data)
	return l.kept, err
}

// allAt has a batch of levels that are all 0, and one of levels that are all 1.
var allAt = [][]uint32{make([]uint32, column.MaxRows), slices.Repeat([]uint32{1}, column.MaxRows)}

// next returns the next n levels, of at most a batch. It also reports whether they are known to be all the greatest.
func (l *levels) next(n int) (_ []uint32, areGreatest bool, _ error) {
	if runs, ok := l.decoder.(*rleDecoder); l.max == 0 || l.max == 1 && ok && runs.skipRepeats(n, 1) {
		return allAt[l.max][:n], true, nil
	}
	l.buffer = slices.Grow(l.buffer[:0], n)[:n]
	if err := l.decoder.read(l.buffer); err != nil {
		return nil, false, err
	}
	if slices.Max(l.buffer) > l.max {
		return nil, false, errors.New("a level is deeper than the schema")
	}
	return l.buffer, false, nil
}

// An oldBitDecoder reads the deprecated bit-packing, from the highest bit down.
type oldBitDecoder struct {
	data       []byte
	width, bit int
}

func (d *oldBitDecoder) read(dst []uint32) error {
	for i := range dst {
		dst[i] = 0
		for range d.width {
			dst[i] = dst[i]<<1 | uint32(d.data[d.bit/8]>>(7-d.bit%8)&1)
			d.bit++
		}
	}
	return nil
}
