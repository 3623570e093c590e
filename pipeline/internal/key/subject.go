package key

import "bytes"

// BySubject is the [Selection] whose subject is a record's Group. The subject's records are in the order of their fields, and all of one class.
type BySubject struct{}

func (BySubject) Buckets() int { return subjectBuckets }

func (BySubject) AppendKey(dst []byte, r *Record) (bucket int, key []byte) {
	key = NextField(append(dst, r.Group...))
	return subjectBucket(key), append(key, r.Fields...)
}

func (BySubject) Subject(key []byte) []byte { return key[:bytes.IndexByte(key, Separator)+1] }

func (BySubject) Record(key, arena []byte) (r Record, grown []byte) {
	group, fields := TakeField(key)
	return Record{Group: group, Class: 1, Fields: fields}, arena
}
