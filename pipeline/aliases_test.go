package pipeline

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// dealsUnder returns the club's players and their deals, or the error of the aliases.
func dealsUnder(t *testing.T, aliases, encoding string) string {
	var out bytes.Buffer
	_, err := Standings(t.Context(), Config{
		Inputs: []string{"../docs/examples/club"}, Aliases: writeFile(t, t.TempDir(), "aliases.csv", aliases), Encoding: encoding,
		By: "deals", Columns: []string{"name", "deals"}, Format: "csv", Sink: WriterSink(&out),
	})
	if _, isInput := errors.AsType[*InputError](err); isInput {
		return err.Error()
	}
	must(t, err)
	return strings.TrimPrefix(out.String(), "name,deals\n")
}

func TestAliasesAreReadAsAnyCSV(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("alias\tname\r\nBo\tAmy\r\n")
	must(t, err)
	for _, aliases := range []string{
		"\uFEFFAlias,Name\r\nBo, Amy\r\n\r\n", "Bo;Amy", "alias;name\nBo;Amy\n", "Bo\tAmy\r", "sep=|\nBo|Amy\n", wide,
		"name,alias\nAmy,Bo\n", "since,alias,name,note\n2026,Bo,Amy\n", "Our aliases;\n;\nalias;name\nBo;Amy\nalias;name\n",
		"# who is who\n\"Bo\",\"Amy\",\n", "Smith, Jo;Jo\nBo;Amy\n", "Bo,Amy\nalias,name\nJo,Joe\n",
	} {
		if got := dealsUnder(t, aliases, ""); got != "Amy,2\nDev,2\nCleo,1\n" {
			t.Errorf("%q: got %q", aliases, got)
		}
	}
	for _, aliases := range []string{"Dev,Zo\xeb\n", "Dev,Zoë\n"} {
		if got := dealsUnder(t, aliases, "windows-1252"); !strings.Contains(got, "Zoë,2\n") {
			t.Errorf("%q: got %q", aliases, got)
		}
	}
}

func TestAliases(t *testing.T) {
	for aliases, want := range map[string]string{
		"Bo,Cleo\nCleo,Zed\nDev,Dev\n": "Amy,2\nDev,2\nZed,1\n",
		"Bo,Amy\nAmy,Bo\n":             "circle",
		"Bo,Amy\nBo,Dev\n":             `aliases.csv:2: "Bo" is an alias of both`,
		"Bo;Amy\nDev\n":                `aliases.csv:2: expected alias;name, not "Dev"`,
		"Bo,Amy,Dev\n":                 "aliases.csv:1: expected alias,name",
		"Bo,\n":                        "aliases.csv:1: the alias or the name is empty",
		"Bo,\"A\nmy\"\n":               "control character",
		"Dev,Zo\xeb\n":                 "--encoding",

		strings.Repeat("Bo,Amy\n", 150_000): "limit of 1 MiB",

		"amy,Amelia\n":             `no player is named "amy", and "Amy" differs only in case`,
		"Bo,AMY\n":                 `no player is named "AMY", and "Amy" differs only in case`,
		"amy,Amelia\nAmy,Amy\n":    "Amy,2\n",
		"amy,Amelia\nAmy,Amelia\n": "Amelia,2\n",
		"Amy,amy\n":                "amy,2\n",
	} {
		if got := dealsUnder(t, aliases, ""); !strings.Contains(got, want) {
			t.Errorf("%.60q: got %q", aliases, got)
		}
	}
}

func TestAliasThatMatchesOnePlayerLeavesAnotherCaseAlone(t *testing.T) {
	history := repeatedHistory(t, 2)
	half := len(history) / 2
	exact, otherCase := history[:half], strings.ReplaceAll(history[half:], "Amy", "AMY")
	for _, text := range []string{exact + otherCase, otherCase + exact} {
		got, _ := dealsJob(Standings).text(t, Config{
			Sources: named("in", text), Aliases: writeFile(t, t.TempDir(), "aliases.csv", "Amy,Amelia\n"), Columns: []string{"name"}, Format: "csv",
		})
		if !strings.Contains(got, "Amelia\n") || !strings.Contains(got, "AMY\n") {
			t.Errorf("got %q", got)
		}
	}
}
