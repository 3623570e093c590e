package sorter

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/showdown/showdown/codec/column"
)

// wordMasks, indexed by the bytes left in a key, clear what lies beyond the key's
// end in a word.
var wordMasks = func() (masks [256]ref) {
	for left := range masks {
		masks[left] = ^(math.MaxUint64 >> (8 * min(left, wordSize)))
	}
	return masks
}()

// makeRefs fills refs with the offsets and first words of the keys that are stored
// from offset on.
func makeRefs(refs []ref, keys []byte, offset int) {
	for i := range refs {
		stored := (*[8]byte)(keys[offset : offset+8])
		if length := stored[0]; length < longKey {
			refs[i] = ref(binary.BigEndian.Uint64(stored[:]))<<8&wordMasks[length] | ref(offset)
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
	return ref(binary.BigEndian.Uint64(keys[start:start+8])) & wordMasks[byte(min(end-start, wordSize))]
}

// sortKeys orders refs to keys that agree in their first depth bytes. At depth 0 the
// refs must already hold their words. It skips any further bytes that all the keys
// share, orders the keys by their next word, and recurses where words are equal.
func sortKeys(keys []byte, refs, spare []ref, depth int) {
	if len(refs) < 2 {
		return
	}
	if depth > 0 {
		loadWords(keys, refs, depth)
	}
	if shared := sharedInWords(refs); shared == wordSize {
		depth = sharedDepth(keys, refs, depth)
		loadWords(keys, refs, depth)
	} else if shared > 0 && len(refs) > insertionLimit {
		depth += shared
		loadWords(keys, refs, depth)
	}
	sortWords(keys, refs, spare, depth)
}

// sharedInWords returns how many of their first bytes all the words have in common.
func sharedInWords(refs []ref) int {
	differ := ref(offsetMask)
	for i := len(refs) - 1; i > 0 && differ>>56 == 0; i-- {
		differ |= refs[i] ^ refs[0]
	}
	return bits.LeadingZeros64(uint64(differ)) / 8
}

// sortWords is the rest of sortKeys, once the refs have their words at depth.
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
		// Keys hold no zero byte, so if the word ends in a zero, the keys have ended and
		// are equal.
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
		shared = shared[:column.SharedLength(shared, keyAt(keys, int(refs[i]&offsetMask))[depth:])]
	}
	return depth + len(shared)
}

// loadWords puts each key's word at depth into its ref.
func loadWords(keys []byte, refs []ref, depth int) {
	for i, r := range refs {
		refs[i] = wordAt(keys, int(r&offsetMask), depth) | r&offsetMask
	}
}
