package jsonl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
)

func TestObjects(t *testing.T) {
	request := recordtest.Request("suitless", "hand", "note")
	nested := func(depth int) string {
		return `{"name":"a","hand":"A2345","note":"[[","x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	}
	for text, want := range map[string]string{
		`{"name":"\u674e\"","hand":"a2345","note":{"k":[1.50]}}`:                           `李"|A2345|{"k":[1.50]}`,
		` {" Player":7, "CARDS":["A",2,3,4,10], "note":null}` + "\r\n\n":                   "7|A23410|",
		`{"name":"a","hand":22345}` + "\n" + `{"note":"\u0000","name":"b","hole":"A2345"}`: "a|22345|\nb|A2345|\x00",
		nested(64):                                        "a|A2345|[[",
		nested(65) + "\n" + nested(2):                     "1: the JSON is nested deeper than the limit of 64",
		`{"name":null,"hand":"A2345","note":1}`:           "1: the name is null",
		`{"name":"\ud800","hand":"A2345","note":1}`:       "--encoding",
		`{"name":"a","name":"b","hand":"A2345","note":1}`: "could be the name",
		`{"name":"a","hand":"A2345"`:                      "1: not a JSON object",
		`[{"name":"a","hand":"A2345"}]` + "\n{}":          "1: not a JSON object",
	} {
		if got := strings.Join(recordtest.Read(open, request, text, 8), "\n"); !strings.Contains(got, want) {
			t.Errorf("%.60s: got %q, want %q", text, got, want)
		}
	}
}

func TestArraysAndIndentedObjects(t *testing.T) {
	request := recordtest.Request("suitless")
	const a, b = `{"name":"a","hand":"A2345"}`, "{\n  \"name\": \"b}\\\"\",\n  \"hand\": [2,2,3,4,5]\n}"
	for text, want := range map[string]string{
		"[" + a + "]": "a",
		"# c\n[\n# " + a + "\n" + a + "]\n# end\n": "a",
		"[\n{\"x\":NaN},\n" + a + "\n]":            "the JSON object that begins here is malformed, or cut short",
		"[]":                                       "",
		"[\r\n" + a + ",\r\n" + b + "\r\n]\r\n":    "a\nb}\"",
		b + "\n" + a + b:                           "b}\"\na\nb}\"",
		a + " " + a:                                "a\na",
		"[" + a + "]\n[" + a + "]":                 "a\na",
		"[" + a + ",\nnull,\n" + a + "]":           "a\n2: not a JSON object: each line of a file, each element of an array and each message must be exactly one\na",
		"[" + a + ",\n" + a:                        "a\na\nthe JSON array is never closed: is the file cut short?",
		"[" + a + ",\n" + a[:9]:                    "a\nthe JSON object that begins here is malformed, or cut short",
		"[" + a + ",\n" + a[:9] + a + "]":          "a\nthe JSON object that begins here is malformed, or cut short",
		a[:12] + "\n" + a + "\n# note\n" + a:       "1: not a JSON object: each line of a file, each element of an array and each message must be exactly one\na\na",
	} {
		for _, size := range []int{1, 40, 1 << 20} {
			if got := strings.Join(recordtest.Read(open, request, text, size), "\n"); got != want {
				t.Errorf("%q in chunks of %d: got %q, want %q", text, size, got, want)
			}
		}
	}
}

func TestBlankLinesBetweenWideObjectsTakeLittleMemory(t *testing.T) {
	request, line := recordtest.Request("suitless"), `{"name":"amy","hand":"A2345"`
	request.AllInputs = true
	for i := range 1000 {
		line += fmt.Sprintf(`,"c%d":1`, i)
	}
	line += "}" + strings.Repeat("\n", 16_000)
	if lines, size := recordtest.Allocated(open, request, strings.Repeat(line, 3)); len(lines) != 3 || size > 16<<20 {
		t.Errorf("%d records took %d MiB", len(lines), size>>20)
	}
}

func FuzzChunks(f *testing.F) {
	recordtest.Fuzz(f, open, recordtest.Request("suitless", "note"),
		`{"name":"a","hand":["A",2,3,4,5],"note":"\u0001"}`+"\n"+`{"player":1,"cards":23456}`,
		`[{"name":"a}","hand":"A2345"},null,`+"\n"+`{"name":"\"{","hand":22345,"note":{"k":[]}}]`)
}
