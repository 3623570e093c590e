package where

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/value"
)

// FuzzFilter takes an expression, and the cells of its columns with a | between. The bits of
// hidden are the columns that Excludes is not shown.
func FuzzFilter(f *testing.F) {
	for _, text := range []string{
		`a`, `not a or b`, `a >= 2 and b != "west"`, `-0.5 < a or 1e3 == b`, `a in [2, 0.5] and b not in ["x", "west"]`,
		`not (a == 1 and b > 1)`, `a > "2026-03-01" or b == "2026-03-01 20:15"`, `a > "3:00"`, `a + 1 > b`, `(a ?? 3) == 3 and b == nil`,
		`any(a, # > 1) or "x" in b`, `a matches "^2" ? b : c`, `let n = a; n > 1`, `$env["big blind"] == deal.id`, `category == "flush"`,
		`a == 1234567890.5`, `a = 2`, `"é" == 1.5e`, ``,
	} {
		for _, cells := range []string{"2|west|true", "|1", "0.50|1000", "true|no", "2026-03-02|x", `[1, 2]|["x"]`, "-1|"} {
			for hidden := range uint8(3) {
				f.Add(text, cells, hidden)
			}
		}
	}
	clock, err := value.NewClock("Europe/Berlin", "")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text, row string, hidden uint8) {
		options := Options{Clock: clock, Choices: map[string][]string{"category": {"flush"}}}
		fast, fastErr := Compile([]string{text}, options)
		options.interpretAll = true
		plain, plainErr := Compile([]string{text}, options)
		if (fastErr == nil) != (plainErr == nil) {
			t.Fatalf("%q compiles with %v, but for the interpreter with %v", text, fastErr, plainErr)
		}
		if fastErr != nil {
			return
		}

		cells := cellsOf(row, len(fast.Columns))
		holds, fastErr := fast.Holds(cells)
		want, plainErr := plain.Holds(cells)
		if (fastErr == nil) != (plainErr == nil) || fastErr == nil && holds != want {
			t.Fatalf("%q for %q: got %t, %v, but the interpreter gives %t, %v", text, cells, holds, fastErr, want, plainErr)
		}

		shown := slices.Clone(cells)
		for i := range shown {
			if hidden>>(i%8)&1 == 1 {
				shown[i] = nil
			}
		}
		if holds && fastErr == nil && (fast.Excludes(shown) || plain.Excludes(shown)) {
			t.Fatalf("%q holds for %q, but is excluded by %q", text, cells, shown)
		}
	})
}

// cellsOf gives cells as a query does: with no spaces around them, and arrays of JSON as lists. No cell is nil.
func cellsOf(row string, count int) [][]byte {
	texts, cells := strings.Split(strings.ToValidUTF8(row, "?"), "|"), make([][]byte, count)
	for i := range cells {
		text := strings.TrimSpace(texts[i%len(texts)])
		if cells[i] = []byte(text); strings.HasPrefix(text, "[") && json.Valid(cells[i]) {
			cells[i] = AppendList(nil, cells[i])
		}
	}
	return cells
}
