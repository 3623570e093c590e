package pipeline

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLargeCellsGiveTheSameBytesInAnyMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var table strings.Builder
	table.WriteString("name,hand,note\n")
	for i := range 3000 {
		size := random.IntN(20)
		if i%125 == 0 {
			size = random.IntN(1_000_000)
		}
		fmt.Fprintf(&table, "p%d,AAKK%d,%s\n", i, 2+random.IntN(8), strings.Repeat(string(rune('a'+i%26)), size))
	}
	for _, format := range []string{"csv", "parquet", "table"} {
		config := Config{Inputs: []string{writeFile(t, t.TempDir(), "in.csv", table.String())}, Format: format, Columns: []string{"place", "name", "note"}, Memory: 1024 * mib, Workers: 4}
		want := mustRank(t, config)
		config.Memory, config.Workers = 64*mib, 2
		got, summary, err := rankToString(config)
		if got != want || err != nil || summary.Written != 3000 || summary.RunsSpilled == 0 {
			t.Errorf("%s: %d bytes and not %d, %+v, %v", format, len(got), len(want), summary, err)
		}
	}
}

func TestTooManyColumnsForTheMemory(t *testing.T) {
	var header strings.Builder
	for i := range 5000 {
		fmt.Fprint(&header, ",c", i)
	}
	path := writeFile(t, t.TempDir(), "in.csv", "name,hand"+header.String()+"\namy,AAKKQ"+strings.Repeat(",x", 5000)+"\n")
	config := Config{Inputs: []string{path}, Columns: []string{"input.*"}, Format: "csv", Memory: 64 * mib}
	if _, _, err := rankToString(config); !errors.As(err, new(*UsageError)) || !strings.Contains(err.Error(), "--memory") {
		t.Errorf("got %v", err)
	}
	if config.Memory = 5002 * 20 << 10; mustRank(t, config) != readFile(t, path) {
		t.Error("with the memory that the message asks for, the table has changed")
	}
}
