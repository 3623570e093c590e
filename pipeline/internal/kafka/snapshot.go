package kafka

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	kafkago "github.com/segmentio/kafka-go"
)

// Snapshot returns, for each partition, what is committed now and not yet consumed
// by the group. It may read messages, within the given bytes of memory.
func (t *Topic) Snapshot(ctx context.Context, group Group, window Window, memory int) (Snapshot, error) {
	if _, err := t.countPartitions(ctx); err != nil {
		return Snapshot{}, t.asFault(err)
	}
	var ranges []Range
	var warnings []string
	var untils []int64
	err := t.retry(ctx, func(l *layout) (err error) {
		if ranges, err = t.committedRanges(ctx, l, window.Since); err != nil || group.Name == "" {
			return err
		}
		if warnings, err = t.startAtCommits(ctx, l, ranges, group, !window.Since.IsZero()); err != nil || window.Until.IsZero() {
			return err
		}
		untils, err = t.offsetsAt(ctx, l, numbersBelow(len(ranges)), max(0, window.Until.UnixMilli()), kafkago.ReadCommitted)
		return err
	})
	if err != nil {
		return Snapshot{}, err
	}
	for _, warning := range warnings {
		t.options.Logger.Warn().Msgf("%s: %s", t.URL, warning)
	}
	for i := range ranges {
		ranges[i].Start = ranges[i].Next
	}
	if untils != nil {
		err = t.endBefore(ctx, ranges, window.Until, untils, memory)
	}
	return Snapshot{ranges, window, t.knownID()}, err
}

// startAtCommits moves each range's start to the group's offset. With a --since,
// the user has accepted that messages may be missed, so losses are only warnings.
func (t *Topic) startAtCommits(ctx context.Context, l *layout, ranges []Range, group Group, hasSince bool) (warnings []string, err error) {
	commits, err := t.commits(ctx, l, group.Name)
	if err != nil {
		return nil, err
	}
	if len(commits) == 0 {
		absent := fmt.Sprintf("the group %q has no offsets: it is new, or they have expired after the broker's offsets.retention.minutes", group.Name)
		if group.MustExist {
			return nil, dataErrorf("Kafka.ExpectOffsets", "%s; without --kafka-expect-offsets, it starts from the beginning", absent)
		}
		return []string{absent + ". It starts from the beginning; --kafka-expect-offsets refuses that"}, nil
	}
	partitions := slices.Sorted(maps.Keys(commits))
	written, err := t.offsetsAt(ctx, l, partitions, kafkago.LastOffset, kafkago.ReadUncommitted)
	if err != nil {
		return nil, err
	}
	intact, err := t.intactUpTo(ctx, l, commits)
	if err != nil {
		return nil, err
	}
	for _, p := range partitions {
		r, offset := &ranges[p], intact[p]
		switch lost := commits[p].offset - offset; {
		case lost > 0 && !hasSince:
			return nil, dataErrorf("", "partition %d was truncated by an unclean election: the group has ranked offsets %d to %d, which are gone or replaced; "+
				"--since goes on from there", p, offset, offset+lost-1)
		case lost > 0:
			warnings = append(warnings, fmt.Sprintf("partition %d was truncated, and the group goes back to offset %d", p, offset))
		}
		switch {
		case offset > written[p]:
			return nil, dataErrorf("Kafka.Group", "partition %d: the group is at offset %d, beyond the end at %d: was the topic made anew? Use another --kafka-group",
				p, offset, written[p])
		case offset >= r.Next:
			r.Next, r.End = offset, max(r.End, offset) // an open transaction may hold End back
		case !hasSince:
			return nil, dataErrorf("Kafka.Since", "partition %d: offsets %d to %d were lost to retention before the group read them; --since goes on without them",
				p, offset, r.Next-1)
		default:
			warnings = append(warnings, fmt.Sprintf("partition %d: --since moves the group past offsets %d to %d, which it has not read", p, offset, r.Next-1))
		}
	}
	return warnings, nil
}

// intactUpTo returns each commit's offset or, if the log was truncated below that, where it was.
func (t *Topic) intactUpTo(ctx context.Context, l *layout, commits map[int]commit) ([]int64, error) {
	offsets := make([]int64, len(l.leaders))
	var changed []int
	for p, c := range commits {
		offsets[p] = c.offset
		if c.epoch != noEpoch && c.epoch < l.leaders[p].epoch {
			changed = append(changed, p)
		}
	}
	return offsets, l.eachLeader(ctx, changed, func(ctx context.Context, address string, partitions []int) error {
		var queries []epochQuery
		for _, p := range partitions {
			queries = append(queries, epochQuery{p, l.leaders[p].epoch, commits[p].epoch})
		}
		ends, err := t.epochEnds(ctx, address, queries)
		for i, end := range ends {
			offsets[partitions[i]] = min(offsets[partitions[i]], end.offset)
		}
		return err
	})
}

// endBefore ends each range at its first message of some time or later, which a later
// run of the group should get. The broker's guess is only where to start looking: it may
// be a transaction's marker, an aborted message, or a message that was read before.
func (t *Topic) endBefore(ctx context.Context, ranges []Range, until time.Time, guesses []int64, memory int) error {
	var searched []Range
	for i, r := range ranges {
		if guesses[i] >= 0 {
			r.Next = max(r.Next, guesses[i])
			searched = append(searched, r)
		}
	}
	return t.Read(ctx, Reading{From: Snapshot{Ranges: searched}, Memory: memory, Handle: func(_ context.Context, f *Fetched) error {
		var first *Message
		outOfOrder := false
		err := f.eachCommitted(func(m *Message) error {
			late := m.Time >= until.UnixMilli()
			outOfOrder = outOfOrder || first != nil && !late
			if first == nil && late {
				first = new(*m)
			}
			return nil
		})
		if first == nil {
			return err
		}
		if dated := time.UnixMilli(first.Time).UTC(); outOfOrder || dated.After(time.Now()) {
			t.options.Logger.Warn().Msgf("%s: partition %d is held at offset %d by a message dated %s, and %d offsets wait for a later --until: is a producer's clock fast?",
				t.URL, f.Partition, first.Offset, dated.Format(time.RFC3339), f.End-first.Offset)
		}
		f.End, ranges[f.Partition].End = first.Offset, first.Offset
		return err
	}})
}
