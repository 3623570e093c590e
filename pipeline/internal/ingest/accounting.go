package ingest

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// BadRecords says what becomes of them.
type BadRecords struct {
	Skip  bool // or else the first ends the job
	Limit RejectLimit
	// List gets a line of JSON for each, in one write. If it is nil, the first few go to Show.
	List   io.Writer
	Show   func(message string)
	Logger zerolog.Logger
}

// ShownRejects is how many are shown. An endless job then goes on to show one a minute.
const ShownRejects = 10

// accounting adds work items to the tally. It must see them in input order.
type accounting struct {
	*Config
	tally       *Tally
	warned      int             // This counts the kinds of ignored deals that an endless job has warned of.
	shownKinds  map[string]bool // These kinds of unknown line have been shown.
	shownReject time.Time       // This is when a bad record was last shown.
}

// endless reports that no check can wait for the end of the input.
func (a *accounting) endless() bool { return a.Follow != nil }

func (a *accounting) add(item *workItem) error {
	if err := a.addEarlier(item); err != nil {
		return err
	}
	if err := a.addOutcome(&item.outcome); err != nil {
		return err
	}
	return a.writeRows(item)
}

func (a *accounting) addEarlier(item *workItem) error {
	for i := range item.earlier {
		if err := a.addOutcome(&item.earlier[i]); err != nil {
			return err
		}
	}
	item.earlier, item.earlierNotes = slices.Delete(item.earlier, 0, len(item.earlier)), 0
	return nil
}

func (a *accounting) addOutcome(part *outcome) error {
	if err := cmp.Or(a.addNotes(part), part.fault); err != nil {
		return err
	}
	if a.endless() && !a.tally.sawColumns {
		for _, lack := range part.lacking {
			a.BadRecords.Logger.Warn().Msgf("%s: %s (no record so far has that key)", lack.Source, lack.Reason)
		}
	}
	if kinds := len(a.tally.OtherRules) + int(min(1, a.tally.OtherGames)+min(1, a.tally.Undecided)); a.endless() && kinds > a.warned {
		a.warned = kinds
		a.tally.warnOfIgnored(&a.BadRecords.Logger)
	}
	a.tally.addLacking(part.records > 0, part.lacking)
	a.tally.Filtered += int64(part.filtered)
	a.tally.Ignored += int64(part.tombstones + part.filtered)
	a.Meter.Records.Add(int64(part.records + part.tombstones))
	blocks := &a.tally.Blocks
	blocks.Records += int64(part.records)
	if !part.last || part.goesOn {
		return nil
	}
	if blocks.Begun > 1 && a.tally.WithBlocks == "" {
		a.tally.WithBlocks = part.source
	}
	err := blocks.End(part.source, blocks.Records)
	*blocks = CountCheck{}
	return err
}

func (a *accounting) addNotes(part *outcome) (err error) {
	for _, note := range part.notes {
		switch {
		case note.Kind == record.Counted && part.partition == nil && !a.endless(): // a topic has no order to count in, and followed files take turns
			err = a.tally.Blocks.begin(part.source, note, a.tally.Blocks.Records+int64(note.After))
		case note.Kind == record.Lacking:
			part.lacking = append(part.lacking, Lack{note.Text, part.source, note.Reason, note.Option})
		case note.Kind == record.Ignored && a.UnexpectedHistory:
			err = fault.InputOf(part.source, note.Position, ErrUnexpectedHistory)
		case note.Kind == record.Ignored:
			a.ignore(note.Reason)
		case note.Kind == record.Undecided:
			a.tally.Ignored++
			a.tally.Undecided++
			a.Meter.Records.Add(1)
		case note.Kind == record.CashDeal:
			a.tally.Ignored++
			a.tally.CashDeals++
			a.Meter.Records.Add(1)
		case note.Kind == record.PassedOver && note.Reason != "" && a.Alone:
			err = &fault.Input{Source: part.source, Reason: note.Reason}
		case note.Kind == record.PassedOver:
			a.tally.PassedOver++
			a.tally.HasSummaries = a.tally.HasSummaries || note.Reason != ""
		case note.Kind == record.OtherFile:
			a.passOver(part.source)
		case note.Kind == record.UnknownLine:
			a.addUnknownLine(part.source, note)
		case note.Kind == record.InPlay:
			a.tally.Ignored++
			a.Meter.Records.Add(1)
			a.BadRecords.Logger.Warn().Msgf("%s: the newest deal was still in play when the log was saved, and is left out", part.source)
		case note.Kind == record.Rejected:
			err = a.reject(part, note)
		}
		if err != nil {
			return err
		}
	}
	part.notes = slices.Delete(part.notes, 0, len(part.notes))
	return nil
}

// ignore counts a deal of another game, which the rules, if not "", would read.
func (a *accounting) ignore(rules string) {
	a.tally.Ignored++
	a.tally.OtherGames++
	a.Meter.Records.Add(1)
	if rules != "" && !slices.Contains(a.tally.OtherRules, rules) {
		a.tally.addOtherRules(rules)
	}
}

func (a *accounting) passOver(source string) {
	a.tally.PassedOver++
	a.tally.OtherFiles++
	a.BadRecords.Logger.Warn().Msgf("%s is no hand history, and is passed over", source)
}

func (a *accounting) addUnknownLine(source string, line record.Note) {
	const maxKinds = 1000 // which bounds their memory
	if a.tally.UnknownLines++; a.shownKinds[line.Reason] || len(a.shownKinds) == maxKinds {
		return
	}
	if a.shownKinds == nil {
		a.shownKinds = make(map[string]bool)
	}
	a.shownKinds[line.Reason] = true
	a.BadRecords.Logger.Info().Msgf("%s:%d: lines of this kind are not known, and are passed over where their deal adds up: %.200q", source, line.Position, line.Text)
}

func (a *accounting) reject(part *outcome, note record.Note) error {
	bad := faultOf(part.source, part.partition, note)
	if !a.BadRecords.Skip {
		if note.Noun != "" {
			bad.Reason, bad.Field = bad.Reason+"; --on-error skip goes on without this "+note.Noun, cmp.Or(bad.Field, "OnError")
		}
		return bad
	}
	a.tally.Blocks.Records++
	a.tally.Rejected++
	a.Meter.Records.Add(1)
	a.Meter.Rejected.Add(1)
	if a.BadRecords.List != nil {
		if err := writeReject(a.BadRecords.List, bad); err != nil {
			return err
		}
	} else if a.tally.Rejected <= ShownRejects || a.endless() && time.Since(a.shownReject) > time.Minute {
		a.shownReject = time.Now()
		a.BadRecords.Show(bad.Error())
	}
	return a.BadRecords.Limit.CheckCount(a.tally)
}
