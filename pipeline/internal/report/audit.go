package report

import (
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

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

	Page: query.ReportPage{
		Summary: "%[2]s replayed", Chart: "Verdicts", Judge: judge,
		Order: "Wrong deals first, and then by time", Urgent: [][]string{{"wrong-winner", "wrong-amount", "impossible"}, {"unknown"}, {"ok"}},
	},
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

func judge(counts map[string]int64, skipped int64) query.Outcome {
	deals := func(n int64, one, many string) string {
		return humanize.Comma(n) + " " + english.PluralWord(int(min(n, 2)), "deal "+one, "deals "+many)
	}
	wrong, unknown, ok := counts["wrong-winner"]+counts["wrong-amount"]+counts["impossible"], counts["unknown"]+skipped, counts["ok"]
	unchecked := ""
	if unknown > 0 {
		unchecked = " " + deals(unknown, "could", "could") + " not be checked."
	}
	switch {
	case wrong > 0:
		return query.Outcome{Kind: "bad", Text: deals(wrong, "is", "are") + " wrong." + unchecked}
	case ok == 0:
		return query.Outcome{Kind: "open", Text: "No deal could be checked."}
	case unknown > 0:
		return query.Outcome{Kind: "open", Text: "No wrong deal was found." + unchecked}
	}
	return query.Outcome{Kind: "good", Text: "Nothing is wrong. Every pot was paid as the cards and bets demand."}
}
