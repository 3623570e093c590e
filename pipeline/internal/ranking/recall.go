package ranking

// recall judges whether it pays a [boundFilter] to remember groups. It pays once the input so far has had each
// group several times. How many groups there are is estimated from how often two rows turn out to share one.
type recall struct {
	rows     float64 // all so far
	inTrial  float64 // the rows since the groups were forgotten
	pairs    float64 // of rows that were in one trial, and in different batches
	returns  float64 // the rows whose group was remembered
	restLeft float64 // the rows until the next trial
}

const (
	cachedGroups = 4096 // so many are always remembered
	enoughVisits = 4    // of each group
	longestRest  = 1 << 19
)

// count takes the numbers of the groups of some rows, and how many groups were known before them.
func (r *recall) count(numbers []uint32, known int) {
	returns := 0
	for _, number := range numbers {
		returns += int(uint64(int(number)-(known-1)) >> 63) // the last group has not come again if it just goes on
	}
	rows := float64(len(numbers))
	r.pairs, r.returns, r.inTrial = r.pairs+rows*r.inTrial, r.returns+float64(returns), r.inTrial+rows
}

// rests moves over some rows, and reports whether their groups are not to be remembered.
func (r *recall) rests(rows int) bool {
	rests := r.restLeft > 0
	r.rows, r.restLeft = r.rows+float64(rows), r.restLeft-float64(rows)
	return rests
}

// endsTrial reports whether the groups are to be forgotten for a while. It takes their number, and whether they fill the memory.
func (r *recall) endsTrial(groups int, isFull bool) bool {
	if groups <= cachedGroups && !isFull {
		return false
	}
	pays := r.rows*r.returns > enoughVisits*r.pairs
	if !pays {
		r.restLeft = min(r.rows, longestRest)
	}
	if isFull || !pays {
		r.inTrial = 0
	}
	return !pays
}
