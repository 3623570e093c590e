package checkpoint

import (
	"context"
	"encoding/json"
	"io"
	"strconv"
	"time"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/live"
	"github.com/showdown/showdown/pipeline/internal/sorter"
	"github.com/showdown/showdown/pipeline/internal/tail"
)

// LiveProgress is one moment of a job that follows its inputs. Every record before the
// state's positions has been offered to the board, and no other has.
type LiveProgress struct {
	ingest.State
	// Files stands in for the state's Bookmark.
	Files   tail.Marks    `json:"files,omitzero"`
	Rules   string        `json:"rules"`
	Rejects disk.Checksum `json:"rejects"`
	Board   live.Facts    `json:"board"`
	Held    []live.Held   `json:"held"`
}

// A Live is the checkpoint of such a job. It is never cleared.
type Live struct {
	// Saved is nil if there was nothing to resume. The caller may take it.
	Saved *LiveProgress

	keeper
	board    *live.Board
	files    *tail.Marks
	rules    string
	last     string // the state that was saved last, as JSON
	restTill time.Time
}

// OpenLive knows a job by its addresses, since what they list is bound to change.
func OpenLive(options Options, addresses []string) (*Live, error) {
	var inputs []inputIdentity
	for _, address := range addresses {
		inputs = append(inputs, inputIdentity{Name: strconv.Quote(address)})
	}
	l := new(Live)
	saved, err := l.open(options, identity{options.Flags, withoutErrors(inputs)}, func([]sorter.Run) error { return nil })
	if saved != nil {
		l.Saved = &saved.LiveProgress
	}
	return l, err
}

// Forget is for a job that reads its inputs again from their start. It will meet the bad records again, if they are still bad.
func (l *Live) Forget() error {
	l.Saved, l.last = nil, ""
	if err := l.Wait(); err != nil {
		return err
	}
	return l.rejects.Empty()
}

// Attach saves a board from now on. It gives the file of rejects, if any, the rejects so far, and returns where to list more.
func (l *Live) Attach(board *live.Board, files *tail.Marks, rules string, rejects io.Writer) (list io.Writer, err error) {
	l.board, l.files, l.rules = board, files, rules
	if rejects == nil {
		return nil, nil
	}
	return io.MultiWriter(l.rejects, rejects), l.rejects.CopyTo(rejects)
}

func (*Live) Due() bool { return false }

// Save passes its turn after a slow one, so that a large board takes a small share of the time.
func (l *Live) Save(_ context.Context, state ingest.State, last bool) error {
	const share = 10
	if !last && l.isSaving() {
		return nil
	}
	if err := l.Wait(); err != nil || !last && time.Now().Before(l.restTill) {
		return err
	}
	start := time.Now()
	now := LiveProgress{State: state, Files: l.files.Clone(), Rules: l.rules}
	text, err := json.Marshal(now)
	if err != nil || string(text) == l.last {
		return err
	}
	l.last = string(text)
	now.Board, now.Held = l.board.Facts(), l.board.Held()
	if now.Rejects, err = l.rejects.Mark(); err != nil {
		return err
	}
	l.startSave(func() error {
		defer func() { l.restTill = start.Add(share * time.Since(start)) }()
		return l.saveProgress(now.write)
	})
	return nil
}

// write is json.Marshal, with the text of one held record in memory at a time.
func (p LiveProgress) write(w io.Writer) error {
	held := withoutErrors(p.Held)
	p.Held = []live.Held{}
	return writeWithList(w, p, held)
}
