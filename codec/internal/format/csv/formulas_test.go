package csv

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestFormulaInsideACell(t *testing.T) {
	for _, c := range []struct{ value, inCSV, inTSV string }{
		{"a;=1+1", `"a;'=1+1"`, `"a;'=1+1"`},
		{"a,@b", `"a,@b"`, `"a,'@b"`},
		{"a\t+b", "\"a\t'+b\"", "\"a\t+b\""},
		{`a;"=1"`, `"a;'""=1"""`, `"a;'""=1"""`},
		{"a\r\n=1", "\"a\r\n'=1\"", "\"a\r\n'=1\""},
		{"=a;-b", `"'=a;'-b"`, `"'=a;'-b"`},
		{"a;b=c;", "a;b=c;", "a;b=c;"},
		{"1;-2;+3.5", "1;-2;+3.5", "1;-2;+3.5"},
		{"-1,5", `"-1,5"`, "-1,5"},
	} {
		for d, want := range map[delimiter]string{',': c.inCSV, '\t': c.inTSV} {
			if got := string(d.appendCell(nil, []byte(c.value), []byte(dividers), true, false)); got != want {
				t.Errorf("%q apart by %q: got %s, want %s", c.value, d, got, want)
			}
		}
	}
	if got := string(delimiter(',').appendCell(nil, []byte("a;=1+1"), []byte(dividers), false, false)); got != "a;=1+1" {
		t.Errorf("without the guard: got %s", got)
	}
}

func TestNoOtherSeparatorFindsAFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		value := make([]byte, 1+random.IntN(6))
		for i := range value {
			value[i] = "a=@,;\t\n\""[random.IntN(8)]
		}
		for d, others := range map[delimiter]string{',': ";\t\n", '\t': ";,\n"} {
			written := string(d.appendCell([]byte{'1', byte(d)}, value, []byte(dividers), true, false))
			for piece := range strings.FieldsFuncSeq(written, func(char rune) bool { return strings.ContainsRune(others, char) }) {
				if strings.IndexAny(strings.TrimLeft(piece, `"`), "=@") == 0 {
					t.Fatalf("%q is written %q", value, written)
				}
			}
		}
	}
}
