package page

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/showdown/showdown/codec"
)

// A chart has a bar for each of some labels.
type chart struct {
	Title string
	Bars  []bar
	// Compares means that each bar has a mark for what was expected.
	Compares bool
}

type bar struct {
	Label, Value, Note string
	// Start, Length and Mark are in per cent of the chart's width.
	Start, Length, Mark float64
	// IsBad means that the bar is a loss or a fault.
	IsBad bool
}

// scale turns lengths and marks into shares of the chart's width, with 0 where the negative bars end.
func (c *chart) scale() {
	var least, most float64
	for _, b := range c.Bars {
		least, most = min(least, b.Length), max(most, b.Length, b.Mark)
	}
	percent := func(x float64) float64 { return math.Round(1e4*x/max(most-least, 1e-9)) / 100 }
	for i, b := range c.Bars {
		c.Bars[i].Start, c.Bars[i].Length, c.Bars[i].Mark = percent(min(0, b.Length)-least), percent(math.Abs(b.Length)), percent(b.Mark)
		c.Bars[i].IsBad = b.IsBad || b.Length < 0
	}
}

func total(counts map[string]int64) (sum int64) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

// chartCounts leaves out the categories that are neither found nor expected, unless they are few.
func chartCounts(title string, out Subject, expected map[string]float64) chart {
	const few = 10
	c, categories := chart{Title: title, Compares: expected != nil}, out.Classes.Categories()
	for _, category := range categories {
		n := out.Counts[category]
		if n == 0 && expected[category] == 0 && len(categories) > few {
			continue
		}
		note := humanize.FormatFloat("#.##", 100*float64(n)/float64(max(1, total(out.Counts)))) + "%"
		if c.Compares {
			note = humanize.FormatFloat("#,###.#", expected[category])
		}
		c.Bars = append(c.Bars, bar{Label: words(category), Value: humanize.Comma(n), Note: note, Length: float64(n), Mark: expected[category], IsBad: out.urgencyOf(category) == 0})
	}
	c.scale()
	return c
}

// A Census is the format of the page of the stats command. It takes no rows.
type Census struct {
	Report
	Expected   map[string]float64
	Conclusion string
}

// Begin writes the whole page.
func (c Census) Begin(w io.Writer, _ codec.Scratch) (*codec.BlockWriter, error) {
	facts := slices.DeleteFunc(c.facts(false), func(f fact) bool { return f.Label == "Order" })
	return nil, write(w, "report.html", &report{
		out: c.Subject, Title: cmp.Or(c.Title, "Categories of hands"), Facts: facts,
		Summary: count(total(c.Counts), "hand", "hands") + " under " + c.Rules.Name(),
		Charts:  []chart{chartCounts("Observed, and expected of fair dealing", c.Subject, c.Expected)}, Conclusion: c.Conclusion,
	})
}
