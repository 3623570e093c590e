package sorter

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// maxBins is how many ranges a bucket is divided into at most.
const maxBins = 256

// splitters divide keys into ranges of about one size. They tell a key's range by the eight bytes
// that follow the prefix which most keys share.
type splitters struct {
	prefix []byte
	// firsts has the least word of each range. Those of the ranges that are not in use are the greatest word.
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
	bins := min(maxBins, len(sample))
	// The outermost keys have no say, so that a few odd keys cannot spoil the prefix.
	low, high := sample[len(sample)/bins], sample[len(sample)*(bins-1)/bins]
	s := &splitters{prefix: bytes.Clone(low[:sharedLength(low, high)]), count: 1}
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

// binOf tries the bin of the last key first, which spares input that is already in order the search.
func (s *splitters) binOf(key []byte, last uint8) (bin uint8) {
	word := s.wordOf(key)
	if word-s.firsts[last] < s.firsts[last+1]-s.firsts[last] {
		return last
	}
	for step := uint8(maxBins / 2); step > 0; step /= 2 {
		_, isBelow := bits.Sub64(word, s.firsts[bin+step], 0) // a branch could not be predicted
		bin += step & uint8(isBelow-1)
	}
	return bin
}
