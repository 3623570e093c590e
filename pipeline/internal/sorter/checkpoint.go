package sorter

import (
	"context"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// SpillTo makes buffers spill into the caller's file, which may already
// hold runs of an earlier sorter. It must come before the first Add.
func (s *Sorter) SpillTo(file disk.File, earlier []Run) {
	s.spills = &runFile{file: file, end: End(earlier), durable: true}
	for _, run := range earlier {
		run.store = file
		s.runs = append(s.runs, run)
	}
}

// Runs returns the runs spilled so far. The buffers must be idle.
func (s *Sorter) Runs() []Run { return slices.Clone(s.runs) }

// SpillDue reports whether a buffer has spilled, or soon will, since SpillAll.
func (s *Sorter) SpillDue() bool { return s.spillDue.Load() }

// End returns the size of a file that holds the runs.
func End(runs []Run) (end int64) {
	for _, run := range runs {
		end = max(end, run.Offset+run.Size)
	}
	return end
}

// Verify reads every block of the runs, and returns [ErrDamaged] if a checksum is wrong.
func Verify(ctx context.Context, file disk.File, runs []Run) error {
	for _, run := range runs {
		run.store = file
		for c := newCursor(0, run); c.unread > 0; {
			if err := c.advance(); err != nil {
				return err
			}
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}
