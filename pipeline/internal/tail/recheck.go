package tail

import (
	"time"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// A growing file is compared in steps of this size, with a pause between them. To compare
// all of it each time that it grows would take quadratic time.
const recheckStep, recheckPause = 4 << 20, 200 * time.Millisecond

// A recheck compares all that was read of a file with the file, after each change.
type recheck struct {
	// atOnce means that growth does not explain the change, so the file is compared in one step.
	atOnce    bool
	wanted    bool          // a pass must begin once the present one ends
	got, want disk.Checksum // of the present pass
	stepped   time.Time
}

// due reports whether the next step may be taken.
func (r *recheck) due() bool {
	return (r.wanted || r.got.Size < r.want.Size) && time.Since(r.stepped) >= recheckPause
}

// run compares both ends and perhaps takes a step. It reports false once the file is known to differ.
func (r *recheck) run(f *openFile, mark *Mark, mayHaveChanged bool) (same bool, err error) {
	if r.atOnce || f.random == nil {
		if same, err = f.continues(mark); err == nil {
			*r = recheck{}
		}
		return same, err
	}
	if same, err := f.hasEndsOf(mark); !same || err != nil {
		return false, err
	}
	if r.wanted = r.wanted || mayHaveChanged; !r.due() {
		return true, nil
	}
	if r.got.Size >= r.want.Size {
		*r = recheck{want: mark.Sum}
	}
	until := min(r.got.Size+recheckStep, r.want.Size)
	err = f.extend(&r.got, until)
	r.stepped = time.Now()
	return r.got == r.want || r.got.Size == until && until < r.want.Size, err
}
