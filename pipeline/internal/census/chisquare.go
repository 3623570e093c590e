package census

import (
	"cmp"
	"math"
	"slices"
)

// A pool is categories that are tested as one.
type pool struct {
	members              []int
	difference, expected float64
}

// poolsOf joins the rarest categories until each pool expects the given least number of hands.
func poolsOf(categories []Category, least float64) (pools []pool) {
	for i, c := range categories {
		pools = append(pools, pool{[]int{i}, float64(c.Observed) - c.Expected, c.Expected})
	}
	byExpected := func(a, b pool) int { return cmp.Compare(a.expected, b.expected) }
	for slices.SortFunc(pools, byExpected); len(pools) > 1 && pools[0].expected < least; slices.SortFunc(pools, byExpected) {
		a, b := pools[0], pools[1]
		pools[1] = pool{append(b.members, a.members...), a.difference + b.difference, a.expected + b.expected}
		pools = pools[1:]
	}
	return pools
}

// chiSquare weighs the differences from the expected counts by their covariances, which are what independent
// hands have plus what shared boards add. With none of the latter, it is Pearson's test. Categories
// that expect fewer hands than five deals have are pooled. If that leaves no degree of freedom, p is 1.
func chiSquare(categories []Category, sampling float64, shared matrix, handsPerDeal float64) (statistic float64, freedom int, p float64) {
	pools := poolsOf(categories, 5*handsPerDeal)
	var hands float64
	for _, pool := range pools {
		hands += pool.expected
	}
	if freedom = len(pools) - 1; freedom == 0 {
		return 0, 0, 1
	}
	pools = pools[:freedom] // the last count follows from the others
	covariances, differences := newMatrix(freedom), make([]float64, freedom)
	for i, a := range pools {
		differences[i], covariances[i][i] = a.difference, a.expected*(1+sampling)
		for j, b := range pools {
			covariances[i][j] += shared.sum(a.members, b.members) - a.expected*b.expected/hands*(1+sampling)
		}
	}
	// Each difference counts by what those before it leave unexplained.
	for i, row := range covariances {
		if row[i] <= 0 { // the simulation is too coarse for thousands of hands on one board
			return 0, 0, 1
		}
		statistic += differences[i] * differences[i] / row[i]
		for j := i + 1; j < freedom; j++ {
			explained := covariances[j][i] / row[i]
			differences[j] -= explained * differences[i]
			for k := range row {
				covariances[j][k] -= explained * row[k]
			}
		}
	}
	return statistic, freedom, chiSquareTail(statistic, freedom)
}

// A matrix is square.
type matrix [][]float64

func newMatrix(size int) matrix {
	m := make(matrix, size)
	for i := range m {
		m[i] = make([]float64, size)
	}
	return m
}

func (m matrix) add(other matrix, times float64) {
	for i := range m {
		for j := range m {
			m[i][j] += times * other[i][j]
		}
	}
}

func (m matrix) sum(rows, columns []int) (sum float64) {
	for _, i := range rows {
		for _, j := range columns {
			sum += m[i][j]
		}
	}
	return sum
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
