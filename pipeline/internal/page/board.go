package page

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"slices"
	"strconv"
	"sync"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A Board is the rows of a live ranking. A page shows some groups of one window.
type Board struct {
	out     Subject
	columns []heading
	stored  []key.Column
	groups  func() []group
	// JSON is an array of the rows, each as in JSON Lines.
	JSON []byte
}

type group struct {
	window  int64
	heading []cell // less the window
	records []key.Record
	lead    Lead
}

// NewBoard takes rows that are in order and have their places, and the lead of each of their groups. It keeps
// both, and does no work for a page until one is asked for.
func NewBoard(out Subject, records []key.Record, leads []Lead) *Board {
	b := &Board{out: out, columns: columnsOf(out), stored: out.Stored()}
	lines, ranked := []byte{'['}, new(key.Ranked)
	unpacker, encode := key.NewUnpacker(b.stored), codec.Output{Format: "jsonl", Columns: key.Headings(b.stored)}.NewEncoder()
	for some := range slices.Chunk(records, 64) {
		lines = encode(lines, unpacker.Unpack(ranked.SetRecords(some...)))
	}
	b.JSON = append(bytes.ReplaceAll(bytes.TrimSuffix(lines, []byte{'\n'}), []byte{'\n'}, []byte{','}), ']')
	b.groups = sync.OnceValue(func() (groups []group) {
		for rest := records; len(rest) > 0; {
			size := 1
			for size < len(rest) && bytes.Equal(rest[size].Group, rest[0].Group) {
				size++
			}
			heading, _ := b.cellsOf(rest[0])
			heading = slices.DeleteFunc(heading, func(c cell) bool { return c.Role == windowRole })
			groups, rest = append(groups, group{out.WindowOf(rest[0].Group), heading, rest[:size], leads[len(groups)]}), rest[size:]
		}
		return groups
	})
	return b
}

func (b *Board) cellsOf(r key.Record) (groups, others []cell) {
	var texts []string
	for _, cells := range key.NewUnpacker(b.stored).Unpack(new(key.Ranked).SetRecords(r)).AppendTexts(nil) {
		texts = append(texts, string(cells.At(0)))
	}
	return cellsOf(b.columns, texts)
}

// A page is the data of the board's template.
type page struct {
	Window *window // nil if there are none
	Panels []panel
	Others []otherWindow
	// Number is this page's number among the window's Pages.
	Number, Pages int
	// Whole is the query of the board with nothing chosen, if something is.
	Whole, Previous, Next string
}

// A panel is one group.
type panel struct {
	Heading []cell
	Link    string
	Leader  entry
	Rest    []entry
	More    int    // rows that are left out
	Tie     string // "" if the leader is alone
}

// An entry is one row.
type entry struct {
	Place, Name, Hand string
	Cards, Details    []cell
}

// Write writes a page that updates itself when /status says so, as it stands at a time in seconds
// since 1970. The query has the parameters window, group and page, as a link of the page gives them.
func (b *Board) Write(w io.Writer, now int64, query string) error {
	asked, _ := url.ParseQuery(query) // what cannot be read is left out
	groups := b.groups()
	if asked.Has("group") {
		groups = slices.DeleteFunc(slices.Clone(groups), func(g group) bool {
			return slices.ContainsFunc(asked["group"], func(value string) bool {
				return !slices.ContainsFunc(g.heading, func(c cell) bool { return c.Text == value })
			})
		})
	}
	var p page
	if asked.Has("group") || asked.Has("window") {
		p.Whole = "?"
	}
	if b.out.Window != "" {
		groups = b.chooseWindow(&p, groups, now, asked)
	}
	size := groupsOnPage(groups)
	number, _ := strconv.Atoi(asked.Get("page"))
	p.Pages = max(1, (len(groups)+size-1)/size)
	p.Number = min(max(1, number), p.Pages)
	p.Previous, p.Next = link(asked, "page", strconv.Itoa((p.Number+p.Pages-2)%p.Pages+1)), link(asked, "page", strconv.Itoa(p.Number%p.Pages+1))
	for _, g := range groups[(p.Number-1)*size : min(p.Number*size, len(groups))] {
		p.Panels = append(p.Panels, b.panelOf(g, asked))
	}
	return write(w, "board.html", p)
}

// groupsOnPage is as many as fit a television.
func groupsOnPage(groups []group) int {
	if slices.ContainsFunc(groups, func(g group) bool { return len(g.records) > 1 }) {
		return 3
	}
	return 6
}

// link returns a query with one parameter changed, from its first page.
func link(query url.Values, key string, values ...string) string {
	changed := url.Values{"window": query["window"], "group": query["group"]}
	changed[key] = values
	return "?" + changed.Encode()
}

func (b *Board) panelOf(g group, asked url.Values) panel {
	const most = 100
	var values []string
	for _, c := range g.heading {
		values = append(values, c.Text)
	}
	p := panel{Heading: g.heading, Link: link(asked, "group", values...), Leader: b.entryOf(&g.records[0]), More: max(0, len(g.records)-most), Tie: g.lead.tie()}
	for i := 1; i < min(most, len(g.records)); i++ {
		p.Rest = append(p.Rest, b.entryOf(&g.records[i]))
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
		case c.Label != "class" || !b.out.OptionalBoard: // among the default columns, it means nothing to a room
			e.Details = append(e.Details, c)
		}
	}
	return e
}
