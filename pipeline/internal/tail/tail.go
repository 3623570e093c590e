package tail

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

const (
	// settleTime is how long a new file waits, so that there is enough of it to tell whether it is a copy.
	settleTime = 200 * time.Millisecond
	// maxDoubt is how long it waits if it may be a copy, and goes on growing.
	maxDoubt = 10 * time.Second
	// After these times without a change, a file is [codec.Idle], and then [codec.Old].
	idleAfter, oldAfter = 5 * time.Second, time.Hour
	// maxLost is how many files that are gone are remembered.
	maxLost = 10_000
)

// A tailer reads what is added to files. It asks the disk at intervals, which works on network shares too.
type tailer struct {
	Config
	*ingest.Feed
	sightings map[string]*sighting // by path
	rounds    int
	// In one round: the files to which lost ones may have gone, and whether a new one waits.
	rotations []location.Object
	settling  bool
	earlier   []Mark // the known files before any new one was begun
}

// A sighting is what the listings have shown of a file.
type sighting struct {
	size, modified int64
	changed        time.Time
	settled        time.Time    // from when it may be read as a new file
	read           codec.Growth // as which this state of it was read; Complete if it was not
	round          int
	end            unfinishedEnd
	recheck        recheck
	setback        setback
}

func (t *tailer) run(ctx context.Context) error {
	for failing := false; ; t.rounds++ {
		t.rotations, t.settling, t.earlier = nil, false, nil
		start := time.Now()
		files, listErr := t.Inputs.Files(ctx)
		if errors.Is(listErr, location.ErrTable) { // no later listing mends that
			return listErr
		}
		pause := max(min(settleTime, t.Interval), 4*time.Since(start)) // a large folder must not take a whole core
		if err := t.readRound(ctx, files, listErr); err != nil {
			return err
		}
		t.publishTrouble()
		// One failure may be no more than a file that was renamed during the listing.
		if lasts := failing && listErr != nil; t.Meter.Unreachable.Swap(lasts) != lasts && lasts {
			t.Logger.Warn().Msgf("%v; it is tried again until it can be read", listErr)
		}
		failing = listErr != nil
		if _, err := flow.Receive(ctx, time.After(pause)); err != nil {
			return err
		}
	}
}

// readRound goes on with the known files first, so that all lost ones are known before a new one is judged.
func (t *tailer) readRound(ctx context.Context, files []location.Object, listErr error) error {
	if len(files) > t.MaxFiles {
		return fault.Usagef("Follow", "--follow can watch at most %d files: raise --memory, or move old files away", t.MaxFiles)
	}
	var unknown []location.Object
	for _, file := range t.withRotated(files) {
		if !t.isDue(file) {
			continue
		}
		if file.IsArchive() {
			unknown = append(unknown, file)
			continue
		}
		known, err := t.visit(ctx, file, t.goOn)
		if err != nil {
			return err
		}
		if !known {
			unknown = append(unknown, file)
		}
	}
	t.forgetUnlisted(listErr == nil)
	if len(unknown) > 0 {
		t.earlier = slices.Collect(maps.Values(t.Marks.Known))
	}
	for _, file := range unknown {
		begin := t.begin
		if file.IsArchive() {
			begin = t.readArchive
		}
		if _, err := t.visit(ctx, file, begin); err != nil {
			return err
		}
	}
	for _, file := range t.rotations {
		if t.sightings[file.Name] == nil && t.isDue(file) {
			if _, err := t.visit(ctx, file, t.adoptRotated); err != nil {
				return err
			}
		}
	}
	if extra := len(t.Marks.Lost) - maxLost; extra > 0 && !t.settling && len(files) > 0 {
		t.Change(func() { t.Marks.Lost = slices.Delete(t.Marks.Lost, 0, extra) })
	}
	return nil
}

func (t *tailer) withRotated(files []location.Object) []location.Object {
	for key, mark := range t.Marks.Known {
		if !mark.Rotated {
			continue
		}
		if file, exists := t.Inputs.File(unquote(key)); exists {
			files = append(files, file)
		}
	}
	return files
}

func unquote(key string) string {
	path, _ := strconv.Unquote(key) // we quoted it
	return path
}

// isDue notes a sighting, and reports whether the file may have more to give.
func (t *tailer) isDue(file location.Object) bool {
	s, now := t.sightings[file.Name], time.Now()
	if s == nil {
		s = &sighting{size: -1}
		t.sightings[file.Name] = s
	}
	if s.size != file.Size || s.modified != file.Modified {
		// The first round goes by the disk's clock, which on a share may differ from ours.
		if s.changed = now; t.rounds == 0 {
			s.changed = time.Unix(0, min(file.Modified, now.UnixNano()))
		} else if s.size <= 0 || compress.Named(file.Name) {
			s.settled = now.Add(settleTime)
		}
		s.recheck.atOnce = s.recheck.atOnce || s.size < 0 || file.Size <= s.size
		s.size, s.modified, s.read = file.Size, file.Modified, codec.Complete
	}
	s.round = t.rounds
	return (s.read < s.growth() || s.recheck.due()) && now.After(s.setback.restUntil)
}

func (s *sighting) growth() codec.Growth {
	switch rested := time.Since(s.changed); {
	case rested > oldAfter:
		return codec.Old
	case rested > idleAfter:
		return codec.Idle
	}
	return codec.Growing
}

func (t *tailer) forgetUnlisted(listedAll bool) {
	for path, s := range t.sightings {
		if s.round != t.rounds {
			delete(t.sightings, path)
		}
	}
	for key, mark := range t.Marks.Known {
		path := unquote(key)
		if mark.InArchive {
			path = unquote(mark.Name)
		}
		if path != "" && t.sightings[path] == nil && (listedAll || location.IsRemoved(path)) {
			t.lose(key, true)
		}
	}
}

// lose takes whether the file's path is now empty or gone.
func (t *tailer) lose(key string, vacated bool) {
	mark := t.Marks.Known[key]
	// An editor may move a file aside for a moment, while it writes the corrected one.
	wasAside := vacated && mark.Left != "" && t.sightings[unquote(mark.Left)] != nil
	if !mark.Rotated && !mark.InArchive && !wasAside {
		mark.Left, mark.Vacated, mark.leftAt = key, vacated, time.Now()
	}
	t.Change(func() {
		delete(t.Marks.Known, key)
		t.Marks.Lost = append(t.Marks.Lost, mark)
	})
	const enough = 1000 // a folder that is moved away has no rotations to look for
	if len(t.rotations) < enough && !mark.InArchive {
		t.rotations = append(t.rotations, t.Inputs.Rotations(unquote(mark.Name))...)
	}
}

// A visitor reports whether it has dealt with a file.
type visitor func(ctx context.Context, file location.Object, open func() (*openFile, error)) (bool, error)

// visit returns only the errors that end the job. After any other, the file is tried again.
func (t *tailer) visit(ctx context.Context, file location.Object, visit visitor) (dealtWith bool, err error) {
	var f *openFile
	s, began := t.sightings[file.Name], time.Now()
	growth := s.growth()
	dealtWith, err = visit(ctx, file, func() (_ *openFile, err error) {
		f, err = t.openFile(ctx, file)
		return f, err
	})
	if f != nil {
		f.close()
	}
	switch {
	case err == nil:
		if dealtWith {
			s.read = max(s.read, growth)
		}
		if dealtWith && (!file.IsArchive() || file.Size == 0) { // An archive may have bad members all the same.
			t.setAside(s, nil)
		}
		return dealtWith, nil
	case ctx.Err() != nil:
		return false, err
	case ingest.IsRotation(err):
		return true, nil
	}
	isText := f != nil && f.random != nil && t.Codec.ReadsAsText(file.Name)
	return true, t.fail(ctx, file, err, isText, began)
}
