package parquet

// A booleanDecoder turns each bit into a byte.
type booleanDecoder struct {
	bits   rleDecoder
	buffer [smallBatch]uint32
}

var falseAndTrue = [2][]byte{{0}, {1}}

// newPlainBooleans reads bits, which are the same as one packed run.
func newPlainBooleans(data []byte) *booleanDecoder {
	return &booleanDecoder{bits: rleDecoder{data: data, width: 1, packed: true, left: 8 * len(data)}}
}

func newRLEBooleans(in *input) (*booleanDecoder, error) {
	data, err := in.takeSized()
	return &booleanDecoder{bits: rleDecoder{data: data, width: 1}}, err
}

func (d *booleanDecoder) read(dst [][]byte) (int, error) {
	bits := d.buffer[:len(dst)]
	if err := d.bits.read(bits); err != nil {
		return 0, err
	}
	for i, bit := range bits {
		dst[i] = falseAndTrue[min(bit, 1)] // older versions of parquet-go wrote 255
	}
	return len(dst), nil
}
