package live

import (
	"fmt"
	"testing"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

func TestABoardForgetsOldDealsAndStillCountsEachOnce(t *testing.T) {
	rules, _ := engine.Lookup("holdem")
	q, err := query.New(query.Question{Rules: rules, Flags: query.Flags{Columns: []string{"name"}}})
	if err != nil {
		t.Fatal(err)
	}
	const deals, maxBytes = 20_000, 64 << 10
	b := NewBoard(Config{Query: q, Placing: ranking.Placing{Top: 3}, Keep: 1, MaxBytes: maxBytes, Meter: new(meter.Meter)})
	var buffer key.Buffer
	for i := range 2 * deals {
		number := i % deals
		buffer.Add(&key.Record{Fields: fmt.Append(nil, "p", number), Class: engine.Class(1 + (deals-1-number)/3)})
		err := buffer.Take(func(batch *key.Batch) error {
			batch.Deals = []key.Deal{{Deal: record.Deal{Identity: fmt.Append(nil, number), To: 1}, Rows: batch.Rows}}
			return b.Add(t.Context(), batch)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	view, err := b.Peek()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, row := range view.Rows {
		names = append(names, string(row.Fields))
	}
	if got := fmt.Sprint(names); got != "[p19997 p19998 p19999]" || len(b.deals.byIdentity) > maxBytes/entryOverhead {
		t.Errorf("the board is %s, and knows %d deals", got, len(b.deals.byIdentity))
	}
}
