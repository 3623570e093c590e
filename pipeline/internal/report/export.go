package report

import (
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// The exports write what the histories say, one table each.
var (
	Deals = export("deals", record.Deals, "game limit table tournament stakes big_blind currency players board pot rake all_in verdict", query.ReportHelp{
		Summary: "Write a row for each deal",
		Examples: `  showdown export deals --by pot --top 10 --format table histories/
  showdown export deals -o deals.parquet histories/`,
		Columns: "added, detail, source",
	})
	Players = export("players", record.Players, playerColumns, query.ReportHelp{
		Summary: "Write a row for each player who was dealt in",
		Examples: `  showdown export players -o players.parquet histories/
  showdown export players --where hero --by net:asc --top 10 --format table histories/`,
		Columns: "luck_sigma, source, and the columns of export deals",
	})
	Actions = export("actions", record.Actions, "step street name action amount to is_all_in pot_after cards", query.ReportHelp{
		Summary: "Write a row for each action",
		Examples: `  showdown export actions --where 'deal == 2001' --format table histories/
  showdown export actions -o actions.parquet histories/`,
		Columns: "seat, position, hero, hand, source, and the columns of export deals",
	})
)

const playerColumns = "name seat position hero stack hand put_in won cash_out net rake showdown beaten equity ev_net luck vpip pfr three_bet saw_flop"

func export(name string, table record.Table, columns string, help query.ReportHelp) *query.Report {
	shown := strings.Fields("site deal time " + columns)
	help.Description = help.Summary + ", in order of site, time and deal. A deal that is in several files is written once."
	help.Columns = "by default " + strings.Join(shown, ", ") + "; also " + help.Columns
	return &query.Report{
		Name: "export " + name, Flags: []string{"--by", "--top"}, Format: "tsv",

		Table: table, Columns: shown, Sequence: "sequence", FixesTypes: true,

		Page: query.ReportPage{Summary: "%s from %s", Empty: "No deal to list.", Order: "By site, time and deal"},
		Help: help,
	}
}
