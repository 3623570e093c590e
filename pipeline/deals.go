package pipeline

import (
	"cmp"
	"context"
	"slices"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

// Audit replays each deal of some hand histories, awards its pots by the cards, and compares that
// with what was paid. It writes a row for each deal that is not "ok", or with All for every deal.
//
// The Summary counts deals, each once however often it is in the input. Its Categories are the
// verdicts: "ok", "wrong-winner", "wrong-amount", "impossible" and "unknown". Errors are as for [Rank].
func Audit(ctx context.Context, config Config) (Summary, error) {
	config.report = codec.Audit
	return Rank(ctx, config)
}

// Standings adds up each player's deals in some hand histories, and writes a table for each currency.
//
// The Summary counts deals, each once however often it is in the input. Errors are as for [Rank].
func Standings(ctx context.Context, config Config) (Summary, error) {
	config.report = codec.Standings
	return Rank(ctx, config)
}

// dealsReport returns nil for a ranking of hands.
func (c *Config) dealsReport(schema *codec.Schema) *ranking.Report {
	switch c.report {
	case codec.Audit:
		return ranking.Audit(schema, c.All)
	case codec.Standings:
		return ranking.Standings()
	}
	return nil
}

// checkDeals refuses what has no meaning for the command.
func (c *Config) checkDeals() error {
	isRank, isAudit, isStandings := c.report == "", c.report == codec.Audit, c.report == codec.Standings
	for _, flag := range []struct {
		name         string
		set, belongs bool
	}{
		{"--all", c.All, isAudit}, {"--by", c.By != "", isStandings}, {"--aliases", c.Aliases != "", isStandings},
		{"--top", c.Top != 0, !isAudit}, {"--rules", c.Rules != "", isRank}, {"--at-least", c.AtLeast != "", isRank},
		{"--distinct", len(c.Distinct) > 0, isRank}, {"--tie-break", len(c.TieBreak) > 0, isRank},
		{"--best-per-player", c.BestPerPlayer, isRank}, {"--follow", c.Follow, isRank}, {"--per-block", c.PerBlock, isRank},
	} {
		if flag.set && !flag.belongs {
			return usagef("%s has no meaning for %s", flag.name, cmp.Or(c.report, "rank"))
		}
	}
	if c.needsHistories() && slices.ContainsFunc(c.Inputs, location.IsTopic) {
		return usagef("%s needs files of hand histories, and a topic holds records", cmp.Or(c.report, "--rules auto"))
	}
	return nil
}
