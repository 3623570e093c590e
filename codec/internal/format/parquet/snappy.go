package parquet

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/snappy"
)

const (
	// snappyHistory is how far back the usual compressors refer. The format allows more.
	snappyHistory    = 64 << 10
	snappyOutput     = 2 * snappyHistory
	snappyInput      = 32 << 10
	snappyPiece      = 64 << 10
	snappyStreamSize = snappyOutput + snappyInput

	maxSnappyTag  = 5
	maxSnappyCopy = 64
)

// A snappyReader decompresses one Snappy block a little at a time. Libraries
// decode only whole blocks, and DuckDB makes one of a whole column.
type snappyReader struct {
	source  *bufio.Reader
	output  []byte // the history, then the bytes that are not yet read
	read    int    // an index of output
	dropped int    // how much came before output
	size    int    // of the whole block
	literal int    // how many bytes of a literal are still to come
}

func decodeSnappy(dst, src []byte) error {
	if size, err := snappy.DecodedLen(src); err != nil || size != len(dst) {
		return errPageSize
	}
	_, err := snappy.DecodeStrict(dst, src) // Decode takes some damaged tags for extensions of the format
	return err
}

// decodeSnappyFrom is decodeSnappy for a block that is read through a buffer, of ten bytes or more. With
// vectors, it takes half the time of the library for a column of names or cards.
func decodeSnappyFrom(dst []byte, block io.Reader, buffer []byte) error {
	r := snappyReader{output: dst[:0:len(dst)]}
	for left, isFirst := 0, true; ; isFirst = false {
		n, err := io.ReadFull(block, buffer[left:])
		if err != nil && !errors.Is(noEOF(err), errShort) {
			return err
		}
		src := buffer[:left+n]
		if isFirst {
			size, head := binary.Uvarint(src)
			if head <= 0 || size != uint64(len(dst)) {
				return errPageSize
			}
			src = src[head:]
		}
		if n == 0 && left+r.literal == 0 && len(r.output) == len(dst) {
			return nil
		}
		used, err := r.decode(src, 1)
		if err != nil || n == 0 {
			return snappy.ErrCorrupt
		}
		left = copy(buffer, src[used:])
	}
}

func streamSnappy(r io.Reader) (io.Reader, error) {
	source := bufio.NewReaderSize(r, snappyInput)
	size, err := binary.ReadUvarint(source)
	return &snappyReader{source: source, output: make([]byte, 0, snappyOutput), size: int(size)}, err
}

func (r *snappyReader) Read(p []byte) (int, error) {
	if r.read == len(r.output) {
		if err := r.refill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, r.output[r.read:])
	r.read += n
	return n, nil
}

func (r *snappyReader) refill() error {
	if old := len(r.output) - snappyHistory; old > 0 {
		r.output = append(r.output[:0], r.output[old:]...)
		r.dropped, r.read = r.dropped+old, snappyHistory
	}
	src, err := r.source.Peek(snappyInput)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(src) == 0 {
		if r.dropped+len(r.output) != r.size || r.literal > 0 {
			return snappy.ErrCorrupt
		}
		return io.EOF
	}
	used, err := r.decode(src, maxSnappyCopy)
	if err != nil {
		return err
	}
	if used == 0 { // the last tag is cut short
		return snappy.ErrCorrupt
	}
	_, err = r.source.Discard(used)
	return err
}

// decode appends to the output until that has less than some room, or src has no whole tag left.
func (r *snappyReader) decode(src []byte, room int) (used int, err error) {
	out := r.output
	for used < len(src) && cap(out)-len(out) >= room {
		if r.literal > 0 {
			n := min(r.literal, len(src)-used, cap(out)-len(out))
			out = append(out, src[used:used+n]...)
			used, r.literal = used+n, r.literal-n
			continue
		}
		if length, tags := decodeUsualTags(out, src[used:]); tags > 0 {
			out, used = out[:length], used+tags
			continue
		}
		tagSize, length, distance := parseSnappyTag(wordAt(src, used))
		if tagSize > len(src)-used {
			break
		}
		used += tagSize
		switch {
		case distance == isLiteral:
			r.literal = length
		case distance == 0 || distance > r.dropped+len(out) || length > cap(out)-len(out):
			return 0, snappy.ErrCorrupt
		case distance > len(out):
			return 0, errNoRoom
		default:
			// A copy that is longer than its distance repeats its own output.
			for from := len(out) - distance; length > 0; {
				n := min(length, len(out)-from)
				out, length = append(out, out[from:from+n]...), length-n
			}
		}
	}
	r.output = out
	return used, nil
}

const isLiteral = -1 // in place of a distance

func parseSnappyTag(word uint64) (tagSize, length, distance int) {
	high, after := int(word>>2&63), word>>8
	switch word & 3 {
	case 1:
		return 2, 4 + high&7, high>>3<<8 | int(uint8(after))
	case 2:
		return 3, 1 + high, int(uint16(after))
	case 3:
		return maxSnappyTag, 1 + high, int(uint32(after))
	}
	if high < 60 {
		return 1, 1 + high, isLiteral
	}
	lengthSize := high - 59
	return 1 + lengthSize, 1 + int(after&(1<<(8*lengthSize)-1)), isLiteral
}
