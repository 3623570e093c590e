package key

import (
	"bytes"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
)

// DealBuckets is how many buckets the keys of deals are hashed into.
const DealBuckets = subjectBuckets

// AppendDeal appends the key of one copy of a deal to an empty slice. The copies of a deal sort
// together, and the one that counts is first. With ¦ for a separator, and capitals for numbers of a fixed width:
//
//	identity ¦ PRECEDENCE ¦ DETAILS ~ DIGEST, and for each record CLASS group ¦ SIZE fields
//
// DETAILS is counted down, so that the fuller copy comes first. Between equally full copies the digest decides,
// and then their records. Keys from before version 4 of the checkpoint have no digest and no ~.
func AppendDeal(dst []byte, d *record.Deal, records []Record) (bucket int, key []byte) {
	key = NextField(PackItem(dst, d.Identity))
	bucket = subjectBucket(key)
	details := d.Details
	if len(records) == 0 { // its key is the shortest, and would hide an equal copy that passed the filters
		details--
	}
	key = appendCount(NextField(appendClass(key, engine.Class(d.Precedence))), min(max(0, maxCount-details), maxCount))
	key = appendCount(append(key, digestMark), int(d.Digest&maxCount))
	for i := range records {
		r := &records[i]
		key = NextField(append(appendClass(key, r.Class), r.Group...))
		key = append(appendCount(key, len(r.Fields)), r.Fields...)
	}
	return bucket, key
}

// digestMark cannot begin a class.
const digestMark = '~'

// DealIdentity returns the start of a key that all copies of its deal share.
func DealIdentity(key []byte) []byte { return key[:bytes.IndexByte(key, Separator)+1] }

// IsDeal tells a key of [AppendDeal] from one of [ByDistinct] whose subject is a deal's identity.
func IsDeal(key []byte) bool {
	_, rest := cutClass(key[len(DealIdentity(key)):])
	return rest[0] == Separator
}

// afterDetails returns the end of a key, which holds its digest and its records.
func afterDetails(key []byte) []byte {
	_, rest := cutClass(key[len(DealIdentity(key)):])
	return rest[1+countSize:]
}

// AreEquallyFull reports whether the keys of two copies differ only in their digests and records.
func AreEquallyFull(a, b []byte) bool { return bytes.HasPrefix(b, a[:len(a)-len(afterDetails(a))]) }

// AppendDealRecords appends the records in a key. They refer to it.
func AppendDealRecords(records []Record, key []byte) []Record {
	rest := afterDetails(key)
	if len(rest) > 0 && rest[0] == digestMark {
		rest = rest[1+countSize:]
	}
	for len(rest) > 0 {
		var class engine.Class
		class, rest = cutClass(rest)
		group, sized := cutField(rest)
		size, fields := cutCount(sized[1:])
		records, rest = append(records, Record{Group: group, Class: class, Fields: fields[:size]}), fields[size:]
	}
	return records
}

// A count is three bytes of seven bits, with the top bits set.
const countSize, maxCount = 3, 1<<21 - 1

func appendCount(dst []byte, count int) []byte {
	return append(dst, 0x80|byte(count>>14), 0x80|byte(count>>7), 0x80|byte(count))
}

func cutCount(key []byte) (count int, rest []byte) {
	return int(key[0]&0x7f)<<14 | int(key[1]&0x7f)<<7 | int(key[2]&0x7f), key[countSize:]
}
