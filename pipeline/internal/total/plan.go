package total

import (
	"cmp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// An Order is the order of the result's rows.
type Order struct {
	By         *Total
	descending bool
}

var byName = &Total{Name: "name", Ascending: true, Append: func(dst []byte, p *Player) []byte { return append(dst, p.Name...) }}

// Names lists the names of some totals, for a message.
func Names(totals []*Total) string {
	var names []string
	for _, t := range totals {
		names = append(names, t.Name)
	}
	return strings.Join(names, ", ")
}

// ParseOrder reads the value of --by. The greatest number and the best hand come first, unless it ends in :asc or :desc.
func ParseOrder(text string, totals []*Total) (Order, error) {
	name, direction, _ := strings.Cut(strings.ToLower(strings.TrimSpace(cmp.Or(text, net.Column))), ":")
	totals = append([]*Total{byName}, totals...)
	for _, t := range totals {
		if t.Name == name && (direction == "" || direction == "asc" || direction == "desc") {
			descending := direction == "desc" || direction == "" && !t.Ascending
			return Order{t, descending != t.Reversed}, nil
		}
	}
	return Order{}, option.Errorf("By", "--by %q: choose from %s", text, Names(totals))
}

// appendKey appends bytes that are less for the player who comes first.
func (o Order) appendKey(dst []byte, p *Player) []byte {
	cell := o.By.Append(nil, p)
	if o.By.OrderBy != nil {
		cell = o.By.OrderBy(p)
	}
	dst, _ = key.AppendOrder(dst, cmp.Or(o.By.Type, value.Text), cell, o.descending, nil) // we wrote the number
	if len(cell) == 0 && o.By.MayBeUnknown {                                              // or the alphabet would put those who went out first at the top
		dst, _ = key.AppendOrder(dst, value.Number, p.Of(net).Number.Append(nil), true, nil)
	}
	return dst
}

// A Plan is the totals of one job. It is immutable.
type Plan struct {
	// Measures are those that the totals need, in the order in which an entry has their values.
	Measures []*Measure

	shown   []*Total
	order   Order
	aliases alias.Table
}

// NewPlan takes the totals that the result shows.
func NewPlan(shown []*Total, order Order, aliases alias.Table) *Plan {
	// With the net first, the same copy of a deal counts whichever totals are shown.
	p := &Plan{Measures: []*Measure{net}, shown: shown, order: order, aliases: aliases}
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

func (p *Plan) used() []*Total { return append([]*Total{p.order.By}, p.shown...) }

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
