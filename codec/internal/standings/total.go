package standings

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/engine/deal"
)

// A total is one player's in one group.
type total struct {
	group, name []byte
	site        []byte // packed; empty once aliases have joined several

	deals, showdowns, wins, tournaments, titles int64
	net, prizes                                 deal.Sum
	best                                        []byte // as [Hand.Append] has it

	titlesKnown, prizesKnown bool
	lastSite, lastTournament []byte
}

// A Table turns entries into rows. Those of one player must come together, by site and tournament.
type Table struct {
	layout *record.Layout
	order  Order
	found  record.Found
	// hasTitles means that some tournament's winner is known. Otherwise a 0 would put those who went out above those who may have won.
	hasTitles bool
	sites     [][]byte // the first two
	shared    []string // the nicknames of [NoteSharedName], in order

	player  total
	scratch []byte
}

// NoteTitle notes that a deal names the winner of a tournament.
func NoteTitle(b *record.Builder) { b.NoteValue(titles.Name, "known") }

// NewTable returns an empty one. It takes what was found while the deals were read.
func NewTable(layout *record.Layout, order Order, read record.Found) *Table {
	return &Table{
		layout: layout, order: order, found: make(record.Found),
		hasTitles: read.Values(titles.Name) != nil, shared: read.Values(sharedNames),
	}
}

// Found returns what the rows so far have shown of their columns.
func (t *Table) Found() record.Found { return t.found }

// Add adds an entry. If that is another player's, it first appends the row of the last one.
func (t *Table) Add(rows []record.Record, r *record.Record) []record.Record {
	name, site, tournament, entry := cutFields(r)
	if entry.HasID {
		name, tournament = t.nameOf(name, tournament), nil
	}
	p := &t.player
	switch {
	case !bytes.Equal(name, p.name) || !bytes.Equal(r.Group, p.group) || !bytes.Equal(site, p.lastSite) && !t.isEverywhere(name):
		rows = t.Flush(rows)
		p.group, p.name, p.site = bytes.Clone(r.Group), bytes.Clone(name), bytes.Clone(site)
		p.lastSite = p.site
		t.noteSite(p.site)
	case !bytes.Equal(site, p.lastSite):
		p.site, p.lastSite = nil, bytes.Clone(site)
		t.noteSite(p.lastSite)
	}
	if !entry.Again {
		p.deals, p.showdowns, p.wins = p.deals+1, p.showdowns+oneIf(entry.Showdown), p.wins+oneIf(entry.Won)
	}
	p.titles += oneIf(entry.Title)
	p.titlesKnown = p.titlesKnown || entry.Title || entry.TitleKnown && t.hasTitles
	p.prizesKnown = p.prizesKnown || entry.Prize != 0 || entry.PrizeKnown
	p.net.Add(entry.Net)
	if len(tournament) > 0 && !bytes.Equal(tournament, p.lastTournament) {
		p.tournaments++
		p.lastTournament = append(p.lastTournament[:0], tournament...)
	}
	if t.scratch = entry.Best.Append(t.scratch[:0]); len(t.scratch) > 0 && (len(p.best) == 0 || bytes.Compare(t.scratch, p.best) < 0) {
		p.best = append(p.best[:0], t.scratch...)
	}
	if entry.Prize != 0 {
		p.prizes.Add(entry.Prize)
		if entry.PrizeCurrency != "" {
			t.found.NoteValue(prizeCurrency, entry.PrizeCurrency)
		}
	}
	return rows
}

func oneIf(holds bool) int64 { return int64(bit(holds, 1)) }

// isEverywhere reports whether a name is one player's at all sites, as it is if the aliases have it.
func (t *Table) isEverywhere(name []byte) bool {
	_, listed, _ := t.layout.Aliases.Resolve(name)
	return listed
}

// noteSite notes only as many as it takes to show that there are several.
func (t *Table) noteSite(packed []byte) {
	if len(packed) > 0 && (len(t.sites) == 0 || len(t.sites) == 1 && !bytes.Equal(packed, t.sites[0])) {
		t.sites = append(t.sites, packed)
		t.found.NoteValue(playerSite.Name, string(packed))
	}
}

const prizeCurrency = "prize_currency"

// CheckPrizes refuses to add or to compare prizes in two currencies. It takes what all tables have found.
func CheckPrizes(layout *record.Layout, order Order, found record.Found) error {
	currencies := found.Values(prizeCurrency)
	isParted := slices.ContainsFunc(layout.Groups, func(c record.Column) bool { return strings.EqualFold(c.Label, prizeCurrency) })
	isUsed := order.by == prizes || slices.ContainsFunc(layout.Carried, func(c record.Column) bool { return c.Kind == &prizes.Kind })
	if len(currencies) < 2 || isParted || !isUsed {
		return nil
	}
	return &record.Error{Reason: fmt.Sprintf("there are prizes in %s: part them with --group-by prize_currency", strings.Join(currencies, " and in "))}
}

// Flush appends the row of the last player, if there is one.
func (t *Table) Flush(rows []record.Record) []record.Record {
	p := &t.player
	if p.name == nil {
		return rows
	}
	fields := append(append(record.Pack(nil, t.order.key(p)), record.Separator), p.name...)
	for i := range t.layout.Carried {
		carried := &t.layout.Carried[i]
		start := len(fields) + 1
		fields = columnOf(carried.Kind).append(append(fields, record.Separator), p)
		t.found.Note(carried, fields[start:])
	}
	rows = append(rows, record.Record{Group: p.group, Fields: fields, Class: 1})
	*p = total{}
	return rows
}

// key returns bytes that are less for the player who comes first.
func (o Order) key(p *total) []byte {
	cell, cellType := o.by.append(nil, p), o.by.Type
	if o.by.OfCards && len(p.best) > 0 {
		cell = fmt.Appendf(nil, "%x", p.best[:handKeySize])
	}
	if cellType != value.Number {
		cellType = value.Text
	}
	key, _ := cellType.AppendOrder(nil, cell, o.descending, nil) // we wrote the number
	if len(cell) == 0 && o.by.MayBeUnknown {                     // or the alphabet would put those who went out first at the top
		key, _ = value.Number.AppendOrder(key, p.net.Append(nil), true, nil)
	}
	return key
}
