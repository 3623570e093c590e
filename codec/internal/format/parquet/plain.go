package parquet

import (
	"encoding/binary"

	"github.com/showdown/showdown/codec/column"
)

// readPlain reads values that lie one after another, and stay where they are. Each has that width, or if the
// width is 0 follows its length. It fills the front of spans with at least one value.
func readPlain(in *input, width int, spans []column.Span) (values column.Cells, longest int, err error) {
	// Only the first value may refill the input, which overwrites earlier ones.
	var first []byte
	if width == 0 {
		first, err = in.takeSized()
	} else {
		first, err = in.take(width)
	}
	if err != nil {
		return values, 0, err
	}
	data, count := first[:len(first)+len(in.data)], 1
	if spans[0], longest = column.SpanOf(0, len(first)), len(first); width > 0 {
		for ; count < len(spans) && (count+1)*width <= len(data); count++ {
			spans[count] = column.SpanOf(count*width, (count+1)*width)
		}
	} else {
		count, longest = findSized(data, spans)
	}
	in.data = data[spans[count-1].End:]
	return column.Cells{Data: data, Spans: spans[:count]}, longest, nil
}

const lengthSize = 4

// findSized finds the values that follow the first of the spans, for as long as they lie whole in the data.
func findSized(data []byte, spans []column.Span) (count, longest int) {
	end, longest := int(spans[0].End), column.Length(spans[0])
	// While all values have one length, as cards do, the processor need not wait for a length to find the next value.
	for count = 1; count < len(spans) && end+lengthSize+longest <= len(data); count++ {
		if int(binary.LittleEndian.Uint32(data[end:end+lengthSize])) != longest {
			break
		}
		spans[count], end = column.SpanOf(end+lengthSize, end+lengthSize+longest), end+lengthSize+longest
	}
	for ; count < len(spans) && end+lengthSize <= len(data); count++ {
		length := binary.LittleEndian.Uint32(data[end : end+lengthSize : end+lengthSize])
		if uint(length) > uint(len(data)-end-lengthSize) {
			break
		}
		spans[count], end = column.SpanOf(end+lengthSize, end+lengthSize+int(length)), end+lengthSize+int(length)
		longest = max(longest, int(length))
	}
	return count, longest
}
