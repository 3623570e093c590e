package where

import (
	"fmt"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/value"
)

func TestFormulas(t *testing.T) {
	clock, _ := value.NewClock("", "")
	row := map[string]string{"finish": "2", "entrants": "8", "name": "Ada", "ln": "3"}
	result := func(text string) string {
		f, err := CompileFormula(text, Options{Clock: clock})
		if err != nil {
			return err.Error()
		}
		var cells [][]byte
		for _, column := range f.Columns {
			cells = append(cells, []byte(row[column]))
		}
		number, err := f.Of(cells)
		if number == nil || err != nil {
			return fmt.Sprint("empty ", err)
		}
		return number.FloatString(2)
	}
	for text, want := range map[string]string{
		"10 * sqrt(entrants / finish)": "20.00", "log2(entrants) + log10(100) + ln(1)": "5.00", "ln * 2": "6.00", "0.1 + 0.2": "0.30",
		"finish <= 3 ? [10, 6, 4][finish - 1] : 1": "6.00", "(prize ?? 0) + 1": "1.00",
		"prize + 1": "empty <nil>", "sqrt(prize)": "empty <nil>", "ln(1 + prize)": "empty <nil>",
		"finish == 1": "this is not a number", "name": "not a number", "sqrt(1, 2)": "takes one number", "cube(2)": "no function cube", "1 / (finish - 2)": "division by zero",
	} {
		if got := result(text); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
