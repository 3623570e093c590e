package terminal

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// patience keeps a job that is over in a blink from flashing a bar.
const patience = 200 * time.Millisecond

// Status is a progress bar that makes way for whatever else is written.
type Status struct {
	mu    sync.Mutex
	w     io.Writer
	since time.Time
	phase string
	bar   *progressbar.ProgressBar
	over  bool
}

// NewStatus returns a status that draws nothing until Show is called.
func NewStatus(w io.Writer) *Status { return &Status{w: w, since: time.Now()} }

// Show draws the bar of a phase, with its rate and the time left. A total of 0
// is unknown.
func (s *Status) Show(phase string, done, total int64, inBytes bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over || time.Since(s.since) < patience {
		return
	}
	if phase != s.phase {
		s.clear()
		s.phase, s.bar = phase, s.newBar(phase, total, inBytes)
	}
	if total > 0 {
		done = min(done, total)
	}
	_ = s.bar.Set64(done) // a bar that cannot be drawn is no failure of the job
}

func (s *Status) newBar(phase string, total int64, inBytes bool) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(s.w),
		progressbar.OptionSetDescription(phase),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionShowBytes(inBytes),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0),
	}
	if !inBytes {
		options = append(options, progressbar.OptionShowIts(), progressbar.OptionSetItsString("records"))
	}
	if total == 0 {
		total = -1
	}
	return progressbar.NewOptions64(total, options...)
}

// Write writes a line of the log where the bar was.
func (s *Status) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clear()
	return s.w.Write(p)
}

// Clear removes the bar for good.
func (s *Status) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clear()
	s.bar, s.over = nil, true
}

func (s *Status) clear() {
	if s.bar != nil {
		_ = s.bar.Clear()
	}
}

// Yielding returns a writer to the same terminal, whose first write ends the bar.
func (s *Status) Yielding(w io.Writer) io.Writer { return yielding{s, w} }

type yielding struct {
	status *Status
	w      io.Writer
}

func (y yielding) Write(p []byte) (int, error) {
	y.status.Clear()
	return y.w.Write(p)
}
