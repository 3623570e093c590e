package sorter

// An extent is contiguous memory that holds unsorted keys of one bucket.
type extent struct {
	keys  []byte
	count int
}

func (e extent) footprint() footprint { return footprint{len(e.keys), e.count} }

// A segment is extents of one bucket that are few enough to be sorted in one batch.
type segment struct {
	bucket  int
	extents []extent
	footprint
}

// cutSegments divides a bucket's extents into segments. Each costs at most limit,
// unless it is a single extent.
func cutSegments(bucket int, extents []extent, limit int) (segments []segment) {
	for len(extents) > 0 {
		n, total := 1, extents[0].footprint()
		for ; n < len(extents) && total.plus(extents[n].footprint()).cost() <= limit; n++ {
			total = total.plus(extents[n].footprint())
		}
		segments = append(segments, segment{bucket, extents[:n], total})
		extents = extents[n:]
	}
	return segments
}
