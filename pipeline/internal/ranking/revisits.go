package ranking

// revisits estimates how often each group comes, which tells a [boundFilter] whether it pays to remember groups.
// If it does not, the filter pauses, and remembers no group for a number of rows.
type revisits struct {
	rows float64 // all so far
	// A row finds its group among those remembered with a chance of remembered/groups. So there are about
	// remembered/found groups in all, with both summed over the rows.
	remembered, found float64
	pauseLeft         float64 // in rows
}

const (
	enoughVisits = 4 // of each group
	longestPause = 1 << 19
)

// count takes the numbers of the groups of some rows, and how many groups were known before them.
func (r *revisits) count(numbers []uint32, known int) {
	found := 0
	for _, number := range numbers {
		found += int(uint64(int(number)-(known-1)) >> 63) // the last group has not come again if it just goes on
	}
	r.rows += float64(len(numbers))
	r.remembered += float64(len(numbers)) * float64(known)
	r.found += float64(found)
}

// areFrequent reports whether the input so far has had each group several times.
func (r *revisits) areFrequent() bool { return r.rows*r.found > enoughVisits*r.remembered }

func (r *revisits) startPause()    { r.pauseLeft = min(r.rows, longestPause) }
func (r *revisits) isPaused() bool { return r.pauseLeft > 0 }

// skip counts some rows of a pause.
func (r *revisits) skip(rows int) {
	r.rows += float64(rows)
	r.pauseLeft -= float64(rows)
}
