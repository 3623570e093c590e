package report

import (
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// Results lists the entries of each tournament in finishing order.
var Results = &query.Report{
	Name: "results", Flags: []string{"--top", "--by", "--points", "--aliases", "--sheet"},

	Table:   record.Results,
	Columns: strings.Fields("site tournament time finish name entrants buy_in prize bounties knockouts currency"),
	Parts:   []string{"site", "tournament", "time"}, PartOrder: "event_order", Money: []string{"buy_in", "prize", "bounties", "profit"},
	OrderBy: []string{"finish"}, Sequence: "entry_order", FixesTypes: true,
	Remarks: []query.Remark{{Column: "unplaced", Text: "a finish is empty where the player was still in, or the input does not hold the tournament to its end"}, unlisted},

	Page: query.ReportPage{
		Summary: "%[1]s", Row: [2]string{"entry", "entries"}, Empty: "No tournament to show.", Order: "By finish, with the newest tournament last",
		Place: "finish", Shared: []string{"entrants", "buy_in", "currency"}, IfAny: []string{"bounties", "knockouts"},
	},
	Help: query.ReportHelp{
		Summary: "List each tournament's players in finishing order",
		Description: `List each tournament's entries in finishing order, with the newest tournament last.

The inputs are hand histories, PokerNow logs, the tournament summaries of PokerStars, Winamax, 888 and GGPoker,
and tables with the columns tournament, name and finish. What several files say of one entry is joined.`,
		Examples: `  showdown results poker_now_log_pglK3x.csv
  showdown results --top 3 -o results.html tournaments/
  showdown results --where hero --by profit --top 10 tournaments/`,
		Columns: "by default site, tournament, time, finish, name, entrants, buy_in, prize, bounties, knockouts, currency; " +
			"also entry, last_entry, ticket, hero, profit, points, source, and a table's own columns",
	},
}

var unlisted = query.Remark{Column: "has_unlisted", Text: "a summary lists the whole field, so the names that only the deals have get no row: --aliases joins two names"}

// League adds up each player's entries.
var League = &query.Report{
	Name: "league", Flags: []string{"--points", "--best", "--by", "--having", "--aliases", "--ties", "--top", "--sheet"},

	Table:   record.Results,
	Columns: strings.Fields("place name site tournaments titles cashes points"),
	Totals:  total.League,
	Remarks: []query.Remark{{Column: "unscored", Text: "some entries have no points, since their finish, their entrants or a column of --points is empty: showdown results lists them"}, unlisted},

	Page: query.ReportPage{Summary: "%[1]s", Row: [2]string{"player", "players"}, Empty: "No player to show.", Place: "place"},
	Help: query.ReportHelp{
		Summary: "Add up each player's tournaments as a league table",
		Description: `Give each entry in a tournament its points, and add them up for each player. It reads the same inputs as showdown results.
--where, --group-by and --points see each entry, with the columns of results. --having sees the totals.`,
		Examples: `  showdown league season/
  showdown league --points 'entrants - finish + 1' --best 10 -o league.html season/
  showdown league --by profit --having 'tournaments >= 20' --columns place,name,tournaments,profit,roi season.xlsx`,
		Columns: "by default place, name, tournaments, titles, cashes, points; also prizes, bounties, knockouts, profit, roi, entries, site, and the columns of --group-by",
	},
}
