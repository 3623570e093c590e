package total

import (
	"cmp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/where"
)

// An Order is the order of the result's rows.
type Order struct {
	By         *Total
	descending bool
	lead       *Measure // It orders the players for whom By is empty.
}

var byName = &Total{Name: "name", Ascending: true, Append: func(dst []byte, p *Player) []byte { return append(dst, p.Name...) }}

// ParseOrder reads the value of --by. The greatest number and the best hand come first, unless it ends in :asc or :desc.
func (l *List) ParseOrder(text string) (Order, error) {
	name, direction, _ := strings.Cut(strings.ToLower(strings.TrimSpace(cmp.Or(text, l.lead.Column))), ":")
	if t := l.withName().Named(name); t != nil && (direction == "" || direction == "asc" || direction == "desc") {
		descending := direction == "desc" || direction == "" && !t.Ascending
		return Order{t, descending != t.Reversed, l.lead}, nil
	}
	return Order{}, option.Errorf("By", "--by %q: choose from %s", text, l.withName())
}

// GreatestFirst reports whether the greatest number or the best hand comes first.
func (o Order) GreatestFirst() bool { return o.descending != o.By.Reversed }

// appendKey appends bytes that are less for the player who comes first.
func (o Order) appendKey(dst []byte, p *Player) []byte {
	cell := o.By.Append(nil, p)
	if o.By.OrderBy != nil {
		cell = o.By.OrderBy(p)
	}
	dst, _ = key.AppendOrder(dst, cmp.Or(o.By.Type, value.Text), cell, o.descending, nil) // we wrote the number
	if len(cell) == 0 && o.By.MayBeUnknown {                                              // or the alphabet would put those who went out first at the top
		dst, _ = key.AppendOrder(dst, value.Number, p.Of(o.lead).Number.Append(nil), true, nil)
	}
	return dst
}

// A Having is the filter of --having. The zero value keeps every player.
type Having struct {
	filter *where.Filter
	tested []*Total // for each of the filter's columns
}

// ParseHaving reads the expressions of --having.
func (l *List) ParseHaving(expressions []string, clock *value.Clock) (h Having, err error) {
	if len(expressions) == 0 {
		return h, nil
	}
	if h.filter, err = where.Compile(expressions, where.Options{Flag: "--having", Clock: clock}); err != nil {
		return h, option.Errorf("Having", "%w", err)
	}
	for _, name := range h.filter.Columns {
		t := l.withName().Named(name)
		if t == nil {
			return h, option.Errorf("Having", "--having: %.40q is no total: choose from %s, or test the rows with --where", name, l.withName())
		}
		h.tested = append(h.tested, t)
	}
	return h, nil
}

func (h Having) holds(p *Player) (bool, error) {
	if h.filter == nil {
		return true, nil
	}
	cells := make([][]byte, len(h.tested))
	for i, t := range h.tested {
		cells[i] = t.Append(nil, p)
	}
	holds, err := h.filter.Holds(cells)
	if err != nil {
		return false, record.Refuse("Having", "--having, for %.40q: %w", p.Name, err)
	}
	return holds, nil
}

// A Plan is the totals of one job. It is immutable.
type Plan struct {
	// Measures are those that the totals need, in the order in which an entry has their values.
	Measures []*Measure

	shown   []*Total
	order   Order
	having  Having
	aliases alias.Table
}

// NewPlan takes the totals that the result shows.
func NewPlan(shown []*Total, order Order, having Having, aliases alias.Table) *Plan {
	// With the net first, the same copy of a deal counts whichever totals are shown.
	p := &Plan{Measures: []*Measure{order.lead}, shown: shown, order: order, having: having, aliases: aliases}
	for _, t := range p.used() {
		for _, m := range t.Measures {
			switch {
			case slices.Contains(p.Measures, m):
			case m.inOrder:
				p.Measures = slices.Insert(p.Measures, 0, m)
			default:
				p.Measures = append(p.Measures, m)
			}
		}
	}
	return p
}

func (p *Plan) used() []*Total { return slices.Concat([]*Total{p.order.By}, p.shown, p.having.tested) }

// Check refuses rows that cannot stand in one output. It takes what all mergers have noted.
func (p *Plan) Check(seen Seen, groups []string) (err error) {
	for _, t := range p.used() {
		if t.Check != nil {
			err = cmp.Or(err, t.Check(seen, groups))
		}
	}
	return err
}

func (p *Plan) fold(sums, next []Value) {
	for i, m := range p.Measures {
		m.Fold(&sums[i], &next[i])
	}
}
