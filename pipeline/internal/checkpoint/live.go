package checkpoint

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/live"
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

	options Options
	folder  *Folder
	rejects *Log

	board    *live.Board
	files    *tail.Marks
	rules    string
	saving   background
	last     string // the state that was saved last, as JSON
	restTill time.Time
}

// OpenLive knows a job by its addresses, since what they list is bound to change.
func OpenLive(options Options, addresses []string) (*Live, error) {
	folder, err := options.openFolder()
	if err != nil {
		return nil, err
	}
	l := &Live{options: options, folder: folder}
	id := identity{options.Flags, func(yield func(inputIdentity, error) bool) {
		for _, address := range addresses {
			if !yield(inputIdentity{Name: strconv.Quote(address)}, nil) {
				return
			}
		}
	}}
	if err := l.resume(id); err != nil {
		folder.Close()
		return nil, err
	}
	return l, nil
}

func (l *Live) resume(id identity) error {
	var saved LiveProgress
	err := l.options.load(l.folder, id, &saved, &saved.State, &saved.Board.Findings)
	if err == nil {
		l.rejects, err = l.folder.OpenLog(Rejects, saved.Rejects)
	}
	if err == nil {
		l.Saved = &saved
		return nil
	}
	if err := l.options.startAgain(l.folder, id, err); err != nil {
		return err
	}
	l.rejects, err = l.folder.OpenLog(Rejects, disk.Checksum{})
	return err
}

// Attach saves a board from now on. It gives the file of rejects, if any, those so far, and returns where to list more.
func (l *Live) Attach(board *live.Board, files *tail.Marks, rules string, rejects io.Writer) (list io.Writer, err error) {
	l.board, l.files, l.rules = board, files, rules
	if rejects == nil {
		return nil, nil
	}
	return io.MultiWriter(l.rejects, rejects), l.rejects.CopyTo(rejects)
}

func (l *Live) Interval() time.Duration { return l.options.Interval }
func (*Live) Due() bool                 { return false }

// Save passes its turn after a slow one, so that a large board takes a small share of the time.
func (l *Live) Save(_ context.Context, state ingest.State, last bool) error {
	const share = 10
	if !last && l.saving.busy() {
		return nil
	}
	if err := l.saving.wait(); err != nil || !last && time.Now().Before(l.restTill) {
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
	l.saving.start(func() error {
		defer func() { l.restTill = start.Add(share * time.Since(start)) }()
		if err := l.rejects.Sync(); err != nil {
			return err
		}
		return l.folder.save(Progress, now.write)
	})
	return nil
}

// write is json.Marshal, with few of the held records in memory at a time.
func (p LiveProgress) write(w io.Writer) error {
	held := p.Held
	p.Held = []live.Held{}
	text, err := json.Marshal(p)
	if err == nil {
		_, err = w.Write(text[:len(text)-len("]}")])
	}
	comma := ""
	for some := range slices.Chunk(held, 256) {
		if err == nil {
			text, err = json.Marshal(some)
		}
		if err == nil {
			_, err = w.Write(append([]byte(comma), text[1:len(text)-1]...))
		}
		comma = ","
	}
	_, endErr := io.WriteString(w, "]}")
	return errors.Join(err, endErr)
}

// Close waits for the last save.
func (l *Live) Close() error {
	defer l.folder.Close()
	return l.saving.wait()
}
