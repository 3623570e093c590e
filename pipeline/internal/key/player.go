package key

import (
	"bytes"
)

// ByPlayer is the [Selection] whose subject is a player within a group. That is the record's name,
// unless its last field begins with [PlayerMark]. Record leaves that field out.
type ByPlayer struct{ BreaksTies bool }

func (ByPlayer) Buckets() int { return subjectBuckets }

func (p ByPlayer) AppendKey(dst []byte, r *Record) (bucket int, key []byte) {
	var tie []byte
	name, rest := cutField(r.Fields)
	if p.BreaksTies {
		tie = name
		name, rest = cutField(rest[1:])
	}
	key = NextField(append(dst, r.Group...))
	if last := bytes.LastIndexByte(rest, Separator); last >= 0 && isPlayer(rest[last+1:]) {
		key = NextField(append(key, rest[last+1:]...))
		return subjectBucket(key), append(appendClass(key, r.Class), r.Fields[:len(r.Fields)-len(rest)+last]...)
	}
	key = NextField(append(key, name...))
	return subjectBucket(key), append(append(appendClass(key, r.Class), tie...), rest...)
}

func isPlayer(field []byte) bool { return len(field) > 0 && field[0] == PlayerMark }

func (ByPlayer) Subject(key []byte) []byte {
	name := bytes.IndexByte(key, Separator) + 1
	return key[:name+bytes.IndexByte(key[name:], Separator)+1]
}

func (p ByPlayer) Record(key, arena []byte) (r Record, grown []byte) {
	player := p.Subject(key)
	group, name := cutField(player[:len(player)-1])
	class, rest := cutClass(key[len(player):])
	if isPlayer(name[1:]) {
		return Record{Group: group, Class: class, Fields: rest}, arena
	}
	grown = arena
	if p.BreaksTies {
		var tie []byte
		tie, rest = cutField(rest)
		grown = NextField(append(grown, tie...))
	}
	grown = append(append(grown, name[1:]...), rest...)
	return Record{Group: group, Class: class, Fields: grown[len(arena):]}, grown
}
