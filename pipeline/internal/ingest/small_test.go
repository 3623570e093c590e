package ingest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// readFolder returns all that the accounting found.
func readFolder(t *testing.T, dir string, oneByOne, skip bool) string {
	inputs, err := location.OpenInputs(t.Context(), &location.Env{FS: disk.System{}}, []string{dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer inputs.Close()
	var rejects strings.Builder
	source := namesOnly(t, inputs, 2000)
	source.PerBlock = oneByOne
	r, state := new(recorder), State{Tally: NewTally(&source.Query.Classes)}
	err = Read(t.Context(), Config{
		SourceConfig: source, BadRecords: BadRecords{Skip: skip, List: &rejects},
	}, &state, []Collector{r, r, r})
	if err != nil {
		return fmt.Sprint(err, rejects.String())
	}
	return fmt.Sprint(r.records.Load(), state.Bookmark.Input, state.Tally, rejects.String())
}

func TestSmallFilesAreAccountedForInOrder(t *testing.T) {
	dir := t.TempDir()
	write := func(number int, text string) {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%03d", number)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var expands bytes.Buffer
	w := gzip.NewWriter(&expands)
	_, _ = w.Write([]byte(strings.Repeat("700\n"+strings.Repeat("amy A2345\nbad\n", 350), 3)))
	_ = w.Close()
	for i := range 300 {
		write(i, []string{"amy A2345\n", "", "2\nbo 22345\nbad\n", "amy A2345\n", strings.Repeat("eli 33345\n", i), "bo 22345"}[i%6])
	}
	write(130, expands.String())
	for _, c := range []struct{ broken, want string }{
		{"amy A2345", "1050"}, {"3\namy A2345\n", "the count says 3"}, {expands.String()[:40], "cut short"},
	} {
		write(200, c.broken)
		for _, skip := range []bool{true, false} {
			got, want := readFolder(t, dir, false, skip), readFolder(t, dir, true, skip)
			if got != want || skip && !strings.Contains(got, c.want) {
				t.Errorf("got %.300s\nwant %.300s", got, want)
			}
		}
	}
}
