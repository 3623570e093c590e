package marks

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func findByBytes(text []byte, into *offsets) (count int, isASCII bool) {
	for at, char := range text {
		if char <= ' ' || char == '|' {
			into[count] = uint16(at)
			count++
		}
	}
	return count, !slices.ContainsFunc(text, func(char byte) bool { return char > '~' })
}

var finders = map[string]func([]byte, *offsets) (int, bool){"best": find, "words": findByWords, "plain": findByBytes}

// randomText returns letters, of which about one in rarity is replaced by a random byte.
func randomText(random *rand.Rand, size, rarity int) []byte {
	text := bytes.Repeat([]byte("x"), size+Slack)
	for at := range text {
		if random.IntN(rarity) == 0 {
			text[at] = byte(random.Uint32())
		}
	}
	return text[:size]
}

func TestFindersAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	texts := [][]byte{make([]byte, windowSize)} // nothing but marks
	for range 500 {
		texts = append(texts, randomText(random, stride<<random.IntN(7), 1<<random.IntN(8)))
	}
	for _, text := range texts {
		var got, want offsets
		count, isASCII := findByBytes(text, &want)
		for name, finder := range finders {
			if found, gotASCII := finder(text, &got); !slices.Equal(got[:found], want[:count]) || gotASCII != isASCII {
				t.Fatalf("%s is wrong about %q", name, text)
			}
		}
	}
}

func TestCursorHasAllMarksOfWholeLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var cursor Cursor
	for range 300 {
		text := randomText(random, 1+random.IntN(5*windowSize), 1<<random.IntN(6))
		text[len(text)-1] = '\n'
		cursor.Reset(text)
		for line := range bytes.Lines(text) {
			if !cursor.More() || !bytes.HasPrefix(cursor.Rest(), line) {
				t.Fatalf("the cursor is not at %q", line)
			}
			_, start, marks := cursor.Ahead()
			if len(line) <= windowSize {
				var want offsets
				count, _ := findByBytes(line, &want)
				for i, at := range want[:count] {
					if i == len(marks) || int(marks[i]) != start+int(at) {
						t.Fatalf("mark %d of %q is missing", i, line)
					}
				}
			} else if len(marks) > 0 {
				t.Fatalf("a line of %d bytes has some of its marks", len(line))
			}
			cursor.Skip(len(line))
		}
		if cursor.More() {
			t.Fatalf("%q is left", cursor.Rest())
		}
	}
}

func BenchmarkFind(b *testing.B) {
	text := randomText(rand.New(rand.NewPCG(1, 1)), 64*windowSize, 5)
	for name, finder := range finders {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			into := new(offsets)
			for b.Loop() {
				for window := range slices.Chunk(text, windowSize) {
					finder(window, into)
				}
			}
		})
	}
}
