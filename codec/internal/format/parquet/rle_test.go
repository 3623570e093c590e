package parquet

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRunsReadBackInPiecesOfAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for width := 1; width <= 32; width++ {
		for range 20 {
			var values []uint32
			for range 1 + random.IntN(600) {
				values = append(values, slices.Repeat([]uint32{random.Uint32() >> (32 - width)}, 1+random.IntN(200)/199*30)...)
			}
			d, got := rleDecoder{data: slices.Clip(appendRuns(nil, values, width)), width: width}, make([]uint32, len(values))
			for piece := range slices.Chunk(got, 1+random.IntN(300)) {
				if err := d.read(piece); err != nil {
					t.Fatal(err)
				}
			}
			if !slices.Equal(got, values) || d.greatest != slices.Max(values) {
				t.Fatalf("%d bits: got %v up to %d, want %v", width, got, d.greatest, values)
			}
		}
	}
}

// BenchmarkRuns is meant to be run with and without the tag purego.
func BenchmarkRuns(b *testing.B) {
	const width = 12
	random, values := rand.New(rand.NewPCG(1, 2)), make([]uint32, 1024)
	for i := range values {
		values[i] = random.Uint32N(1 << width)
	}
	data := appendRuns(nil, values, width)
	for b.Loop() {
		_ = (&rleDecoder{data: data, width: width}).read(values)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(values)), "ns/value")
}
