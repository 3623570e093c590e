package sortkey

import (
	"bytes"

	"github.com/showdown/showdown/codec"
)

// ByPlayer is the [Selection] whose subject is a name within a group.
type ByPlayer struct{ BreaksTies bool }

func (ByPlayer) Buckets() int { return subjectBuckets }

func (p ByPlayer) AppendKey(dst []byte, r *codec.Record) (bucket int, key []byte) {
	var tie []byte
	name, rest := cutField(r.Fields)
	if p.BreaksTies {
		tie = name
		name, rest = cutField(rest[1:])
	}
	key = NextField(append(NextField(append(dst, r.Group...)), name...))
	return subjectBucket(key), append(append(appendClass(key, r.Class), tie...), rest...)
}

func (ByPlayer) Subject(key []byte) []byte {
	name := bytes.IndexByte(key, codec.Separator) + 1
	return key[:name+bytes.IndexByte(key[name:], codec.Separator)+1]
}

func (p ByPlayer) Record(key, arena []byte) (r codec.Record, grown []byte) {
	player := p.Subject(key)
	group, name := cutField(player[:len(player)-1])
	class, rest := cutClass(key[len(player):])
	grown = arena
	if p.BreaksTies {
		var tie []byte
		tie, rest = cutField(rest)
		grown = NextField(append(grown, tie...))
	}
	grown = append(append(grown, name[1:]...), rest...)
	return codec.Record{Group: group, Class: class, Fields: grown[len(arena):]}, grown
}
