package pipeline

import (
	"bytes"
	"sync"

	"github.com/showdown/showdown/codec"
)

// A stem is a prefix that most names have, such as "player_", and that the
// sorter is spared. It is a guess from the first records. A wrong guess costs a
// byte for each record, and never changes the order.
type stem struct {
	guessed sync.Once
	prefix  []byte
}

// Fields that lack the stem stay whole, behind a byte that no name has.
const (
	belowStem = codec.Separator
	aboveStem = 0xff
)

func (s *stem) guess(records []codec.Record) {
	const enoughRecords, enoughBytes = 32, 4
	first, _ := cutName(records[0].Fields)
	prefix := first
	for i := range records {
		for !bytes.HasPrefix(records[i].Fields, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	onePlayer := len(prefix) == len(first)
	prefix = bytes.TrimRight(prefix, "0123456789") // a serial number will outgrow its zeros
	if len(records) >= enoughRecords && len(prefix) >= enoughBytes && !onePlayer {
		s.prefix = bytes.Clone(prefix)
	}
}

// cut takes the stem from the records' fields. What it must copy goes into arena.
func (s *stem) cut(records []codec.Record, arena []byte) []byte {
	for i := range records {
		fields := &records[i].Fields
		rest, found := bytes.CutPrefix(*fields, s.prefix)
		if found && len(rest) > 0 && rest[0] != belowStem {
			*fields = rest
			continue
		}
		side, start := byte(aboveStem), len(arena)
		if found || bytes.Compare(*fields, s.prefix) < 0 {
			side = belowStem
		}
		arena = append(append(arena, side), *fields...)
		*fields = arena[start:]
	}
	return arena
}

// restore is the inverse of cut.
func (s *stem) restore(records []codec.Record, arena []byte) []byte {
	if len(s.prefix) == 0 {
		return arena
	}
	for i := range records {
		fields := &records[i].Fields
		if side := (*fields)[0]; side == belowStem || side == aboveStem {
			*fields = (*fields)[1:]
			continue
		}
		start := len(arena)
		arena = append(append(arena, s.prefix...), *fields...)
		*fields = arena[start:]
	}
	return arena
}

// A stemCutter is one worker's use of a stem.
type stemCutter struct {
	stem    *stem // nil if names must stay whole
	records []codec.Record
	arena   []byte
}

// cut returns the records without their stem. They are valid until the next call.
func (c *stemCutter) cut(records []codec.Record) []codec.Record {
	if c.stem == nil || len(records) == 0 {
		return records
	}
	if c.stem.guessed.Do(func() { c.stem.guess(records) }); len(c.stem.prefix) == 0 {
		return records
	}
	c.records = append(c.records[:0], records...)
	c.arena = c.stem.cut(c.records, c.arena[:0])
	return c.records
}
