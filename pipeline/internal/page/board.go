package page

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"net/url"
	"slices"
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
	order   string // the same in every window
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
			size, of := 1, rest[0].Group
			for size < len(rest) && bytes.Equal(rest[size].Group, of) {
				size++
			}
			heading, _ := b.cellsOf(rest[0])
			heading = slices.DeleteFunc(heading, func(c cell) bool { return c.Role == windowRole })
			groups, rest = append(groups, group{out.WindowOf(of), out.GroupOrder(of), heading, rest[:size], leads[len(groups)]}), rest[size:]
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
	return b.out.cellsOf(b.columns, texts)
}

// A page is the data of the board's template. Its links are queries, and are "" where they would lead nowhere.
type page struct {
	Title, Qualifier, Omissions string
	Top                         int64
	// Unknown is the group that was asked for, if no window has it.
	Unknown []cell
	Whole   string

	panels
	timeline
}

// Write writes a page that updates itself when /status says so, as it stands at a time in seconds since 1970.
// The query is as a link of the page gives it, with window, group, page and all. The script of a wall adds the size of a page.
func (b *Board) Write(w io.Writer, now int64, omissions Omissions, query string) error {
	asked, _ := url.ParseQuery(query) // what cannot be read is left out
	p := page{Title: cmp.Or(b.out.Title, "Best hand"), Omissions: omissions.Text, Top: b.out.Top}
	if b.out.AtLeast != "" {
		p.Qualifier = words(b.out.AtLeast) + " or better"
	}
	groups := b.groups()
	if values := asked["group"]; values != nil {
		if groups = slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !g.isNamed(values) }); len(groups) == 0 {
			p.Unknown = b.headingOf(values)
		}
	}
	if asked.Has("group") || asked.Has("all") {
		p.Whole = link(asked, "group")
	}
	var start int64
	if b.out.Window != "" {
		p.timeline = b.timelineOf(groups, now, asked)
		start = p.Window.Start
	}
	p.panels = b.panelsOf(groups, start, asked)
	for i := range p.Panels {
		p.Panels[i].IsOver = p.Window != nil && p.Window.End <= now
	}
	return write(w, "board.html", p)
}

// isNamed takes a value for each column of the heading, in order. It also takes fewer, which may then be of any column.
func (g group) isNamed(values []string) bool {
	if len(values) >= len(g.heading) {
		return slices.Equal(values, g.values())
	}
	return !slices.ContainsFunc(values, func(value string) bool { return !slices.Contains(g.values(), value) })
}

func (g group) values() (values []string) {
	for _, c := range g.heading {
		values = append(values, c.Text)
	}
	return values
}

// headingOf labels the values of a group, if it can tell their columns.
func (b *Board) headingOf(values []string) (cells []cell) {
	const mostValues, mostCharacters = 4, 100 // They come from an address.
	columns := slices.DeleteFunc(slices.Clone(b.columns), func(c heading) bool { return c.Role != groupRole })
	for i, value := range values[:min(len(values), mostValues)] {
		c := heading{Role: groupRole}
		if len(values) == len(columns) {
			c = columns[i]
		}
		text := []rune(value)
		cells = append(cells, cell{heading: c, Text: string(text[:min(len(text), mostCharacters)])})
	}
	return cells
}

// link returns a query that keeps the window and the group, and then sets or removes one parameter.
func link(query url.Values, key string, values ...string) string {
	changed := maps.Clone(query)
	maps.DeleteFunc(changed, func(key string, _ []string) bool { return key != "window" && key != "group" })
	changed[key] = values
	return "?" + changed.Encode()
}
