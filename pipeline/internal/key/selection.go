package key

import (
	"hash/crc32"
)

// A Selection is the key of a sort that keeps one record for each subject, such
// as a player. It brings a subject's records together, the best first.
type Selection interface {
	Buckets() int
	// AppendKey appends a record's key to an empty slice.
	AppendKey(dst []byte, r *Record) (bucket int, key []byte)
	// Subject returns the start of a key that all of its subject's keys share. It is
	// empty for a record that has no subject, and so repeats no other.
	Subject(key []byte) []byte
	// Record is the inverse of AppendKey. What it must copy is appended to arena.
	Record(key, arena []byte) (r Record, grown []byte)
}

// Subjects need no order among themselves, so they are hashed into buckets that
// are quick to sort.
const subjectBuckets = 1024

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func subjectBucket(subject []byte) int {
	return int(crc32.Checksum(subject, castagnoli) % subjectBuckets)
}
