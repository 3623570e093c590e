package cluster

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
)

// account adds up the splits in order, as far as one machine would have read. A map task
// does not know what comes before its split, so the splits with faults are checked again.
func (j *Job) account(ctx context.Context, list io.Writer) error {
	var (
		faulty []int // the splits to check
		before []int64
		counts countCheck
		failed error
	)
	for i := 0; i < len(j.splits) && failed == nil; i++ {
		found := &j.latest.answers[i]
		if failed = counts.add(&j.splits[i], found.Tally.Blocks, j.tally); failed != nil {
			break
		}
		rejected := j.tally.Rejected
		j.tally.Add(&found.Tally)
		failed = cmp.Or(found.Fault.err(), j.Reading.BadRecords.Limit.CheckCount(j.tally))
		if failed != nil || found.Tally.Rejected > 0 && (list != nil || rejected < ingest.ShownRejects) {
			faulty, before = append(faulty, i), append(before, rejected)
		}
	}
	if failed == nil {
		failed = counts.end(0)
	}
	if err := j.check(ctx, faulty, before, list); err != nil {
		return err
	}
	if wrong, ok := errors.AsType[wrongCount](failed); ok {
		if err := j.locate(ctx); err != nil {
			return err
		}
		wrong.Position += wrong.split.Start.Line
		return wrong.Input
	}
	return failed
}

// check reports the rejects of some splits, and returns any error of the last. It takes the number of rejects before each split.
func (j *Job) check(ctx context.Context, splits []int, before []int64, list io.Writer) error {
	if len(splits) == 0 {
		return nil
	}
	requests := make([]request, len(splits))
	for i, number := range splits {
		if j.splits[number].Start.Offset > 0 {
			if err := j.locate(ctx); err != nil {
				return err
			}
		}
		requests[i] = request{Split: j.splits[number], Rejected: before[i], List: list != nil}
	}
	checked, err := j.driver.run(checkStep, false, requests)
	if err == nil && list != nil {
		err = j.driver.fetch(checked, func(_ int, line []byte) error {
			_, err := list.Write(line)
			return err
		})
	}
	for i := 0; err == nil && i < len(checked.answers); i++ {
		found := &checked.answers[i]
		for _, message := range found.Shown {
			j.Reading.BadRecords.Show(message)
		}
		if err = found.Fault.err(); found.Fault.TooMany {
			j.tally.Rejected = found.Tally.Rejected
		}
	}
	return err
}

// locate finds the line and the block at which each split begins. That costs a
// reading of the files, so it waits until a fault or --per-block needs them.
func (j *Job) locate(ctx context.Context) error {
	if j.located {
		return nil
	}
	j.located = true
	var measured []*Split
	var requests []request
	for i := range j.splits {
		if s := &j.splits[i]; s.End > 0 || j.Reading.PerBlock {
			s.Start.InBlock = s.Start.Offset > 0 // nearly always
			measured, requests = append(measured, s), append(requests, request{Split: *s})
		}
	}
	done, err := j.driver.runAll(measureStep, false, requests)
	if err != nil {
		return err
	}
	var at record.Position
	for i, s := range measured {
		if s.Start.Offset == 0 {
			at = record.Position{Block: at.Block}
		}
		end := done.answers[i].End
		if j.Reading.PerBlock && s.Start.InBlock != at.InBlock { // only comments come before it
			s.Start.InBlock = false
			if end, err = s.measure(ctx, &j.Stages); err != nil {
				return err
			}
		}
		s.Start.Line, s.Start.Block = at.Line, at.Block
		at = record.Position{Line: at.Line + end.Line, Block: at.Block + end.Block, InBlock: end.InBlock}
	}
	return nil
}

// A countCheck compares count lines with the blocks that go on from one byte range of a file into the next.
type countCheck struct {
	open   ingest.CountCheck // the last block begun, and all its records so far
	origin *Split
}

// A wrongCount has a line that counts from the start of its split.
type wrongCount struct {
	*fault.Input
	split *Split
}

func (c *countCheck) add(s *Split, found ingest.CountCheck, tally *ingest.Tally) error {
	if s.Start.Offset == 0 {
		if err := c.end(0); err != nil {
			return err
		}
		*c = countCheck{}
	}
	if found.Line == 0 {
		c.open.Records += found.Records
		return nil
	}
	if s.End > 0 && (found.Begun > 1 || c.open.Line > 0 || c.open.Records > 0) {
		tally.WithBlocks = cmp.Or(tally.WithBlocks, s.Files[0].Address)
	}
	err := c.end(found.Lead)
	if s.End > 0 { // a whole file has been checked by its task
		c.open, c.origin = found, s
		c.open.Line -= s.Start.Line
	}
	return err
}

// end ends the open block after some more records.
func (c *countCheck) end(more int64) error {
	if c.open.Line == 0 {
		return nil
	}
	if wrong, ok := errors.AsType[*fault.Input](c.open.End(c.origin.Files[0].Address, c.open.Records+more)); ok {
		return wrongCount{wrong, c.origin}
	}
	return nil
}
