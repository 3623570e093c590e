package pipeline

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/budget"
)

func TestNamesStayText(t *testing.T) {
	const hands = "=A1\tA2345\n-150\tA2345\n-1+1\tA2345\n@x\tA2345\na,\"b\" \\\tA2345\n李\u202e\tA2345\n"
	for format, want := range map[string]string{
		"csv":   "name\n'-1+1\n-150\n'=A1\n'@x\n\"a,\"\"b\"\" \\\"\n李\u202e\n",
		"table": "name\n-1+1\n-150\n=A1\n@x\na,\"b\" \\\n\"李\\u202e\"\n",
		"jsonl": `{"name":"-1+1"}` + "\n" + `{"name":"-150"}` + "\n" + `{"name":"=A1"}` + "\n" + `{"name":"@x"}` + "\n" +
			`{"name":"a,\"b\" \\"}` + "\n{\"name\":\"李\u202e\"}\n",
	} {
		if got := mustRank(t, Config{Sources: named("in", hands), Format: format, Columns: []string{"name"}}); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
	unguarded := mustRank(t, Config{Sources: named("in", hands), Format: "csv", NoFormulaGuard: true})
	if strings.Contains(unguarded, "'") {
		t.Errorf("guarded all the same: %s", unguarded)
	}
}

func TestTableAlignsWideCharacters(t *testing.T) {
	got := mustRank(t, Config{Sources: named("in", "李李李 A2345\nbo 22345\n"), Format: "table", Columns: []string{"name", "place"}})
	if want := "name    place\n李李李      1\nbo          2\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestReplacedFileKeepsLinkAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	dir := t.TempDir()
	target, link := writeFile(t, dir, "target", "old"), filepath.Join(dir, "link")
	must(t, os.Symlink(target, link))
	_, err := Rank(t.Context(), Config{Sources: named("in", "amy A2345"), Output: link})
	must(t, err)
	info, err := os.Stat(target)
	must(t, err)
	if readFile(t, target) != "amy\n" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target holds %q with mode %v", readFile(t, target), info.Mode())
	}
}

func TestAPacedTableHasOneHeader(t *testing.T) {
	tournament := Tournament{Records: 3, Format: "csv"}
	want := generated(t, tournament)
	tournament.Rate = 20
	if got := generated(t, tournament); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTopNeedsNoSpill(t *testing.T) {
	for name, text := range map[string]string{
		"random":    generated(t, Tournament{Records: 50_000}),
		"all equal": strings.Repeat("amy A2345\n", 50_000),
	} {
		config := Config{Sources: named("in", text), Top: 100, resize: func(b *budget.Budget) { b.BufferSize = 64 << 10 }}
		_, summary, err := rankToString(config)
		if err != nil || summary.RunsSpilled != 0 || summary.Written != 100 {
			t.Errorf("%s: %v, %+v", name, err, summary)
		}
	}
}
