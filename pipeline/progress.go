package pipeline

import (
	"sync"
	"sync/atomic"
	"time"
)

// Progress is the state of a running job.
type Progress struct {
	// Phase is "read", then "select" with BestPerPlayer, then "write", in which
	// records are also sorted and merged.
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
}

const progressInterval = 100 * time.Millisecond

// A meter is counters that every stage may add to.
type meter struct {
	report  func(Progress)
	seconds map[string]float64

	done, records, rejected atomic.Int64
	runs, spilledBytes, lag atomic.Int64
}

func newMeter(report func(Progress)) *meter {
	return &meter{report: report, seconds: make(map[string]float64)}
}

func (m *meter) spilled(bytes int64) {
	m.runs.Add(1)
	m.spilledBytes.Add(bytes)
}

// phase times some work, and reports on it as it runs.
func (m *meter) phase(now Progress, work func() error) error {
	start := time.Now()
	defer func() { m.seconds[now.Phase] = time.Since(start).Seconds() }()
	m.done.Store(now.Done)
	if m.report == nil {
		return work()
	}
	report := func() {
		now.Done, now.Records, now.Rejected = m.done.Load(), m.records.Load(), m.rejected.Load()
		now.SpilledBytes, now.Lag = m.spilledBytes.Load(), m.lag.Load()
		m.report(now)
	}
	finished := make(chan struct{})
	var reporter sync.WaitGroup
	defer reporter.Wait()
	defer close(finished)
	reporter.Go(func() {
		ticker := time.NewTicker(progressInterval)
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
