package key

import (
	"bytes"
)

// ByDistinct is the [Selection] whose subject is the key of --distinct, whatever the
// group. That key is a record's last field, which Record leaves out.
type ByDistinct struct{ BreaksTies bool }

func (ByDistinct) Buckets() int { return subjectBuckets }

func (d ByDistinct) AppendKey(dst []byte, r *Record) (bucket int, key []byte) {
	end := bytes.LastIndexByte(r.Fields, Separator)
	key = NextField(append(dst, r.Fields[end+1:]...))
	bucket = subjectBucket(key)
	upToName, rest := d.cutName(r.Fields[:end])
	key = NextField(append(appendClass(key, r.Class), upToName...))
	return bucket, append(append(key, r.Group...), rest...)
}

func (ByDistinct) Subject(key []byte) []byte {
	list, _ := cutField(key)
	if AllEmpty(list) {
		return nil
	}
	return key[:len(list)+1]
}

func (d ByDistinct) Record(key, arena []byte) (r Record, grown []byte) {
	_, key = cutField(key)
	class, key := cutClass(key[1:])
	upToName, rest := d.cutName(key)
	group, rest := cutField(rest[1:])
	grown = append(append(arena, upToName...), rest...)
	return Record{Group: group, Class: class, Fields: grown[len(arena):]}, grown
}

func (d ByDistinct) cutName(fields []byte) (upToName, rest []byte) {
	if _, rest = cutField(fields); d.BreaksTies {
		_, rest = cutField(rest[1:])
	}
	return fields[:len(fields)-len(rest)], rest
}
