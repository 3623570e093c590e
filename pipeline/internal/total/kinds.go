package total

import (
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// The lists build their totals with these functions.

func count(name string, m *Measure) *Total {
	return &Total{Name: name, Type: value.Number, Measures: []*Measure{m}, Append: func(dst []byte, p *Player) []byte {
		return strconv.AppendInt(dst, p.Of(m).Count(), 10)
	}}
}

func amount(name string, m *Measure) *Total {
	return &Total{Name: name, Type: value.Number, Measures: []*Measure{m}, Append: func(dst []byte, p *Player) []byte { return p.Of(m).Number.Append(dst) }}
}

// ifKnown makes a total empty for a player whose count of known values is 0.
func ifKnown(t *Total, known *Measure) *Total {
	appendKnown := t.Append
	t.MayBeUnknown, t.Measures, t.Append = true, append(t.Measures, known), func(dst []byte, p *Player) []byte {
		if p.Of(known).Count() == 0 {
			return dst
		}
		return appendKnown(dst, p)
	}
	return t
}

func ofRow(t *Total) *Total {
	t.OfRow = true
	return t
}

// inOneCurrency makes a total refuse to add or to compare money in two currencies. The noun is for the message.
func inOneCurrency(t *Total, noun string, currencies *Measure) *Total {
	t.Measures, t.Check = append(t.Measures, currencies), func(seen Seen, groups []string) error {
		all := seen[currencies.Column]
		if len(all) < 2 || slices.ContainsFunc(groups, func(label string) bool { return strings.EqualFold(label, currencies.Column) }) {
			return nil
		}
		return record.Refuse("GroupBy", "there are %s in %s: part them with --group-by %s", noun, strings.Join(all, " and in "), currencies.Column)
	}
	return t
}
