package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// A Report is a table that a query has in place of a ranking of hands. If it is about deals, its summary counts those.
type Report struct {
	// Name is the report's command.
	Name string
	// Flags are those that it takes, of the flags that not every command does.
	Flags []string
	// Format is the default where no person reads the output. If it is "", that is a table too.
	Format string

	// Table is the rows that the report reads.
	Table record.Table
	// Columns are shown by default. ShowsAll keeps even a column that has only one value.
	Columns  []string
	ShowsAll bool
	// GroupBy follows the user's groups.
	GroupBy []string
	// Parts follow all those groups, unless --by orders all rows together. The extra column PartOrder orders the parts.
	Parts     []string
	PartOrder string
	// Money lists the columns that --by compares only within one currency.
	Money []string
	// OrderBy is as --tie-break, for a report of deals that has no Totals. The extra column Sequence decides what that leaves open.
	OrderBy  []string
	Sequence string
	// FixesTypes gives each column of the Table one type, whatever its values are.
	FixesTypes bool
	// Totals, if not nil, are what each player's rows are added up to.
	Totals *total.List
	// Adds are columns that a later stage appends to the fields of each record, all of them and in this order.
	Adds []*Definition

	// CountBy, if not "", is the column of verdicts by which the summary counts deals.
	CountBy string
	// Hides is a verdict whose deals are counted, but are listed only with --all.
	Hides string

	// Remarks are what a reader of the result must know.
	Remarks []Remark

	Page ReportPage
	Help ReportHelp
}

// A Remark applies if an extra column of the Table is true in any row that the filters keep.
type Remark struct{ Column, Text string }

// remarked is where the findings list the columns of the remarks that apply.
const remarked = "remarks"

// If a filter tests the column hero, the findings also list there whether it has left out a whole batch, and whether it has kept a row.
const leftOut, kept = "left_out", "kept"

func (q *Query) testsHero() bool {
	return q.Report != nil && slices.ContainsFunc(q.inputs, func(in input) bool { return in.Tested && in.Name == "hero" })
}

// Remarks returns the texts of the remarks that apply.
func (q *Query) Remarks(found Findings) (texts []string) {
	for i := 0; q.Report != nil && i < len(q.Report.Remarks); i++ {
		if remark := q.Report.Remarks[i]; slices.Contains(found.Values[remarked], remark.Column) {
			texts = append(texts, remark.Text)
		}
	}
	if slices.Contains(found.Values[remarked], leftOut) && !slices.Contains(found.Values[remarked], kept) {
		texts = append(texts, "--where has left out every row: hero is the player who saved a history, which a PokerNow log or a table does not tell")
	}
	return texts
}

// IsOfDeals reports whether there is a report, and it reads hand histories.
func (r *Report) IsOfDeals() bool { return r != nil && !r.Table.KeepsOrder() }

// KeepsOrder reports whether there is a report, and it has the input's own rows in their own order.
func (r *Report) KeepsOrder() bool { return r != nil && r.Table.KeepsOrder() }

// ScoresHands reports whether each row is a hand with a class, as it is if there is no report.
func (r *Report) ScoresHands() bool { return r == nil || r.Table == record.Hands }

// hasPlayers reports whether there is a report, and each of its rows is about one player of a deal.
func (r *Report) hasPlayers() bool {
	return r.Is(record.Players) || r.Is(record.Entries) || r.Is(record.Actions)
}

// Is reports whether there is a report, and it reads that table.
func (r *Report) Is(table record.Table) bool { return r != nil && r.Table == table }

// CountsDeals reports whether there is a report, and all its records are of deals.
func (r *Report) CountsDeals() bool { return r.IsOfDeals() && r.Table != record.Results }

// isAdded reports whether a later stage gives the column its values.
func (q *Query) isAdded(d *Definition) bool {
	return q.Report != nil && slices.Contains(q.Report.Adds, d)
}

// ReportHelp is the words of a report's command.
type ReportHelp struct{ Summary, Description, Examples, Columns string }

// ReportPage is the words of a report's page.
type ReportPage struct {
	// Summary is a format that takes the number of rows and the number of deals, each with its noun.
	Summary string
	// Row, if it is set, is the noun for one row and for many.
	Row [2]string
	// Place, if not "", is the column by which the first three rows stand out. Columns that tell nothing are then left out.
	Place string
	// Shared are columns that go into a table's heading, if all its rows have the same value. IfAny are left out if they are all 0.
	Shared, IfAny []string
	// Empty stands in place of rows if there are none.
	Empty string
	// Order says how the rows are ordered, where the columns of that order would not.
	Order string
	// Urgent lists the verdicts in the order in which a page shows their rows. Verdicts in one list are equally urgent.
	Urgent [][]string
	// Judge, if not nil, words the outcome of the counts, and of the bad records that were skipped.
	Judge func(counts map[string]int64, skipped int64) Outcome
	// Chart, if not "", is the title of a chart of the counts.
	Chart string
	// Draws are totals that the page needs for its charts. They are its last columns.
	Draws []*total.Total
}

// An Outcome is the first thing that a page of verdicts says.
type Outcome struct {
	// Kind is "good", "bad" or "open".
	Kind, Text string
}

// The extra columns of a history that a query needs for itself.
const (
	playerColumn   = "player"
	siteColumn     = "site"
	nicknameColumn = "nickname"
	idColumn       = "id"
)

func (q *Query) beginReport() {
	r := q.Report
	q.GroupBy, q.TieBreak, q.own = slices.Concat(q.GroupBy, r.GroupBy), r.OrderBy, r.Adds
	switch {
	case r.ScoresHands():
		q.Classes, q.own = classesOf([]*engine.Rules{q.Rules}), slices.DeleteFunc(slices.Clone(ownColumns), func(d *Definition) bool { return d == place })
	case r.Table == record.Spots:
		q.Classes, q.NameColumn = Classes{labels: []string{"hand"}, count: 1}, cmp.Or(q.SpotColumn, "spot")
	case r.Table == record.Facts:
		q.Classes = Classes{labels: []string{"deal", "entry"}, count: 2}
	case r.CountBy != "":
		q.Classes = verdictClasses
	default:
		q.Classes = Classes{labels: []string{"deal"}, count: 1}
	}
	if q.By != "" && r.Totals == nil {
		q.TieBreak, q.tieFlag = []string{q.asTieBreak(q.By)}, byFlag
		if name, _ := q.orderedBy(); slices.Contains(r.Money, record.Fold(name)) {
			q.GroupBy = append(q.GroupBy, "currency")
		}
	}
	if r.Totals == nil {
		return
	}
	if q.own, q.totals = []*Definition{place, playerName}, r.Totals; q.Best > 0 {
		q.totals = r.Totals.OfBest(q.Best)
	}
	for _, t := range q.totals.Totals {
		q.own = append(q.own, definitionOf(t))
	}
}

func definitionOf(t *total.Total) *Definition {
	return &Definition{Name: t.Name, Type: t.Type, Plain: t.Type == value.Number, MayBeUnknown: t.MayBeUnknown, total: t}
}

// asTieBreak gives the column of --by its direction. Text is in rising order, and anything else has the greatest first.
func (q *Query) asTieBreak(by string) string {
	typed, _ := cutDirection(by)
	name, asked := cutType(typed)
	shape := q.Shapes[record.Fold(name)]
	if typed == by && cmp.Or(asked, shape.Type) > value.Text {
		return by + ":desc"
	}
	return by
}

// orderedBy returns the name of the column of --by, or of the total that orders the rows, or "". It also returns a column to show beside that, or "".
func (q *Query) orderedBy() (name, beside string) {
	if q.totals == nil {
		typed, _ := cutDirection(q.By)
		name, _ := cutType(typed)
		return name, ""
	}
	if order, err := q.totals.ParseOrder(q.By); err == nil { // resolveTotals reports the error
		return order.By.Name, order.By.Beside
	}
	return "", ""
}

// CategoryColumn returns the name of the column whose values the summary counts, or "".
func (q *Query) CategoryColumn() string {
	if !q.Report.ScoresHands() {
		return q.Report.CountBy
	}
	return category.Name
}

func (q *Query) resolveTotals() error {
	if !q.Report.IsOfDeals() || q.Report.Is(record.Facts) {
		return nil
	}
	if q.Report.CountBy != "" {
		q.needExtra(q.Report.CountBy)
	}
	for _, remark := range q.Report.Remarks {
		q.needExtra(remark.Column)
	}
	if q.totals == nil {
		q.needExtra(q.Report.Sequence)
		return nil
	}
	order, orderErr := q.totals.ParseOrder(q.By)
	having, havingErr := q.totals.ParseHaving(q.Having, q.Clock)
	if err := cmp.Or(orderErr, havingErr); err != nil {
		return err
	}
	for i := 0; q.Draws && i < len(q.Report.Page.Draws); i++ {
		q.show(columnOf(definitionOf(q.Report.Page.Draws[i])))
	}
	var shown []*total.Total
	for _, c := range q.carried {
		if c.total == nil { // it differs from one deal of a player to the next
			return columnsFlag.errorf("%s: %s has the columns of --group-by, and %s, %s", c.Label, q.Report.Name,
				strings.Join(slices.Concat(q.Report.GroupBy, []string{place.Name, playerName.Name}), ", "), q.totals)
		}
		shown = append(shown, c.total)
	}
	q.Totals = total.NewPlan(shown, order, having, q.Aliases)
	for _, name := range []string{siteColumn, nicknameColumn, idColumn} {
		q.needExtra(name)
	}
	for _, measure := range q.Totals.Measures {
		q.needExtra(measure.Column)
	}
	return nil
}

// CheckTotals refuses rows that cannot stand in one output. It takes what the adding up has found.
func (q *Query) CheckTotals(found Findings) error {
	if q.Totals == nil {
		return nil
	}
	var labels []string
	for _, group := range q.groups {
		labels = append(labels, group.Label)
	}
	return q.Totals.Check(found.Values, labels)
}
