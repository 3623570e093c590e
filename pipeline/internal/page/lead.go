package page

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// A Lead is the first place of a group. Those who share it may lie beyond the rows that are shown.
type Lead struct {
	Rows   int64 // that share it
	OrMore bool  // they are not counted beyond that
	// TieKey orders the leads of one class, by --tie-break.
	TieKey string
	// Unshared means that the ranking gives each row a place of its own.
	Unshared bool
}

func (l Lead) tie() string {
	switch {
	case l.Rows < 2:
		return ""
	case l.OrMore:
		return fmt.Sprintf("Tied with at least %d more", l.Rows-1)
	}
	return fmt.Sprintf("Tied with %d more", l.Rows-1)
}

func compareLeads(a, b group) int {
	return cmp.Or(cmp.Compare(a.records[0].Class, b.records[0].Class), cmp.Compare(a.lead.TieKey, b.lead.TieKey))
}

// byRules parts groups that are in order by their rule sets, whose hands cannot be compared.
func (b *Board) byRules(groups []group) (parts [][]group) {
	for i, g := range groups {
		if i == 0 || !b.out.SameRules(groups[i-1].records[0].Group, g.records[0].Group) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], g)
	}
	return parts
}

// bestOf returns the group whose leader would come first in one ranking of them all, and the lead of that ranking.
func bestOf(groups []group) (best group, all Lead) {
	best = slices.MinFunc(groups, func(a, b group) int {
		return cmp.Or(compareLeads(a, b), bytes.Compare(a.records[0].Fields, b.records[0].Fields))
	})
	if best.lead.Unshared {
		return best, best.lead
	}
	for _, g := range groups {
		if compareLeads(g, best) == 0 {
			all.Rows, all.OrMore = all.Rows+g.lead.Rows, all.OrMore || g.lead.OrMore
		}
	}
	return best, all
}
