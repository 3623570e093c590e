package sorter

// sort gathers the batch's keys, a bucket at a time, and orders their refs.
func (b *Batch) sort() error {
	spare, err := b.allocRefs()
	if err != nil {
		return err
	}
	for _, segment := range b.segments {
		b.sortSegment(segment, spare)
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
