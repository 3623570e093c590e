package sorter

import "encoding/binary"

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
var wordMasks = [8]ref{0, 0xff << 56, 0xffff << 48, 0xffffff << 40, 0xffffffff << 32, 0xffffffffff << 24}

// sortKeys orders refs to keys that agree in their first depth bytes. It skips
// whatever else they all share, orders them by their next word, and descends
// into each group that the word left tied.
func sortKeys(keys []byte, refs, spare []ref, depth int) {
	if len(refs) < 2 {
		return
	}
	depth = sharedDepth(keys, refs, depth)
	descents := loadWords(keys, refs, depth)
	switch {
	case descents == 0:
	case len(refs) <= insertionLimit:
		insertionSort(refs)
	case descents < maxLists:
		mergeLists(refs, spare[:len(refs)])
	default:
		radixSort(refs, spare[:len(refs)])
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

// loadWords puts each key's word at depth into its ref, and counts the places
// where a word is less than the one before.
func loadWords(keys []byte, refs []ref, depth int) (descents int) {
	var previous ref
	for i, r := range refs {
		start, end := keyBounds(keys, int(r&offsetMask))
		start += depth
		word := binary.BigEndian.Uint64(keys[start:start+8]) & wordMasks[min(end-start, wordSize)&7]
		refs[i] = word | r&offsetMask
		if word < previous {
			descents++
		}
		previous = word
	}
	return descents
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
