package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var suitless, _ = engine.Lookup("suitless")

type event struct {
	name, hand, table, id string
	second                int64
	class                 engine.Class
}

func randomEvent(random *rand.Rand, now int64) event {
	hands := []string{"AAKKQ", "AAKKJ", "22233", "A2345", "2479Q", "KKKK3", "99945", "3357A", "8856K", "2479K"}
	e := event{
		fmt.Sprint("p", random.IntN(8)), hands[random.IntN(len(hands))], fmt.Sprint("t", random.IntN(3)), fmt.Sprint(now/20 + random.Int64N(9)),
		now - random.Int64N(1+random.Int64N(300)), 0,
	}
	e.class, _ = suitless.Score([]byte(e.hand), nil)
	return e
}

type question struct {
	Top                                               int64
	Windows, Tables, Slides, Best, WithTies, TieBreak bool
	Distinct                                          []string
}

const keep, span = 3, 150

// answer ranks all events anew, in the plainest way.
func (q question) answer(events []event, now int64) (rows []string) {
	window := func(e event) int64 { return map[bool]int64{true: e.second / 60}[q.Windows] }
	group := func(e event) string { return fmt.Sprint(window(e), map[bool]string{true: e.table}[q.Tables]) }
	tie := func(e event) int64 { return map[bool]int64{true: e.second}[q.TieBreak] }
	var windows []int64
	for _, e := range events {
		windows = append(windows, window(e))
	}
	windows = slices.Compact(slices.Sorted(slices.Values(windows)))
	events = slices.DeleteFunc(slices.Clone(events), func(e event) bool {
		return window(e) < windows[max(0, len(windows)-keep)] || q.Slides && e.second < now-span
	})
	slices.SortFunc(events, func(a, b event) int {
		return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(tie(a), tie(b)), cmp.Compare(a.name, b.name), cmp.Compare(group(a), group(b)), cmp.Compare(a.id, b.id))
	})
	keepFirsts := func(subject func(event) string) {
		seen := make(map[string]bool)
		events = slices.DeleteFunc(events, func(e event) bool {
			defer func() { seen[subject(e)] = true }()
			return seen[subject(e)]
		})
	}
	if q.Distinct != nil {
		keepFirsts(func(e event) (subject string) {
			for _, column := range q.Distinct {
				subject += map[string]string{"id": e.id, "name": e.name, "table": e.table, "time": fmt.Sprint(e.second)}[column] + ","
			}
			return subject
		})
	}
	if q.Best {
		keepFirsts(func(e event) string { return group(e) + e.name })
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(group(a), group(b)) })
	var row, place int64
	for i, e := range events {
		if row++; i == 0 || group(e) != group(events[i-1]) {
			row = 1
		}
		if row == 1 || e.class != events[i-1].class || tie(e) != tie(events[i-1]) {
			place = row
		}
		if row <= q.Top || q.WithTies && place <= q.Top {
			rows = append(rows, fmt.Sprintf("%d,%s,%s", place, e.name, e.id))
		}
	}
	return rows
}

func (q question) config(t testing.TB, now *int64) Config {
	options := query.Question{
		Rules: suitless, KeepTime: q.Slides, TimeInFiles: q.Slides,
		Flags: query.Flags{Columns: []string{"place", "name", "id"}, Distinct: q.Distinct, TimeFormat: "unix"},
	}
	c := Config{Placing: ranking.Placing{Top: q.Top, WithTies: q.WithTies, BreaksTies: q.TieBreak}, Keep: keep, Slides: q.Slides, MaxBytes: 1 << 20, Meter: new(meter.Meter)}
	if q.Windows {
		options.Window = "1m"
	}
	if q.Tables {
		options.GroupBy = []string{"table"}
	}
	if q.TieBreak {
		options.TieBreak = []string{"time"}
	}
	if q.Slides {
		c.Since = func() time.Time { return time.Unix(*now-span, 0) }
	}
	if q.Distinct != nil {
		c.Steps = append(c.Steps, ranking.Step{Key: key.ByDistinct{BreaksTies: q.TieBreak}, DropsRepeats: true})
	}
	if q.Best {
		c.Steps = append(c.Steps, ranking.Step{Key: key.ByPlayer{BreaksTies: q.TieBreak}})
	}
	var err error
	c.Query, err = query.New(options)
	must(t, err)
	return c
}

func feed(b *Board, events ...event) error {
	var text strings.Builder
	text.WriteString("name,hand,table,id,time\n")
	for _, e := range events {
		fmt.Fprintf(&text, "%s,%s,%s,%s,%d\n", e.name, e.hand, e.table, e.id, e.second)
	}
	ctx := context.Background()
	c, err := codec.New(codec.Options{}, ingest.Client{Query: b.Query})
	if err != nil {
		return err
	}
	scanner := ingest.NewScanner(b.Query, 0)
	r, err := c.NewReader(ctx, codec.Input{Name: "a.csv", Reader: strings.NewReader(text.String()), ChunkSize: 1 << 16})
	for chunk := new(codec.Chunk); err == nil; {
		if err = r.Next(chunk); err == nil {
			err = scanner.Scan(chunk, func(result *query.Result) error { return b.Add(ctx, &result.Batch) })
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func spell(b *Board, view View) []string {
	columns := b.Query.Output(query.Findings{}).Stored()
	rows := codec.Output{Format: "csv", Columns: key.Headings(columns)}.NewEncoder()(nil, key.NewUnpacker(columns).Unpack(new(key.Ranked).SetRecords(view.Rows...)))
	return strings.Fields(string(rows))
}

func TestEachBoardIsTheRankingOfWhatCounts(t *testing.T) {
	distincts := [][]string{nil, nil, {"id"}, {"id", "name"}, {"id", "table", "time"}, {"id", "name", "table", "time"}}
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		coin := func() bool { return random.IntN(2) == 0 }
		q := question{1 + random.Int64N(4), coin(), coin(), coin(), coin(), coin(), coin(), distincts[random.IntN(len(distincts))]}
		now := int64(1_800_000_000)
		board := NewBoard(q.config(t, &now))
		var read []event
		var shown []string
		for round := range 12 {
			now += random.Int64N(60)
			var events []event
			for range random.IntN(25) {
				if events = append(events, randomEvent(random, now)); coin() && len(read) > 0 {
					events = append(events, read[random.IntN(len(read))])
				}
			}
			must(t, feed(board, events...))
			read = append(read, slices.DeleteFunc(events, func(e event) bool { return q.Slides && e.second < now-span })...)
			if random.IntN(4) == 0 {
				before := board
				board = NewBoard(q.config(t, &now))
				board.Restore(before.Facts(), before.Held())
			}
			view, err := board.view()
			must(t, err)
			got, want := spell(board, view), q.answer(read, now)
			if !slices.Equal(got, want) || !view.Changed && !slices.Equal(got, shown) {
				t.Fatalf("seed %d, round %d, %+v, changed %t:\ngot  %v\nwant %v", seed, round, q, view.Changed, got, want)
			}
			shown = got
		}
	}
}

func TestMemoryDoesNotGrowWithTime(t *testing.T) {
	for _, q := range []question{
		{Top: 3, Tables: true, Best: true},
		{Top: 3, Tables: true, Slides: true, WithTies: true},
		{Top: 3, Distinct: []string{"id"}},
		{Top: 3, Windows: true, Distinct: []string{"id"}},
		{Top: 3, Tables: true, Slides: true, Distinct: []string{"id"}},
	} {
		now, random := int64(1_800_000_000), rand.New(rand.NewPCG(1, 1))
		config := q.config(t, &now)
		config.MaxBytes = 32 << 10
		board := NewBoard(config)
		for range 300 {
			now += 60
			events := make([]event, 50)
			for i := range events {
				events[i] = randomEvent(random, now)
			}
			if err := feed(board, events...); err != nil {
				t.Fatalf("%+v: %v", q, err)
			}
		}
		if now += 2 * span; board.tidy() != nil || q.Slides && (board.bytes != 0 || board.copies != nil && len(board.copies.bySubject) > 0) {
			t.Errorf("%+v: %d bytes are left", q, board.bytes)
		}
	}
}

func TestABoardThatMustGrowIsRefused(t *testing.T) {
	config := question{Top: 1, Tables: true, Distinct: []string{"id"}}.config(t, nil)
	config.MaxBytes = 32 << 10
	var events []event
	for id := range 1000 {
		events = append(events, event{name: "amy", hand: "AAKKQ", table: "t", id: fmt.Sprint(id)})
	}
	if err := feed(NewBoard(config), events...); err == nil || !strings.Contains(err.Error(), "naming in --distinct") {
		t.Errorf("got %v", err)
	}
}

func TestChangesAreMarkedAndTheLastIsNotLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		board := NewBoard(question{Top: 2, Best: true}.config(t, nil))
		ctx, stop := context.WithCancel(t.Context())
		fill := func(context.Context) error {
			for _, e := range []event{{name: "amy", hand: "AAKKQ"}, {name: "amy", hand: "AAKKJ"}, {name: "bo", hand: "2479Q"}, {name: "cy", hand: "A2345"}} {
				time.Sleep(time.Minute + time.Millisecond)
				must(t, feed(board, e))
			}
			stop()
			return nil
		}
		var boards []string
		err := board.Run(ctx, time.Second, fill, func(_ context.Context, view View) error {
			if view.Changed {
				boards = append(boards, strings.Join(spell(board, view), ""))
			}
			return nil
		})
		if want := []string{"", "1,amy,", "1,amy,2,bo,", "1,cy,2,amy,"}; !errors.Is(err, context.Canceled) || !slices.Equal(boards, want) {
			t.Errorf("got %q, %v", boards, err)
		}
	})
}
