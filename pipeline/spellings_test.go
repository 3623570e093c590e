package pipeline

import (
	"strings"
	"testing"
)

// Each spelling comes alone, and between rows that the output takes just as they were read.
func TestCardsAreWrittenAlikeHoweverTheyCame(t *testing.T) {
	const usual = "amy,AsTd,2c3h9d\n"
	for _, cards := range []string{"AsTd,2c3h9d", "asTd,2c3h9d", "AsTd,2C3h9d", "As10d,2c3h9d", "SaDt,2c3h9d", "AsTd,2c 3h 9d", "AsTd|2c3h9d,"} {
		for _, around := range []string{"", usual} {
			input := writeFile(t, t.TempDir(), "hands.csv", "name,hand,board\n"+around+"amy,"+cards+"\n"+around)
			got := mustRank(t, Config{Inputs: []string{input}, Rules: "holdem", Format: "csv", Columns: []string{"name", "hand", "board"}})
			if want := "name,hand,board\n" + around + usual + around; got != want {
				t.Errorf("%s: got %q", cards, strings.Fields(got))
			}
		}
	}
}
