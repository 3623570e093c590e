package page

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"time"
)

// mostEarlier is how many earlier leaders fit in one row of a wall.
const mostEarlier = 4

// A timeline is a page's window among the others.
type timeline struct {
	Window  *window // nil if the board has no windows
	Earlier []earlierWindow
	// MoreEarlier counts the leaders that only the page of AllEarlier lists.
	MoreEarlier            int
	AllEarlier, Later, Now string
}

// An earlierWindow is one that a page links to, with its best hand under one rule set.
type earlierWindow struct {
	window
	ID, Link string
	Heading  []cell
	Leader   entry
	Tie      string
}

// timelineOf takes the groups of all windows.
func (b *Board) timelineOf(groups []group, now int64, asked url.Values) (h timeline) {
	byWindow := make(map[int64][]group)
	for _, g := range groups {
		byWindow[g.window] = append(byWindow[g.window], g)
	}
	starts := slices.Sorted(maps.Keys(byWindow))
	linkTo := func(start int64) string { return link(asked, "window", strconv.FormatInt(start, 10)) }

	chosen := b.currentWindow(now)
	if start, err := strconv.ParseInt(asked.Get("window"), 10, 64); err == nil && slices.ContainsFunc(b.groups(), func(g group) bool { return g.window == start }) {
		chosen, h.Now = start, link(asked, "window")
	}
	h.Window, h.AllEarlier = new(b.out.windowAt(chosen)), link(asked, "all", "")+"#earlier"
	if next, _ := slices.BinarySearch(starts, chosen+1); next < len(starts) {
		h.Later = linkTo(starts[next])
	}
	before, _ := slices.BinarySearch(starts, chosen)
	for _, start := range slices.Backward(starts[:before]) {
		for i, rivals := range b.byRules(byWindow[start]) {
			if len(h.Earlier) == mostEarlier && !asked.Has("all") || len(h.Earlier) == rowsOnScrollingPage {
				h.MoreEarlier++
				continue
			}
			best, lead := bestOf(rivals)
			id := "window-" + strconv.FormatInt(start, 10) + "-" + strconv.Itoa(i)
			h.Earlier = append(h.Earlier, earlierWindow{b.out.windowAt(start), id, linkTo(start), best.heading, b.entryOf(&best.records[0]), lead.tie()})
		}
	}
	return h
}

// currentWindow is the window that the clock is in, even if it has no hand yet. If the records are all
// of another day, as when old files are played back, it is their latest.
func (b *Board) currentWindow(now int64) int64 {
	const day = 24 * 60 * 60
	span, zone, groups := b.out.Span, b.out.Clock.Zone, b.groups()
	current := span.Start(time.Unix(now, 0), zone)
	isRecent := func(g group) bool { return g.window <= current && span.End(g.window, zone) > current-day }
	if len(groups) == 0 || slices.ContainsFunc(groups, isRecent) {
		return current
	}
	return slices.MaxFunc(groups, func(a, b group) int { return cmp.Compare(a.window, b.window) }).window
}
