package tail

import (
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// goOn reads on in a file that is known by its path, if it still is that file.
func (t *tailer) goOn(ctx context.Context, file location.Object, open func() (*openFile, error)) (bool, error) {
	key, s := strconv.Quote(file.Name), t.sightings[file.Name]
	mark, known := t.Marks.Known[key]
	if !known {
		return false, nil
	}
	if file.Size > 0 {
		f, err := open()
		if err != nil {
			return false, err
		}
		mayHaveMore := s.read < s.growth()
		switch same, err := s.recheck.run(f, &mark, mayHaveMore); {
		case err != nil:
			return false, err
		case same && mayHaveMore:
			return true, t.readFrom(ctx, file, f, mark)
		case same:
			return true, nil
		}
	}
	t.lose(key, file.Size == 0)
	s.settled, s.read, s.recheck, s.end = time.Now().Add(settleTime), codec.Complete, recheck{}, unfinishedEnd{}
	if mark.Rotated { // it is no input, but may be the next rotation
		delete(t.sightings, file.Name)
	}
	return mark.Rotated, nil
}

// begin reads a file from its start, unless it is a lost one, or a lost one that was changed.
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
	s := t.sightings[file.Name]
	original := slices.IndexFunc(t.earlier, f.beginsAs)
	isCopy := original >= 0 && !t.dropsRepeats(t.earlier[original])
	if time.Now().Before(s.settled) || isCopy && s.inDoubt() { // the original may be about to go
		t.settling = true
		return false, nil
	}
	if read, err := t.judgeContent(ctx, file, f); !read || err != nil {
		return true, err
	}
	if isCopy {
		t.Logger.Warn().Msgf("%s begins as %s does, and both are read: to count repeats once, %s", file.Name, unquote(t.earlier[original].Name), addDistinct)
	}
	return true, t.readFrom(ctx, file, f, Mark{Name: strconv.Quote(file.Name)})
}

// dropsRepeats reports whether no harm comes of reading a file's records again.
func (t *tailer) dropsRepeats(mark Mark) bool { return t.DropsRepeats || mark.History }

// inDoubt reports whether a file that is still being written may yet turn out to be a known one.
func (s *sighting) inDoubt() bool {
	return s.growth() == codec.Growing && time.Since(s.settled) < maxDoubt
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
	for i := range t.Marks.Lost {
		same, err := f.continues(&t.Marks.Lost[i])
		if err != nil {
			return false, err
		}
		if same && (best < 0 || t.Marks.Lost[i].Start.Size >= t.Marks.Lost[best].Start.Size) {
			best = i
		}
	}
	if best < 0 {
		return false, nil
	}
	var mark Mark
	t.Change(func() {
		key := strconv.Quote(file.Name)
		t.Marks.takeOver(key)
		mark = t.Marks.Lost[best]
		mark.Rotated = rotated
		t.Marks.Lost = slices.Delete(t.Marks.Lost, best, best+1)
		t.Marks.set(key, mark)
	})
	return true, t.readFrom(ctx, file, f, mark)
}

func (t *tailer) readFrom(ctx context.Context, file location.Object, f *openFile, mark Mark) error {
	key, s := strconv.Quote(file.Name), t.sightings[file.Name]
	in := codec.Input{Name: unquote(mark.Name), Reader: f.content, From: mark.Position, Growth: s.growth()}
	if in.Growth == codec.Idle && f.random == nil { // The end of compressed data shows that its last line is whole.
		in.Growth = codec.Old
	}
	if err := t.try(ctx, file, f, in); err != nil {
		return err
	}
	if mark.Records == nil {
		if err := t.complete(ctx, key, f, &mark); err != nil {
			return err
		}
	}
	chunks, err := t.SendChunks(ctx, file.Name, in, mark.Records.add, func(chunks *codec.Reader) (advance func(), err error) {
		return func() { t.Marks.set(key, mark) }, f.moveMark(&mark, chunks, in.Growth)
	})
	if err != nil {
		return err
	}
	s.read = max(s.read, in.Growth)
	t.noteEnd(file, chunks, in.Growth)
	return nil
}

// moveMark moves a mark to the end of the last chunk.
func (f *openFile) moveMark(mark *Mark, chunks *codec.Reader, growth codec.Growth) (err error) {
	var passed int64
	passed, mark.Rewritten = chunks.Passed()
	mark.Position, mark.History = chunks.Position(), chunks.ReadsHistory()
	if mark.Start, err = f.fingerprint(passed); err != nil {
		return err
	}
	isText := passed != math.MaxInt64
	if !chunks.Verbatim() && f.random != nil { // no offset in the file is known
		passed = f.size
	}
	err = f.extend(&mark.Sum, passed)
	mark.OpenLine = isText && growth == codec.Old && !mark.History && f.random != nil && passed == f.size && f.endsInLine()
	return err
}
