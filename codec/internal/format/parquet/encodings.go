package parquet

import (
	"fmt"

	"github.com/parquet-go/parquet-go/format"
)

// A valueDecoder reads the values of one page, in the form that a [batch] has.
type valueDecoder interface {
	// read fills the front of dst with at least one value, and returns how many.
	// They are valid until the next call.
	read(dst [][]byte) (int, error)
}

// startValues sets the decoder for the page's encoding.
func (c *columnReader) startValues() (err error) {
	if err := c.memory.resize(&c.decoded, int(decodedSize(c.leaf, &c.page))); err != nil {
		return err
	}
	data, kind, width := c.body.data, c.leaf.physical, c.leaf.width()
	switch encoding := c.page.encoding; {
	case encoding == format.RLEDictionary || encoding == oldDictionary:
		c.indexDecoder, err = newIndexDecoder(data)
	case encoding == format.Plain && kind == format.Boolean:
		c.valueDecoder = newPlainBooleans(data)
	case encoding == format.RLE && kind == format.Boolean:
		c.valueDecoder, err = newRLEBooleans(&c.body)
	case encoding == format.DeltaBinaryPacked && (kind == format.Int32 || kind == format.Int64):
		c.valueDecoder, err = newDeltaIntegers(data, width, c.decoded)
	case encoding == format.DeltaLengthByteArray && kind == format.ByteArray:
		c.valueDecoder, err = newDeltaLengths(data, c.page.entries)
	case encoding == format.DeltaByteArray && (kind == format.ByteArray || kind == format.FixedLenByteArray):
		c.valueDecoder, err = newDeltaStrings(data, c.page.entries, width, c.decoded)
	case encoding == format.ByteStreamSplit && kind != format.ByteArray && kind != format.Boolean:
		c.valueDecoder, err = newSplitDecoder(data, width, c.decoded)
	case encoding == format.ALP && (kind == format.Float || kind == format.Double):
		c.valueDecoder, err = newALPDecoder(data, width, c.decoded)
	default:
		err = fmt.Errorf("the encoding %s is not supported for the type %s", encoding, kind)
	}
	return err
}

// decodedSize returns the size of the buffer in which a page's decoder builds values.
func decodedSize(column *leaf, p *page) int64 {
	width := int64(column.width())
	switch p.encoding {
	case format.DeltaBinaryPacked:
		return 8 * smallBatch
	case format.ByteStreamSplit:
		return min(width*smallBatch, int64(p.size))
	case format.DeltaByteArray: // no value is longer than all the suffixes
		return int64(p.size)
	case format.ALP:
		return width * int64(p.entries)
	}
	return 0
}
