package protobuf

import (
	"math/rand/v2"
	"testing"

	"github.com/showdown/showdown/codec/internal/nested"
)

const flatEvent = "\x00" + "\x08\xac\x02" + "\x12\x03amy" + "\x1a\x05As Ks" + "\x25\x00\x00\x80\x3f" + "\x28\x01"

func flatAndPlain(t testing.TB) (flat, plain *File) {
	const text = `syntax = "proto3"; message Event { int64 deal = 1; string name = 2; bytes hand = 3; float stake = 4; Suit suit = 5; }
		enum Suit { CLUBS = 0; SPADES = 1; }`
	flat, err := Compile([]string{text}, nested.Selection{})
	must(t, err)
	plain, err = Compile([]string{text}, nested.Selection{})
	must(t, err)
	if plain.nested[0].flatTags = nil; flat.nested[0].flatTags == nil {
		t.Fatal("the message is not flat")
	}
	return flat, plain
}

func TestFlatMessagesReadAsAnyOther(t *testing.T) {
	flat, plain := flatAndPlain(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		from, to := 1+random.IntN(len(flatEvent)), 1+random.IntN(len(flatEvent))
		data := []byte(flatEvent[:from] + flatEvent[to:])
		if len(data) > 1 && random.IntN(3) == 0 {
			data[1+random.IntN(len(data)-1)] = byte(random.Uint32())
		}
		got, gotErr := spell(flat, data)
		want, wantErr := spell(plain, data)
		if got != want || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%q: got %s, %v; want %s, %v", data, got, gotErr, want, wantErr)
		}
	}
}

func BenchmarkFlat(b *testing.B) {
	flat, plain := flatAndPlain(b)
	for name, file := range map[string]*File{"fast": flat, "plain": plain} {
		b.Run(name, func(b *testing.B) {
			var tree nested.Tree
			data := []byte(flatEvent[1:])
			for b.Loop() {
				if _, err := tree.Load(file.nested[0], data, nested.Whole); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
