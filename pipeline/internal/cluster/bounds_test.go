package cluster

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

// sample does as a task does with its sorted records.
func sample(task int, positions []shuffle.Position) answer {
	s := sampler{want: 64, step: 1}
	for i, position := range positions {
		if int64(i)&(s.step-1) == 0 {
			s.add(position)
		}
	}
	return answer{Samples: s.pick(task), Kept: int64(len(positions))}
}

// sharesOf returns the shares that a position lies in.
func sharesOf(requests []request, position shuffle.Position) (shares []int) {
	for i, r := range requests {
		if bytes.Compare(r.From, position) <= 0 && (r.To == nil || bytes.Compare(position, r.To) < 0) {
			shares = append(shares, i)
		}
	}
	return shares
}

func TestSampledBoundsGiveSharesOfAboutOneSize(t *testing.T) {
	const shares = 5
	random := rand.New(rand.NewPCG(1, 1))
	for name, bucketOf := range map[string]func(task int) int{
		"mixed":                 func(int) int { return random.IntN(7000) },
		"a range for each task": func(task int) int { return 100*task + random.IntN(100) },
		"all records equal":     func(int) int { return 7 },
	} {
		var answers []answer
		var all []shuffle.Position
		for task, size := range []int{9000, 3, 0, 2500, 700} {
			buckets := make([]int, size)
			for i := range buckets {
				buckets[i] = bucketOf(task)
			}
			slices.Sort(buckets)
			for i, bucket := range buckets {
				all = append(all, shuffle.AppendPosition(nil, bucket, []byte("amy"), task, int64(i)))
			}
			answers = append(answers, sample(task, all[len(all)-size:]))
		}
		requests := forShares(request{}, sampledBounds(answers, shares))
		sizes := make([]int, len(requests))
		for _, position := range all {
			in := sharesOf(requests, position)
			if len(in) != 1 {
				t.Fatalf("%s: a record is in shares %v", name, in)
			}
			sizes[in[0]]++
		}
		if fair := len(all) / shares; len(sizes) != shares || slices.Min(sizes) < fair*85/100 || slices.Max(sizes) > fair*115/100 {
			t.Errorf("%s: the shares have %v records", name, sizes)
		}
	}
}

func TestTooFewRecordsStillGiveEveryShare(t *testing.T) {
	one := shuffle.AppendPosition(nil, 9, []byte("amy"), 0, 0)
	for _, positions := range [][]shuffle.Position{nil, {one}} {
		requests := forShares(request{}, sampledBounds([]answer{sample(0, positions)}, 4))
		if in := sharesOf(requests, one); len(requests) != 4 || len(in) != 1 {
			t.Errorf("%d records: there are %d shares, and a record is in %v", len(positions), len(requests), in)
		}
	}
}

func TestBucketBoundsKeepBucketsWhole(t *testing.T) {
	for _, c := range []struct {
		first, buckets, shares int
		want                   string // the share of each bucket from 0
	}{{0, 4, 1, "0000"}, {0, 4, 4, "0123"}, {0, 8, 3, "00111222"}, {3, 4, 2, "0000011"}} {
		requests, got := forShares(request{}, bucketBounds(c.first, c.buckets, c.shares)), ""
		for bucket := range c.first + c.buckets {
			least := sharesOf(requests, shuffle.AppendPosition(nil, bucket, nil, 0, 0))
			greatest := sharesOf(requests, shuffle.AppendPosition(nil, bucket, []byte("\xff\xff\xff"), 99, 1<<40))
			if len(least) != 1 || !slices.Equal(least, greatest) {
				t.Fatalf("%+v: bucket %d is in shares %v to %v", c, bucket, least, greatest)
			}
			got += fmt.Sprint(least[0])
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
