package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// A recipe is a command, which may go on after a backslash, and then its output.
var recipe = regexp.MustCompile("(?s)```console\n\\$ (.*?[^\\\\])\n(.*?)```")

// The CI step spark installs these programs, and sets TEST_PYTHON.
var needsPython = regexp.MustCompile(`\b(python|duckdb) `)

func TestRecipes(t *testing.T) {
	for _, page := range []string{"recipes.md", "hand-histories.md", "standings.md", "tournaments.md", "equity.md", "export.md"} {
		runRecipes(t, "../..", page)
	}
}

// Each release keeps the recipes of its docs, beside the files that they read.
func TestRecipesOfEveryRelease(t *testing.T) {
	releases, err := filepath.Glob("../../.ci/releases/*")
	if err != nil || len(releases) == 0 {
		t.Fatalf("found no recorded release: %v", err)
	}
	for _, root := range releases {
		runRecipes(t, root, "recipes.md")
	}
}

func runRecipes(t *testing.T, root, name string) {
	page, err := os.ReadFile(filepath.Join(root, "docs", name))
	recipes := recipe.FindAllStringSubmatch(string(page), -1)
	if err != nil || len(recipes) == 0 {
		t.Fatalf("found no recipe: %v", err)
	}
	for _, r := range recipes {
		if needsPython.MatchString(r[1]) && os.Getenv("TEST_PYTHON") == "" {
			continue
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", r[1])
		command.Dir = root
		if got, err := command.CombinedOutput(); err != nil || string(got) != r[2] {
			t.Errorf("%s: got %v and\n%swant\n%s", r[1], err, got, r[2])
		}
	}
}
