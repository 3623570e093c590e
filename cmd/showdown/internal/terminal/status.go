package terminal

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// showDelay is how long a job runs before the bar appears, so that a short job shows none.
const showDelay = 200 * time.Millisecond

// Status is a progress bar that is erased before anything else is written.
type Status struct {
	mu       sync.Mutex
	w        io.Writer
	started  time.Time
	phase    string
	total    int64
	bar      *progressbar.ProgressBar
	finished bool
}

// NewStatus returns a status that draws nothing until Show is called.
func NewStatus(w io.Writer) *Status { return &Status{w: w, started: time.Now()} }

// Bytes is the unit that is shown with a prefix, as in MB.
const Bytes = "bytes"

// Show draws the bar of a phase, with its rate and the time left. A total of 0
// is unknown.
func (s *Status) Show(phase string, done, total int64, unit string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.finished || time.Since(s.started) < showDelay {
		return
	}
	if phase != s.phase || total != s.total {
		s.clear()
		s.phase, s.total, s.bar = phase, total, s.newBar(phase, total, unit)
	}
	if total > 0 {
		done = min(done, total)
	}
	_ = s.bar.Set64(done) // a drawing error must not fail the job
}

func (s *Status) newBar(phase string, total int64, unit string) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(s.w),
		progressbar.OptionSetDescription(phase),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionShowBytes(unit == Bytes),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0),
	}
	if unit != Bytes {
		options = append(options, progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit))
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

// Clear erases the bar permanently.
func (s *Status) Clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clear()
	s.bar, s.finished = nil, true
}

func (s *Status) clear() {
	if s.bar != nil {
		_ = s.bar.Clear()
	}
}

// Yielding wraps a writer to the same terminal, so that its first write calls Clear.
func (s *Status) Yielding(w io.Writer) io.Writer { return clearingWriter{s, w} }

type clearingWriter struct {
	status *Status
	w      io.Writer
}

func (c clearingWriter) Write(p []byte) (int, error) {
	c.status.Clear()
	return c.w.Write(p)
}
