package jsonl

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

var oddValues = strings.Fields(`"" "a\"b" "\u674e" "\u67" "\ud83d\ude00" "\ud83d" "\ude00\u0041" "\/\n\u00E9" 0.5 0.50.1 .5 10.25 "\x" "李李李李" "a,long:text}with]marks" 0 00 01 -0 -1.5e3 1. 1e - +1 12x null nul true
	false [] {} [1,] [,] [[[[[[[[[[1]]]]]]]]]] {"k":1} {"k"} {"k":} {1:2} {"k":1,} {"name":"c"} ["A",2,3,4,5] [} "A2345" 23456 "`)

// mutate puts other values in some gaps of a line, and sometimes breaks it.
func mutate(random *rand.Rand, line string, usual ...any) string {
	for i := range usual {
		if random.IntN(20) == 0 {
			usual[i] = oddValues[random.IntN(len(oddValues))]
		}
	}
	line = fmt.Sprintf(line, usual...)
	if at := random.IntN(6 * len(line)); at < len(line) {
		const marks = " \t\x01\"\\,:{}[]x1"
		return line[:at] + marks[random.IntN(len(marks)):][:random.IntN(2)] + line[at+random.IntN(2):]
	}
	return line
}

func TestTemplatesEqualParsing(t *testing.T) {
	const event = `{"deal": {"id":%s,"n":%s},"players":[{"name":%s,"hand":%s,"note":%s}, {"name":%s,"hand":%[4]s,"note":%[1]s}],"x":%[2]s}`
	const flat = `{"x":%s,"y":{"k":%s},"name":%s, "hand":%s,"note":%s,"z":%s}`
	for _, c := range []struct {
		line, columns, unnest string
		allInputs             bool
	}{
		{flat, "hand note y", "", false},
		{flat, "y.k", "", true},
		{event, "deal.id note", "players", false},
		{event, "deal deal.n x", "players", false},
	} {
		request := recordtest.Request("suitless", strings.Fields(c.columns)...)
		request.Unnest, request.AllInputs = c.unnest, c.allInputs
		random := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			var lines []string
			for range 20 {
				// Some lines have another shape, or lists of another length.
				line := strings.NewReplacer([][]string{
					{}, {}, {}, {`"note":`, `"a key that is longer than one vector":0,"note":`}, {`}],`, `}, {"name":"cy","hand":"AAKK2","note":1}],`},
					{`"players":[`, `"players":[],"others":[`},
				}[random.IntN(6)]...).Replace(c.line)
				lines = append(lines, mutate(random, line, `"d1"`, `17`, `"amy"`, `"A2345"`, `"a note"`, `"bo"`))
			}
			want := recordtest.Decode(request, chunkOf(lines, true), 0)
			for _, maxRows := range []int{1, 3, 0} {
				if got := recordtest.Decode(request, chunkOf(lines, false), maxRows); !slices.Equal(got, want) || len(want) == 0 {
					t.Fatalf("%s\nwith MaxRows %d gave\n%q\nwant\n%q", strings.Join(lines, "\n"), maxRows, got, want)
				}
			}
		}
	}
}

// chunkOf numbers the lines from 0.
func chunkOf(lines []string, plain bool) *record.Chunk {
	data := slices.Grow([]byte(strings.Join(lines, "")+"\n"), stream.Slack)
	return &record.Chunk{Data: data, Decode: func(b *record.Batcher) {
		objects, rest := NewObjects(b, nil), data
		defer objects.Close()
		objects.plain = plain
		for i, line := range lines {
			objects.Add(int64(i), rest[:len(line)])
			rest = rest[len(line):]
		}
	}}
}

func FuzzValueEnd(f *testing.F) {
	for _, value := range oddValues {
		f.Add(`{"a" : [ ` + value + ` ] }`)
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.Trim(text, " \t\r\n")
		if got, want := text != "" && valueEnd(text, 0, len(text)) == len(text), gjson.Valid(text); got != want {
			t.Fatalf("%q is valid: %t, want %t", text, got, want)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	request := recordtest.Request("holdem")
	lines := slices.Repeat([]string{`{"deal":100000000001,"room":"room_17","name":"player_123456","hand":"AsKd","board":"2c7h9sTdJd"}`}, 2500)
	for _, plain := range []bool{false, true} {
		b.Run(fmt.Sprint("plain=", plain), func(b *testing.B) {
			for batcher, chunk := new(record.Batcher), chunkOf(lines, plain); b.Loop(); {
				_ = batcher.Run(request, chunk, func(*record.Batch) error { return nil })
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(lines)), "ns/row")
		})
	}
}
