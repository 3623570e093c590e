package ingest

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// goOn reads on in a file that is known by its path, if it still is that file.
func (t *tailer) goOn(ctx context.Context, file location.Object, open func() (*openFile, error)) (bool, error) {
	key := strconv.Quote(file.Name)
	mark, known := t.marks.Known[key]
	if !known {
		return false, nil
	}
	if file.Size > 0 {
		f, err := open()
		if err != nil {
			return false, err
		}
		if same, err := f.continues(&mark); err != nil {
			return false, err
		} else if same {
			return true, t.readFrom(ctx, file, f, mark)
		}
	}
	t.lose(key)
	t.sightings[file.Name].settled = time.Now().Add(settleTime)
	if mark.Rotated { // it is no input, but may be the next rotation
		delete(t.sightings, file.Name)
	}
	return mark.Rotated, nil
}

// begin reads a file from its start, unless it is a lost one.
func (t *tailer) begin(ctx context.Context, file location.Object, open func() (*openFile, error)) (bool, error) {
	if file.Size == 0 {
		return true, nil
	}
	f, err := open()
	if err != nil {
		return false, err
	}
	if adopted, err := t.adopt(ctx, file, f, false); adopted || err != nil {
		return adopted, err
	}
	s, name := t.sightings[file.Name], strconv.Quote(file.Name)
	original := slices.IndexFunc(t.earlier, f.beginsAs)
	replaced := slices.IndexFunc(t.marks.Lost, func(m FileMark) bool { return m.Name == name })
	// An original may be about to go, and a file that is sent again may yet become what it was.
	inDoubt := !t.Follow.DropsRepeats && (original >= 0 || replaced >= 0 && f.size < t.marks.Lost[replaced].Start.Size)
	if time.Now().Before(s.settled) || inDoubt && s.growth() == codec.Growing && time.Since(s.settled) < maxDoubt {
		t.settling = true
		return false, nil
	}
	const cure = "add --distinct, as in --distinct site,deal,name"
	switch {
	case t.Follow.DropsRepeats:
	case slices.ContainsFunc(t.marks.Lost, func(m FileMark) bool { return m.Name == name && (m.Rewritten || f.beginsAs(m)) }):
		return false, fault.Usagef("--follow: %s has been saved anew, so its records would count twice: %s", file.Name, cure)
	case slices.ContainsFunc(t.marks.Lost, func(m FileMark) bool { return f.beginsAs(m) && f.size < m.Start.Size }):
		return true, nil // it was copied before the last records were added
	case original >= 0:
		t.Follow.Logger.Warn().Msgf("%s begins as %s does, and both are read: to count repeats once, %s", file.Name, unquote(t.earlier[original].Name), cure)
	case replaced >= 0:
		t.Follow.Logger.Warn().Msgf("%s has other content now, and is read from its start: if that repeats earlier records, %s", file.Name, cure)
	}
	return true, t.readFrom(ctx, file, f, FileMark{Name: name})
}

// adoptRotated is for a file that is no input, so nothing about it is a fault until it is known to be ours.
func (t *tailer) adoptRotated(ctx context.Context, file location.Object, open func() (*openFile, error)) (bool, error) {
	f, err := open()
	if err != nil {
		return false, nil
	}
	return t.adopt(ctx, file, f, true)
}

// adopt goes on from the furthest of the lost marks that a file continues.
func (t *tailer) adopt(ctx context.Context, file location.Object, f *openFile, rotated bool) (bool, error) {
	best := -1
	for i := range t.marks.Lost {
		same, err := f.continues(&t.marks.Lost[i])
		if err != nil {
			return false, err
		}
		if same && (best < 0 || t.marks.Lost[i].Start.Size >= t.marks.Lost[best].Start.Size) {
			best = i
		}
	}
	if best < 0 {
		return false, nil
	}
	mark := t.marks.Lost[best]
	mark.Rotated = rotated
	t.items.change(func() {
		t.marks.Lost = slices.Delete(t.marks.Lost, best, best+1)
		t.marks.set(strconv.Quote(file.Name), mark)
	})
	return true, t.readFrom(ctx, file, f, mark)
}

func (t *tailer) readFrom(ctx context.Context, file location.Object, f *openFile, mark FileMark) error {
	s := t.sightings[file.Name]
	in := codec.Input{Name: unquote(mark.Name), Reader: f.content, From: mark.Position, Growth: s.growth()}
	chunks, err := t.sendChunks(ctx, file.Name, in, func(chunks *codec.Reader) (advance func(), err error) {
		var passed int64
		passed, mark.Rewritten = chunks.Passed()
		mark.Position = chunks.Position()
		mark.Start, err = f.fingerprint(passed)
		return func() { t.marks.set(strconv.Quote(file.Name), mark) }, err
	})
	if err == nil && in.Growth >= codec.Idle && !s.warned && chunks.Unfinished() {
		s.warned = true
		t.Follow.Logger.Warn().Msgf("%s:%d: the last record is half written or bad, and waits for more text", file.Name, chunks.Position().Line+1)
	}
	return err
}
