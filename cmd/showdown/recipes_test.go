package main

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// A recipe is a command, which may go on after a backslash, and then its output.
var recipe = regexp.MustCompile("(?s)```console\n\\$ (.*?[^\\\\])\n(.*?)```")

func TestRecipes(t *testing.T) {
	for _, page := range []string{"recipes.md", "hand-histories.md"} {
		runRecipes(t, "../../docs/"+page)
	}
}

func runRecipes(t *testing.T, path string) {
	page, err := os.ReadFile(path)
	recipes := recipe.FindAllStringSubmatch(string(page), -1)
	if err != nil || len(recipes) == 0 {
		t.Fatalf("found no recipe: %v", err)
	}
	for _, r := range recipes {
		command := exec.CommandContext(t.Context(), "sh", "-c", r[1])
		command.Dir = "../.."
		if got, err := command.CombinedOutput(); err != nil || string(got) != r[2] {
			t.Errorf("%s: got %v and\n%swant\n%s", r[1], err, got, r[2])
		}
	}
}
