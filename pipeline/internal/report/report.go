// Package report lists the reports about deals. Each is a table of a history, some steps and an
// order, which packages query and ranking carry out. No other code asks which report is running.
package report

import "github.com/showdown/showdown/pipeline/internal/query"

// All lists the reports. Each is a command, and a job for a cluster.
var All = []*query.Report{Standings, Results, League, Audit, Deals, Players, Actions}

// Named returns nil unless there is a report of that name.
func Named(name string) *query.Report {
	for _, report := range All {
		if report.Name == name {
			return report
		}
	}
	return nil
}

const dealColumns = "site, deal, time, game, limit, table, tournament, stakes, big_blind, currency, players, board, pot, rake, all_in"
