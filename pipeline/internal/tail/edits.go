package tail

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A board forgets the records that are beaten, so it cannot take one back. A job whose records were corrected
// must read all its inputs again, or end if it cannot. One whose files were only rotated must do neither.

const (
	addDistinct = "add --distinct with the columns that tell records apart"
	startAgain  = "start the job again, and empty its --checkpoint folder first if it has one"

	wasCorrected = "records that were already read have been changed or removed, and a board that rests on a topic, a pipe or a file that is gone cannot take them back: " + startAgain
	wasReplaced  = "other content has replaced what was read. If that is a correction, " + startAgain +
		"; if it is a new file, give it a name of its own and start the job again"
)

// A Restart is the error by which the reading asks to begin again, with an empty board.
type Restart struct {
	// ForHistories means that a folder which had no hands has turned out to be a poker client's.
	ForHistories bool
}

func (Restart) Error() string { return "the inputs must be read again" }

// A correction is the error for a file that has changed in a way that the board cannot follow.
type correction struct{ error }

func (c correction) Unwrap() error { return c.error }

func correctionOf(source, reason string) error {
	return correction{&fault.Input{Source: source, Reason: reason, Field: "Checkpoint"}}
}

// restartOr asks for a restart after a file has changed, unless that would lose records which the inputs no longer have.
func (t *tailer) restartOr(name string, changed Mark, otherwise error) error {
	hasRecords := func(mark Mark) bool { return mark != changed && (mark.Records == nil || len(mark.Records.First) > 0) }
	isGone := func(mark Mark) bool {
		hasChangedToo := mark.Left != "" && !mark.Vacated && t.sightings[unquote(mark.Left)] != nil
		return hasRecords(mark) && !hasChangedToo
	}
	isRotated := func(mark Mark) bool { return hasRecords(mark) && mark.Rotated }
	if t.Inputs.Streams+len(t.Inputs.Topics) > 0 || slices.ContainsFunc(t.Marks.Lost, isGone) || slices.ContainsFunc(slices.Collect(maps.Values(t.Marks.Known)), isRotated) {
		return otherwise
	}
	t.Logger.Warn().Msgf("%s has been edited, so all files are read again", name)
	return Restart{}
}

// judgeContent reports whether to read from its start a file that continues no mark. It returns an
// error if the file is a correction, or would repeat records that nothing drops.
func (t *tailer) judgeContent(ctx context.Context, file location.Object, f *openFile) (read bool, err error) {
	key, s := strconv.Quote(file.Name), t.sightings[file.Name]
	old, moved, found := t.predecessor(key, f)
	if !found {
		return true, nil
	}
	if old.Left != key && f.size < old.Start.Size && !f.endsAs(old) { // it was copied before the last records were added
		return t.dropsRepeats(old), nil
	}
	c, survey, err := t.compare(ctx, file, f, old)
	if err != nil && (fault.IsFetch(err) || !s.inDoubt()) {
		return false, err
	}
	change := changeOf(old, c, f.beginsAs(old), moved, old.Vacated && s.settled.Sub(old.leftAt) > 3*settleTime/2)
	switch {
	case err != nil, change == newFile && !survey.hasAny: // there is too little of it to tell
		return false, nil
	case change == savedAgain && (survey.isHistory || t.DropsRepeats):
		t.dismiss(old, !moved)
		return true, nil
	case s.inDoubt() && (change != newFile || !moved && c.seen.Count == 0): // it may be half saved, or its rotation half made
		return false, nil
	case change == newFile, moved && !old.Rotated: // a batch would read both inputs too
		if !moved && old.Records != nil && len(old.Records.First) > 0 {
			t.Logger.Warn().Msgf("%s was emptied or removed, and is read as a new file: its earlier records stay on the board", file.Name)
		}
		t.dismiss(old, false)
		return true, nil
	case change == savedAgain:
		return false, t.restartOr(file.Name, old, correction{fault.Usagef("Follow", "--follow: %s has been saved anew, so its records would count twice: %s", file.Name, addDistinct)})
	case change == corrected:
		return false, t.restartOr(file.Name, old, correctionOf(file.Name, wasCorrected))
	}
	// It may be a new file, and then a restart would lose the old file's records.
	return false, correctionOf(file.Name, wasReplaced)
}

// compare looks for the records of an old mark in a file.
func (t *tailer) compare(ctx context.Context, file location.Object, f *openFile, old Mark) (*comparison, survey, error) {
	if err := t.Drain(ctx); err != nil { // which completes the print
		return newComparison(new(recordPrint)), survey{}, err
	}
	c := newComparison(cmp.Or(old.Records, new(recordPrint)))
	content, err := f.reopen()
	if err != nil {
		return c, survey{}, err
	}
	found, err := t.survey(ctx, codec.Input{Name: file.Name, Reader: content}, c.add)
	return c, found, err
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
func changeOf(old Mark, c *comparison, sameHead, moved, vacated bool) change {
	known := old.Records != nil
	switch {
	case known && len(old.Records.First) == 0: // nothing on the board rests on it
		return newFile
	case !known && old.Rewritten && !moved, known && c.hasAll() && (!moved || c.hasMost()):
		return savedAgain
	case c.hasMost() || !moved && (sameHead || c.beginsAlike()):
		return corrected
	case moved || vacated:
		return newFile
	}
	return unclear
}

// predecessor returns the file that was last at a path, or else a lost one with the same head.
// It also reports whether that file is now followed under another name.
func (t *tailer) predecessor(key string, f *openFile) (_ Mark, moved, found bool) {
	wasHere := func(mark Mark) bool { return mark.Left == key }
	if at := slices.IndexFunc(t.earlier, wasHere); at >= 0 {
		return t.earlier[at], true, true
	}
	for _, fits := range []func(Mark) bool{wasHere, f.beginsAs} {
		for _, mark := range slices.Backward(t.Marks.Lost) {
			if fits(mark) {
				return mark, false, true
			}
		}
	}
	return Mark{}, false, false
}

// dismiss notes that an old file's path has been taken over. It forgets one whose records are read again.
func (t *tailer) dismiss(old Mark, forget bool) {
	t.Change(func() {
		if forget {
			t.Marks.Lost = slices.DeleteFunc(t.Marks.Lost, func(mark Mark) bool { return mark == old })
		}
		t.Marks.takeOver(old.Left)
	})
}

// complete gives a print to a new mark, and a print and a checksum to one of version 1.
func (t *tailer) complete(ctx context.Context, key string, f *openFile, mark *Mark) error {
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
	if fault.IsFetch(err) { // a fault of the text is for the reading to report
		return err
	}
	mark.History = survey.isHistory
	if err := f.extend(&mark.Sum, mark.Start.Size); err != nil {
		return err
	}
	t.Change(func() { t.Marks.set(key, *mark) })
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
	in.Growth = codec.Old
	preview, err := t.NewPreview(ctx, in)
	if err != nil {
		return s, err
	}
	s.isHistory = preview.ReadsHistory()
	var hashes []uint32
	err = preview.Scan(func(result *query.Result) bool {
		s.hasAny = s.hasAny || len(result.Counted)+result.Filtered > 0 || slices.ContainsFunc(result.Notes, isOfARecord)
		hashes = ingest.AppendHashes(hashes[:0], &result.Batch)
		add(hashes)
		return true
	})
	return s, err
}

func isOfARecord(note record.Note) bool {
	return note.Kind == record.Rejected || note.Kind == record.Ignored || note.Kind == record.Undecided
}
