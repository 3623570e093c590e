package ranking

// recall judges whether it pays a [boundFilter] to remember groups. It pays once the input so far has had each
// group several times. How many groups there are is estimated from how often a row's group is among those remembered.
type recall struct {
	rows     float64 // all so far
	chances  float64 // for each row, the groups that were remembered when it came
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
	r.chances, r.returns = r.chances+float64(len(numbers))*float64(known), r.returns+float64(returns)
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
	pays := r.rows*r.returns > enoughVisits*r.chances // there are about chances/returns groups
	if !pays {
		r.restLeft = min(r.rows, longestRest)
	}
	return !pays
}
