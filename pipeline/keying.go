package pipeline

import (
	"bytes"
	"hash/crc32"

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
	// byPlayer brings a player's records together, the best first: it sorts by
	// group, name, class and the other fields. Players need no order among
	// themselves, so they are hashed into buckets that are quick to sort.
	byPlayer
)

const playerBuckets = 1024

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (j *job) keying() keying {
	if j.config.grouped() {
		return byGroup
	}
	return byClass
}

func (k keying) buckets(rules *engine.Rules) int {
	switch k {
	case byClass:
		return rules.Classes() + 1
	case byPlayer:
		return playerBuckets
	}
	return 1
}

// key returns a record's bucket and key, which it may build in scratch.
func (k keying) key(r *codec.Record, scratch *[]byte) (bucket int, key []byte) {
	if k == byClass {
		return int(r.Class), r.Fields
	}
	return k.compose(r, scratch)
}

func (k keying) compose(r *codec.Record, scratch *[]byte) (bucket int, key []byte) {
	key, fields := append(append((*scratch)[:0], r.Group...), codec.Separator), r.Fields
	if k == byPlayer {
		var name []byte
		name, fields = cutName(fields)
		key = append(append(key, name...), codec.Separator)
		bucket = int(crc32.Checksum(key, castagnoli) % playerBuckets)
	}
	*scratch = append(appendClass(key, r.Class), fields...)
	return bucket, *scratch
}

// record is the inverse of key, except for byPlayer. The record refers to the key.
func (k keying) record(bucket int, key []byte, r *codec.Record) {
	if k == byClass {
		r.Class, r.Fields = engine.Class(bucket), key
		return
	}
	parseGroupKey(key, r)
}

func parseGroupKey(key []byte, r *codec.Record) {
	end := bytes.IndexByte(key, codec.Separator)
	r.Group, r.Class, r.Fields = key[:end], parseClass(key[end+1:]), key[end+1+classSize:]
}

// playerOf returns the start of a byPlayer key that all of a player's keys share.
func playerOf(key []byte) []byte {
	name := bytes.IndexByte(key, codec.Separator) + 1
	return key[:name+bytes.IndexByte(key[name:], codec.Separator)+1]
}

// parsePlayerKey is the inverse of byPlayer's key. It appends the record's
// fields to arena.
func parsePlayerKey(key, arena []byte) (r codec.Record, grown []byte) {
	player := playerOf(key)
	group, name, _ := bytes.Cut(player[:len(player)-1], []byte{codec.Separator})
	grown = append(append(arena, name...), key[len(player)+classSize:]...)
	return codec.Record{Group: group, Class: parseClass(key[len(player):]), Fields: grown[len(arena):]}, grown
}

// cutName parts a record's fields. The rest keeps its separator.
func cutName(fields []byte) (name, rest []byte) {
	if end := bytes.IndexByte(fields, codec.Separator); end >= 0 {
		return fields[:end], fields[end:]
	}
	return fields, nil
}

// A class takes seven bits of each of two bytes, so that neither is zero.
const classSize = 2

func appendClass(dst []byte, class engine.Class) []byte {
	return append(dst, 0x80|byte(class>>7), 0x80|byte(class))
}

func parseClass(key []byte) engine.Class {
	return engine.Class(key[0]&0x7f)<<7 | engine.Class(key[1]&0x7f)
}
