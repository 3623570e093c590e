package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/value"
)

// A column is one of a player's totals.
type column struct {
	record.Kind
	append func(dst []byte, p *total) []byte
}

func counter(name string, count func(*total) int64) *column {
	return number(name, func(dst []byte, p *total) []byte { return strconv.AppendInt(dst, count(p), 10) })
}

func number(name string, cell func([]byte, *total) []byte) *column {
	return &column{record.Kind{Name: name, Type: value.Number, Plain: true}, cell}
}

// ifKnown makes a column empty for a player of whom the histories do not tell it.
func ifKnown(c *column, isKnown func(*total) bool) *column {
	c.MayBeUnknown = true
	return &column{c.Kind, func(dst []byte, p *total) []byte {
		if !isKnown(p) {
			return dst
		}
		return c.append(dst, p)
	}}
}

func ofBestHand(name string, text func(Hand) string) *column {
	return &column{record.Kind{Name: name, OfCards: true}, func(dst []byte, p *total) []byte {
		if len(p.best) == 0 {
			return dst
		}
		return append(dst, text(parseHand(p.best))...)
	}}
}

var (
	titles  = ifKnown(counter("titles", func(p *total) int64 { return p.titles }), func(p *total) bool { return p.titlesKnown })
	prizes  = ifKnown(number("prizes", func(dst []byte, p *total) []byte { return p.prizes.Append(dst) }), func(p *total) bool { return p.prizesKnown })
	columns = []*column{
		counter("deals", func(p *total) int64 { return p.deals }),
		counter("showdowns", func(p *total) int64 { return p.showdowns }),
		counter("wins", func(p *total) int64 { return p.wins }),
		number("net", func(dst []byte, p *total) []byte { return p.net.Append(dst) }),
		ofBestHand("best", func(h Hand) string { return string(h.Cards) }),
		ofBestHand("category", func(h Hand) string { return h.Rules.Category(h.Class) }),
		ofBestHand("description", func(h Hand) string { return h.Rules.Describe(h.Class) }),
		counter("tournaments", func(p *total) int64 { return p.tournaments }),
		titles, prizes, playerSite,
	}
	playerSite = &column{record.Kind{Name: "site"}, func(dst []byte, p *total) []byte { return append(dst, record.Unpack(p.site)...) }}
	playerName = &column{*record.Name, func(dst []byte, p *total) []byte { return append(dst, p.name...) }}
)

// columnOf returns nil if a kind is no total.
func columnOf(kind *record.Kind) *column {
	if at := slices.IndexFunc(columns, func(c *column) bool { return &c.Kind == kind }); at >= 0 {
		return columns[at]
	}
	return nil
}

// Report is the season's table.
var Report = func() *record.Report {
	report := &record.Report{
		Name: "standings", Classes: []string{"deal"}, Own: []*record.Kind{record.Place, record.Name},
		GroupBy: []string{"currency"}, Columns: strings.Fields("place name site deals showdowns wins net best"), Ordered: true,
		OfRows: []*record.Kind{&playerSite.Kind},
	}
	for _, c := range columns {
		if c != playerSite { // which --where and --group-by find in the deal
			report.Own = append(report.Own, &c.Kind)
		}
	}
	return report
}()

func names() (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

// CheckColumns refuses those that differ from one deal of a player to the next.
func CheckColumns(layout *record.Layout) error {
	for _, carried := range layout.Carried {
		if columnOf(carried.Kind) == nil {
			return fmt.Errorf("--columns %s: standings has the columns of --group-by, and currency, place, name, %s", carried.Label, strings.Join(names(), ", "))
		}
	}
	return nil
}

// An Order is that of the table's rows.
type Order struct {
	by         *column
	descending bool
}

// Column returns the name of the column that orders the rows.
func (o Order) Column() string { return o.by.Name }

// ParseOrder reads the value of --by. The greatest number and the best hand come first, unless it ends in :asc or :desc.
func ParseOrder(text string) (Order, error) {
	name, direction, _ := strings.Cut(strings.ToLower(strings.TrimSpace(cmp.Or(text, "net"))), ":")
	for _, c := range append([]*column{playerName}, columns...) {
		if c.Name == name && (direction == "" || direction == "asc" || direction == "desc") {
			descending := direction == "desc" || direction == "" && c != playerName && c != playerSite
			if c.OfCards { // the better hand has the lesser key
				descending = !descending
			}
			return Order{c, descending}, nil
		}
	}
	return Order{}, fmt.Errorf("--by %q: choose from name, %s", text, strings.Join(names(), ", "))
}
