package report

import (
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// Standings adds up each player's deals, in one table for each currency.
var Standings = &query.Report{
	Name: "standings", Flags: []string{"--by", "--having", "--aliases", "--ties", "--top"},

	Table:   record.Entries,
	Columns: strings.Fields("place name site deals showdowns wins net best"),
	GroupBy: []string{"currency"},
	Totals:  total.Standings,
	Remarks: []query.Remark{{Column: "in_tournament", Text: "chips won in a tournament do not give its finishing order: showdown results has that order"}},

	Page: query.ReportPage{Summary: "%s from %s", Empty: "No player to show.", Draws: []*total.Total{total.HeroDeals, total.Course}},
	Help: query.ReportHelp{
		Summary: "Add up each player's deals in hand histories",
		Description: `Add up each player's deals in some hand histories, in one table for each currency. The default order is by net.
--where and --group-by see each player in each deal, with the columns of export players and export deals.`,
		Examples: `  showdown standings histories/
  showdown standings --where hero --by bb_per_100 histories/
  showdown standings --having 'deals >= 100' --columns name,deals,vpip,pfr,three_bet histories/
  showdown standings --window 1mo --aliases aliases.csv -o months.html histories/`,
		Columns: "currency, place, name, site, deals, showdowns, wins, net, ev_net, luck, luck_sigma, bb_per_100, ev_bb_per_100, bb_error, vpip, pfr, three_bet, wtsd, wsd, rake, best, category, description, tournaments, titles, prizes, and the columns of --group-by",
	},
}
