package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"net/netip"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

func cards(text string) []engine.Card {
	parsed, err := engine.ParseCards(text)
	if err != nil {
		panic(err)
	}
	return parsed
}

func recordsOf(all ...Record) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for _, r := range all {
			if !yield(r, nil) {
				return
			}
		}
	}
}

// seededRecords reuses one record's memory, as a caller may.
func seededRecords(count int) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		random, deck, columns := rand.New(rand.NewPCG(3, 4)), cards("2s3s4s5s6s7s8h9hThJhQdKdAdAcKcQc"), map[string]any{}
		for i := range count {
			random.Shuffle(len(deck), func(a, b int) { deck[a], deck[b] = deck[b], deck[a] })
			columns["table"], columns["stake"] = fmt.Sprint("t", random.IntN(5)), random.IntN(9)
			columns["time"] = time.Unix(1772323200+random.Int64N(20000), 0).UTC()
			if delete(columns, "note"); i%7 == 0 {
				columns["note"] = i%2 == 0
			}
			if !yield(Record{fmt.Sprint("p", random.IntN(count/3)), deck[:2], deck[2:7], columns}, nil) {
				return
			}
		}
	}
}

func allRows(t *testing.T, config Config) (rows []Row) {
	t.Helper()
	for row, err := range Rows(t.Context(), config) {
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestRecordsAndRowsEqualJSONLines(t *testing.T) {
	const count = 9000
	var file strings.Builder
	for r := range seededRecords(count) {
		object := map[string]any{"name": r.Name, "hand": strings.Trim(fmt.Sprint(r.Hand), "[]"), "board": strings.Trim(fmt.Sprint(r.Board), "[]")}
		for label, value := range r.Columns {
			object[label] = value
		}
		if err := json.NewEncoder(&file).Encode(object); err != nil {
			t.Fatal(err)
		}
	}
	for _, question := range []Config{
		{},
		{Columns: []string{"place", "name", "stake:number", "time:time", "note:bool", "description"}, Where: []string{"stake > 3"}},
		{GroupBy: "table", Window: "1h", Top: 3, TieBreak: []string{"time"}},
		{Distinct: []string{"name", "table"}, BestPerPlayer: true, Ties: "dense"},
	} {
		fromFile, fromValues := question, question
		fromFile.Sources, fromFile.Rules, fromFile.Format = []Source{ReaderSource("in.jsonl", strings.NewReader(file.String()))}, "holdem", "jsonl"
		var out strings.Builder
		fromFile.Sink = WriterSink(&out)
		if _, err := Rank(t.Context(), fromFile); err != nil {
			t.Fatal(err)
		}
		want := strings.Split(strings.TrimSpace(out.String()), "\n")
		fromValues.Records = seededRecords(count)
		rows := allRows(t, fromValues)
		if len(rows) != len(want) {
			t.Fatalf("%+v: %d rows, want %d", question, len(rows), len(want))
		}
		for i, row := range rows {
			var got, wanted map[string]any
			encoded, err := json.Marshal(row.Columns)
			if err := errors.Join(err, json.Unmarshal(encoded, &got), json.Unmarshal([]byte(want[i]), &wanted)); err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(got, wanted) || row.Name != wanted["name"] || float64(row.Place) != wanted["place"] {
				t.Fatalf("%+v: row %d is %+v, want %s", question, i, row, want[i])
			}
		}
	}
}

func TestColumnsKeepTheirTypes(t *testing.T) {
	at, seat := time.Date(2026, 3, 1, 20, 15, 0, 0, time.UTC), uint8(4)
	rows := allRows(t, Config{Columns: []string{"input.*"}, Records: recordsOf(Record{Name: "amy", Hand: cards("AsKsQsJsTs"), Columns: map[string]any{
		"pot": json.Number("12.50"), "seat": &seat, "at": at, "vip": true, "odds": 0.25, "from": netip.MustParseAddr("::1"), "gone": (*int)(nil),
	}})})
	want := Row{1, "amy", 1, "straight-flush", map[string]any{
		"name": "amy", "hand": "AsKsQsJsTs", "board": "",
		"pot": json.Number("12.50"), "seat": json.Number("4"), "at": at, "vip": true, "odds": json.Number("0.25"), "from": "::1", "gone": nil,
	}}
	if len(rows) != 1 || !reflect.DeepEqual(rows[0], want) {
		t.Errorf("got %+v", rows)
	}
}

func TestBadRecordsAreNumbered(t *testing.T) {
	good := Record{Name: "amy", Hand: cards("AsKsQsJsTs")}
	for reason, bad := range map[string]Record{
		"appears twice": {Name: "bo", Hand: cards("AsAsQsJsTs")},
		"name is empty": {Hand: good.Hand},
		"is not text":   {Name: "bo", Hand: good.Hand, Columns: map[string]any{"x": [][]int{{1}}}},
		"are named":     {Name: "bo", Hand: good.Hand, Columns: map[string]any{"Name": "x"}},
		"longer than":   {Name: "bo", Hand: good.Hand, Columns: map[string]any{"x": strings.Repeat("x", 2<<20)}},
	} {
		var out strings.Builder
		config := Config{Records: recordsOf(good, bad, good), Sink: WriterSink(&out)}
		_, err := Rank(t.Context(), config)
		if input, ok := errors.AsType[*InputError](err); !ok || input.Position != 2 || input.Source != "records" || !strings.Contains(input.Reason, reason) {
			t.Errorf("%s: got %v", reason, err)
		}
		config.OnError = "skip"
		if summary, err := Rank(t.Context(), config); err != nil || summary.Rejected != 1 || out.String() != "amy\namy\n" {
			t.Errorf("%s, skipped: %q, %v", reason, out.String(), err)
		}
	}
}

func TestRowsEndWithTheCallersError(t *testing.T) {
	own := errors.New("the database is gone")
	var got []error
	for _, err := range Rows(t.Context(), Config{Records: func(yield func(Record, error) bool) { yield(Record{}, own) }}) {
		got = append(got, err)
	}
	if len(got) != 1 || !errors.Is(got[0], own) {
		t.Errorf("got %v", got)
	}
}

func TestEndlessRecordsStopWithTheContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := Rank(ctx, Config{Sink: WriterSink(new(strings.Builder)), Records: func(yield func(Record, error) bool) {
		for yield(Record{Name: "amy", Hand: cards("AsKsQsJsTs")}, nil) {
			stop()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// A checkpoint stays unless the loop has seen every row, as a group's offsets do.
func TestOnlyAWholeLoopFinishesTheJob(t *testing.T) {
	const count = 3000
	for _, last := range []int64{1, count, count + 1} {
		dir := t.TempDir()
		input := writeFile(t, dir, "in.txt", strings.Repeat("amy AAKKQ\n", count))
		config := Config{Inputs: []string{input}, Ties: "ordinal", Checkpoint: filepath.Join(dir, "state")}
		config.resize = tiny
		for row, err := range Rows(t.Context(), config) {
			if err != nil {
				t.Fatal(err)
			}
			if row.Place == last {
				break
			}
		}
		left, _ := filepath.Glob(filepath.Join(config.Checkpoint, checkpoint.Progress))
		if (len(left) == 0) != (last > count) {
			t.Errorf("after a break at row %d, the checkpoint has %v", last, left)
		}
	}
}

func TestErrorsNameTheirField(t *testing.T) {
	some := recordsOf()
	for field, config := range map[string]Config{
		"WithTies":    {WithTies: true},
		"Kafka.Group": {Kafka: Kafka{Group: "g"}},
		"AtLeast":     {Records: some, AtLeast: "nonsense"},
		"Checkpoint":  {Records: some, Checkpoint: t.TempDir()},
		"Records":     {Records: some, Rules: "auto"},
	} {
		_, err := Rank(t.Context(), config)
		if usage, ok := errors.AsType[*UsageError](err); !ok || usage.Field != field {
			t.Errorf("want %s: got %#v", field, err)
		}
	}
	_, err := Rank(t.Context(), Config{Sources: []Source{ReaderSource("in.csv", strings.NewReader("x --top,hand\namy,AAKKQ\n"))}})
	if input, ok := errors.AsType[*InputError](err); !ok || input.Field != "NameColumn" {
		t.Errorf("got %#v", err)
	}
}
