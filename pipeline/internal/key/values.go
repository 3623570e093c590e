package key

// TakeField returns the first of some fields, and the fields behind its separator.
func TakeField(fields []byte) (first, rest []byte) {
	first, rest = cutField(fields)
	return first, rest[min(1, len(rest)):]
}

// PackVarint is [Pack] for what [binary.AppendVarint] gives.
func PackVarint(dst []byte, number int64) []byte {
	rest := uint64(number<<1 ^ number>>63)
	for ; rest >= 0x80; rest >>= 7 {
		dst = append(dst, byte(rest)|0x80)
	}
	if rest <= escape {
		return append(dst, escape, byte(rest)+escape)
	}
	return append(dst, byte(rest))
}

// CutVarint is the inverse of PackVarint.
func CutVarint(packed []byte) (number int64, rest []byte) {
	var all uint64
	at, shift := 0, 0
	for ; packed[at] >= 0x80; at, shift = at+1, shift+7 {
		all |= uint64(packed[at]&0x7f) << (shift & 63)
	}
	last := packed[at]
	if last == escape {
		at++
		last = packed[at] - escape
	}
	all |= uint64(last) << (shift & 63)
	return int64(all>>1) ^ -int64(all&1), packed[at+1:]
}
