package live

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestALeadCountsItsTiesBeyondTheTop(t *testing.T) {
	sawMore := false
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 2))
		coin := func() bool { return random.IntN(2) == 0 }
		q := question{Top: 1 + random.Int64N(3), Slides: coin(), Best: coin(), WithTies: coin(), TieBreak: coin()}
		q.Distinct = [][]string{nil, {"id"}, {"id", "name"}}[random.IntN(3)]
		uncut := q
		uncut.Top, uncut.WithTies = 1, true
		now := int64(1_800_000_000)
		board := NewBoard(q.config(t, &now))
		var read []event
		var rows int64
		var orMore bool
		for round := range 12 {
			now += random.Int64N(60)
			var events []event
			for range random.IntN(60) {
				e := randomEvent(random, now)
				e.name, e.second = fmt.Sprint("p", random.IntN(20)), e.second/50*50
				if events = append(events, e); coin() && len(read) > 0 {
					events = append(events, read[random.IntN(len(read))])
				}
			}
			must(t, feed(board, events...))
			read = append(read, slices.DeleteFunc(events, func(e event) bool { return q.Slides && e.second < now-span })...)
			if random.IntN(4) == 0 {
				before := board
				board = NewBoard(q.config(t, &now))
				board.Restore(before.Facts(), before.Held())
			}
			view, err := board.view()
			if must(t, err); len(view.Rows) == 0 {
				rows, orMore = 0, false
			} else if view.Leads != nil {
				rows, orMore = view.Leads[0].Rows, view.Leads[0].OrMore
			}
			want := int64(len(uncut.answer(read, now)))
			if !q.WithTies {
				want = min(want, q.Top+extraLeaders)
			}
			if sawMore = sawMore || orMore; rows != want || orMore != (!q.WithTies && want == q.Top+extraLeaders) {
				t.Fatalf("seed %d, round %d, %+v: %d rows lead (or more: %t), not %d", seed, round, q, rows, orMore, want)
			}
		}
	}
	if !sawMore {
		t.Error("no lead was too large to count")
	}
}
