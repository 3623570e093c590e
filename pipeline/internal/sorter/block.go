package sorter

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A block is sorted keys of one bucket: a header, the prefix that all the keys
// share, and the keys without it. Its first and last key can be read without
// the rest, so a run's blocks are its own index by key range.
//
// The header is a checksum of all that follows it in the block (CRC-32C, four
// bytes), the version and the bucket (two bytes each), then four bytes each for
// the fields of blockHeader. Numbers are little-endian.
const (
	blockVersion = 1
	headerSize   = 28
)

// ErrDamaged means that a run does not read back as it was written.
var ErrDamaged = errors.New("a sorted run is damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

type blockHeader struct {
	bucket   int
	size     int // of the whole block
	count    int
	keyBytes int // of the keys with their prefix put back
	prefix   int // its length
	last     int // where in the block the last key is stored
}

// seal writes the header and checksum into a finished block.
func (h blockHeader) seal(block []byte) {
	binary.LittleEndian.PutUint16(block[4:], blockVersion)
	binary.LittleEndian.PutUint16(block[6:], uint16(h.bucket))
	for i, field := range [...]int{h.size, h.count, h.keyBytes, h.prefix, h.last} {
		binary.LittleEndian.PutUint32(block[8+4*i:], uint32(field))
	}
	binary.LittleEndian.PutUint32(block, crc32.Checksum(block[4:], castagnoli))
}

func parseHeader(block []byte) blockHeader {
	field := func(i int) int { return int(binary.LittleEndian.Uint32(block[8+4*i:])) }
	return blockHeader{
		bucket: int(binary.LittleEndian.Uint16(block[6:])),
		size:   field(0), count: field(1), keyBytes: field(2), prefix: field(3), last: field(4),
	}
}

func checkBlock(block []byte) error {
	if binary.LittleEndian.Uint32(block) != crc32.Checksum(block[4:], castagnoli) {
		return fmt.Errorf("%w: wrong checksum", ErrDamaged)
	}
	if version := binary.LittleEndian.Uint16(block[4:]); version != blockVersion {
		return fmt.Errorf("a sorted run has format version %d, and this release reads %d", version, blockVersion)
	}
	return nil
}

// footprint returns what the block takes in a batch: its own bytes, and a second
// copy of its keys if their prefix has to be restored.
func (h blockHeader) footprint() footprint {
	if h.prefix == 0 {
		return footprint{h.size, h.count}
	}
	return footprint{h.size + h.keyBytes, h.count}
}

// readKey returns the key that is stored at an offset in the block. It lies in the block or in scratch.
func (h blockHeader) readKey(block []byte, offset int, scratch *[]byte) position {
	if h.prefix == 0 { // as in the block of a long key, which is worth no copy
		return position{h.bucket, keyAt(block, offset)}
	}
	*scratch = append(append((*scratch)[:0], block[headerSize:][:h.prefix]...), keyAt(block, offset)...)
	return position{h.bucket, *scratch}
}
