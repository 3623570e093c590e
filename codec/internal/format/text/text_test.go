package text

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

var seeds = []string{
	"a|b AsKs|QdJd9c\r\nc AsKs|QdJd9c|\nd |AsKsQdJd9c\ne AsKs|Qd Jd9c\nf A2345\rg\n" + strings.Repeat("h", 1025) + " A2345\n",
	strings.Repeat("amy A2345\n", 900) + strings.Repeat(" ", 5000) + "bo A2345\ncy A2345",
	"amy AsKs|QdJd9c\nbo 2c3c4c5c6c|\n",
	"2\namy AAA109\r\nZed\t10JQKA\n",
	"a_name_of_more_than_sixteen_bytes 1010109J\n é a a a t 9 \n\n\uFEFFbo 77777",
	"a b\tA2345\nc A2345\t\nd A2345|\n\x7f A2345\nx \ny A2345\r\r\n",
}

// bothWays returns a chunk that is decoded as usual, and one that is decoded without the fast path.
func bothWays(t testing.TB, request *record.Request, data []byte) (fast, plain *record.Chunk) {
	lines, err := NewLines(request)
	if err != nil {
		t.Fatal(err)
	}
	data = slices.Grow(data, stream.Slack)
	fast = &record.Chunk{Data: data, Decode: func(b *record.Batcher) { lines.decode(b, data, 1, new(int64)) }}
	return fast, &record.Chunk{Data: data, Decode: func(b *record.Batcher) {
		b.Use(&lines.match, lines)
		position, block := int64(1), int64(0)
		for line := range bytes.Lines(data) {
			lines.addLine(b, line, position, &block)
			position++
		}
	}}
}

func FuzzFastLinesAgreeWithDefinition(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Add("# a\n# A2345\n## AsKs|QdJd9c\n#a A2345\n#a b\nc AsKs|QdJd9c\nd 2c3c4c5c6c\ne AsKs|QdJd9c\n")
	for _, odd := range []string{"李", "\u00a0", "\u3000", "\uFEFF", "\u0085", "\x7f", "\xff", "♠"} {
		const line = "José AsKs|QdJd9c"
		for at := range len(line) + 1 {
			f.Add("é A2345\n" + line + "\n" + line[:at] + odd + line[at:] + "\n" + odd + " A2345\nя " + odd + "\n" + line)
		}
	}
	requests := []*record.Request{recordtest.Request("suitless"), recordtest.Request("suitless", "hand", "board"), recordtest.Request("holdem", "hand", "board")}
	f.Fuzz(func(t *testing.T, input string) {
		for _, request := range requests {
			fast, plain := bothWays(t, request, []byte(input+"\n"))
			want := recordtest.Decode(request, plain, 0)
			for _, maxRows := range []int{1, 3, 0} {
				if got := recordtest.Decode(request, fast, maxRows); !slices.Equal(got, want) {
					t.Fatalf("with MaxRows %d: got %q, want %q", maxRows, got, want)
				}
			}
		}
	})
}

func FuzzChunks(f *testing.F) {
	recordtest.Fuzz(f, open, recordtest.Request("suitless", "hand", "board"), seeds...)
}

func BenchmarkDecode(b *testing.B) {
	const lines = 1 << 14
	request, random := recordtest.Request("suitless"), rand.New(rand.NewPCG(1, 1))
	var data []byte
	for range lines {
		hand := request.Rules.Random(random)
		data = fmt.Appendf(data, "%s %s\n", strings.Repeat("n", 4+random.IntN(7)), hand.AppendHole(nil))
	}
	fast, plain := bothWays(b, request, data)
	for name, chunk := range map[string]*record.Chunk{"fast": fast, "plain": plain} {
		b.Run(name, func(b *testing.B) {
			for batcher := new(record.Batcher); b.Loop(); {
				_ = batcher.Run(request, chunk, func(*record.Batch) error { return nil })
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*lines), "ns/line")
		})
	}
}
