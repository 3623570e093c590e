package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/snappy"
)

func FuzzSnappyAgreesWithTheLibrary(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []int{1, 2, 16, 256} {
		data := make([]byte, 200_000)
		for i := range data {
			data[i] = byte(random.IntN(spread))
		}
		for _, size := range []int{0, 100, len(data)} {
			block, _ := usualSnappy{}.Encode(nil, data[:size])
			f.Add(block)
			f.Add(block[:len(block)-1])
		}
	}
	block := snappy.Encode(nil, sizedValues(sortedNames(random, 300, "player_%d")))
	for range 500 {
		damaged := bytes.Clone(block)
		damaged[random.IntN(len(damaged))] = byte(random.IntN(256))
		f.Add(damaged)
	}
	f.Add([]byte("\x05\x00a\x0f\x01\x00\x00\x00")) // a copy with a distance of four bytes
	f.Add([]byte("\x09\x00a\x01\x01\x01\x00"))     // a copy with a distance of 0, which only S2 allows
	f.Fuzz(func(t *testing.T, block []byte) {
		if size, err := snappy.DecodedLen(block); err != nil || size > 1<<20 {
			t.Skip()
		}
		want, wantErr := snappy.DecodeStrict(nil, block)
		size, _ := snappy.DecodedLen(block)
		whole := make([]byte, size)
		if err := decodeSnappyFrom(whole, bytes.NewReader(block), make([]byte, 10+len(block)%500)); (err == nil) != (wantErr == nil) || wantErr == nil && !bytes.Equal(whole, want) {
			t.Fatalf("as a whole: %v, want %v", err, wantErr)
		}
		if err := decodeSnappy(whole, block); (err == nil) != (wantErr == nil) {
			t.Fatalf("without vectors: %v, want %v", err, wantErr)
		}
		r, err := streamSnappy(bytes.NewReader(block))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(r)
		if errors.Is(err, errNoRoom) {
			t.Skip()
		}
		if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
			t.Fatalf("got %d bytes, %v; want %d, %v", len(got), err, len(want), wantErr)
		}
	})
}

func sortedNames(random *rand.Rand, count int, format string) (names []string) {
	for range count {
		names = append(names, fmt.Sprintf(format, random.IntN(1_000_000)))
	}
	slices.Sort(names)
	return names
}

func sizedValues(values []string) (body []byte) {
	for _, value := range values {
		body = append(binary.LittleEndian.AppendUint32(body, uint32(len(value))), value...)
	}
	return slices.Clip(body)
}

func TestPrefixesAreSnappyThatTheLibraryReads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := sortedNames(random, 9000, "player_%d")
	for name, c := range map[string]struct {
		values []string
		ok     bool
	}{
		"names":                     {names, true},
		"empty and repeated":        {[]string{"", "", "a", "a", "", "ab"}, true},
		"short and longest in turn": {slices.Repeat([]string{"x", strings.Repeat("y", 55), ""}, 30), true},
		"the longest":               {sortedNames(random, 100, strings.Repeat("p", 49)+"%06d"), true},
		"too long":                  {sortedNames(random, 100, strings.Repeat("p", 50)+"%06d"), false},
	} {
		for _, levels := range []string{"", strings.Repeat("l", 130)} {
			body := append([]byte(levels), sizedValues(c.values)...)
			block, ok := compressPrefixes(nil, slices.Clip(body), len(levels))
			if got, err := snappy.DecodeStrict(nil, block); ok != c.ok || ok && (err != nil || !bytes.Equal(got, body)) {
				t.Errorf("%s: it is taken: %t, and reads back with %v", name, ok, err)
			}
		}
	}
}

func TestTextIsHardlyLargerThanTheLibraryMakesIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range []string{"player_%d", "%d@example.com", "%x-%[1]d-%[1]o", "the table of %d, in the north room"} {
		var e pageEncoder
		body := sizedValues(sortedNames(random, 8000, format))
		e.compressText(body, 0)
		got, err := snappy.DecodeStrict(nil, e.compressed)
		if most := len(s2.EncodeSnappy(nil, body)) * 11 / 10; err != nil || !bytes.Equal(got, body) || len(e.compressed) > most {
			t.Errorf("%s: %d bytes, want at most %d; %v", format, len(e.compressed), most, err)
		}
	}
}

func BenchmarkSnappy(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	names := sortedNames(random, 50_000, "player_%d")
	sorted, out := sizedValues(names), make([]byte, 2<<20)
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	block, _ := usualSnappy{}.Encode(nil, sizedValues(names))
	for name, run := range map[string]func(){
		"decode/ours": func() {
			_ = decodeSnappyFrom(out[:len(sorted)], bytes.NewReader(block), out[len(sorted):][:snappyPiece])
		},
		"decode/library": func() { _, _ = snappy.Decode(out, block) },
		"encode/ours":    func() { compressPrefixes(out, sorted, 0) },
		"encode/library": func() { s2.EncodeSnappy(out, sorted) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(names)), "ns/name")
		})
	}
}
