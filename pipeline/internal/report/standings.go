package report

import (
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// Standings adds up each player's deals, in one table for each currency.
var Standings = &query.Report{
	Name: "standings", Flags: []string{"--by", "--aliases", "--ties", "--top"},

	Table:   record.Entries,
	Columns: strings.Fields("place name site deals showdowns wins net best"),
	GroupBy: []string{"currency"},
	Totals:  total.Standings,

	Page: query.ReportPage{Summary: "%s from %s", Empty: "No player to show."},
	Help: query.ReportHelp{
		Summary: "Add up each player's deals in hand histories",
		Description: `Add up each player's deals in some hand histories, in one table for each currency. The default order is by net.
--where and --group-by see each player in each deal, with the columns of export players and export deals.`,
		Examples: `  showdown standings histories/
  showdown standings --by ev_net histories/
  showdown standings --window 1mo --aliases aliases.csv -o league.xlsx histories/
  showdown standings --by prizes --columns place,name,tournaments,titles,prizes tournaments/`,
		Columns: "currency, place, name, site, deals, showdowns, wins, net, ev_net, luck, luck_sigma,\nbest, category, description, tournaments, titles, prizes, and the columns of --group-by",
	},
}
