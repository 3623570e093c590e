package key

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine"
)

func groupKeyOf(r *Record) []byte {
	var buffer Buffer
	var keys column.Cells
	buffer.Add(r)
	_ = buffer.Take(func(batch *Batch) error { GroupKeys(&keys, batch); return nil })
	return keys.At(0)
}

// Version 1 of the checkpoint stores these bytes.
func TestKeysAreAsStored(t *testing.T) {
	r := Record{Group: []byte("g"), Class: 300, Fields: []byte("amy\x01AsKs")}
	if key := groupKeyOf(&r); string(key) != "g\x01\x82\xacamy\x01AsKs" {
		t.Errorf("by group: %q", key)
	}
	if _, key := (ByPlayer{}).AppendKey(nil, &r); string(key) != "g\x01amy\x01\x82\xac\x01AsKs" {
		t.Errorf("by player: %q", key)
	}
}

func TestKeysKeepOrderAndContent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	draw := func() Record {
		return Record{
			Group: []byte(pick("", "a", "ab", "é")), Class: engine.Class([]int{1, 127, 128, 256, 7462, longClass - 1, longClass, 1 << 14, 40_000}[random.IntN(9)]),
			Fields: []byte(pick("a", "a b", "b") + pick("", "\x01", "\x01x")),
		}
	}
	compare := func(a, b Record) int {
		return cmp.Or(bytes.Compare(a.Group, b.Group), cmp.Compare(a.Class, b.Class), bytes.Compare(a.Fields, b.Fields))
	}
	for range 2000 {
		a, b := draw(), draw()
		keyA, keyB := groupKeyOf(&a), groupKeyOf(&b)
		var back Record
		ByGroup.Record(0, keyA, &back)
		if bytes.Compare(keyA, keyB) != compare(a, b) || compare(a, back) != 0 || bytes.IndexByte(keyA, 0) >= 0 {
			t.Fatalf("by group: %q and %q", keyA, keyB)
		}
		_, key := ByPlayer{}.AppendKey(nil, &a)
		if back, _ := (ByPlayer{}).Record(key, nil); compare(a, back) != 0 {
			t.Fatalf("by player: %q", key)
		}
	}
}
