package lockstep

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/column"
)

// readEscaped returns the contents of the string that begins each line, or nil if it has none.
func readEscaped(w *Window, text []byte) (contents [][]byte) {
	w.Reset(text)
	w.SetLines(text, 0)
	cells := w.Cells(0)
	contents = make([][]byte, len(w.Records))
	kept := w.Read(w.AllRows(), cells, []Form{Escaped(`"`, `",`)}, nil)
	all := slices.Concat(text, w.Unescaped)
	for _, row := range kept {
		contents[row] = all[cells[row].Start:cells[row].End]
	}
	return contents
}

func TestEscapesAreReadAsPackageJSONReadsThem(t *testing.T) {
	const code, pair = `u([0-9a-ce-f][0-9a-f]|d[0-7])[0-9a-f]{2}`, `ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}`
	valid := regexp.MustCompile(`^"([^\x00-\x1f"\\]|\\(["\\/bfnrt]|(?i:` + code + `|` + pair + `)))*",`)
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	var w Window
	for range 2000 {
		pieces := []string{"a", "é", `\"`, `\\`, `\/`, `\n`, `\t`, strings.Repeat("k", 31), `\u007f`, `\u0080`, `\u07FF`, `\u0800`, `\ud7ff`, `\ue000`, `\u0000`}
		odd := []string{`\`, `\u12`, `\x`, `\udfff`, `\ud83d`, `\ud83d\ude00`, "\t", `"`, "", ""}
		text := randomLines(random, append(pieces, fmt.Sprintf(`\u%04x`, random.IntN(1<<16)), odd[random.IntN(len(odd))])...)
		text = textOf(`"` + string(bytes.ReplaceAll(text, []byte("\n"), []byte("\",\n\""))) + odd[random.IntN(len(odd))] + "\n")
		for row, got := range readEscaped(&w, text) {
			line := text[w.Records[row].Start:w.Records[row].End]
			cell, want := valid.Find(line), ""
			if cell != nil && json.Unmarshal(cell[:len(cell)-1], &want) == nil {
				read++
			}
			if (got == nil) != (cell == nil) || string(got) != want || int(w.At[row]-w.Records[row].Start) != len(cell) {
				t.Fatalf("%s: got %q, want %q", line, got, want)
			}
		}
	}
	if read < 1000 {
		t.Errorf("only %d cells had the form", read)
	}
}

func TestAnEscapedStringMayBeLongerThanAWindow(t *testing.T) {
	long := strings.Repeat("x", 4*WindowSize)
	if got := readEscaped(new(Window), textOf(`"\n`+long+"\",\n")); string(got[0]) != "\n"+long {
		t.Errorf("it has read %d bytes", len(got[0]))
	}
}

func BenchmarkEscapes(b *testing.B) {
	text, form := textOf(strings.Repeat(`{"name":"Ren\u00e9 \"the kid\" 123456","hand":"AsKd"}`+"\n", 300)), Escaped(`{"name":"`, `",`)
	var w Window
	for name, read := range map[string]func(*Form, column.Selection, []column.Span) int{"chosen": w.read, "plainly": w.readPlainly} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w.Reset(text)
				w.SetLines(text, 0)
				read(&form, w.AllRows(), w.Cells(0))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(w.Records)), "ns/line")
		})
	}
}
