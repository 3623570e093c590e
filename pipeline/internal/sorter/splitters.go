package sorter

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/showdown/showdown/codec/column"
)

const (
	// A bucket is divided into at least enoughBins ranges, or not at all.
	enoughBins, maxBins = 8, 256
	// Each worker leaves an extent of each bin half empty, so a bin should fill many.
	extentsPerBin = 12
)

// splitters divide keys into ranges of about one size. They tell a key's range by the eight bytes
// that follow the prefix which most keys share.
type splitters struct {
	prefix []byte
	// firsts has the least word of each range. An unused entry is the greatest word.
	firsts [maxBins]uint64
	count  int
}

// newSplitters samples the first key of each extent.
func newSplitters(extents []extent) *splitters {
	sample := make([][]byte, len(extents))
	for i, e := range extents {
		sample[i] = keyAt(e.keys, 0)
	}
	slices.SortFunc(sample, bytes.Compare)
	bins := min(maxBins, max(min(enoughBins, len(sample)), len(sample)/extentsPerBin))
	// The outermost keys have no say, so that a few odd keys cannot spoil the prefix.
	low, high := sample[len(sample)/bins], sample[len(sample)*(bins-1)/bins]
	s := &splitters{prefix: bytes.Clone(low[:column.SharedLength(low, high)]), count: 1}
	for bin := 1; bin < bins; bin++ {
		if word := s.wordOf(sample[len(sample)*bin/bins]); word > s.firsts[s.count-1] && word < math.MaxUint64 {
			s.firsts[s.count] = word
			s.count++
		}
	}
	for bin := s.count; bin < maxBins; bin++ {
		s.firsts[bin] = math.MaxUint64
	}
	return s
}

// wordOf never gives a greater key a smaller word.
func (s *splitters) wordOf(key []byte) uint64 {
	if !bytes.HasPrefix(key, s.prefix) {
		if bytes.Compare(key, s.prefix) < 0 {
			return 0
		}
		return math.MaxUint64
	}
	if key = key[len(s.prefix):]; len(key) < 8 {
		var padded [8]byte
		copy(padded[:], key)
		return binary.BigEndian.Uint64(padded[:])
	}
	return binary.BigEndian.Uint64(key)
}

// binsOf returns the bin of each key of an extent. It uses the memory of bins and words, and returns both.
func (s *splitters) binsOf(bins []uint8, words []uint64, e extent) ([]uint8, []uint64) {
	words, least, greatest := slices.Grow(words[:0], e.count)[:e.count], uint64(math.MaxUint64), uint64(0)
	var padded [8]byte
	size := copy(padded[:], s.prefix)
	prefix, prefixMask := binary.LittleEndian.Uint64(padded[:]), uint64(1)<<(8*size)-1
	for i, at := 0, 0; i < len(words); i++ {
		start, end := keyBounds(e.keys, at)
		if key := e.keys[start:end]; size == len(s.prefix) && len(key) >= size+8 && binary.LittleEndian.Uint64(key)&prefixMask == prefix {
			words[i] = binary.BigEndian.Uint64(key[size:])
		} else {
			words[i] = s.wordOf(key)
		}
		at, least, greatest = end, min(least, words[i]), max(greatest, words[i])
	}
	// Each step halves the bins that every key may be in. If the input is in order, an extent has few to begin with.
	bins = slices.Grow(bins[:0], len(words))[:len(words)]
	first, last := s.binOf(least), s.binOf(greatest)
	span := uint8(1<<bits.Len8(first^last) - 1)
	for i := range bins {
		bins[i] = first &^ span
	}
	for step := span - span/2; step > 0; step /= 2 {
		for i, word := range words {
			bins[i] = s.narrow(bins[i], step, word)
		}
	}
	return bins, words
}

func (s *splitters) binOf(word uint64) (bin uint8) {
	for step := uint8(maxBins / 2); step > 0; step /= 2 {
		bin = s.narrow(bin, step, word)
	}
	return bin
}

// narrow moves on by some bins if the word lies that far on. It has no branch, since none could be predicted.
func (s *splitters) narrow(bin, step uint8, word uint64) uint8 {
	_, isBelow := bits.Sub64(word, s.firsts[bin+step], 0)
	return bin + step&uint8(isBelow-1)
}
