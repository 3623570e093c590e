package report

import (
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// Audit lists the deals that were not paid as the cards and bets demand.
var Audit = &query.Report{
	Name: "audit", Flags: []string{"--all"},

	Table:   record.Audits,
	Columns: strings.Fields("site deal time game verdict detail"),
	OrderBy: []string{"time:time", "site:text"}, Sequence: "order",
	CountBy: "verdict", Hides: "ok",

	Page: query.ReportPage{Summary: "%[2]s replayed", Empty: "No deal to list.", Chart: "Verdicts"},
	Help: query.ReportHelp{
		Summary: "Check that hand histories paid each pot as the cards and bets demand",
		Description: `Replay each deal of some hand histories, award its pots by the cards, and compare that with what was paid.
The verdict is ok, wrong-winner, wrong-amount, impossible if a card is dealt twice, or unknown
where the history hides what decides a pot. The exit status is 5 if any deal is wrong or impossible.`,
		Examples: `  showdown audit histories/
  showdown audit --all --where 'pot >= 100' -o audit.xlsx histories.zip`,
		Columns: dealColumns + ", verdict, detail, source",
	},
}
