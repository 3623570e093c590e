package sorter

// sortParted lays a large piece's keys out in the batch by their first byte. A
// part is likelier to fit the cache, both to be sorted and to be read in order.
func (b *Batch) sortParted(p piece, spare []ref) {
	var loads [256]load
	for _, e := range p.extents {
		measureParts(&loads, e.keys)
	}
	var parts [256][]byte
	offset := len(b.keys)
	for first, part := range loads {
		parts[first] = b.keys[len(b.keys):][:0:part.bytes]
		b.keys = b.keys[:len(b.keys)+part.bytes]
	}
	for _, e := range p.extents {
		fillParts(&parts, e.keys)
	}
	for _, part := range loads {
		b.addRefs(offset, part.count)
		sortWords(b.keys[:len(b.keys)+8], b.refs[len(b.refs)-part.count:], spare, 0)
		offset += part.bytes
	}
	b.spans = append(b.spans, span{p.bucket, len(b.refs)})
}

func measureParts(loads *[256]load, keys []byte) {
	for at := 0; at < len(keys); {
		start, end := keyBounds(keys, at)
		part := &loads[firstByte(keys[start:end])]
		part.bytes += end - at
		part.count++
		at = end
	}
}

func fillParts(parts *[256][]byte, keys []byte) {
	for at := 0; at < len(keys); {
		start, end := keyBounds(keys, at)
		part := &parts[firstByte(keys[start:end])]
		*part = (*part)[:len(appendShort(*part, keys[at:end]))]
		at = end
	}
}

// varyInFirstByte guesses from each extent's first key.
func varyInFirstByte(extents []extent) bool {
	const enough = 8
	var seen [256]bool
	different := 0
	for _, e := range extents {
		if first := firstByte(keyAt(e.keys, 0)); !seen[first] {
			seen[first] = true
			different++
		}
	}
	return different >= enough
}

func firstByte(key []byte) byte {
	if len(key) == 0 {
		return 0
	}
	return key[0]
}
