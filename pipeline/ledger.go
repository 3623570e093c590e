package pipeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
)

// A ledger sees each parcel's notes in input order, however the workers raced.
// So the error it reports is the first, and rejects are listed in order.
type ledger struct {
	*job
	rejects io.Writer // nil if they are not listed
}

// loggedRejects is how many skipped records are shown if no file lists them.
const loggedRejects = 10

func (l *ledger) enter(p *parcel) error {
	if err := cmp.Or(l.enterNotes(p), p.fault); err != nil {
		return err
	}
	l.tally.Ignored += int64(p.tombstones)
	l.meter.records.Add(int64(p.records + p.tombstones))
	l.tally.Blocks.Records += int64(p.records)
	if !p.last || p.goesOn {
		return nil
	}
	if l.tally.Blocks.Begun > 1 && l.tally.WithBlocks == "" {
		l.tally.WithBlocks = p.source
	}
	err := l.tally.Blocks.end(p.source, l.tally.Blocks.Records)
	l.tally.Blocks = blockCheck{}
	return err
}

func (l *ledger) enterNotes(p *parcel) (err error) {
	for _, note := range p.notes {
		switch {
		case note.Kind == codec.Counted && p.partition == nil: // a topic has no order to count in
			err = l.tally.Blocks.begin(p.source, note, l.tally.Blocks.Records+int64(note.After))
		case note.Kind == codec.Ignored:
			l.ignore(note.Reason)
		case note.Kind == codec.Rejected:
			err = l.reject(&InputError{
				Source: p.source, Partition: p.partition, Position: note.Position, Reason: note.Reason, Text: note.Text,
			})
		}
		if err != nil {
			return err
		}
	}
	p.notes = slices.Delete(p.notes, 0, len(p.notes))
	return nil
}

func (l *ledger) reject(bad *InputError) error {
	if l.config.OnError == "fail" {
		return bad
	}
	l.tally.Blocks.Records++
	l.tally.Rejected++
	l.meter.records.Add(1)
	l.meter.rejected.Add(1)
	if l.rejects != nil {
		return writeReject(l.rejects, bad)
	}
	if l.tally.Rejected <= loggedRejects {
		l.config.Logger.Warn().Msg(bad.Error())
	}
	return nil
}

// ignore counts a deal of another game, which the rules, if not "", would read.
func (l *ledger) ignore(rules string) {
	l.tally.Ignored++
	l.tally.OtherGames++
	l.meter.records.Add(1)
	if rules != "" && !slices.Contains(l.tally.OtherRules, rules) {
		l.tally.OtherRules = slices.Sorted(slices.Values(append(slices.Clip(l.tally.OtherRules), rules)))
	}
}

// warn says, once all is read, what the user may not have meant.
func (l *ledger) warn() {
	log := &l.config.Logger
	if l.tally.WithBlocks != "" && !l.config.PerBlock {
		log.Warn().Msgf("%s holds several blocks, which are ranked together: --per-block ranks each apart", l.tally.WithBlocks)
	}
	if len(l.tally.OtherRules) > 0 {
		log.Warn().Msgf("deals of other games ignored: %d; --rules %s would read some or all of them",
			l.tally.OtherGames, strings.Join(l.tally.OtherRules, " or "))
	} else if l.tally.OtherGames > 0 {
		log.Warn().Msgf("deals of other games ignored: %d; no rules read them", l.tally.OtherGames)
	}
	if l.tally.Rejected > 0 && l.rejects == nil {
		log.Warn().Msgf("bad records skipped: %d; --rejects FILE lists them all", l.tally.Rejected)
	} else if l.tally.Rejected > 0 {
		log.Warn().Msgf("bad records skipped: %d, listed in %s", l.tally.Rejected, l.config.Rejects)
	}
}

// A blockCheck holds the count lines of one input to their word.
type blockCheck struct {
	Records int64 `json:"records"` // of the input so far, good or bad
	Begun   int64 `json:"begun"`
	Lead    int64 `json:"lead,omitempty"` // the records before the first count line

	// The last count line, if Line is not 0.
	Line  int64 `json:"line"`
	Count int64 `json:"count"`
	Start int64 `json:"start"` // the records before it
}

// begin ends a block at a count line, before which there are so many records.
func (b *blockCheck) begin(source string, count codec.Note, records int64) error {
	if err := b.end(source, records); err != nil {
		return err
	}
	if b.Begun == 0 && records > 0 {
		b.Begun, b.Lead = 1, records
	}
	b.Begun++
	b.Line, b.Count, b.Start = count.Position, count.Count, records
	return nil
}

func (b *blockCheck) end(source string, records int64) error {
	found := records - b.Start
	if b.Line == 0 || found == b.Count {
		return nil
	}
	cause := "is the file cut?"
	if found > b.Count {
		cause = "correct the count, or remove it"
	}
	return &InputError{Source: source, Position: b.Line,
		Reason: fmt.Sprintf("the count says %d records, but its block holds %d: %s", b.Count, found, cause)}
}
