package pipeline

import (
	"context"
	"encoding/json"

	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/plan"
)

// Progress is the state of a running job.
type Progress struct {
	// Phase is "read", then "distinct" for hand histories or with Distinct, "select" with BestPerPlayer,
	// "join" and "place" for results, and "sum" for standings or a league;
	// then "write", in which records are also sorted and merged. [Equity] has "read" and then "equity".
	Phase string
	// Done and Total measure the phase, in bytes if InBytes is set, and otherwise
	// in records, in offsets, or for "equity" in parts of the work. Total is 0 if it is not known.
	Done, Total int64
	InBytes     bool

	Records      int64 // read so far, good or bad
	Rejected     int64
	SpilledBytes int64
	// Lag is how many offsets of the input topics are still to be read.
	Lag int64
	// Retries counts the requests to Kafka that failed and were sent again. Outage is
	// set while some are failing.
	Retries int64
	Outage  bool
	// Late and SetAside are as in [Summary].
	Late, SetAside int64
}

// Summary counts what a ranking did. Read = Ranked + Rejected + Ignored.
type Summary struct {
	Read     int64 `json:"read"`
	Ranked   int64 `json:"ranked"`
	Rejected int64 `json:"rejected"`
	Ignored  int64 `json:"ignored"`
	// Filtered is the part of Ignored that Where or AtLeast left out. Duplicates is the part that
	// Distinct did, or that came from further copies of a deal.
	Filtered   int64 `json:"filtered"`
	Duplicates int64 `json:"duplicates"`
	// Late is the part of Ignored that came for a window that a live board no longer held.
	Late int64 `json:"late,omitempty"`
	// SetAside is how many files a live board leaves out now, because they cannot be read.
	SetAside int64 `json:"set_aside,omitempty"`
	// PassedOver is the inputs that are empty, are the summaries of tournaments, or are plainly no history in a folder of histories.
	PassedOver int64 `json:"passed_over,omitempty"`
	// UnknownLines is the lines of hand histories that were not known, and that their deals add up without.
	UnknownLines int64 `json:"unknown_lines,omitempty"`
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

func (j *job) reportProgress(phase meter.Phase) {
	m := &j.meter
	j.config.Progress(Progress{
		Phase: phase.Name, Done: phase.Done, Total: phase.Total, InBytes: phase.InBytes,
		Records: m.Records.Load(), Rejected: m.Rejected.Load(), SpilledBytes: m.SpilledBytes.Load(),
		Lag: j.kafka.Lag.Load(), Retries: j.kafka.Retries.Load(), Outage: j.kafka.Outages.Load() > 0,
		Late: m.Late.Load(), SetAside: int64(len(m.Files().Aside)),
	})
}

func (j *job) summary() Summary {
	tally := &j.state.Tally
	summary := Summary{
		Read:         tally.Read(),
		Ranked:       tally.Ranked(),
		Rejected:     tally.Rejected,
		Ignored:      tally.Ignored,
		Filtered:     tally.Filtered,
		Duplicates:   tally.Duplicates,
		Late:         j.meter.Late.Load(),
		SetAside:     int64(len(j.meter.Files().Aside)),
		PassedOver:   tally.PassedOver,
		UnknownLines: tally.UnknownLines,
		Written:      j.meter.Written.Load(),
		Resumed:      j.resumed,
		Categories:   make(map[string]int64),
		RunsSpilled:  j.meter.Runs.Load(),
		Seconds:      j.meter.Seconds,
	}
	if j.Plan != nil { // it names the rules that judged the records, and just their categories
		settled := j.Query.Settled(tally.Findings)
		summary.Rules = plan.NameOf(settled.Rules)
		for _, category := range settled.Reading().Classes.Categories() {
			summary.Categories[category] = tally.Categories[category]
		}
	}
	return summary
}

// writeSummary writes nothing if the address is "". A failed job writes its summary too, so that an older one cannot be taken for it.
func (j *job) writeSummary(ctx context.Context, address string, failure error) error {
	if address == "" {
		return nil
	}
	written := struct {
		Summary
		Deals *int64 `json:"deals,omitempty"`
		Error string `json:"error,omitempty"`
	}{Summary: j.summary()}
	if j.options.Report.CountsDeals() {
		written.Deals = &written.Ranked
	}
	if failure != nil {
		written.Error = failure.Error()
	}
	file, err := location.Create(ctx, j.options.NewEnv(), "--summary", address)
	if err != nil {
		return err
	}
	return location.CommitAfter(file, func() error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(written)
	})
}
