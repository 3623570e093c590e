package pipeline

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/showdown/showdown/pipeline/internal/budget"
)

// changingColumns has enough rows for many blocks, and columns that repeat in some of them only.
func changingColumns(t *testing.T) Config {
	random := rand.New(rand.NewPCG(1, 2))
	text := []byte("name,hand,note,prize,paid\n")
	for i := range 60_000 {
		note, prize := fmt.Sprintf("%x%x%x%x%x", random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()), fmt.Sprint(random.IntN(1e6)-1000)
		if i/15_000 == 1 {
			note, prize = note[:1], prize[:min(len(prize), random.IntN(2)*3)]
		}
		text = fmt.Appendf(text, "p%05d%s,A2345,%s,%s,%s\n", i, strings.Repeat("x", i/9000), note, prize, []string{"true", "false", ""}[random.IntN(3)])
	}
	return Config{Inputs: []string{writeFile(t, t.TempDir(), "in.csv", string(text))}, Columns: []string{"place", "name", "note", "prize:number", "paid:bool"}}
}

func inAnyMemory(t *testing.T, config Config, format string) string {
	config.Format, config.Workers = format, 1
	output := mustRank(t, config)
	config.Workers, config.resize = 4, func(b *budget.Budget) { b.RowsSize, b.Codec = 3000, 40*mib }
	if mustRank(t, config) != output {
		t.Errorf("%s depends on the workers", format)
	}
	return output
}

func TestTheLibraryReadsOurParquet(t *testing.T) {
	config := changingColumns(t)
	file := inAnyMemory(t, config, "parquet")
	rows, err := parquet.Read[struct {
		Place int64  `parquet:"place"`
		Name  string `parquet:"name"`
		Note  string `parquet:"note"`
		Prize *int64 `parquet:"prize,optional"`
		Paid  *bool  `parquet:"paid,optional"`
	}](strings.NewReader(file), int64(len(file)))
	must(t, err)
	got := bytes.NewBufferString("place,name,note,prize,paid\n")
	for _, r := range rows {
		fmt.Fprintf(got, "%d,%s,%s,%s,%s\n", r.Place, r.Name, r.Note, orEmpty(r.Prize), orEmpty(r.Paid))
	}
	config.Format, config.NoFormulaGuard = "csv", true
	if got.String() != mustRank(t, config) {
		t.Errorf("the %d rows differ from those in CSV", len(rows))
	}
	opened, err := parquet.OpenFile(strings.NewReader(file), int64(len(file)))
	if err != nil || len(opened.RowGroups()) < 2 {
		t.Errorf("too few row groups for this test, or %v", err)
	}
}

func TestSparseColumnsEndNoRowGroup(t *testing.T) {
	var text []byte
	for i := range 3000 {
		text = fmt.Appendf(text, `{"name":"p%04d","hand":"A2345","k%d":"v%d"}`+"\n", i, i/10, i%(1+i/10%7))
	}
	file := mustRank(t, Config{Sources: named("in.jsonl", string(text)), Columns: []string{"input.*"}, Format: "parquet"})
	opened, err := parquet.OpenFile(strings.NewReader(file), int64(len(file)))
	if err != nil || len(opened.RowGroups()) != 1 {
		t.Fatalf("not one row group, or %v", err)
	}
	again := Config{Inputs: []string{writeFile(t, t.TempDir(), "in.parquet", file)}, Columns: []string{"input.*"}, Format: "csv"}
	if mustRank(t, again) != mustRank(t, Config{Sources: named("in.jsonl", string(text)), Columns: again.Columns, Format: "csv"}) {
		t.Error("the rows changed on their way through Parquet")
	}
}

func orEmpty[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func TestATableWidensFromBlockToBlock(t *testing.T) {
	config := changingColumns(t)
	config.Columns = []string{"name", "hand"}
	lines := strings.Split(inAnyMemory(t, config, "table"), "\n")
	for i, line := range lines[1 : len(lines)-1] {
		if want := fmt.Sprintf("p%05d%s  A2345", i, strings.Repeat("x", i/9000)); line != want {
			t.Fatalf("got %q, want %q", line, want)
		}
	}
	if len(lines) != 60_002 {
		t.Errorf("%d lines", len(lines))
	}
}

func TestKeysThatAreNotShownDoNotChangeTheWidthsOfATable(t *testing.T) {
	var text []byte
	for i := range 1200 {
		text = fmt.Appendf(text, `{"name":"%s","hand":"A2345","key":"%04d%s"}`+"\n", strings.Repeat("x", 1+i/100), i, strings.Repeat("k", 3000))
	}
	got := mustRank(t, Config{Sources: named("in.jsonl", string(text)), TieBreak: []string{"key:text"}, Columns: []string{"name", "hand"}, Format: "table"})
	lines := strings.Split(got, "\n")
	for i, line := range lines[1:1201] { // the row 1,000 has the longest name that sizes the column
		if want := fmt.Sprintf("%-10s  A2345", strings.Repeat("x", 1+i/100)); line != want {
			t.Fatalf("row %d is %q, want %q", i+1, line, want)
		}
	}
}

func TestKeysOutliveTheChunksTheyWereFoundIn(t *testing.T) {
	var text []byte
	want := "name,hand"
	for i := range 200 {
		text = fmt.Appendf(text, `{"name":"%s","hand":"A2345","key%03d":1}`+"\n", strings.Repeat("x", 1+i), i)
		want += fmt.Sprintf(",key%03d", i)
	}
	got := mustRank(t, Config{Sources: named("in.jsonl", string(text)), Columns: []string{"input.*"}, Format: "csv", resize: tiny})
	if header, _, _ := strings.Cut(got, "\n"); header != want {
		t.Errorf("got %q", header)
	}
}
