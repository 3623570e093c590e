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

// endsJob reports whether the job cannot do without the file that has a fault.
func (t *tailer) endsJob(ctx context.Context, err error) bool {
	switch {
	case ctx.Err() != nil || errors.As(err, new(correction)):
		return true
	case fault.IsFetch(err) || ingest.HasReason(err, ingest.NoHistory):
		return false
	case ingest.HasReason(err, ingest.UnexpectedHistory) && t.Inputs.Streams == 0 && t.Drain(ctx) == nil:
		// If nothing rests on the rules yet, the job begins again with the rules for histories.
		return t.FailsOnError || t.Meter.Records.Load() == t.Meter.Rejected.Load()
	}
	return t.FailsOnError
}

// fail takes the error of a visit that began at some time. It returns that error if it ends the job.
func (t *tailer) fail(ctx context.Context, file location.Object, err error, isText bool, began time.Time) error {
	s := t.sightings[file.Name]
	if s.setback.since.IsZero() {
		s.setback.since = began
	}
	// What is compressed, binary or locked cannot be told from half written.
	isFetch, isYoung := fault.IsFetch(err), s.growth() == codec.Growing
	mayPass := isYoung && (!isText || isFetch) && (t.FailsOnError || time.Since(s.setback.since) < idleAfter)
	switch {
	case errors.As(err, new(correction)) || !mayPass && t.endsJob(ctx, err):
		return withSource(file.Name, err)
	case !mayPass:
		t.setAside(s, map[string]error{file.Name: err})
	}
	s.recheck, s.setback.restUntil = recheck{atOnce: true}, time.Now().Add(4*time.Since(began))
	switch {
	case isFetch:
		s.read, s.setback.restUntil = codec.Complete, s.setback.restUntil.Add(fetchPause)
	case isYoung:
		s.read = codec.Growing
	default:
		s.read = codec.Old
	}
	return nil
}

// withSource leaves alone an error that names its source.
func withSource(name string, err error) error {
	if errors.As(err, new(*fault.Input)) || errors.As(err, new(*fault.Usage)) {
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

// publishAside tells the meter which files are set aside now.
func (t *tailer) publishAside() {
	var names []string
	for _, s := range t.sightings {
		names = slices.AppendSeq(names, maps.Keys(s.setback.messages))
	}
	slices.Sort(names)
	t.Meter.SetAside.Store(&names)
}
