package ranking

import (
	"fmt"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// rank gives each collector in turn a record such as "GROUP CLASS NAME".
func rank(t *testing.T, config Config, records ...string) string {
	t.Helper()
	config.Classes, config.Budget, config.Meter = 9, budget.New(budget.MinMemory, 2, 2), new(meter.Meter)
	r := New(config)
	defer r.Close()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	collectors := r.Collectors()
	for i, text := range records {
		words := strings.Fields(text)
		record := key.Record{Class: engine.Class(words[1][0] - '0'), Fields: []byte(words[2])}
		if config.Layout == key.ByGroup {
			record.Group = []byte(words[0])
		}
		check(add(t.Context(), collectors[i%2], record))
	}
	for _, collector := range collectors {
		check(collector.Flush(t.Context()))
	}
	_, err := r.Select(t.Context(), nil)
	check(err)

	var rows []string
	send := func(_, row []byte) error {
		cells := strings.Split(string(row), ",")
		rows = append(rows, fmt.Sprintf("%s%s:%s", cells[0], cells[1], cells[2]))
		return nil
	}
	columns := []key.Column{{From: key.FromGroup}, {From: key.FromPlace}, {From: key.FromField}}
	to, err := sink.ToMessages(send)(sink.Form{Columns: columns, Format: codec.Output{Format: "csv", Columns: key.Headings(columns)}})
	check(err)
	check(r.Write(t.Context(), Above{}, to))
	return strings.Join(rows, " ")
}

func TestRankingAlone(t *testing.T) {
	perPlayer := []Step{{Phase: "select", Key: key.ByPlayer{}}}
	for want, config := range map[string]Config{
		"1:bo 2:amy 2:cy 4:amy 5:bo": {},
		"1:bo 2:amy 2:cy 3:amy 4:bo": {Placing: Placing{Ties: Dense}},
		"1:bo 2:amy":                 {Placing: Placing{Top: 2}},
		"1:bo 2:amy 3:cy":            {Placing: Placing{Top: 2, WithTies: true, Ties: Ordinal}},
		"1:bo 2:amy 2:cy":            {Steps: perPlayer},
		"x1:amy x2:bo y1:bo y2:cy":   {Steps: perPlayer, Layout: key.ByGroup},
	} {
		if got := rank(t, config, "x 5 amy", "y 1 bo", "y 3 cy", "x 3 amy", "x 9 bo"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
