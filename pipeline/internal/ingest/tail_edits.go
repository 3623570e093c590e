package ingest

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// A board forgets the records that are beaten, so it cannot take one back. A job whose
// records were corrected must end, and one whose files were only rotated or saved again must not.

const (
	addDistinct = "add --distinct with the columns that tell records apart"
	startAgain  = "start the job again, and empty its --checkpoint folder first if it has one"

	wasCorrected = "records that were already read have been changed or removed, and a live board cannot take them back: " + startAgain
	wasReplaced  = "other content has replaced what was read. If that is a correction, " + startAgain +
		"; if it is a new file, give it a name of its own and start the job again"
)

// judgeContent reports whether to read from its start a file that continues no mark. It returns an
// error if the file is a correction, or would repeat records that nothing drops.
func (t *tailer) judgeContent(ctx context.Context, file location.Object, f *openFile) (read bool, err error) {
	if err := t.items.drain(ctx); err != nil { // which completes the prints
		return false, err
	}
	key, s := strconv.Quote(file.Name), t.sightings[file.Name]
	old, found := t.predecessor(key, f)
	switch {
	case !found:
		return true, nil
	case old.Left != key && f.size < old.Start.Size: // it was copied before the last records were added
		return t.dropsRepeats(old), nil
	}
	c := newComparison(new(recordPrint))
	if old.Records != nil {
		c = newComparison(old.Records)
	}
	content, err := f.reopen()
	if err != nil {
		return false, err
	}
	survey, err := t.survey(ctx, codec.Input{Name: file.Name, Reader: content}, c.add)
	if err != nil || !survey.hasAny { // an emptied file is like a removed one
		return false, err
	}
	_, rotated := t.rotatedFrom(key)
	switch change := changeOf(old, c, f.beginsAs(old), rotated, old.Vacated && s.settled.Sub(old.leftAt) > 3*settleTime/2); {
	case change == savedAgain && (survey.isHistory || t.Follow.DropsRepeats):
		t.dismiss(old, !rotated)
		return true, nil
	case change == newFile && (rotated || !s.inDoubt() || old.Records != nil && c.seen.Count > 0):
		t.dismiss(old, false)
		return true, nil
	case s.inDoubt(): // it may be half saved, or its rotation half made
		return false, nil
	case change == savedAgain:
		return false, fault.Usagef("--follow: %s has been saved anew, so its records would count twice: %s", file.Name, addDistinct)
	case change == corrected:
		return false, &fault.Input{Source: file.Name, Reason: wasCorrected}
	}
	return false, &fault.Input{Source: file.Name, Reason: wasReplaced}
}

// A change is what other content in a file's place amounts to.
type change int

const (
	unclear    change = iota
	newFile           // which follows the old one, as after a rotation
	savedAgain        // with all the old records
	corrected
)

// changeOf takes whether the old content was found under another name, and whether its path stood empty for a while.
func changeOf(old FileMark, c *comparison, sameHead, rotated, vacated bool) change {
	known := old.Records != nil
	switch {
	case known && len(old.Records.First) == 0: // nothing on the board rests on it
		return newFile
	case !known && old.Rewritten && !rotated, known && c.hasAll() && (!rotated || c.hasMost()):
		return savedAgain
	case c.hasMost() || !rotated && (sameHead || c.beginsAlike()):
		return corrected
	case rotated || vacated:
		return newFile
	case known && 0 < c.seen.Count && c.seen.Count < old.Records.whole().Count: // no correction removes some records and changes all others
		return newFile
	}
	return unclear
}

// predecessor returns the file that was last at a path, or else a lost one with the same head.
func (t *tailer) predecessor(key string, f *openFile) (_ FileMark, found bool) {
	if mark, found := t.rotatedFrom(key); found {
		return mark, true
	}
	for _, mark := range slices.Backward(t.marks.Lost) {
		if mark.Left == key {
			return mark, true
		}
	}
	for _, mark := range slices.Backward(t.marks.Lost) {
		if f.beginsAs(mark) {
			return mark, true
		}
	}
	return FileMark{}, false
}

// rotatedFrom returns the file that has left a path for a name that is no input.
func (t *tailer) rotatedFrom(key string) (_ FileMark, found bool) {
	for _, mark := range t.marks.Known {
		if mark.Left == key {
			return mark, true
		}
	}
	return FileMark{}, false
}

// dismiss notes that an old file's path has been taken over. It forgets one whose records are read again.
func (t *tailer) dismiss(old FileMark, forget bool) {
	t.items.change(func() {
		if forget {
			t.marks.Lost = slices.DeleteFunc(t.marks.Lost, func(mark FileMark) bool { return mark == old })
		}
		for i, mark := range t.marks.Lost {
			if mark.Left == old.Left {
				t.marks.Lost[i].Left = ""
			}
		}
		for key, mark := range t.marks.Known {
			if mark.Left == old.Left {
				mark.Left = ""
				t.marks.Known[key] = mark
			}
		}
	})
}

// complete gives a print to a new mark, and a print and a checksum to one of version 1.
func (t *tailer) complete(ctx context.Context, key string, f *openFile, mark *FileMark) error {
	if mark.Records = new(recordPrint); mark.Position.Offset == 0 {
		return nil
	}
	content, err := f.reopen()
	if err != nil {
		return err
	}
	if f.random != nil && mark.Start.Size < f.size {
		content = io.NewSectionReader(f.random, 0, mark.Start.Size)
	}
	survey, err := t.survey(ctx, codec.Input{Name: unquote(mark.Name), Reader: content}, mark.Records.add)
	if isFetchError(err) { // a fault of the text is for the reading to report
		return err
	}
	mark.History = survey.isHistory
	if err := f.extend(&mark.Sum, mark.Start.Size); err != nil {
		return err
	}
	t.items.change(func() { t.marks.set(key, *mark) })
	return nil
}

// A survey is what a file has turned out to hold.
type survey struct {
	isHistory bool
	hasAny    bool // record, whether good, bad or filtered
}

// survey decodes a file, and gives the hashes of its records to a function in place of the board.
func (t *tailer) survey(ctx context.Context, in codec.Input, add func(hashes []uint32)) (s survey, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	in.ChunkSize, in.Memory, in.Growth = t.ChunkSize, t.Memory, codec.Old
	chunks, err := t.Schema.NewReader(ctx, in)
	if err != nil {
		return s, err
	}
	s.isHistory = chunks.ReadsHistory()
	var hashes []uint32
	for decoder, chunk := t.Schema.NewDecoder(), new(codec.Chunk); err == nil; {
		if err = chunks.Next(chunk); err == nil {
			err = decoder.Decode(chunk, func(batch *codec.Batch) error {
				s.hasAny = s.hasAny || len(batch.Records)+batch.Filtered > 0 || slices.ContainsFunc(batch.Notes, isOfARecord)
				hashes = appendHashes(hashes[:0], batch)
				add(hashes)
				return nil
			})
		}
	}
	if errors.Is(err, io.EOF) {
		return s, nil
	}
	return s, err
}

func isOfARecord(note codec.Note) bool {
	return note.Kind == codec.Rejected || note.Kind == codec.Ignored || note.Kind == codec.Undecided
}
