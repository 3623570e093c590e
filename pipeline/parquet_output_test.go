package pipeline

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

func TestParquetCutsTimesToMicrosecondsAndSaysSo(t *testing.T) {
	for _, c := range []struct {
		column, at, want string
		warnings         int
	}{
		{"at:time", "2026-03-01T12:00:00.1234567Z", "2026-03-01T12:00:00.123456Z", 1},
		{"at:time", "1969-12-31T23:59:59.9999999Z", "1969-12-31T23:59:59.999999Z", 1},
		{"at:time", "9999-12-31T23:59:59.9999999Z", "9999-12-31T23:59:59.999999Z", 1},
		{"at:time", "2026-03-01T12:00:00.1234560Z", "2026-03-01T12:00:00.123456Z", 0},
		{"at:text", "2026-03-01T12:00:00.1234567Z", "2026-03-01T12:00:00.1234567Z", 0},
	} {
		for name, run := range map[string]func(context.Context, Config) (Summary, error){"rank": Rank, "score": Score} {
			var log strings.Builder
			output := filepath.Join(t.TempDir(), "out.parquet")
			_, err := run(t.Context(), Config{
				Sources: named("in.jsonl", `{"name":"amy","hand":"A2345","at":"`+c.at+`"}`),
				Columns: []string{"name", "hand", c.column}, Output: output, Logger: zerolog.New(&log),
			})
			must(t, err)
			got := mustRank(t, Config{Inputs: []string{output}, Columns: []string{"at"}, Format: "csv"})
			if got != "at\n"+c.want+"\n" || strings.Count(log.String(), "cut to microseconds") != c.warnings {
				t.Errorf("%s of %s as %s: got %q and the log %q", name, c.at, c.column, got, log.String())
			}
		}
	}
}

func TestEquitiesAndLiveBoardsWarnOfCutTimes(t *testing.T) {
	const spot = `{"spot":1,"name":"amy","hand":"AsKs","at":"2026-03-01T12:00:00.1234567Z"}
{"spot":1,"name":"bob","hand":"QdQh","at":"2026-03-01T12:00:00.1234567Z"}
`
	for name, c := range map[string]struct {
		run    func(context.Context, Config) (Summary, error)
		config Config
	}{
		"equity": {Equity, Config{Sources: named("in.jsonl", spot)}},
		"follow": {Rank, Config{Sources: named("in.jsonl", strings.NewReplacer("AsKs", "A2345", "QdQh", "A2346").Replace(spot)), Top: 3, Follow: true}},
	} {
		var log strings.Builder
		c.config.Columns, c.config.Output, c.config.Logger = []string{"at:time"}, filepath.Join(t.TempDir(), "out.parquet"), zerolog.New(&log)
		_, err := c.run(t.Context(), c.config)
		must(t, err)
		if strings.Count(log.String(), "cut to microseconds") != 1 {
			t.Errorf("%s logged %q", name, log.String())
		}
	}
}

func TestNoTwoColumnsShareALabel(t *testing.T) {
	got := mustRank(t, Config{Sources: named("in.csv", "name,hand,Class,input.class\namy,A2345,a,b\n"), Columns: []string{"input.*", "class"}, Format: "csv"})
	if want := "name,hand,input.Class,input.input.class,class\namy,A2345,a,b,10\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryOutputTakesOnlyUTF8(t *testing.T) {
	lakeWith := func(folder string) []string {
		lake := t.TempDir()
		must(t, os.Mkdir(filepath.Join(lake, folder), 0o755))
		writeFile(t, filepath.Join(lake, folder), "in.txt", "amy A2345\n")
		return []string{lake}
	}
	const table, badName = "name,hand,caf\xe9\namy,A2345,1\n", `the name of the column "caf\xe9" is not valid UTF-8`
	all := []string{"name", "input.*"}
	for _, format := range []string{"csv", "jsonl", "parquet", "html"} {
		for name, c := range map[string]struct {
			config Config
			want   string
		}{
			"a header":         {Config{Columns: all, Sources: named("in.csv", table)}, badName},
			"a key":            {Config{Columns: all, Sources: named("in.jsonl", "{\"name\":\"amy\",\"hand\":\"A2345\",\"caf\xe9\":1}")}, badName},
			"a Go record":      {Config{Columns: all, Records: recordsOf(Record{Name: "amy", Hand: cards("AsKsQsJsTs"), Columns: map[string]any{"caf\xe9": 1}})}, badName},
			"--columns":        {Config{Columns: []string{"caf\xe9"}, Sources: named("in.csv", table)}, badName},
			"--group-by":       {Config{GroupBy: "caf\xe9", Sources: named("in.csv", table)}, badName},
			"a folder's name":  {Config{Columns: all, Inputs: lakeWith("caf%E9=1")}, badName},
			"a folder's value": {Config{Columns: all, Inputs: lakeWith("room=caf%E9")}, `the column "room" is not valid UTF-8`},
		} {
			c.config.Format = format
			if _, _, err := rankToString(c.config); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s to %s: got %v, want %s", name, format, err, c.want)
			}
		}
	}
	if got := mustRank(t, Config{Sources: named("in.csv", table)}); got != "amy\n" {
		t.Errorf("got %q where the output lacks that column", got)
	}
}
