package tail

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
)

// A board that goes dark is worse than one that leaves out a file and says so. A file that cannot be read
// is therefore set aside. No mark knows of that, so a job that resumes tries the file again.

// fetchPause is the time between two tries of a file that cannot be opened. Its rights may change while it does not.
const fetchPause = time.Second

// A setback is what has gone wrong with a file since it was last read.
type setback struct {
	since time.Time
	// restUntil keeps a large file that changes often from taking a whole core.
	restUntil time.Time
	// messages has what was logged of the file, or of each bad member of an archive, by its name.
	messages map[string]string
}

// try returns the fault for which no more of a file may be read.
func (t *tailer) try(ctx context.Context, file location.Object, f *openFile, in codec.Input) (err error) {
	if in.Reader, err = f.reopen(); err != nil {
		return err
	}
	hasAny, err := t.Try(ctx, file.Name, in)
	if err != nil || hasAny || in.From.Offset > 0 || in.Growth == codec.Growing || f.size > endSize {
		return err
	}
	// A short file with no whole line would wait for its rest, and never be named.
	if in.Reader, err = f.reopen(); err != nil {
		return err
	}
	in.Growth = codec.Complete
	_, err = t.Try(ctx, file.Name, in)
	return err
}

// unlessDispensable returns nil if the job can do without the file that has a fault, and otherwise what ends the reading.
func (t *tailer) unlessDispensable(ctx context.Context, err error) error {
	switch {
	case fault.IsFetch(err) || errors.Is(err, ingest.ErrNoHistory):
		return nil
	case errors.Is(err, ingest.ErrUnexpectedHistory) && t.Inputs.Streams == 0:
		if err := t.Drain(ctx); err != nil { // so that the counts are whole
			return err
		}
		if t.Meter.Records.Load() == t.Meter.Rejected.Load() { // Nothing rests on the rules yet.
			return Restart{ForHistories: true}
		}
	}
	if t.FailsOnError {
		return err
	}
	return nil
}

// fail handles the error of an attempt to read a file, which began at the given time. It returns only an error that ends the reading.
func (t *tailer) fail(ctx context.Context, file location.Object, err error, isText bool, began time.Time) error {
	if isFinal(err) {
		return err
	}
	s := t.sightings[file.Name]
	if s.setback.since.IsZero() {
		s.setback.since = began
	}
	// A file that is compressed, binary or locked may only be half written, so it gets some time.
	isFetch, isGrowing := fault.IsFetch(err), s.growth() == codec.Growing
	mayBeHalfWritten := isGrowing && (!isText || isFetch) && (t.FailsOnError || time.Since(s.setback.since) < idleAfter)
	if !mayBeHalfWritten {
		if err := t.unlessDispensable(ctx, err); err != nil {
			return withSource(file.Name, err)
		}
		t.setAside(s, map[string]error{file.Name: err})
	}

	// The file is tried again when it changes, or when it has rested for longer than s.read says.
	s.recheck, s.setback.restUntil = recheck{atOnce: true}, time.Now().Add(4*time.Since(began))
	switch {
	case isFetch:
		s.read, s.setback.restUntil = codec.Complete, s.setback.restUntil.Add(fetchPause)
	case isGrowing:
		s.read = codec.Growing
	default:
		s.read = codec.Old
	}
	return nil
}

// isFinal reports whether an error ends the reading whatever --on-error says.
func isFinal(err error) bool {
	return errors.As(err, new(correction)) || errors.As(err, new(Restart))
}

// withSource leaves alone an error that names its source, or has none.
func withSource(name string, err error) error {
	if errors.As(err, new(*fault.Input)) || errors.As(err, new(*fault.Usage)) || isFinal(err) {
		return err
	}
	return ingest.WithSource(name, err)
}

// setAside replaces the faults that are known of a file or its members, and logs those that are new.
func (t *tailer) setAside(s *sighting, faults map[string]error) {
	messages := make(map[string]string)
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		if messages[name] = withSource(name, faults[name]).Error(); messages[name] != s.setback.messages[name] {
			t.Logger.Warn().Msgf("set aside until it changes: %s", messages[name])
		}
	}
	for name := range s.setback.messages {
		if messages[name] == "" {
			t.Logger.Info().Msgf("%s is no longer set aside", name)
		}
	}
	if s.setback.messages = messages; len(faults) == 0 {
		s.setback = setback{}
	}
}

// An unfinishedEnd is a last record that is half written or bad. A stray quote can make one of all the rest of a file.
type unfinishedEnd struct {
	offset int64
	since  time.Time // zero if the file has no such end
	// lasts means that the page names the file. The log does so only once.
	lasts, warned bool
}

// noteEnd takes a reader that has come to the end of a file.
func (t *tailer) noteEnd(file location.Object, chunks *codec.Reader, growth codec.Growth) {
	end, at := &t.sightings[file.Name].end, chunks.Position()
	switch {
	case !chunks.Unfinished():
		*end = unfinishedEnd{warned: end.warned}
		return
	case end.since.IsZero() || end.offset != at.Offset:
		end.offset, end.since = at.Offset, time.Now()
	}
	if end.lasts = growth >= codec.Idle || time.Since(end.since) > idleAfter; end.lasts && !end.warned {
		end.warned = true
		t.Logger.Warn().Msgf("%s:%d: the last record is half written or bad, and waits for more text", file.Name, at.Line+1)
	}
}

// publishTrouble tells the meter which files the board lacks now, in whole or in part.
func (t *tailer) publishTrouble() {
	var files meter.Files
	for path, s := range t.sightings {
		files.Aside = slices.AppendSeq(files.Aside, maps.Keys(s.setback.messages))
		if s.end.lasts && s.setback.messages == nil {
			files.Unfinished = append(files.Unfinished, path)
		}
	}
	slices.Sort(files.Aside)
	slices.Sort(files.Unfinished)
	t.Meter.SetFiles(files)
}
