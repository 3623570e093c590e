package page

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/showdown/showdown/engine/deal"
)

// These bound the size of a page's line charts, each of which has a bounded number of points.
const (
	coursesInTable    = 3
	tablesWithCourses = 12
)

// A course is one player's results over time.
type course struct {
	name      string
	heroDeals float64
	periods   deal.Course
}

// offer keeps the courses of the heroes or, if the table has none, of its first rows.
func (t *table) offer(name string, heroDeals, periods []byte) {
	offered := course{name: name, periods: periods}
	offered.heroDeals, _ = strconv.ParseFloat(string(heroDeals), 64) // it is our own number
	if offered.periods.Len() < 2 || len(t.report.Tables) > tablesWithCourses || offered.heroDeals == 0 && len(t.rows) > coursesInTable {
		return
	}
	offered.periods = bytes.Clone(periods)
	t.courses = append(t.courses, offered)
	slices.SortStableFunc(t.courses, func(a, b course) int { return cmp.Compare(b.heroDeals, a.heroDeals) })
	t.courses = slices.DeleteFunc(t.courses[:min(len(t.courses), coursesInTable)], func(c course) bool { return c.heroDeals == 0 && t.courses[0].heroDeals > 0 })
}

// A lineChart is a player's running net, as it was and as it could be expected. Its axis counts deals, so a break between sessions takes no room.
type lineChart struct {
	Name, Deals, From, To string
	Net, Expected         line
	Levels                []level
}

// A line has its points in per cent of the chart.
type line struct{ Points, Last string }

type level struct {
	Label  string
	Y      float64
	IsZero bool
}

func (t *table) Courses() (charts []lineChart) {
	for _, c := range t.courses {
		charts = append(charts, c.chart(t.report.out.Clock.Zone))
	}
	return charts
}

func (c course) chart(zone *time.Location) lineChart {
	sums := make([]deal.Period, 1, 1+c.periods.Len())
	var least, most float64
	for i := range c.periods.Len() {
		p, before := c.periods.At(i), sums[i]
		p.Deals, p.Net, p.ExpectedNet = p.Deals+before.Deals, p.Net+before.Net, p.ExpectedNet+before.ExpectedNet
		sums, least, most = append(sums, p), min(least, p.Net.Float(), p.ExpectedNet.Float()), max(most, p.Net.Float(), p.ExpectedNet.Float())
	}
	most = max(most, least+0.01)
	y := func(amount float64) float64 { return math.Round(1000*(most-amount)/(most-least)) / 10 }

	last := sums[len(sums)-1]
	lineOf := func(of func(deal.Period) deal.Amount) line {
		var points []string
		for _, p := range sums {
			points = append(points, fmt.Sprintf("%.1f,%.1f", 100*float64(p.Deals)/float64(last.Deals), y(of(p).Float())))
		}
		return line{strings.Join(points, " "), humanize.CommafWithDigits(math.Round(100*of(last).Float())/100, 2)}
	}
	chart := lineChart{
		Name: c.name, Deals: count(last.Deals, "deal", "deals"),
		Net: lineOf(func(p deal.Period) deal.Amount { return p.Net }), Expected: lineOf(func(p deal.Period) deal.Amount { return p.ExpectedNet }),
	}
	first, final := c.periods.Span()
	chart.From, chart.To = spellEnds(time.Unix(first, 0).In(zone), time.Unix(final, 0).In(zone))
	step := roundStep(most - least)
	for at := math.Ceil(least / step); at*step <= most; at++ {
		chart.Levels = append(chart.Levels, level{shortNumber(at * step), y(at * step), at == 0})
	}
	return chart
}

// roundStep returns 1, 2 or 5 times a power of ten, of which a range holds two to five.
func roundStep(size float64) float64 {
	least := max(size/5, 0.01)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// shortNumber fits beside a chart on a phone.
func shortNumber(number float64) string {
	if math.Abs(number) >= 1e3 {
		return strings.ReplaceAll(humanize.SIWithDigits(number, 1, ""), " ", "")
	}
	return strconv.FormatFloat(math.Round(100*number)/100+0, 'f', -1, 64) // Adding 0 turns -0 into 0.
}
