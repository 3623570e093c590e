package page

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Scope is what a page covers, as far as its query does not tell. Most fields are the flags of the same names.
type Scope struct {
	Title string
	// Inputs are their names as a reader may see them.
	Inputs            []string
	Dates             query.Dates
	Since, Until      time.Time
	Top               int64
	WithTies          bool
	Game, Board, Dead string
}

// A fact is one line of what a report says that it covers.
type fact struct{ Label, Text string }

// facts names the time zone even without dates, if the page shows any time.
func (s Subject) facts(showsTimes bool) []fact {
	facts := []fact{
		{"Dates", s.dates(showsTimes)}, {"Input", listSome(s.Inputs, 6, "other input")},
		{"Game", s.Game}, {"Board", s.Board}, {"Dead cards", s.Dead},
		{"Filters", strings.Join(s.filters(), "; ")}, {"Groups", s.groups()}, {"Order", s.order()}, {"Rows", s.top()},
	}
	return slices.DeleteFunc(facts, func(f fact) bool { return f.Text == "" })
}

// listSome names the first few, and counts the others.
func listSome(names []string, most int, noun string) string {
	if len(names) > most {
		names = append(slices.Clip(names[:most-1]), count(int64(len(names)-most+1), noun, noun+"s"))
	}
	return english.WordSeries(names, "and")
}

func (s Subject) dates(showsTimes bool) string {
	zone := s.Clock.Zone
	switch {
	case s.Dates.AreKnown():
		return fmt.Sprintf("%s (%s)", spellPeriod(s.Dates.First.In(zone), s.Dates.Last.In(zone)), zone)
	case s.Dates.Unclear:
		return "Not known, since some times could not be read"
	case showsTimes:
		return fmt.Sprint("Times are in ", zone)
	}
	return ""
}

func (s Subject) filters() (filters []string) {
	if s.AtLeast != "" {
		filters = append(filters, words(s.AtLeast)+" or better")
	}
	for _, expression := range s.Where {
		filters = append(filters, "Only where "+inWords(expression))
	}
	for _, expression := range s.Having {
		filters = append(filters, "Only players for whom "+inWords(expression))
	}
	if !s.Since.IsZero() {
		filters = append(filters, "Messages from "+spellTime(s.Since.In(s.Clock.Zone).Truncate(time.Second)))
	}
	if !s.Until.IsZero() {
		filters = append(filters, "Messages before "+spellTime(s.Until.In(s.Clock.Zone).Truncate(time.Second)))
	}
	if len(s.Distinct) > 0 {
		filters = append(filters, "One hand for each "+english.WordSeries(s.Distinct, "and"))
	}
	if s.BestPerPlayer {
		filters = append(filters, "Only each player's best hand")
	}
	for i := 1; i < len(filters); i++ {
		filters[i] = strings.ToLower(filters[i][:1]) + filters[i][1:]
	}
	return filters
}

var (
	// A quoted text is a token too, so that no operator is found inside one. An operator takes the start of a date with it.
	token     = regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`" + `|[=!]=\s*nil\b|[=!<>]=?|&&|\|\||\b(?:not in|in|startsWith|endsWith)\b`)
	date      = regexp.MustCompile(`^\s*["']\d{4}-\d\d`)
	operators = map[string]string{
		"==nil": "is empty", "!=nil": "is not empty", "==": "is", "!=": "is not", "&&": "and", "||": "or", "!": "not",
		">": "is more than", ">=": "is at least", "<": "is less than", "<=": "is at most",
		"in": "is in", "notin": "is not in", "startsWith": "starts with", "endsWith": "ends with",
	}
	dateOperators = map[string]string{">": "is after", ">=": "is on or after", "<": "is before", "<=": "is no later than"}
)

// inWords spells out the operators of an expression.
func inWords(expression string) string {
	var parts []string
	addPart := func(part string) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	from := 0
	for _, at := range token.FindAllStringIndex(expression, -1) {
		operator := strings.Join(strings.Fields(expression[at[0]:at[1]]), "")
		spelled := operators[operator]
		if date.MatchString(expression[at[1]:]) {
			spelled = cmp.Or(dateOperators[operator], spelled)
		}
		if spelled != "" {
			addPart(expression[from:at[0]])
			addPart(spelled)
			from = at[1]
		}
	}
	addPart(expression[from:])
	return strings.Join(parts, " ")
}

func (s Subject) groups() string {
	groups := s.GroupLabels()
	if s.PerBlock {
		groups = []string{"block"}
	}
	if s.Window != "" {
		groups = slices.Insert(groups, 0, s.Span.String())
	}
	if len(groups) == 0 {
		return ""
	}
	return "One for each " + english.WordSeries(groups, "and")
}

func (s Subject) order() string {
	var columns []string
	for _, o := range s.Orders() {
		columns = append(columns, o.Label+" ("+direction(o)+")")
	}
	by := strings.Join(columns, ", then ")
	switch {
	case s.Report == nil && by == "":
		return "Best hand first"
	case s.Report == nil:
		return "Best hand first; equal hands by " + by
	case s.page().Urgent != nil && !slices.ContainsFunc(s.Columns, func(c query.Column) bool { return c.Label == s.CategoryColumn() }):
		return "By time" // Without the verdicts, the page cannot put any first.
	case s.By == "" && s.page().Order != "" || by == "":
		return s.page().Order
	}
	return "By " + by
}

func direction(o query.Order) string {
	rising, falling := "lowest first", "highest first"
	switch {
	case o.Type == value.Time || o.Label == "time":
		rising, falling = "earliest first", "latest first"
	case o.Type == value.Text || o.Label == "name":
		rising, falling = "A to Z", "Z to A"
	}
	if o.Descending {
		return falling
	}
	return rising
}

func (s Subject) top() (text string) {
	if s.Top == 0 {
		return ""
	}
	if text = "The first"; s.Top > 1 {
		text += " " + humanize.Comma(s.Top)
	}
	if slices.ContainsFunc(columnsOf(s), heading.isGroup) {
		text += " of each group"
	}
	if s.WithTies {
		text += ", and any that are tied with the last"
	}
	return text
}
