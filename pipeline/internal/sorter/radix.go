package sorter

// radixSort orders refs by their words, a byte at a time from the last. It has
// no branch that depends on the data.
func radixSort(refs, spare []ref) {
	var counts [wordSize][256]uint32
	for _, r := range refs {
		counts[0][byte(r>>24)]++
		counts[1][byte(r>>32)]++
		counts[2][byte(r>>40)]++
		counts[3][byte(r>>48)]++
		counts[4][byte(r>>56)]++
	}
	from, to := refs, spare
	for digit := range counts {
		shift := uint(offsetBits + 8*digit)
		if int(counts[digit][byte(from[0]>>shift)]) < len(from) {
			distribute(from, to, &counts[digit], shift)
			from, to = to, from
		}
	}
	if &from[0] != &refs[0] {
		copy(refs, from)
	}
}

// distribute is one stable pass. It uses up the counts.
func distribute(from, to []ref, counts *[256]uint32, shift uint) {
	var total uint32
	for value, count := range counts {
		counts[value] = total
		total += count
	}
	for _, r := range from {
		value := byte(r >> (shift & 63))
		at := counts[value]
		to[at] = r
		counts[value] = at + 1
	}
}
