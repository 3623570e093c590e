package page

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"github.com/showdown/showdown/pipeline/internal/key"
)

const (
	// listSize is how many groups a page has, unless a wall's script asks for fewer.
	listSize = 60
	// A list of more groups than this is long.
	mostWithRows = 6
	// mostKept is how many groups keep their place in a window where they have no hand. Any more are likely to be deals, which never come again.
	mostKept = 240
	// The rows of a page are shared among its groups.
	rowsOnPage, rowsOnScrollingPage = 100, 1000
)

// panels are the groups of one page.
type panels struct {
	Panels []panel
	// IsLong means that the page is a long list, with an index and only the leader of each group.
	IsLong bool
	// MostRows is the size of the largest group, by which a wall shapes its grid.
	MostRows int
	// Number is this page's number among the window's Pages.
	Number, Pages  int
	Previous, Next string
	// Turn is the next page that has a hand, to which a wall turns by itself.
	Turn string
}

// A panel is one group.
type panel struct {
	ID        string // the same in every update
	Heading   []cell
	Link, All string
	Leader    *entry // nil if the group has no hand in this window
	IsOver    bool   // The window has ended.
	Rest      []entry
	More      int    // rows that are left out
	Tie       string // "" if the leader is alone
}

// An entry is one row.
type entry struct {
	Place, Name, Hand string
	Cards, Details    []cell
}

// CardCount tells the style how small the cards must be to fit one line.
func (e entry) CardCount() (n int) {
	const few, most = 5, 11 // Six-card Omaha has the most. Further columns of cards get a line of their own.
	for _, c := range e.Cards {
		n += c.countCards()
	}
	return min(max(few, n), most)
}

// groupsIn returns the groups of a window. A group of another window is among them with no records, so that each keeps its page.
func groupsIn(groups []group, start int64) []group {
	byOrder := make(map[string]group)
	for _, g := range groups {
		if g.window == start {
			byOrder[g.order] = g
		} else if _, known := byOrder[g.order]; !known && len(g.heading) > 0 {
			byOrder[g.order] = group{order: g.order, heading: g.heading}
		}
	}
	if len(byOrder) > mostKept {
		maps.DeleteFunc(byOrder, func(_ string, g group) bool { return g.records == nil })
	}
	return slices.SortedFunc(maps.Values(byOrder), func(a, b group) int { return cmp.Compare(a.order, b.order) })
}

// panelsOf takes the groups of all windows.
func (b *Board) panelsOf(groups []group, start int64, asked url.Values) (p panels) {
	for _, g := range groups {
		p.MostRows = max(p.MostRows, len(g.records))
	}
	size, _ := strconv.Atoi(asked.Get("size"))
	isList := size < 1 || size > listSize
	if isList {
		size = listSize
	}
	pages := slices.Collect(slices.Chunk(groupsIn(groups, start), size))
	if len(pages) == 0 {
		return p
	}
	number, _ := strconv.Atoi(asked.Get("page"))
	p.Pages, p.Number = len(pages), min(max(1, number), len(pages))
	after := func(steps int) int { return (p.Number - 1 + steps) % p.Pages }
	linkAfter := func(steps int) string { return link(asked, "page", strconv.Itoa(after(steps)+1)) }
	p.Previous, p.Next = linkAfter(p.Pages-1), linkAfter(1)
	for steps := 1; steps <= p.Pages && p.Turn == ""; steps++ {
		if slices.ContainsFunc(pages[after(steps)], func(g group) bool { return g.records != nil }) {
			p.Turn = linkAfter(steps)
		}
	}

	shown := pages[p.Number-1]
	rows := max(1, rowsOnPage/len(shown))
	if asked.Has("all") {
		rows = rowsOnScrollingPage / len(shown)
	}
	if p.IsLong = isList && len(shown) > mostWithRows && len(shown[0].heading) > 0; p.IsLong {
		rows = 1
	}
	for _, g := range shown {
		p.Panels = append(p.Panels, b.panelOf(g, rows, asked))
	}
	return p
}

func (b *Board) panelOf(g group, rows int, asked url.Values) panel {
	id := sha256.Sum256([]byte(g.order))
	p := panel{ID: fmt.Sprintf("group-%x", id[:8]), Heading: g.heading, More: max(0, len(g.records)-rows), Tie: g.lead.tie()}
	own := link(asked, "group", g.values()...)
	if !slices.Equal(asked["group"], g.values()) {
		p.Link = own
	}
	if !asked.Has("all") {
		p.All = own + "&all"
	}
	for i := range g.records[:min(rows, len(g.records))] {
		if e := b.entryOf(&g.records[i]); i == 0 {
			p.Leader = &e
		} else {
			p.Rest = append(p.Rest, e)
		}
	}
	return p
}

func (b *Board) entryOf(r *key.Record) (e entry) {
	_, cells := b.cellsOf(*r)
	for _, c := range cells {
		switch {
		case c.Text == "":
		case c.Role == placeRole:
			e.Place = c.Text
		case c.Role == nameRole:
			e.Name = c.Text
		case c.Role == cardsRole:
			e.Cards = append(e.Cards, c)
		case c.Role == descriptionRole:
			e.Hand = c.Text
		case c.Role == categoryRole:
			e.Hand = cmp.Or(e.Hand, words(c.Text))
		default:
			e.Details = append(e.Details, c)
		}
	}
	return e
}
