package sortkey

import (
	"bytes"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
)

// DealBuckets is how many buckets the keys of deals are hashed into.
const DealBuckets = subjectBuckets

// AppendDeal appends the key of one copy of a deal to an empty slice. The copies of a deal come
// together, and the one that counts is first:
//
//	identity ¦ WEIGHT ¦ FACTS, and for each record CLASS group ¦ SIZE fields
//
// WEIGHT is spelled as a class. FACTS and SIZE are counts, and FACTS is counted down from the greatest.
func AppendDeal(dst []byte, d *codec.Deal) (bucket int, key []byte) {
	key = NextField(append(dst, d.Identity...))
	bucket = subjectBucket(key)
	key = appendCount(NextField(appendClass(key, d.Weight)), max(0, maxCount-d.Facts))
	for i := range d.Records {
		r := &d.Records[i]
		key = NextField(append(appendClass(key, r.Class), r.Group...))
		key = append(appendCount(key, len(r.Fields)), r.Fields...)
	}
	return bucket, key
}

// DealIdentity returns the start of a key that all copies of its deal share.
func DealIdentity(key []byte) []byte { return key[:bytes.IndexByte(key, codec.Separator)+1] }

// AppendDealRecords appends the records in a key. They refer to it.
func AppendDealRecords(records []codec.Record, key []byte) []codec.Record {
	_, rest := cutClass(key[len(DealIdentity(key)):])
	for rest = rest[1+countSize:]; len(rest) > 0; {
		var class engine.Class
		class, rest = cutClass(rest)
		group, sized := cutField(rest)
		size, fields := cutCount(sized[1:])
		records, rest = append(records, codec.Record{Group: group, Class: class, Fields: fields[:size]}), fields[size:]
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
