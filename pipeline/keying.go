package pipeline

import (
	"bytes"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
)

// A keying maps records to the sorter's buckets and keys, and back.
type keying uint8

const (
	// byClass files a record under its class, and sorts by its fields.
	byClass keying = iota
	// byGroup has one bucket, and sorts by group, class and fields.
	byGroup
)

func (j *job) keying() keying {
	if j.config.grouped() {
		return byGroup
	}
	return byClass
}

func (k keying) buckets(rules *engine.Rules) int {
	if k == byClass {
		return rules.Classes() + 1
	}
	return 1
}

// key returns a record's bucket and key, which it may build in scratch.
func (k keying) key(r *codec.Record, scratch *[]byte) (bucket int, key []byte) {
	if k == byClass {
		return int(r.Class), r.Fields
	}
	*scratch = appendGroupKey((*scratch)[:0], r)
	return 0, *scratch
}

// record is the inverse of key. The record refers to the key's bytes.
func (k keying) record(bucket int, key []byte, r *codec.Record) {
	if k == byClass {
		r.Class, r.Fields = engine.Class(bucket), key
		return
	}
	parseGroupKey(key, r)
}

func appendGroupKey(dst []byte, r *codec.Record) []byte {
	dst = append(append(dst, r.Group...), codec.Separator)
	return append(appendClass(dst, r.Class), r.Fields...)
}

func parseGroupKey(key []byte, r *codec.Record) {
	end := bytes.IndexByte(key, codec.Separator)
	r.Group, r.Class, r.Fields = key[:end], parseClass(key[end+1:]), key[end+1+classSize:]
}

// A class takes seven bits of each of two bytes, so that neither is zero.
const classSize = 2

func appendClass(dst []byte, class engine.Class) []byte {
	return append(dst, 0x80|byte(class>>7), 0x80|byte(class))
}

func parseClass(key []byte) engine.Class {
	return engine.Class(key[0]&0x7f)<<7 | engine.Class(key[1]&0x7f)
}
