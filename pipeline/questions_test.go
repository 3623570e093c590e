package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

// A modelRow is one player of an event, with the text of every column.
type modelRow struct {
	cells  map[string]string
	class  engine.Class
	at     time.Time
	window time.Time
}

// number gives 0 for an empty cell.
func (r modelRow) number(column string) float64 {
	number, _ := strconv.ParseFloat(r.cells[column], 64)
	return number
}

func (r modelRow) list(columns []string) (cells []string) {
	for _, column := range columns {
		cells = append(cells, r.cells[column])
	}
	return cells
}

var modelFilters = map[string]func(modelRow) bool{
	`stake >= 2`:                       func(r modelRow) bool { return r.number("stake") >= 2 },
	`stake != 2.5`:                     func(r modelRow) bool { return r.cells["stake"] != "" && r.number("stake") != 2.5 },
	`stake == nil or stake * 3 == 0.3`: func(r modelRow) bool { return r.cells["stake"] == "" || r.cells["stake"] == "0.1" },
	`table in ["north", "é"]`:          func(r modelRow) bool { return r.cells["table"] == "north" || r.cells["table"] == "é" },
	`not (table startsWith "north")`:   func(r modelRow) bool { return !strings.HasPrefix(r.cells["table"], "north") },
	`deal.id % 3 > 0 and seat < 2`:     func(r modelRow) bool { return int(r.number("deal.id"))%3 > 0 && r.number("seat") < 2 },
	`hole_used == 2 or pocket_pair`:    func(r modelRow) bool { return r.cells["hole_used"] == "2" },
	`class > 3000 and name != "p1"`:    func(r modelRow) bool { return r.class > 3000 && r.cells["name"] != "p1" },
	`time < "2026-11-01T06:00:00Z"`:    func(r modelRow) bool { return r.at.Unix() < 1793512800 },
}

// modelFloors are the worst classes of hold'em that are at least each hand.
var modelFloors = map[string]engine.Class{"": 7462, "two-pair": 3325, "straight": 1609, "AAAJJ": 169}

var modelWindows = map[string]func(time.Time) time.Time{
	"":    func(time.Time) time.Time { return time.Time{} },
	"15m": func(at time.Time) time.Time { return at.Truncate(15 * time.Minute) },
	"1h":  func(at time.Time) time.Time { return at.Add(-time.Duration(60*at.Minute()+at.Second()) * time.Second) },
	"1d":  func(at time.Time) time.Time { return daysBefore(at, 0) },
	"1w":  func(at time.Time) time.Time { return daysBefore(at, (int(at.Weekday())+6)%7) },
	"1mo": func(at time.Time) time.Time { return daysBefore(at, at.Day()-1) },
}

func daysBefore(at time.Time, days int) time.Time {
	return time.Date(at.Year(), at.Month(), at.Day()-days, 0, 0, 0, 0, at.Location())
}

var modelTieBreaks = map[string]func(a, b modelRow) int{
	"time":       func(a, b modelRow) int { return a.at.Compare(b.at) },
	"table:desc": func(a, b modelRow) int { return cmp.Compare(b.cells["table"], a.cells["table"]) },
	"stake:number:desc": func(a, b modelRow) int {
		return cmp.Or(cmp.Compare(min(len(b.cells["stake"]), 1), min(len(a.cells["stake"]), 1)), cmp.Compare(b.number("stake"), a.number("stake")))
	},
	"deal.id": func(a, b modelRow) int { return cmp.Compare(a.number("deal.id"), b.number("deal.id")) },
}

func keyOf[V any](all map[string]V) *rapid.Generator[string] {
	return rapid.SampledFrom(slices.Sorted(maps.Keys(all)))
}

func someOf(t *rapid.T, label string, most int, each *rapid.Generator[string]) []string {
	return rapid.SliceOfNDistinct(each, 0, most, rapid.ID).Draw(t, label)
}

func drawQuestion(t *rapid.T) Config {
	c := drawConfig(t)
	c.Rules, c.Format, c.NoFormulaGuard = "holdem", "tsv", true
	c.Where = someOf(t, "where", 2, keyOf(modelFilters))
	c.AtLeast = rapid.SampledFrom([]string{"", "", "", "two-pair", "straight", "AAAJJ"}).Draw(t, "at least")
	c.GroupBy = strings.Join(someOf(t, "group by", 2, rapid.SampledFrom([]string{"table", "deal.id", "stake", "category", "hole_used"})), ",")
	if rapid.Bool().Draw(t, "has windows") {
		c.Window = keyOf(modelWindows).Draw(t, "window")
	}
	c.TimeZone = rapid.SampledFrom([]string{"UTC", "America/New_York", "Europe/Berlin", "Asia/Kathmandu"}).Draw(t, "zone")
	c.Distinct = rapid.SampledFrom([][]string{nil, nil, {"deal.id", "seat"}, {"name"}, {"table", "stake"}}).Draw(t, "distinct")
	c.TieBreak = someOf(t, "tie-break", 2, keyOf(modelTieBreaks))
	c.BestPerPlayer = rapid.Bool().Draw(t, "best per player")
	c.Columns = append([]string{"place", "name"}, someOf(t, "columns", 4,
		rapid.SampledFrom([]string{"class", "hand", "table", "deal.id", "stake", "time", "hole_used"}))...)
	if c.Window != "" {
		c.Columns = append(c.Columns, "window")
	}
	return c
}

func modelRows(t failer, rules *engine.Rules, events []event, c Config) (rows []modelRow) {
	zone, err := time.LoadLocation(c.TimeZone)
	must(t, err)
	for _, e := range events {
		at, err := time.Parse(time.RFC3339, e.Time)
		must(t, err)
		window := modelWindows[c.Window](at.In(zone))
		for _, p := range e.Players {
			hand, err := rules.Parse([]byte(strings.Join(p.Cards, "")), []byte(e.Board))
			must(t, err)
			class := rules.Evaluate(&hand)
			used, _ := rules.HoleCardsUsed(&hand)
			rows = append(rows, modelRow{class: class, at: at, window: window, cells: map[string]string{
				"deal.id": fmt.Sprint(e.Deal.ID), "table": e.Table, "time": e.Time, "stake": e.Stake, "window": window.Format(time.RFC3339),
				"name": p.Name, "hand": strings.Join(p.Cards, ""), "seat": fmt.Sprint(p.Seat),
				"class": fmt.Sprint(int(class)), "category": rules.Category(class), "hole_used": fmt.Sprint(used),
			}})
		}
	}
	return rows
}

func keepFirsts(rows []modelRow, columns []string) []modelRow {
	seen := map[string]bool{}
	return slices.DeleteFunc(rows, func(r modelRow) bool {
		key := strings.Join(r.list(columns), "\t")
		again := seen[key]
		seen[key] = true
		return again
	})
}

// modelAnswer is the oracle. It takes each step on all rows, in memory.
func modelAnswer(rows []modelRow, c Config) (answer string, counts Summary) {
	groups := strings.FieldsFunc(c.GroupBy, func(char rune) bool { return char == ',' })
	carried := slices.DeleteFunc(slices.Clone(c.Columns[2:]), func(name string) bool { return name == "window" || slices.Contains(groups, name) })
	byGroup := func(a, b modelRow) int {
		return cmp.Or(a.window.Compare(b.window), slices.Compare(a.list(groups), b.list(groups)))
	}
	byHand := func(a, b modelRow) int {
		order := cmp.Compare(a.class, b.class)
		for _, column := range c.TieBreak {
			order = cmp.Or(order, modelTieBreaks[column](a, b))
		}
		return order
	}
	counts.Read = int64(len(rows))
	rows = slices.DeleteFunc(rows, func(r modelRow) bool {
		return r.class > modelFloors[c.AtLeast] || slices.ContainsFunc(c.Where, func(text string) bool { return !modelFilters[text](r) })
	})
	counts.Filtered = counts.Read - int64(len(rows))
	slices.SortFunc(rows, func(a, b modelRow) int {
		return cmp.Or(byHand(a, b), cmp.Compare(a.cells["name"], b.cells["name"]), byGroup(a, b), slices.Compare(a.list(carried), b.list(carried)))
	})
	if c.Distinct != nil {
		rows = keepFirsts(rows, c.Distinct)
	}
	counts.Ranked = int64(len(rows))
	counts.Duplicates = counts.Read - counts.Filtered - counts.Ranked
	slices.SortStableFunc(rows, byGroup)
	if c.BestPerPlayer {
		rows = keepFirsts(rows, append([]string{"name", "window"}, groups...))
	}
	lines, places := []string{strings.Join(c.Columns, "\t")}, map[string]int64{}
	for i, r := range rows {
		if i > 0 && byGroup(rows[i-1], r) != 0 {
			clear(places)
		}
		if places["ordinal"]++; places["ordinal"] == 1 || byHand(rows[i-1], r) != 0 {
			places["competition"] = places["ordinal"]
			places["dense"]++
		}
		if c.Top == 0 || places["ordinal"] <= c.Top || c.WithTies && places["competition"] <= c.Top {
			r.cells["place"] = fmt.Sprint(places[c.Ties])
			lines = append(lines, strings.Join(r.list(c.Columns), "\t"))
		}
	}
	return strings.Join(lines, "\n") + "\n", counts
}

func TestQuestionsAgreeWithTheModel(t *testing.T) {
	rules, err := engine.Lookup("holdem")
	must(t, err)
	newDir, resumed := t.TempDir, 0
	check(t, 80, func(t *rapid.T) {
		dir := newDir()
		events, config := drawEvents(t, rules), drawQuestion(t)
		form := keyOf(eventForms).Draw(t, "form")
		eventForms[form](t, dir, events, &config)
		if saves := rapid.IntRange(0, 3).Draw(t, "checkpoints before the kill"); saves > 0 {
			config.Checkpoint = filepath.Join(dir, "job")
			killed := config
			killed.resize, killed.Workers = tiny, 2
			killed.fs, _ = failing(1+saves, syscall.EIO, func(op, path string) bool {
				return op == "rename" && filepath.Base(path) == checkpoint.Progress
			})
			_, _, _ = rankToString(killed)
		}
		got, summary, err := rankToString(config)
		must(t, err)
		want, counts := modelAnswer(modelRows(t, rules, events, config), config)
		if got != want {
			t.Fatalf("got\n%.600s\nwant\n%.600s", got, want)
		}
		unread := counts.Read - summary.Read // in folders that --where rules out
		if summary.Ranked != counts.Ranked || summary.Duplicates != counts.Duplicates || summary.Filtered+unread != counts.Filtered ||
			summary.Ignored != summary.Filtered+summary.Duplicates || unread != 0 && !strings.HasPrefix(form, "lake") {
			t.Fatalf("got the counts %+v, want %+v", summary, counts)
		}
		resumed += int(min(summary.Resumed, 1))
	})
	if resumed == 0 {
		t.Error("no job resumed")
	}
}
