package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
)

// scoredByHand adds to each row of CSV what the rules give for its cards.
func scoredByHand(t *testing.T, table string) string {
	rules, _ := engine.Lookup("holdem")
	lines := strings.Split(strings.TrimSpace(table), "\n")
	scored := []string{lines[0] + ",category,class"}
	for _, line := range lines[1:] {
		cells := strings.Split(line, ",")
		class, err := rules.Score([]byte(cells[1]), []byte(cells[2]))
		must(t, err)
		scored = append(scored, fmt.Sprintf("%s,%s,%d", line, rules.Category(class), class))
	}
	return strings.Join(scored, "\n") + "\n"
}

func smallChunks(b *budget.Budget) { b.ChunkSize, b.BatchRows = 999, 7 }

func TestScoreKeepsTheOrderOfEveryFormat(t *testing.T) {
	tournament := Tournament{Records: 3000, Rules: "holdem", Format: "csv"}
	want := scoredByHand(t, generated(t, tournament))
	for _, name := range []string{"in.csv", "in.tsv.gz", "in.jsonl.zst", "in.parquet"} {
		tournament.Format, tournament.Output = "", filepath.Join(t.TempDir(), name)
		must(t, Generate(t.Context(), tournament))
		for workers := 1; workers <= 4; workers += 3 {
			got, summary := dealsJob(Score).text(t, Config{Inputs: []string{tournament.Output}, Rules: "holdem", Workers: workers, resize: smallChunks})
			if got != want || summary.Written != 3000 || summary.RunsSpilled != 0 {
				t.Errorf("%s, %d workers: %+v\n%.200s", name, workers, summary, got)
			}
		}
	}
}

func TestScoreWritesEveryFormat(t *testing.T) {
	table := generated(t, Tournament{Records: 3000, Rules: "holdem", Format: "csv"})
	input := writeFile(t, t.TempDir(), "in.csv", table)
	for _, name := range []string{"out.csv.gz", "out.jsonl", "out.parquet", "out.xlsx"} {
		config := Config{Inputs: []string{input}, Rules: "holdem", Output: filepath.Join(t.TempDir(), name), Workers: 3, resize: smallChunks}
		_, err := Score(t.Context(), config)
		must(t, err)
		if got, _ := dealsJob(Score).text(t, Config{Inputs: []string{config.Output}, Rules: "holdem", Columns: []string{"input.*"}}); got != scoredByHand(t, table) {
			t.Errorf("%s: got\n%.200s", name, got)
		}
	}
}

func TestScore(t *testing.T) {
	for _, c := range []struct {
		name, file, text string
		config           Config
		want             string
	}{
		{"no names", "a.csv", "id,hand\n7,23457\n3,AAAAK\n", Config{}, "id,hand,category,class 7,23457,high-card,1894 3,AAAAK,four-of-a-kind,155"},
		{"lines of text", "a.txt", "amy 23457\nbo AAAAK\n", Config{}, "name,hand,category,class amy,23457,high-card,1894 bo,AAAAK,four-of-a-kind,155"},
		{"no rows", "a.csv", "id,hand\n", Config{}, "id,hand,category,class"},
		{"no row that passes", "a.jsonl", `{"id":1,"hand":"AAAAK"}`, Config{Where: []string{"class == 1"}}, "id,hand,category,class"},
		{"a column of our name", "a.csv", "class,hand\nfirst,AAAAK\n", Config{}, "class,hand,category,class_1 first,AAAAK,four-of-a-kind,155"},
		{"a filter", "a.csv", "id,hand\n7,23457\n3,AAAAK\n", Config{Where: []string{"class < 200"}, Columns: []string{"id"}}, "id 3"},
		{"a bad row", "a.csv", "id,hand\n7,23457\n5,AA\n3,AAAAK\n", Config{OnError: "skip", Columns: []string{"id"}}, "id 7 3"},
		{"types and nulls", "a.jsonl", `{"id":1.5,"on":true,"note":null,"tags":[1],"hand":"AAAAK"}` + "\n", Config{Format: "jsonl"},
			`{"id":1.5,"on":true,"note":null,"tags":[1],"hand":"AAAAK","category":"four-of-a-kind","class":155}`},
		{"a list", "a.jsonl", `{"deal":1,"players":[{"hand":"23457"},{"hand":"AAAAK"}]}` + "\n", Config{Unnest: "players"},
			"deal,hand,category,class 1,23457,high-card,1894 1,AAAAK,four-of-a-kind,155"},
	} {
		c.config.Inputs = []string{writeFile(t, t.TempDir(), c.file, c.text)}
		if got, _ := dealsJob(Score).text(t, c.config); strings.Join(strings.Fields(got), " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, strings.Join(strings.Fields(got), " "), c.want)
		}
	}
}

func TestScoreOfAColumnThatComesLate(t *testing.T) {
	const early = 40_000
	text := strings.Repeat(`{"id":1,"hand":"AAAAK"}`+"\n", early) + `{"id":2,"hand":"AAAAK","note":"late"}` + "\n"
	want := "id,hand,note\n" + strings.Repeat("1,AAAAK,\n", early) + "2,AAAAK,late\n"
	config := Config{Inputs: []string{writeFile(t, t.TempDir(), "in.jsonl", text)}, Columns: []string{"input.*"}, Format: "csv"}
	if got, summary := dealsJob(Score).text(t, config); got != want || summary.Read != early+1 || summary.Written != early+1 {
		t.Errorf("to a stream: got %+v\n%.100s", summary, got)
	}
	config.Output = filepath.Join(t.TempDir(), "out.csv")
	if summary, err := Score(t.Context(), config); err != nil || readFile(t, config.Output) != want || summary.Written != early+1 {
		t.Errorf("to a file: got %+v, %v", summary, err)
	}

	// A stream cannot be read again, and the column must not be lost in silence.
	must(t, os.Remove(config.Output))
	config.Inputs, config.Sources = nil, named("in.jsonl", text)
	_, err := Score(t.Context(), config)
	if bad, ok := errors.AsType[*InputError](err); !ok || !strings.Contains(bad.Reason, `the column "note"`) {
		t.Errorf("from a stream: got %v", err)
	}
	if _, err := os.Stat(config.Output); err == nil {
		t.Error("a part of the output is left")
	}
}

func TestScoreStopsAtABadRow(t *testing.T) {
	rows := slices.Repeat([]string{"1,AAAAK"}, 5000)
	rows[3000] = "2,AA"
	got, _, err := dealsJob(Score).toString(Config{Sources: named("in.csv", "id,hand\n"+strings.Join(rows, "\n")), Format: "csv", Workers: 4, resize: smallChunks})
	if bad, ok := errors.AsType[*InputError](err); !ok || fmt.Sprint(bad.Position) != "3002" || strings.Count(got, "\n") > 3001 {
		t.Errorf("got %v after %d lines", err, strings.Count(got, "\n"))
	}
}

func TestScoreReadsAndWritesTopics(t *testing.T) {
	in := newTopic(t, 1)
	in.produce(messages(0, `{"id":7,"hand":"23457"}`, `{"id":3,"hand":"AAAAK"}`))
	out, config := in.sibling(1), in.config()
	config.Output, config.Columns = out.url, []string{"id:number", "category"}
	_, err := Score(t.Context(), config)
	must(t, err)
	if got := wholeRanking(t, out.readBack()); got != `{"id":7,"category":"high-card"}`+"\n"+`{"id":3,"category":"four-of-a-kind"}`+"\n" {
		t.Errorf("got %s", got)
	}
}

func TestScoreRefusesWhatNeedsASort(t *testing.T) {
	for field, config := range map[string]Config{
		"Top": {Top: 3}, "GroupBy": {GroupBy: "id"}, "Checkpoint": {Checkpoint: t.TempDir()}, "Format": {Format: "html"},
	} {
		config.Inputs = []string{"../docs/examples/hands.txt"}
		_, _, err := dealsJob(Score).toString(config)
		if wrong, ok := errors.AsType[*UsageError](err); !ok || wrong.Field != field {
			t.Errorf("%s: got %v", field, err)
		}
	}
}

func TestScoreLosesNoCellOfAColumnWithNoName(t *testing.T) {
	if got, _ := dealsJob(Score).text(t, Config{Sources: named("in.csv", "id,hand,,\n7,AAAAK,,\n")}); got != "id,hand,category,class\n7,AAAAK,four-of-a-kind,155\n" {
		t.Errorf("got %q", got)
	}
	_, _, err := dealsJob(Score).toString(Config{Sources: named("in.csv", "id,hand,\n7,AAAAK,keep me\n")})
	if !strings.Contains(fmt.Sprint(err), "or its column a name") {
		t.Errorf("got %v", err)
	}
}

func TestScoreHasTheSameTypesWhicheverRowsPass(t *testing.T) {
	input := writeFile(t, t.TempDir(), "in.jsonl", `{"id":1,"on":true,"hand":"AAAAK"}`+"\n")
	for _, filter := range []string{"id == 1", "id == 2"} {
		config := Config{Inputs: []string{input}, Where: []string{filter}, Output: filepath.Join(t.TempDir(), "out.parquet")}
		_, err := Score(t.Context(), config)
		must(t, err)
		content := readFile(t, config.Output)
		file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)))
		must(t, err)
		if fields := file.Schema().Fields(); fields[0].Type().Kind() != parquet.Int64 || fields[1].Type().Kind() != parquet.Boolean {
			t.Errorf("%s: got %v", filter, file.Schema())
		}
	}
}
