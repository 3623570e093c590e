package sorter

import (
	"encoding/binary"
	"math"
)

// A ref stands for a key while it is sorted. Its low bits are the key's offset
// in the batch, and its high bits a word: five bytes of the key, big-endian and
// padded with zeros, so that most comparisons never touch the key itself.
type ref = uint64

const (
	offsetBits = 24
	offsetMask = 1<<offsetBits - 1
	wordSize   = (64 - offsetBits) / 8
)

// wordMasks keep the bytes of a word that belong to a key with so many left.
var wordMasks = func() (masks [256]ref) {
	for left := range masks {
		masks[left] = ^(math.MaxUint64 >> (8 * min(left, wordSize)))
	}
	return masks
}()

// makeRefs refers to keys that are stored from offset on, with their first words.
func makeRefs(refs []ref, keys []byte, offset int) {
	for i := range refs {
		stored := (*[8]byte)(keys[offset : offset+8])
		if length := stored[0]; length < longKey {
			refs[i] = binary.BigEndian.Uint64(stored[:])<<8&wordMasks[length] | ref(offset)
			offset += 1 + int(length)
		} else {
			refs[i] = wordAt(keys, offset, 0) | ref(offset)
			_, offset = keyBounds(keys, offset)
		}
	}
}

func wordAt(keys []byte, offset, depth int) ref {
	start, end := keyBounds(keys, offset)
	start += depth
	return binary.BigEndian.Uint64(keys[start:start+8]) & wordMasks[byte(min(end-start, wordSize))]
}

// sortKeys orders refs to keys that agree in their first depth bytes; at depth 0
// they have their words already. It skips whatever else the keys all share,
// orders them by their next word, and descends into each group that is left tied.
func sortKeys(keys []byte, refs, spare []ref, depth int) {
	if len(refs) < 2 {
		return
	}
	if depth = sharedDepth(keys, refs, depth); depth > 0 {
		loadWords(keys, refs, depth)
	}
	sortWords(keys, refs, spare, depth)
}

// sortWords is sortKeys for refs that have their words at depth.
func sortWords(keys []byte, refs, spare []ref, depth int) {
	if len(refs) <= insertionLimit {
		insertionSort(refs)
	} else if spare := spare[:len(refs)]; !mergeLists(refs, spare) {
		radixSort(refs, spare)
	}

	for i := 1; i < len(refs); i++ {
		if refs[i]^refs[i-1] > offsetMask {
			continue
		}
		start := i - 1
		for i < len(refs) && refs[i]^refs[start] <= offsetMask {
			i++
		}
		// A zero is padding, so a word that ends in one ties only equal keys.
		if byte(refs[start]>>offsetBits) != 0 {
			sortKeys(keys, refs[start:i], spare, depth+wordSize)
		}
	}
}

// sharedDepth returns how many bytes all the keys have in common.
func sharedDepth(keys []byte, refs []ref, depth int) int {
	shared := keyAt(keys, int(refs[0]&offsetMask))[depth:]
	// Backwards, since the last key of a sorted list differs most from the first.
	for i := len(refs) - 1; i > 0 && len(shared) > 0; i-- {
		shared = shared[:sharedLength(shared, keyAt(keys, int(refs[i]&offsetMask))[depth:])]
	}
	return depth + len(shared)
}

// loadWords puts each key's word at depth into its ref.
func loadWords(keys []byte, refs []ref, depth int) {
	for i, r := range refs {
		refs[i] = wordAt(keys, int(r&offsetMask), depth) | r&offsetMask
	}
}

// insertionLimit is where the radix sort has paid for its tables.
const insertionLimit = 48

func insertionSort(refs []ref) {
	for i, r := range refs {
		for ; i > 0 && refs[i-1] > r; i-- {
			refs[i] = refs[i-1]
		}
		refs[i] = r
	}
}
