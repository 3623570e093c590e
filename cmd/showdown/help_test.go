package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestHelpIsInGroups(t *testing.T) {
	root := string(output(t, "--help"))
	if strings.Contains(root, "\nCommands:") {
		t.Errorf("some command is in no group:\n%s", root)
	}
	all := root
	for _, group := range commandGroups {
		for name := range strings.FieldsSeq(group.names) {
			all += string(output(t, name, "--help"))
		}
	}
	if strings.Contains(all, "[=") {
		t.Error("a switch is shown with a value")
	}
	for _, group := range flagGroups {
		for name := range strings.FieldsSeq(group.names) {
			if !regexp.MustCompile(`\n` + group.title + `:\n(?: .*\n)*? +(?:-., )?--` + strings.Replace(name, "*", `\S*`, 1) + ` `).MatchString(all) {
				t.Errorf("no command has --%s under %s", name, group.title)
			}
		}
	}
}
