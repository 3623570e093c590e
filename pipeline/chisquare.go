package pipeline

import (
	"cmp"
	"math"
	"slices"
)

func (c *Census) test(sampling float64) {
	const leastExpected = 5
	byExpected := func(a, b CategoryCount) int { return cmp.Compare(a.Expected, b.Expected) }
	pools := slices.SortedFunc(slices.Values(c.Counts), byExpected)
	for len(pools) > 1 && pools[0].Expected < leastExpected {
		pools[1].Observed += pools[0].Observed
		pools[1].Expected += pools[0].Expected
		pools = pools[1:]
		slices.SortFunc(pools, byExpected)
	}
	if c.DegreesOfFreedom, c.P = len(pools)-1, 1; c.DegreesOfFreedom == 0 {
		return
	}
	for _, pool := range pools {
		difference := float64(pool.Observed) - pool.Expected
		c.ChiSquare += difference * difference / pool.Expected / (1 + sampling)
	}
	c.P = chiSquareTail(c.ChiSquare, c.DegreesOfFreedom)
}

// chiSquareTail is the chance of a value of x or more. One and two degrees of
// freedom have closed forms, and each two more add a term.
func chiSquareTail(x float64, freedom int) float64 {
	tail, reached := math.Exp(-x/2), 2
	if freedom%2 == 1 {
		tail, reached = math.Erfc(math.Sqrt(x/2)), 1
	}
	for ; reached < freedom; reached += 2 {
		half := float64(reached) / 2
		tail += math.Pow(x/2, half) * math.Exp(-x/2) / math.Gamma(half+1)
	}
	return tail
}
