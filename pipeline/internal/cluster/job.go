package cluster

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A Greeting is the driver's first line.
type Greeting struct {
	Cores int
	Parts int // 0 for the default
}

// A Job is one ranking on a cluster. After Start come Read, Select, and WriteParts or Write.
type Job struct {
	Stages
	driver *driver
	tally  *ingest.Tally
	splits []Split
	// located means that each split's Start has its line and block.
	located bool
	// tasks is how many take each step, and parts how many files are written.
	tasks, parts int
	latest       round // whose blocks hold the records
}

// Start cuts the inputs into splits. If the output cannot be in parts, onePart says why.
func Start(ctx context.Context, connection io.ReadWriter, plan Plan, stages Stages, state *ingest.State, onePart string) (*Job, error) {
	j := &Job{Stages: stages, tally: &state.Tally, driver: &driver{replies: bufio.NewReaderSize(connection, 256<<10), orders: connection, plan: plan}}
	var asked Greeting
	err := j.driver.receive(&asked)
	if err != nil {
		return nil, err
	}
	if onePart != "" && asked.Parts > 1 {
		return nil, fault.Usagef("", "%s, so it needs --parts 1", onePart)
	}
	if j.splits, err = splitInputs(ctx, &j.Reading.SourceConfig, state.Topics, int64(max(1, asked.Cores, asked.Parts))); err != nil {
		return nil, err
	}
	j.tasks = max(1, asked.Cores, len(j.splits))
	j.parts = cmp.Or(max(0, asked.Parts), j.tasks)
	if onePart != "" {
		j.parts = 1
	}
	return j, nil
}

// shares returns among how many tasks the records are divided once the given number of steps is done.
func (j *Job) shares(done int) int {
	if done == len(j.Ranking.Steps) {
		return j.parts
	}
	return min(j.tasks, j.Ranking.Steps[done].Key.Buckets())
}

// Read scores all splits, and adds up their tallies. The rejects go to list, unless that is nil.
func (j *Job) Read(ctx context.Context, list io.Writer) error {
	return j.Ranking.Meter.Measure(meter.Phase{Name: "read"}, func() (err error) {
		if j.Reading.PerBlock {
			if err := j.locate(ctx); err != nil {
				return err
			}
		}
		requests := make([]request, len(j.splits))
		for i, split := range j.splits {
			requests[i] = request{Split: split, Shares: j.shares(0)}
		}
		if j.latest, err = j.driver.run(mapStep, false, requests); err != nil {
			return err
		}
		j.countRuns(j.latest)
		return j.account(ctx, list)
	})
}

func (j *Job) countRuns(done round) {
	for _, a := range done.answers {
		j.Ranking.Meter.Runs.Add(a.Runs)
	}
}

// Select drops the copies of deals and takes the ranking's steps. It adds to the tally what the steps find.
func (j *Job) Select() error {
	seen := j.tally.Findings.Values
	if j.tally.HasDeals {
		bounds := bucketBounds(j.Ranking.FirstDealBucket(), key.DealBuckets, min(j.tasks, key.DealBuckets))
		copies, err := j.takeStep("distinct", request{HasDeals: true, Seen: seen, Shares: j.shares(0)}, bounds)
		if err != nil {
			return err
		}
		j.tally.DropCopies(copies)
	}
	for done, step := range j.Ranking.Steps {
		bounds := bucketBounds(0, step.Key.Buckets(), j.shares(done))
		kept, err := j.takeStep(step.Phase, request{Step: done, Shares: j.shares(done + 1), Seen: seen}, bounds)
		if err != nil {
			return err
		}
		if step.DropsRepeats {
			j.tally.KeepDistinct(kept)
		}
		j.tally.Findings.Add(&kept.Findings)
	}
	return nil
}

// takeStep runs one round, and adds up the tallies of its tasks.
func (j *Job) takeStep(phase string, common request, bounds []shuffle.Position) (ingest.Tally, error) {
	total := ingest.NewTally(&j.Reading.Query.Classes)
	if err := j.driver.shuffle(j.latest, bounds); err != nil {
		return total, err
	}
	err := j.Ranking.Meter.Measure(meter.Phase{Name: phase}, func() (err error) {
		j.latest, err = j.driver.runAll(selectStep, true, forShares(common, bounds))
		return err
	})
	if err != nil {
		return total, err
	}
	j.countRuns(j.latest)
	for i := range j.latest.answers {
		total.Add(&j.latest.answers[i].Tally)
	}
	return total, nil
}

// Write brings all records to this machine, for an output that only one process may write.
func (j *Job) Write(ctx context.Context, to sink.Sink) error {
	config := j.Ranking
	config.Steps, config.CopiesDropped, config.CutPrefix = nil, true, false
	ranked := ranking.New(config)
	defer ranked.Close()
	if err := j.driver.fetch(j.latest, ranked.Import(ctx)); err != nil {
		return err
	}
	return ranked.Write(ctx, ranking.Above{}, to)
}
