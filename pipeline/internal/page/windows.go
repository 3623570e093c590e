package page

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"time"
)

// A window is one span of time, as a page names it.
type window struct {
	Start, End int64 // in seconds since 1970
	Day, Hours string
}

// An otherWindow is one that a page links to, with its best hand under one rule set.
type otherWindow struct {
	window
	Link    string
	Heading []cell
	Leader  entry
	Tie     string
}

func (b *Board) windowAt(start int64) window {
	zone := b.out.Clock.Zone
	w := window{Start: start, End: b.out.Span.End(start, zone)}
	from, to := time.Unix(w.Start, 0).In(zone), time.Unix(w.End, 0).In(zone)
	switch length := to.Sub(from); {
	case length < 20*time.Hour:
		layout := clockLayout(from, to)
		w.Day, w.Hours = from.Format("Mon 2 Jan, MST"), from.Format(layout)+" – "+to.Format(layout)
	case length < 30*time.Hour:
		w.Day, w.Hours = from.Format("2006"), from.Format("Mon 2 Jan")
	default:
		w.Day, w.Hours = from.Format("2006"), from.Format("2 Jan")+" – "+to.Add(-time.Second).Format("2 Jan")
	}
	return w
}

// chooseWindow gives a page its window and the others, and returns the groups of the first.
func (b *Board) chooseWindow(p *page, groups []group, now int64, asked url.Values) []group {
	const mostOthers = 48
	byWindow := make(map[int64][]group)
	for _, g := range groups {
		byWindow[g.window] = append(byWindow[g.window], g)
	}
	starts := slices.Sorted(maps.Keys(byWindow))
	chosen, err := strconv.ParseInt(asked.Get("window"), 10, 64)
	if err != nil || byWindow[chosen] == nil {
		chosen = b.currentWindow(starts, now)
	}
	p.Window = new(b.windowAt(chosen))
	for _, start := range slices.Backward(starts) {
		for _, rivals := range b.byRules(byWindow[start]) {
			if start != chosen && len(p.Others) < mostOthers {
				best, lead := bestOf(rivals)
				p.Others = append(p.Others, otherWindow{b.windowAt(start), link(asked, "window", strconv.FormatInt(start, 10)), best.heading, b.entryOf(&best.records[0]), lead.tie()})
			}
		}
	}
	return byWindow[chosen]
}

// currentWindow is the window that the clock is in, even if it has no hand yet. If the records are all
// of another day, as when old files are played back, it is their latest.
func (b *Board) currentWindow(starts []int64, now int64) int64 {
	const day = 24 * 60 * 60
	span, zone := b.out.Span, b.out.Clock.Zone
	current := span.Start(time.Unix(now, 0), zone)
	isRecent := func(start int64) bool { return start <= current && span.End(start, zone) > current-day }
	if len(starts) == 0 || slices.ContainsFunc(starts, isRecent) {
		return current
	}
	return starts[len(starts)-1]
}
