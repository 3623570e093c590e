package xlsx

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

func TestSeveralSheetsWithAHeader(t *testing.T) {
	first := sheetOf(header + textRow("amy", "A2345", "x"))
	book := bookOfSheets(t, "", first, sheetOf(textRow("note", "hand", "name")+textRow("y", "A2345", "bo")+textRow("z", "A2345")))
	lacking := bookOfSheets(t, "", first, sheetOf(textRow("name", "hand")))
	const ambiguous = `the sheets "Notes", "Hands" each have a header: choose one with --sheet, or read them all with --sheet '*'`
	for _, c := range []struct {
		book        []byte
		sheet, want string
	}{
		{book, "", ambiguous},
		{book, "notes", "amy|x"},
		{book, "*", "amy|x\nbo|y\n3: sheet \"Hands\": the name is empty"},
		{lacking, "", ambiguous},
		{lacking, "*", `sheet "Hands": no column "note"`},
		{bookOfSheets(t, "", first, sheetOf(textRow("bo", "AAKKQ")+textRow("cy", "A2345"))), "", `sheet "Hands": no column for the name`},
		{bookOfSheets(t, "", first, sheetOf(textRow("for example", "AAKKQ")+textRow("zip", "23457"))), "", "amy|x"},
		{bookOf(t, "", header+textRow("cy", "A2345")), "*", "cy|"},
	} {
		if got := read(t, c.book, c.sheet); !strings.HasPrefix(got, c.want) {
			t.Errorf("--sheet %q: got %q, want %q", c.sheet, got, c.want)
		}
	}
}

func TestErrorIsNoName(t *testing.T) {
	book := bookOf(t, "", header+`<row><c r="A2" t="e"><f>NA()</f><v>#N/A</v></c><c><v>22345</v></c></row>`)
	if got := read(t, book, ""); got != `2: A2 holds the error "#N/A", and no value` {
		t.Errorf("got %q", got)
	}
}

func TestAnErrorInAColumnThatNobodyAskedForIsNoFault(t *testing.T) {
	const failed = `<c r="C2" t="e"><v>#N/A</v></c>`
	request := recordtest.Request("suitless", "note")
	request.Inputs[0].Incidental = true
	book := bookOf(t, "", header+strings.Replace(textRow("amy", "A2345"), "</row>", failed+"</row><row>"+strings.Replace(failed, "C2", "C3", 1)+"</row>", 1))
	splitter, err := open(t.Context(), bytes.NewReader(book), request, 1<<20)
	if got := strings.Join(recordtest.ReadAll(splitter, err, request, 0), " "); got != "amy|#N/A" {
		t.Errorf("got %q", got)
	}
}

func TestMergedCells(t *testing.T) {
	amy := textRow("amy", "A2345", "north")
	for name, c := range map[string]struct{ sheet, want string }{
		"down":           {sheetOf(header+amy+textRow("bo", "A2345")+textRow("cy", "A2345"), "C2:C3"), "amy|north bo|north cy|"},
		"a name":         {sheetOf(header+amy+textRow("", "22345", "south"), "A2:A3"), "amy|north amy|south"},
		"a hidden value": {sheetOf(header+amy+textRow("bo", "A2345", "old"), "C2:C3"), "amy|north bo|north"},
		"a tall row":     {sheetOf(header+amy+"<row/>"+textRow("bo", "A2345"), "A2:A3", "B2:B3", "C2:C3"), "amy|north bo|"},
		"a row left out": {sheetOf(header+amy+strings.Replace(textRow("bo", "A2345"), "<row>", `<row r="4">`, 1), "C2:C3"), "amy|north bo|"},
		"across":         {sheetOf(textRow("name", "hand", "seat", "note")+amy+textRow("bo", "A2345"), "C2:D3"), "amy|north bo|north"},
		"a title":        {sheetOf(textRow("Player")+header+amy, "A1:C1"), "amy|north"},
		"a wide column":  {sheetOf(textRow("name", "", "hand", "note")+textRow("amy", "", "A2345", "north"), "A1:B1", "A2:B2"), "amy|north"},
		"over the board": {sheetOf(textRow("name", "hand", "board", "note")+textRow("amy", "A2345", "", "north"), "B2:C2"), "amy|north"},
		"a tall header":  {sheetOf(header+"<row/>"+amy, "A1:A2", "B1:B2", "C1:C2"), "amy|north"},
		"two headers":    {sheetOf(textRow("name", "cards")+textRow("", "hole", "note")+amy, "A1:A2", "B1:C1"), "amy|north"},
	} {
		if got := strings.ReplaceAll(read(t, bookOfSheets(t, "", sheetOf(""), c.sheet), ""), "\n", " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMergedCellsAcrossChunksAndCheckpoints(t *testing.T) {
	var rows strings.Builder
	var ranges, want []string
	for top, height := 2, 1; top < 3000; top, height = top+height, 3*height {
		ranges = append(ranges, fmt.Sprintf("C%d:C%d", top, top+height-1))
		rows.WriteString(textRow("a", "A2345", fmt.Sprint(top)) + strings.Repeat(textRow("a", "A2345"), height-1))
		want = append(want, slices.Repeat([]string{fmt.Sprint("a|", top)}, height)...)
	}
	slices.Reverse(ranges)
	sheet := sheetOf(header+rows.String(), ranges...)
	book, request := bookOfSheets(t, "", sheet, sheet), recordtest.Request("suitless", "note")
	request.Sheet = allSheets
	var got []string
	chunks := 0
	for at := (record.Position{}); ; chunks++ { // each chunk is read by a job of its own
		splitter, err := open(t.Context(), bytes.NewReader(book), request, 1<<20)
		if err == nil && chunks > 0 {
			err = splitter.Resume(at)
		}
		if err != nil {
			t.Fatal(err)
		}
		var chunk record.Chunk
		for len(got) < 2*len(want) && err == nil {
			if err = splitter.Next(&chunk); err == nil {
				lines := recordtest.Decode(request, &chunk, 0)
				if got = append(got, lines...); len(lines) > 0 {
					break
				}
			}
		}
		if at = splitter.Position(); err != nil || len(got) >= 2*len(want) {
			break
		}
	}
	if want = slices.Concat(want, want); chunks < 4 || !slices.Equal(got, want) || read(t, book, allSheets) != strings.Join(want, "\n") {
		t.Errorf("got %d rows in %d chunks, want %d", len(got), chunks, len(want))
	}
}

func TestTooManyMergedCells(t *testing.T) {
	book := bookOfSheets(t, "", sheetOf(""), sheetOf(header, slices.Repeat([]string{"C2:C3"}, 45_000)...))
	if got := read(t, book, ""); !strings.Contains(got, "merged cells do not fit: raise --memory") {
		t.Errorf("got %q", got)
	}
}
