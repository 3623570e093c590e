//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStandardInputIsReadOnce(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "hands.txt")
	content := strings.Repeat("amy AAKKQ\n", 60_000) // more than a look at a stream takes
	must(t, os.WriteFile(path, []byte(content), 0o600))
	for _, c := range []struct {
		piped  bool
		inputs []string
	}{
		{false, []string{path, "-"}}, {false, []string{"-", path}}, {false, []string{"-", dir}}, {false, []string{"-", "-"}},
		{false, []string{"/dev/stdin", path}}, {false, []string{"-", "/dev/stdin"}},
		{true, []string{"-", "-"}}, {true, []string{"-", "/dev/stdin"}}, {true, []string{"/dev/stdin", "/dev/fd/0"}},
	} {
		file, err := os.Open(path)
		must(t, err)
		command := showdown(t, append([]string{"rank"}, c.inputs...)...)
		if command.Stdin = file; c.piped {
			command.Stdin = strings.NewReader(content)
		}
		if out, err := command.Output(); err != nil || string(out) != strings.Repeat("amy\n", 60_000) {
			t.Errorf("%+v: got %d rows, %v", c, strings.Count(string(out), "\n"), err)
		}
		must(t, file.Close())
	}
}

func TestCardTableTakesNoAddress(t *testing.T) {
	for _, name := range []string{"deal", "beat"} {
		if out, err := showdown(t, name, "gs://room/a.txt").CombinedOutput(); err == nil || !strings.Contains(string(out), "reads only a file") {
			t.Errorf("%s: got %q, %v", name, out, err)
		}
	}
}
