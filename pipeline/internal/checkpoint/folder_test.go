package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFolder(t *testing.T) *Folder {
	f, err := OpenFolder(disk.System{}, t.TempDir())
	must(t, err)
	t.Cleanup(f.Close)
	return f
}

func TestDamageIsToldFromANewerVersion(t *testing.T) {
	const content = `{"rejected":12}`
	f := newFolder(t)
	if _, err := f.load(Progress); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrDamaged) {
		t.Errorf("a missing file gives %v", err)
	}
	must(t, f.save(Progress, Version, func(w io.Writer) error { return writeJSON(w, "", map[string]int{"rejected": 12}) }))
	path := filepath.Join(f.dir, Progress)
	saved, err := os.ReadFile(path)
	must(t, err)
	outcome := func(file string) string {
		must(t, os.WriteFile(path, []byte(file), 0o600))
		defer f.closeFiles()
		loaded, err := f.load(Progress)
		if newer, ok := errors.AsType[*NewerError](err); ok && !errors.Is(err, ErrDamaged) {
			return fmt.Sprint("version ", newer.Version)
		} else if errors.Is(err, ErrDamaged) {
			return "damaged"
		}
		must(t, err)
		text, err := io.ReadAll(io.NewSectionReader(loaded, 0, loaded.Size()))
		must(t, err)
		return string(text)
	}

	head := fmt.Sprintf(`{"version":%d`, Version)
	rest := strings.TrimPrefix(string(saved), head)
	for file, want := range map[string]string{
		string(saved):         content,
		`{"version":1` + rest: content,
		fmt.Sprintf(`{"version":%d%s`, Version+1, rest): fmt.Sprint("version ", Version+1),
		`{"version":99,"laid out":"in another way"}`:    "version 99",
		string(saved) + "more":                          "damaged",
	} {
		if got := outcome(file); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
	for at := range saved {
		if got := outcome(string(saved[:at])); got != "damaged" {
			t.Errorf("%q: got %s", saved[:at], got)
		}
		flipped := slices.Clone(saved)
		flipped[at] ^= 1
		if flipped[at] == '0'+Version+1 && at == len(`{"version":`) { // which is a newer version
			continue
		}
		// The checksum covers only the content. Some flips around the content do no harm.
		isHarmless := at == len(head)-1 || at == strings.Index(string(saved), content)-1 || at >= len(saved)-len(envelopeEnd)
		if got := outcome(string(flipped)); got != "damaged" && (!isHarmless || got != content) {
			t.Errorf("%q: got %s", flipped, got)
		}
	}
}

func TestALogIsCutBackToItsMark(t *testing.T) {
	f := newFolder(t)
	// resume returns the whole log, once it has gone on from a mark with a line.
	resume := func(from disk.Checksum, line string) (disk.Checksum, string) {
		defer f.closeFiles()
		log, err := f.OpenLog(Rejects, from)
		must(t, err)
		_, err = log.WriteString(line)
		must(t, err)
		mark, err := log.Mark()
		must(t, err)
		var whole strings.Builder
		must(t, log.CopyTo(&whole))
		return mark, whole.String()
	}
	first, _ := resume(disk.Checksum{}, "kept\n")
	resume(first, "written after the last checkpoint\n")
	second, whole := resume(first, "next\n")
	path := filepath.Join(f.dir, Rejects)
	stored, err := os.ReadFile(path)
	if must(t, err); whole != "kept\nnext\n" || string(stored) != whole {
		t.Errorf("the log is %q, and its file %q", whole, stored)
	}
	if _, whole := resume(second, ""); whole != "kept\nnext\n" {
		t.Errorf("after a second resume, the log is %q", whole)
	}
	for _, damaged := range []string{"kept\nnExt\n", "kept\n", ""} {
		must(t, os.WriteFile(path, []byte(damaged), 0o600))
		if _, err := f.OpenLog(Rejects, second); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: got %v", damaged, err)
		}
	}
}

func TestOneJobHoldsAFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	first, err := OpenFolder(disk.System{}, dir)
	must(t, err)
	for _, name := range []string{Job, Progress, Runs, Rejects, "notes.txt"} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	for range 2 { // neither a refusal nor clearing the folder may free the lock
		if _, err := OpenFolder(disk.System{}, dir); err == nil || !strings.Contains(err.Error(), "another job holds this folder") {
			t.Fatalf("got %v", err)
		}
		must(t, first.Clear())
	}
	first.Close()
	second, err := OpenFolder(disk.System{}, dir)
	must(t, err)
	second.Close()
	if left, err := os.ReadDir(dir); err != nil || len(left) != 1 || left[0].Name() != "notes.txt" {
		t.Errorf("the folder has %v, %v", left, err)
	}
}
