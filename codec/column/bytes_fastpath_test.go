package column

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestIsPrintableSeesEveryByte(t *testing.T) {
	for _, filler := range []byte{' ', '~'} {
		for length := 1; length <= 25; length++ {
			for at := range length {
				for char := range 256 {
					text := bytes.Repeat([]byte{filler}, length)
					text[at] = byte(char)
					if got, want := IsPrintable(text), ' ' <= char && char <= '~'; got != want {
						t.Fatalf("%q: got %t", text, got)
					}
				}
			}
		}
	}
}

func TestIsPrintableAgreesWithDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		text := bytes.Repeat([]byte("a"), random.IntN(26))
		for range min(len(text), random.IntN(4)) { // a carry from one byte must not hide another
			text[random.IntN(len(text))] = "\x00\x1f ~\x7f\x80\x9f\xfe\xff"[random.IntN(9)]
		}
		if got := IsPrintable(text); got == slices.ContainsFunc(text, func(char byte) bool { return char < ' ' || char > '~' }) {
			t.Fatalf("%q: got %t", text, got)
		}
	}
}

func TestAppendShortIsAppend(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN"
	for length := range len(letters) {
		for capacity := length; capacity < len(letters); capacity++ {
			for room := range len(letters) {
				memory := []byte("<>" + strings.Repeat(".", 80))
				got := AppendShort(memory[:2:2+room], []byte(letters)[:length:capacity])
				if string(got) != "<>"+letters[:length] || len(bytes.Trim(memory[2+room:], ".")) > 0 {
					t.Fatalf("%d bytes of %d, with room for %d: got %q, and the memory is %q", length, capacity, room, got, memory)
				}
			}
		}
	}
}

func TestSharedLengthIgnoresSpareCapacity(t *testing.T) {
	const text = "abcdefghijklmnopqrst"
	for differsAt := range len(text) {
		other := []byte(text)
		other[differsAt] = '?'
		for length := range len(text) + 1 {
			for _, cut := range [][]byte{other[:length], other[:length:length]} {
				if got, want := SharedLength([]byte(text), cut), min(length, differsAt); got != want {
					t.Errorf("%q: got %d, want %d", cut, got, want)
				}
			}
		}
	}
}

func TestHasPrefixAgreesWithPackageBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		a := bytes.Repeat([]byte{'a'}, 1+random.IntN(40))
		b := bytes.Clone(a)
		b[random.IntN(len(b))] = "a\x00b"[random.IntN(3)]
		text, prefix := a[:random.IntN(len(a)+1)], b[:random.IntN(len(b)+1)]
		if got, want := HasPrefix(text, prefix), bytes.HasPrefix(text, prefix); got != want {
			t.Fatalf("HasPrefix(%q, %q) = %t", text, prefix, got)
		}
	}
}
