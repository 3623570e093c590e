package lockstep

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/column"
)

// textOf fills the slack with what would pass for more lines.
func textOf(lines string) []byte {
	return []byte(lines + strings.Repeat("1\n", Slack/2))[:len(lines)]
}

func randomLines(random *rand.Rand, pieces ...string) []byte {
	var lines strings.Builder
	for range 1 + random.IntN(40) {
		for range random.IntN(6) {
			lines.WriteString(pieces[random.IntN(len(pieces))])
		}
		lines.WriteByte('\n')
	}
	return textOf(lines.String())
}

func TestFormsReadWhatTheirPatternsMatch(t *testing.T) {
	long := strings.Repeat("k", MaxLead)
	for pattern, form := range map[string]Form{
		`^([^\x00-\x1f",]*),`:                  Text("", ',', ","),
		`^"([^\x00-\x1f"\\]*)"\r\n`:            Text(`"`, '\\', "\"\r\n"),
		`^` + long + `([^\x00-\x1f";]*)\n`:     Text(long, ';', "\n"),
		`^((?:0|[1-9][0-9]*)(?:\.[0-9]+)?),`:   Number("", ","),
		`^"((?:0|[1-9][0-9]*)(?:\.[0-9]+)?)\n`: Number(`"`, "\n"),
	} {
		random, usual, read := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(pattern), 0
		for range 3000 {
			text := randomLines(random, `"`, `"`, ",", ",", ";", `\`, "\"\r", "\t", " ", "!", "\x7f", "é", "¢", "0", "0", "7", "19", ".", "/", ":", long, "12345678901234567890123456789")
			var w Window
			w.SetLines(text, 0)
			cells := w.Cells(0)
			kept := w.Read(w.AllRows(), cells, []Form{form}, nil)
			for row, line := range w.Records {
				found := usual.FindSubmatchIndex(text[line.Start:])
				if found != nil && form.isNumber && found[3]-found[2] >= vectorSize {
					found = nil
				}
				at, plain := []int32{line.Start}, make([]column.Span, 1)
				if done := form.readByWords(text, at, column.Selection{0}, plain); slices.Contains(kept, row) != (found != nil) || (done == 1) != (found != nil) {
					t.Fatalf("%s: %q is kept: %t, and by words: %d", pattern, text[line.Start:line.End], slices.Contains(kept, row), done)
				}
				if found == nil {
					continue
				}
				read++
				want, next := column.SpanOf(int(line.Start)+found[2], int(line.Start)+found[3]), line.Start+int32(found[1])
				if cells[row] != want || plain[0] != want || w.At[row] != next || at[0] != next {
					t.Fatalf("%s: %q has the cell %v, by words %v, want %v", pattern, text[line.Start:line.End], cells[row], plain[0], want)
				}
			}
		}
		if read < 50 {
			t.Errorf("%s: only %d cells had the form", pattern, read)
		}
	}
}

func TestReadTriesEveryFormAndThenTheOtherWay(t *testing.T) {
	var w Window
	w.SetLines(textOf("a,\n\"b\",\n\"c,\nd,\n\"\n\"e\",\n"), 0)
	var others []int
	kept := w.Read(w.AllRows(), w.Cells(0), []Form{Text("", ',', ","), Text(`"`, '\\', `",`)}, func(row int) bool {
		others = append(others, row)
		return row == 4
	})
	if !slices.Equal(kept, column.Selection{0, 1, 3, 4, 5}) || !slices.Equal(others, []int{2, 4}) {
		t.Errorf("it has kept %v, and left %v to the other way", kept, others)
	}
	if kept = w.Expect(kept, "\n"); !slices.Equal(kept, column.Selection{0, 1, 3, 5}) {
		t.Errorf("the rows %v end behind their cells", kept)
	}
}

func TestWindowsHaveEveryLineOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		text := randomLines(random, "a", "\r", strings.Repeat("\n", 200), strings.Repeat("x", 63), strings.Repeat("y", WindowSize/3))
		var w Window
		var got [][]byte
		for at := 0; at < len(text); at = int(w.Records[len(w.Records)-1].End) + 1 {
			w.SetLines(text, at)
			for _, line := range w.Records {
				got = append(got, text[line.Start:line.End+1])
			}
		}
		if !slices.EqualFunc(got, slices.Collect(bytes.Lines(text)), bytes.Equal) {
			t.Fatalf("%q gave %q", text, got)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	text, form := textOf(strings.Repeat(`{"name":"player_123456","hand":"AsKd"}`+"\n", 400)), Text(`{"name":"`, '\\', `",`)
	var w Window
	for name, read := range map[string]func(*Form, column.Selection, []column.Span) int{"chosen": w.read, "byWords": w.readPlainly} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w.SetLines(text, 0)
				read(&form, w.AllRows(), w.Cells(0))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(w.Records)), "ns/line")
		})
	}
}
