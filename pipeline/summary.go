package pipeline

import (
	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/meter"
)

// Progress is the state of a running job.
type Progress struct {
	// Phase is "read", then "distinct" for hand histories or with Distinct, "select" with BestPerPlayer
	// and "sum" for standings;
	// then "write", in which records are also sorted and merged.
	Phase string
	// Done and Total measure the phase, in bytes if InBytes is set, and otherwise
	// in records or offsets. Total is 0 if it is not known.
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
	// Late is as in [Summary].
	Late int64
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
	// PassedOver is the inputs that are empty, or are the summaries of tournaments.
	PassedOver int64 `json:"passed_over,omitempty"`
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

// An outcome is what a job has done so far, whether or not it will succeed.
type outcome struct {
	schema  *codec.Schema // nil until the job is planned
	state   ingest.State
	resumed int64
	meter   meter.Meter
	kafka   kafka.Health
}

func newOutcome(report func(Progress)) *outcome {
	o := new(outcome)
	o.state.Tally.Categories, o.meter.Seconds = map[string]int64{}, map[string]float64{}
	if m := &o.meter; report != nil {
		m.Report = func(phase meter.Phase) {
			report(Progress{
				Phase: phase.Name, Done: phase.Done, Total: phase.Total, InBytes: phase.InBytes,
				Records: m.Records.Load(), Rejected: m.Rejected.Load(), SpilledBytes: m.SpilledBytes.Load(),
				Lag: o.kafka.Lag.Load(), Retries: o.kafka.Retries.Load(), Outage: o.kafka.Outages.Load() > 0, Late: m.Late.Load(),
			})
		}
	}
	return o
}

func (o *outcome) start(p *plan) {
	o.schema, o.state.Tally = p.schema, ingest.NewTally(p.schema)
}

// ignoreUnheld corrects the tally for the records that a board has turned away.
func (o *outcome) ignoreUnheld(schema *codec.Schema, facts live.Facts) {
	tally := &o.state.Tally
	for _, counts := range []live.Counts{facts.Late, facts.TooOld} {
		for class, count := range counts {
			tally.Categories[schema.Category(class)] -= count
			tally.Ignored += count
		}
	}
}

// categories names the rules that judged the records, and counts just the categories of those rules.
func (o *outcome) categories() (rules string, counts map[string]int64) {
	counts = make(map[string]int64)
	if o.schema == nil {
		return "", counts
	}
	settled, categories := o.schema.Settled(o.state.Tally.Found)
	for _, category := range categories {
		counts[category] = o.state.Tally.Categories[category]
	}
	return nameOf(settled), counts
}

func (o *outcome) summary() Summary {
	tally := &o.state.Tally
	rules, categories := o.categories()
	return Summary{
		Read:        tally.Read(),
		Ranked:      tally.Ranked(),
		Rejected:    tally.Rejected,
		Ignored:     tally.Ignored,
		Filtered:    tally.Filtered,
		Duplicates:  tally.Duplicates,
		Late:        o.meter.Late.Load(),
		PassedOver:  tally.PassedOver,
		Written:     o.meter.Written.Load(),
		Resumed:     o.resumed,
		Rules:       rules,
		Categories:  categories,
		RunsSpilled: o.meter.Runs.Load(),
		Seconds:     o.meter.Seconds,
	}
}
