package cluster

import (
	"maps"
	"math"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

// A sampler keeps evenly spaced positions of a sequence whose length is not known.
type sampler struct {
	want      int
	step      int64 // a power of two
	positions []shuffle.Position
}

const oversampling = 16

func (s *sampler) add(position shuffle.Position) {
	s.positions = append(s.positions, position)
	if len(s.positions) == 2*oversampling*s.want {
		for i := range len(s.positions) / 2 {
			s.positions[i] = s.positions[2*i]
		}
		s.positions, s.step = s.positions[:len(s.positions)/2], 2*s.step
	}
}

// pick starts at a different point for each task, so that tasks that are alike
// do not all offer the same few positions.
func (s *sampler) pick(task int) (picked []shuffle.Position) {
	_, phase := math.Modf(float64(task+1) * math.Phi)
	count := min(s.want, len(s.positions))
	for i := range count {
		picked = append(picked, s.positions[int((float64(i)+phase)*float64(len(s.positions))/float64(count))])
	}
	return picked
}

// sampledBounds divides the records of some tasks into shares of about one size.
func sampledBounds(answers []answer, shares int) []shuffle.Position {
	weights, total := make(map[string]float64), 0.0
	for _, a := range answers {
		for _, position := range a.Samples {
			weights[string(position)] = float64(a.Kept) / float64(len(a.Samples))
		}
		total += float64(a.Kept)
	}
	bounds, passed := []shuffle.Position{}, 0.0
	for _, position := range slices.Sorted(maps.Keys(weights)) {
		for len(bounds)+1 < shares && passed+weights[position]/2 >= total*float64(len(bounds)+1)/float64(shares) {
			bounds = append(bounds, shuffle.Position(position))
		}
		passed += weights[position]
	}
	for len(bounds)+1 < shares {
		bounds = append(bounds, shuffle.StartOf(math.MaxUint16)) // beyond every bucket
	}
	return bounds
}

// bucketBounds gives each share whole buckets, and so whole subjects of a step. The first share also gets
// all that comes before the first of the buckets.
func bucketBounds(first, buckets, shares int) []shuffle.Position {
	bounds := []shuffle.Position{}
	for share := 1; share < shares; share++ {
		bounds = append(bounds, shuffle.StartOf(first+share*buckets/shares))
	}
	return bounds
}

// forShares returns a copy of a request for each share.
func forShares(common request, bounds []shuffle.Position) []request {
	requests := slices.Repeat([]request{common}, len(bounds)+1)
	for i, bound := range bounds {
		requests[i].To, requests[i+1].From = bound, bound
	}
	return requests
}
