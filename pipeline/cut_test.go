package pipeline

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// A piece that cannot be read is a bad record, which names its file. No other may change a result.
func TestPiecesBesideTheWholeChangeNoResult(t *testing.T) {
	const testdata = "../codec/internal/history/testdata/"
	formats := map[string]string{".txt": "pokerstars", ".csv": "pokernow", ".xml": "ipoker", ".ohh": "ohh"}
	goldens, err := filepath.Glob(testdata + "*.golden")
	must(t, err)
	for _, golden := range append(goldens, testdata+"cases/888-whole.txt") {
		path := strings.TrimSuffix(golden, ".golden")
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			text, extension := readFile(t, path), filepath.Ext(path)
			ends := rand.New(rand.NewPCG(1, 2)).Perm(len(text) + 1)
			if testing.Short() {
				ends = append(ends[:30], len(text))
			}
			for _, c := range []struct {
				job dealsJob
				Config
			}{
				{Rank, Config{Columns: strings.Fields("place name hand board won cash_out pot deal")}},
				{Audit, Config{All: true}},
				{Standings, Config{Columns: strings.Fields("name deals showdowns wins net best titles prizes")}},
			} {
				config := c.Config
				config.Format, config.OnError = "csv", "skip"
				config.InputFormat = formats[extension] // which the shortest pieces do not show
				alone, beside := config, config
				alone.Sources = named("whole"+extension, text)
				for _, end := range ends {
					beside.Sources = append(beside.Sources, named(fmt.Sprint(end, extension), text[:end])...)
				}
				got, _ := c.job.text(t, beside)
				if want, _ := c.job.text(t, alone); got != want || strings.Count(want, "\n") < 2 {
					t.Errorf("with the pieces\n%salone\n%s", got, want)
				}
			}
		})
	}
}
