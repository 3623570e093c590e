package pipeline

import (
	"io"
	"path/filepath"
	"testing"
)

// BenchmarkRank is the mix of work from which cmd/showdown/default.pgo is made.
func BenchmarkRank(b *testing.B) {
	const records = 5_000_000
	for _, c := range []struct {
		name, input string
		config      Config
	}{
		{"names", "in.txt", Config{}},
		{"spilling", "in.txt", Config{Memory: minMemory}},
		{"holdem", "in.csv", Config{Rules: "holdem", Format: "csv"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			c.config.Inputs, c.config.Sink = []string{filepath.Join(b.TempDir(), c.input)}, WriterSink(io.Discard)
			must(b, Generate(b.Context(), Tournament{Records: records, Rules: c.config.Rules, Output: c.config.Inputs[0]}))
			for b.Loop() {
				_, err := Rank(b.Context(), c.config)
				must(b, err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*records), "ns/record")
		})
	}
}
