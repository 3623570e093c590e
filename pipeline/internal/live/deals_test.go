package live

import (
	"fmt"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

func TestABoardForgetsOldDealsAndStillCountsEachOnce(t *testing.T) {
	rules, _ := engine.Lookup("holdem")
	schema, err := codec.NewSchema(codec.Options{Rules: rules, Format: "names"})
	if err != nil {
		t.Fatal(err)
	}
	const deals, maxBytes = 20_000, 64 << 10
	b := NewBoard(Config{Schema: schema, Placing: ranking.Placing{Top: 3}, Keep: 1, MaxBytes: maxBytes, Meter: new(meter.Meter)})
	for i := range 2 * deals {
		number := i % deals
		records := []codec.Record{{Fields: fmt.Append(nil, "p", number), Class: engine.Class(1 + (deals-1-number)/3)}}
		batch := &codec.Batch{Records: records, Deals: []codec.Deal{{Identity: fmt.Append(nil, number), Records: records}}}
		if err := b.Add(t.Context(), batch); err != nil {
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
