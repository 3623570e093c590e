package pipeline

import (
	"cmp"
	"context"
	"strings"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// historyRules judge, by default, the other input of a job that has a hand history.
const historyRules, autoRules = "holdem", "auto"

func (c *Config) needsHistories() bool {
	return c.report != "" || strings.EqualFold(c.Rules, autoRules)
}

// byGame reports whether the rules are left to the deals. Version 1 of the checkpoint took only hold'em from them.
func (c *Config) byGame() bool {
	return c.Rules == "" && c.report == "" && c.hasHistories && !c.version1
}

// namesIfOneGame reports whether only the end of the input can tell the format, since several games need columns.
func (c *Config) namesIfOneGame() bool { return c.byGame() && c.namesByDefault }

// isGrouped reports whether there can be more than one ranking.
func (c *Config) isGrouped() bool {
	return c.GroupBy != "" || c.Window != "" || c.needsHistories() || c.byGame()
}

// rules returns nil if the job reads only hand histories, each deal by its own game.
func (c *Config) rules() (*engine.Rules, error) {
	switch {
	case c.needsHistories():
		return nil, nil
	case c.Rules == "" && (c.hasHistories || c.Records != nil): // an engine.Card has a suit
		return engine.Lookup(historyRules)
	}
	return lookUpRules(c.Rules)
}

func nameOf(rules *engine.Rules) string {
	if rules == nil {
		return autoRules
	}
	return rules.Name()
}

// lookForHistories looks into the inputs, if the default rules or the default format depend on them.
func (c *Config) lookForHistories(ctx context.Context, inputs *location.Inputs, sniffer ingest.Sniffer) (err error) {
	decidesRules := c.Rules == "" && !c.needsHistories() && !c.hasHistories && !c.rulesSettled
	decidesFormat := c.Terminal && c.unaskedOutput && !c.version1
	if decidesRules || decidesFormat && !c.needsHistories() {
		if c.hasHistories, err = sniffer.FindHistory(ctx, inputs); err != nil {
			return err
		}
	}
	if decidesRules && c.Follow && c.AtLeast != "" { // a hand that suitless lacks is meant for histories that are still to come
		suitless, _ := lookUpRules("")
		_, unknown := suitless.Worst(c.AtLeast)
		c.hasHistories = c.hasHistories || unknown != nil
	}
	if decidesFormat && (c.hasHistories || c.needsHistories()) {
		c.Format, c.namesByDefault = "table", false
	}
	return nil
}

// lookUpRules gives suitless for no name. It ignores suits only if it is named.
func lookUpRules(name string) (*engine.Rules, error) {
	rules, err := engine.Lookup(cmp.Or(name, "suitless"))
	switch {
	case strings.EqualFold(name, autoRules):
		return nil, usagef("--rules auto is for ranking hand histories: name one rule set here")
	case err != nil:
		return nil, usagef("--rules: %v", err)
	case name == "":
		return rules, nil
	}
	return rules.IgnoringSuits(), nil
}
