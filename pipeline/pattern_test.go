package pipeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// enterTree moves to a new folder of files, each of which holds one player who has its name.
func enterTree(t *testing.T, names ...string) {
	var files []member
	for _, name := range names {
		files = append(files, member{name, filepath.Base(name) + " A2345\n"})
	}
	t.Chdir(writeTree(t, files...))
}

func TestPatterns(t *testing.T) {
	enterTree(t, "logs/a.txt", "logs/1/b.txt", "logs/1/c.log", "logs/2/deep/d.txt", "logs/e.txt/f.log", "[x].txt", "x.txt",
		"logs/.g.txt", "logs/.git/h.txt", "logs/_temporary/i.txt", "logs/1/_SUCCESS")
	writeFile(t, "logs", "j.zip", packed(t, "j.zip", member{"k.txt", "k.txt A2345\n"}))
	for inputs, want := range map[string]string{
		"logs/**/*.txt":           "a.txt b.txt d.txt f.log",
		"logs/*/*.txt":            "b.txt",
		"logs/[12]":               "b.txt c.log d.txt",
		"logs/*/":                 "b.txt c.log d.txt f.log",
		"logs/?/{b,c}.*":          "b.txt c.log",
		"**/**/deep/*":            "d.txt",
		"./logs/*.zip":            "k.txt",
		"logs/**":                 "a.txt b.txt c.log d.txt f.log k.txt",
		"logs/1/* logs/1 **/b.t*": "b.txt c.log",
		"[x].txt":                 "[x].txt",
		"[wx].txt":                "x.txt",
	} {
		if got := mustRank(t, Config{Inputs: strings.Fields(inputs)}); strings.Join(strings.Fields(got), " ") != want {
			t.Errorf("%s: got %q, want %q", inputs, got, want)
		}
	}
}

func TestPatternsThatAreMissingInput(t *testing.T) {
	enterTree(t, "logs/a.txt", "logs/.b.csv", "logs/_SUCCESS", "lake/_delta_log/0.json", "lake/day=1/a.txt")
	writeFile(t, "logs", "empty.log", "")
	for _, pattern := range []string{"logs/**/*.csv", "logs/_S*", "absent/*", "logs/a.txt/*"} {
		wantInputError(t, Config{Inputs: []string{"logs/a.txt", pattern}}, pattern+": no file matches")
	}
	wantInputError(t, Config{Inputs: []string{"logs/*.log"}}, "nothing to read")
	wantInputError(t, Config{Inputs: []string{"logs/[a"}}, "no valid pattern")
	wantInputError(t, Config{Inputs: []string{"lake/day=*/*.txt"}}, "a Delta Lake table")
}

func TestPatternLeavesOutTheOutput(t *testing.T) {
	enterTree(t, "a.txt", "out.txt")
	_, err := Rank(t.Context(), Config{Inputs: []string{"*.txt"}, Output: "out.txt"})
	if got, _ := os.ReadFile("out.txt"); err != nil || string(got) != "a.txt\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
