package pipeline

import (
	"encoding/json"

	"github.com/showdown/showdown/engine"
)

// Summary counts what a ranking did. Read = Ranked + Rejected + Ignored.
type Summary struct {
	Read     int64 `json:"read"`
	Ranked   int64 `json:"ranked"`
	Rejected int64 `json:"rejected"`
	Ignored  int64 `json:"ignored"`
	// Written is the rows of the output, which Top can make fewer than Ranked.
	Written int64 `json:"written"`
	// Resumed is the part of Read that a checkpoint supplied.
	Resumed int64 `json:"resumed"`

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

	// OtherGames is the ignored deals, and OtherRules those that would read them.
	OtherGames int64    `json:"other_games,omitempty"`
	OtherRules []string `json:"other_rules,omitempty"`

	Blocks blockCheck `json:"blocks"` // of the input that is being read
	// WithBlocks is the first input that held several blocks.
	WithBlocks string `json:"with_blocks,omitempty"`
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

func (j *job) summary() Summary {
	if j.rules == nil {
		return Summary{Categories: map[string]int64{}, Seconds: j.meter.seconds}
	}
	return Summary{
		Read:        j.tally.read(),
		Ranked:      j.tally.ranked(),
		Rejected:    j.tally.Rejected,
		Ignored:     j.tally.Ignored,
		Written:     j.written,
		Resumed:     j.resumed,
		Rules:       j.rules.Name(),
		Categories:  j.tally.Categories,
		RunsSpilled: j.meter.runs.Load(),
		Seconds:     j.meter.seconds,
	}
}

// writeSummary writes the file that was asked for, if any. That of a failed job
// says so, lest an older one pass for it.
func (j *job) writeSummary(failure error) error {
	if j.config.Summary == "" {
		return nil
	}
	report := struct {
		Summary
		Error string `json:"error,omitempty"`
	}{Summary: j.summary()}
	if failure != nil {
		report.Error = failure.Error()
	}
	file, err := createFile(j.config.fs, "--summary", j.config.Summary, j.output.durable)
	if err != nil {
		return err
	}
	return commitAfter(file, func() error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(report)
	})
}
