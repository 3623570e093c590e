package pipeline

import (
	"sync"
	"sync/atomic"
	"time"
)

// Progress is the state of a running job.
type Progress struct {
	// Phase is "read", then "write", in which records are also sorted and merged.
	Phase string
	// Done and Total measure the phase: bytes while reading, then records. Total
	// is 0 if it is not known.
	Done, Total int64

	Records      int64 // read so far, good or bad
	Rejected     int64
	SpilledBytes int64
}

const progressInterval = 100 * time.Millisecond

// A meter is counters that every stage may add to.
type meter struct {
	report  func(Progress)
	seconds map[string]float64

	done, records, rejected atomic.Int64
	runs, spilledBytes      atomic.Int64
}

func newMeter(report func(Progress)) *meter {
	return &meter{report: report, seconds: make(map[string]float64)}
}

func (m *meter) spilled(bytes int64) {
	m.runs.Add(1)
	m.spilledBytes.Add(bytes)
}

// phase times some work, and reports on it as it runs.
func (m *meter) phase(name string, total int64, work func() error) error {
	start := time.Now()
	defer func() { m.seconds[name] = time.Since(start).Seconds() }()
	m.done.Store(0)
	if m.report == nil {
		return work()
	}
	report := func() {
		m.report(Progress{
			Phase: name, Done: m.done.Load(), Total: total,
			Records: m.records.Load(), Rejected: m.rejected.Load(), SpilledBytes: m.spilledBytes.Load(),
		})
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
