package sink

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/key"
)

const testBlockRows = 20

// plainBlocks returns the group and the name of each record, with a bar after each block.
func plainBlocks(records []key.Record) (rows []string) {
	count, size := 0, 0
	for i, r := range records {
		rows, count, size = append(rows, fmt.Sprintf("%s %.8s", r.Group, r.Fields)), count+1, size+len(r.Group)+len(r.Fields)
		if count == testBlockRows || size > codec.BlockBytes || i == len(records)-1 {
			rows, count, size = append(rows, "|"), 0, 0
		}
	}
	if len(records) == 0 {
		return []string{"|"}
	}
	return rows
}

// writeInRandomParts gives the sink each record among others that are dropped, as --top drops them.
func writeInRandomParts(t *testing.T, random *rand.Rand, to Sink, records []key.Record) {
	var rows Rows
	for encode := to.NewEncoder(); len(records) > 0; {
		var mixed []key.Record
		var kept column.Selection
		for count := random.IntN(30); count > 0 && len(records) > 0; count-- {
			if random.IntN(3) == 0 {
				mixed = append(mixed, key.Record{Group: []byte("dropped"), Fields: make([]byte, 1+random.IntN(1e5))})
			}
			kept, mixed, records = append(kept, len(mixed)), append(mixed, records[0]), records[1:]
		}
		ranked := new(key.Ranked).SetRecords(mixed...)
		ranked.Keep(kept)
		if encode(&rows, ranked); len(records) > 0 && random.IntN(2) == 0 {
			continue
		}
		if err := to.Write(&rows); err != nil {
			t.Fatal(err)
		}
		rows.Reset()
	}
}

func TestTheRowsAloneDecideWhereBlocksEnd(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		records := make([]key.Record, random.IntN(120)*min(1, int(seed)))
		for i := range records {
			padding := strings.Repeat("x", []int{0, 0, 0, 0, 0, 100, 300 << 10}[random.IntN(7)])
			records[i] = key.Record{Group: fmt.Append(nil, "g", i/7), Fields: fmt.Append(nil, "p", i, padding)}
		}
		var got []string
		file := codec.InOrder(func(block *column.Batch) error {
			for cells := range block.EachRow() {
				got = append(got, fmt.Sprintf("%s %.8s", cells[0], cells[1]))
			}
			got = append(got, "|")
			return nil
		}, func() error { return nil })
		file.MaxRows = testBlockRows
		to := newBlockSink(Form{Columns: []key.Column{{From: key.FromGroup}, {}}, Cores: random.IntN(4), Memory: random.IntN(50 << 20)}, file)
		writeInRandomParts(t, random, to, records)
		if err, want := to.Close(), plainBlocks(records); err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, %v; want %v", seed, got, err, want)
		}
	}
}
