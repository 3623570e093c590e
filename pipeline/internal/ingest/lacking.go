package ingest

import (
	"slices"

	"github.com/showdown/showdown/pipeline/internal/fault"
)

// A Lack is a column that was asked for, and that no record so far has had. One
// JSON object may leave a key out, but if all do, its name is probably mistyped.
type Lack struct {
	Column string `json:"column"`
	Source string `json:"source"`
	Reason string `json:"reason"`
	Field  string `json:"field,omitempty"`
}

// lackingInBoth makes a new list, since a checkpoint may be saving the old one.
func lackingInBoth(before, more []Lack) (both []Lack) {
	for _, lack := range before {
		if slices.ContainsFunc(more, func(other Lack) bool { return other.Column == lack.Column }) {
			both = append(both, lack)
		}
	}
	return both
}

func (t *Tally) hasColumns() bool { return t.Ranked()+t.Filtered > 0 || len(t.Lacking) > 0 }

// addLacking takes what some more records lack. It may be told of no records.
func (t *Tally) addLacking(anyRecords bool, more []Lack) {
	switch {
	case !anyRecords && len(more) == 0:
	case t.sawColumns:
		t.Lacking = lackingInBoth(t.Lacking, more)
	default:
		t.Lacking, t.sawColumns = more, true
	}
}

// checkColumns takes the tally of all input.
func (t *Tally) checkColumns() error {
	if len(t.Lacking) == 0 {
		return nil
	}
	return &fault.Input{Source: t.Lacking[0].Source, Reason: t.Lacking[0].Reason + " (no record has that key)", Field: t.Lacking[0].Field}
}
