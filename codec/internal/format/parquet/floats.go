package parquet

import (
	"encoding/binary"
	"errors"

	"github.com/parquet-go/bitpack/unsafecast"
	"github.com/parquet-go/parquet-go/encoding/alp"
)

// A splitDecoder reads the byte stream split encoding: the first byte of every
// value, then the second of every value, and so on.
type splitDecoder struct {
	data, buffer []byte
	width        int
	next, count  int
}

func newSplitDecoder(data []byte, width int, buffer []byte) (*splitDecoder, error) {
	if len(data)%width != 0 {
		return nil, errors.New("its streams differ in length")
	}
	return &splitDecoder{data: data, buffer: buffer, width: width, count: len(data) / width}, nil
}

func (d *splitDecoder) read(dst [][]byte) (int, error) {
	if len(dst) > d.count-d.next {
		return 0, errShort
	}
	for i := range dst {
		value := d.buffer[i*d.width:][:d.width]
		for j := range value {
			value[j] = d.data[j*d.count+d.next+i]
		}
		dst[i] = value
	}
	d.next += len(dst)
	return len(dst), nil
}

// newALPDecoder decodes a whole page of adaptive lossless floats into a buffer.
func newALPDecoder(data []byte, width int, buffer []byte) (_ *fixedDecoder, err error) {
	// The library would allocate for whatever count the page gives.
	const countAt = 3
	if len(data) < countAt+4 || int(binary.LittleEndian.Uint32(data[countAt:])) > len(buffer)/width {
		return nil, errors.New("its count of values is wrong")
	}
	if width == 4 {
		buffer, err = decodeFloats(new(alp.Encoding).DecodeFloat, buffer, data)
	} else {
		buffer, err = decodeFloats(new(alp.Encoding).DecodeDouble, buffer, data)
	}
	return &fixedDecoder{buffer, width}, err
}

func decodeFloats[F float32 | float64](decode func([]F, []byte) ([]F, error), dst, src []byte) ([]byte, error) {
	floats, err := decode(unsafecast.Slice[F](dst), src)
	if err != nil {
		return nil, noEOF(err)
	}
	return binary.Append(dst[:0], binary.LittleEndian, floats)
}

// A fixedDecoder reads values of one width that have been decoded already.
type fixedDecoder struct {
	data  []byte
	width int
}

func (d *fixedDecoder) read(dst [][]byte) (int, error) {
	if len(dst)*d.width > len(d.data) {
		return 0, errShort
	}
	for i := range dst {
		dst[i], d.data = d.data[:d.width], d.data[d.width:]
	}
	return len(dst), nil
}
