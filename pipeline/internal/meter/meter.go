// Package meter counts a job's work while it runs. Any goroutine may add to the
// counters, and no result depends on them.
package meter

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"
)

const reportInterval = 100 * time.Millisecond

// A Phase is one step of a job. Done and Total measure it, in bytes or else in
// records or offsets. Total is 0 if it is not known.
type Phase struct {
	Name        string
	Done, Total int64
	InBytes     bool
}

// A Meter is the counters of one job. The zero value is ready.
type Meter struct {
	// Report, if not nil, is called from one goroutine at a time while a phase runs.
	Report func(Phase)
	// Seconds is the wall time of the phases that have ended, by name.
	Seconds map[string]float64

	Done                       atomic.Int64 // of the current phase
	Records, Rejected, Written atomic.Int64
	Runs, SpilledBytes         atomic.Int64
	// Late counts the records for windows that a live board no longer holds.
	Late atomic.Int64
	// Unreachable is set while an input that is followed cannot be listed.
	Unreachable atomic.Bool
	files       atomic.Pointer[Files]
}

// Files has the paths of the followed files that a live board lacks now, in order.
type Files struct {
	// Aside cannot be read. Unfinished end in a record that is half written or bad.
	Aside, Unfinished []string
}

// SetFiles replaces them.
func (m *Meter) SetFiles(files Files) { m.files.Store(&files) }

// Files returns what was last set.
func (m *Meter) Files() Files { return *cmp.Or(m.files.Load(), new(Files)) }

// Spilled counts a run that was written to disk.
func (m *Meter) Spilled(bytes int64) {
	m.Runs.Add(1)
	m.SpilledBytes.Add(bytes)
}

// Measure times a phase, and reports on it as it runs.
func (m *Meter) Measure(phase Phase, work func() error) error {
	if m.Seconds == nil {
		m.Seconds = make(map[string]float64)
	}
	start := time.Now()
	defer func() { m.Seconds[phase.Name] += time.Since(start).Seconds() }()
	m.Done.Store(phase.Done)
	if m.Report == nil {
		return work()
	}
	report := func() {
		phase.Done = m.Done.Load()
		m.Report(phase)
	}
	finished := make(chan struct{})
	var reporter sync.WaitGroup
	defer reporter.Wait()
	defer close(finished)
	reporter.Go(func() {
		ticker := time.NewTicker(reportInterval)
		defer ticker.Stop()
		for {
			report()
			select {
			case <-ticker.C:
			case <-finished:
				report()
				return
			}
		}
	})
	return work()
}
