package sorter

import "github.com/showdown/showdown/codec/column"

// sort gathers the batch's keys, a bucket at a time, and orders their refs.
func (b *Batch) sort() error {
	spare, err := b.allocRefs()
	if err != nil {
		return err
	}
	for _, segment := range b.segments {
		if segment.count > 2*cachedRefs && varyInFirstByte(segment.extents) {
			b.sortBinned(segment, spare)
		} else {
			b.sortSegment(segment, spare)
		}
	}
	b.sortBlocks(spare)
	return nil
}

// sortSegment copies a segment's keys into the batch and sorts them as one span.
func (b *Batch) sortSegment(seg segment, spare []ref) {
	for _, extent := range seg.extents {
		offset := len(b.keys)
		b.keys = append(b.keys, extent.keys...)
		b.addRefs(offset, extent.count)
	}
	b.endSpan(seg.bucket, spare)
}

// addRefs appends refs for count keys that are stored from offset on.
func (b *Batch) addRefs(offset, count int) {
	b.refs = b.refs[:len(b.refs)+count]
	makeRefs(b.refs[len(b.refs)-count:], b.keys[:len(b.keys)+8], offset)
}

// endSpan sorts the refs added since the last span.
func (b *Batch) endSpan(bucket int, spare []ref) {
	start := 0
	if len(b.spans) > 0 {
		start = b.spans[len(b.spans)-1].end
	}
	if start < len(b.refs) {
		sortKeys(b.keys[:len(b.keys)+8], b.refs[start:], spare, 0)
		b.spans = append(b.spans, span{bucket, len(b.refs)})
	}
}

// sortBinned is sortSegment for a segment that is too large for the cache. It copies
// the keys into one bin for each first byte and sorts each bin alone. A bin is
// likelier to fit the cache, both while it is sorted and while it is read.
func (b *Batch) sortBinned(seg segment, spare []ref) {
	var footprints [256]footprint
	for _, e := range seg.extents {
		measureBins(&footprints, e.keys)
	}
	var bins [256][]byte
	offset := len(b.keys)
	for first, bin := range footprints {
		bins[first] = b.keys[len(b.keys):][:0:bin.bytes]
		b.keys = b.keys[:len(b.keys)+bin.bytes]
	}
	for _, e := range seg.extents {
		fillBins(&bins, e.keys)
	}
	for _, bin := range footprints {
		b.addRefs(offset, bin.count)
		sortWords(b.keys[:len(b.keys)+8], b.refs[len(b.refs)-bin.count:], spare, 0)
		offset += bin.bytes
	}
	b.spans = append(b.spans, span{seg.bucket, len(b.refs)})
}

func measureBins(footprints *[256]footprint, keys []byte) {
	for at := 0; at < len(keys); {
		start, end := keyBounds(keys, at)
		bin := &footprints[firstByte(keys[start:end])]
		bin.bytes += end - at
		bin.count++
		at = end
	}
}

func fillBins(bins *[256][]byte, keys []byte) {
	for at := 0; at < len(keys); {
		start, end := keyBounds(keys, at)
		bin := &bins[firstByte(keys[start:end])]
		*bin = (*bin)[:len(column.AppendShort(*bin, keys[at:end]))]
		at = end
	}
}
