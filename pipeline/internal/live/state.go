package live

import (
	"maps"
	"slices"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// Counts has how many records there were of each class.
type Counts map[engine.Class]int64

// Facts are what a board knows beside its entries. Checkpoints store them.
type Facts struct {
	Findings query.Findings `json:"findings,omitzero"`
	// Late and TooOld are the records that came after their window was dropped, or from before Since.
	Late    Counts  `json:"late,omitempty"`
	TooOld  Counts  `json:"too_old,omitempty"`
	Windows []int64 `json:"windows"`
}

// A Held is a record that a board holds. Checkpoints store it.
type Held struct {
	Group  []byte       `json:"group,omitempty"`
	Class  engine.Class `json:"class"`
	Fields []byte       `json:"fields"`
	Time   int64        `json:"time,omitempty"`
	// Deal is the key of the deal that it is from, if it is from one.
	Deal []byte `json:"deal,omitempty"`
}

// Facts returns a copy.
func (b *Board) Facts() Facts {
	b.mu.Lock()
	defer b.mu.Unlock()
	return Facts{b.facts.Findings, maps.Clone(b.facts.Late), maps.Clone(b.facts.TooOld), slices.Clone(b.windows)}
}

// Held returns the records, in no order. Their bytes never change.
func (b *Board) Held() (held []Held) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, g := range b.groups {
		for _, e := range g.entries {
			h := Held{Group: e.Group, Class: e.Class, Fields: e.Fields, Time: e.time}
			if e.deal != nil {
				h.Deal = e.deal.key
			}
			held = append(held, h)
		}
	}
	return held
}

// Restore fills a new board from the results of Facts and Held.
func (b *Board) Restore(facts Facts, held []Held) {
	b.facts.Findings, b.windows = facts.Findings, facts.Windows
	maps.Copy(b.facts.Late, facts.Late)
	maps.Copy(b.facts.TooOld, facts.TooOld)
	for _, count := range facts.Late {
		b.Meter.Late.Add(count)
	}
	for _, h := range held {
		b.add(key.Record{Group: h.Group, Class: h.Class, Fields: h.Fields}, h.Time, b.restoredDeal(h.Deal))
	}
}
