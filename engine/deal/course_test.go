package deal

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestACourseIsTheSameInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		deals, span := make([]Period, 1+random.IntN(600)), int64(1)<<random.IntN(30)
		var inOrder Course
		var want, got Period
		for i := range deals {
			deals[i] = Period{Start: 1e9 + random.Int64N(span), Deals: 1, Net: Amount(random.IntN(99) - 50), ExpectedNet: Amount(random.IntN(9))}
			inOrder = inOrder.Join(AppendCourse(nil, deals[i]))
			want = Period{0, want.Deals + 1, want.Net + deals[i].Net, want.ExpectedNet + deals[i].ExpectedNet}
		}
		var parts [3]Course
		for _, i := range random.Perm(len(deals)) {
			part := &parts[random.IntN(len(parts))]
			*part = part.Join(AppendCourse(nil, deals[i]))
		}
		for i := range inOrder.Len() {
			p := inOrder.At(i)
			got = Period{0, got.Deals + p.Deals, got.Net + p.Net, got.ExpectedNet + p.ExpectedNet}
		}
		if joined := parts[0].Join(parts[1]).Join(parts[2]); !bytes.Equal(joined, inOrder) || got != want || inOrder.Len() > maxPeriods {
			t.Fatalf("%d and %d periods add up to %+v, want %+v", inOrder.Len(), joined.Len(), got, want)
		}
	}
}
