// Package results makes the table of entries in tournaments, and runs a query on it. Package tournament has the
// rules, and this package has the two steps that sort for them:
//
//	facts ─▶ splitter ─▶ sort by player ─▶ joiner ─▶ sort by elimination ─▶ placer ─▶ table ─▶ the user's query
//
// The subject of both steps is a tournament, of which they hold one player at a time. So a field may be of any size.
//
// Read results.go, join.go, place.go, table.go and points.go in that order.
package results

import (
	"bytes"
	"context"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/tournament"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// Steps returns the steps that turn facts into the records of a query.
func Steps(q *query.Query) []ranking.Step {
	players, tournaments := new(spellings), new(spellings)
	return []ranking.Step{{
		Phase: "join", Key: key.BySubject{},
		Prepare: func(next ranking.Collector, seen total.Seen, _ int) ranking.Collector {
			return &splitter{next: next, shared: seen[record.SharedNicknames], made: key.Record{Class: 1}}
		},
		NewMerger: func(total.Seen, *query.Findings) ranking.Merger { return newJoiner() },
	}, {
		Phase: "place", Key: key.BySubject{},
		NewMerger: func(_ total.Seen, found *query.Findings) ranking.Merger {
			return &placer{table: newTable(q, found), players: players, tournaments: tournaments}
		},
	}}
}

// The first byte of a record's fields orders the parts of a tournament. Checkpoints store the records of the first step:
//
//	tournament, occasion ¦ eventPart site ¦ event
//	tournament, occasion ¦ unnamedPart name ¦ site ¦ entry
//	tournament, occasion ¦ playerPart name ¦ site ¦ entry
const eventPart, unnamedPart, playerPart = '0', '1', '2'

// noSite sorts behind every site, and strangerMark begins the name of a player who has none. No text has this byte.
const noSite, strangerMark = "\xff", 0xff

// A splitter makes two records of each fact: one of the tournament, and one of the player.
type splitter struct {
	next   ranking.Collector
	shared []string // the digests of the nicknames that two players of one deal have

	records   []key.Record
	fact      tournament.Fact
	out       key.Buffer
	made      key.Record
	code      []byte
	lastEvent []byte // Neighbours mostly say the same of their tournament, and once is enough.
}

func (s *splitter) Add(ctx context.Context, batch *key.Batch) error {
	s.records = batch.AppendRecords(s.records[:0], batch.Rows)
	for i := range s.records {
		s.split(s.records[i].Fields)
	}
	return s.out.Take(func(made *key.Batch) error { return s.next.Add(ctx, made) })
}

func (s *splitter) Flush(ctx context.Context) error { return s.next.Flush(ctx) }

func (s *splitter) split(fields []byte) {
	name, fields := key.TakeField(fields)
	id, fields := key.TakeField(fields)
	code, others := key.TakeField(fields)
	f, r := &s.fact, &s.made
	f.Parse(key.Unpack(code))
	f.Entry.Others, r.Group = others, key.PackItem(key.PackItem(r.Group[:0], f.Tournament), f.Occasion)
	if len(f.Site) == 0 {
		f.Site = []byte(noSite)
	}

	s.code = f.Event.Append(s.code[:0])
	r.Fields = key.Pack(key.NextField(key.Pack(append(r.Fields[:0], eventPart), f.Site)), s.code)
	if rest, found := bytes.CutPrefix(s.lastEvent, r.Group); !found || !bytes.Equal(rest, r.Fields) {
		s.lastEvent = append(append(s.lastEvent[:0], r.Group...), r.Fields...)
		s.out.Add(r)
	}

	if r.Fields = append(r.Fields[:0], playerPart); f.Entry.Unnamed {
		r.Fields[0] = unnamedPart
	}
	s.code = f.Entry.Append(s.code[:0])
	r.Fields = key.NextField(s.appendPlayer(r.Fields, name, key.Unpack(id)))
	r.Fields = key.Pack(key.NextField(key.Pack(r.Fields, f.Site)), s.code)
	s.out.Add(r)
}

// appendPlayer tells players apart as the standings do.
func (s *splitter) appendPlayer(dst, name, id []byte) []byte {
	if stranger := s.fact.Entry.Stranger; stranger > 0 {
		return strconv.AppendInt(append(dst, strangerMark), int64(stranger), 10)
	}
	if len(id) > 0 && len(s.shared) > 0 {
		if _, isShared := slices.BinarySearch(s.shared, deal.NicknameDigest(name)); isShared {
			return key.Pack(dst, deal.NameWithID(name, id))
		}
	}
	return append(dst, name...)
}
