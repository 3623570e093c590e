package pipeline

import "github.com/showdown/showdown/engine"

// Summary counts what a ranking did. Read = Ranked + Rejected + Ignored.
type Summary struct {
	Read     int64 `json:"read"`
	Ranked   int64 `json:"ranked"`
	Rejected int64 `json:"rejected"`
	Ignored  int64 `json:"ignored"`
	// Written is the rows of the output, which Top can make fewer than Ranked.
	Written int64 `json:"written"`

	Rules string `json:"rules"`
	// Categories counts the ranked records.
	Categories  map[string]int64 `json:"categories"`
	RunsSpilled int64            `json:"runs_spilled"`
	// Seconds is the wall time of each phase.
	Seconds map[string]float64 `json:"seconds"`
}

// A tally counts the records that were read.
type tally struct {
	Categories map[string]int64 `json:"categories"`
	Rejected   int64            `json:"rejected"`
	Ignored    int64            `json:"ignored"`
	HasBoard   bool             `json:"has_board"`
}

func newTally(rules *engine.Rules) tally {
	t := tally{Categories: make(map[string]int64)}
	for _, category := range rules.Categories() {
		t.Categories[category] = 0
	}
	return t
}

func (t *tally) ranked() (total int64) {
	for _, count := range t.Categories {
		total += count
	}
	return total
}

func (t *tally) read() int64 { return t.ranked() + t.Rejected + t.Ignored }
