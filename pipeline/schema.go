package pipeline

import (
	"cmp"
	"context"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

func (c *Config) schema(rules *engine.Rules, groups []string, registry codec.Registry) (*codec.Schema, error) {
	keepTime, timeInFiles := c.keepsTime()
	schema, err := codec.NewSchema(codec.Options{
		KeepTime: keepTime, TimeInFiles: timeInFiles,
		Report: c.report, By: c.By, Aliases: c.aliases, Registry: registry, MessageKey: c.MessageKey,
		Rules: rules, InputFormat: c.InputFormat, Encoding: c.Encoding, Quotes: c.Quotes, Unnest: c.Unnest, Sheet: c.Sheet,
		NameColumn: c.NameColumn, HandColumn: c.HandColumn, BoardColumn: c.BoardColumn,
		Where: c.Where, AtLeast: c.AtLeast, Distinct: c.Distinct, TieBreak: c.TieBreak,
		Window: c.Window, TimeColumn: c.TimeColumn, TimeZone: c.TimeZone, TimeFormat: c.TimeFormat,
		Format: c.Format, Columns: c.Columns, GroupByAll: groups, PerBlock: c.PerBlock, NoFormulaGuard: c.NoFormulaGuard,
	})
	if err != nil {
		return nil, usagef("%v", err)
	}
	return schema, nil
}

// draftSchema is the schema as far as it is known before the inputs are. They may yet
// change the rules, or tell the groups apart.
func (c *Config) draftSchema() (*codec.Schema, error) {
	var groups []string
	if c.GroupBy != "" {
		groups = []string{c.GroupBy}
	}
	rules, err := c.namedRules()
	if err != nil {
		return nil, err
	}
	schema, err := c.schema(rules, groups, nil)
	if err != nil && c.Rules == "" && rules != nil { // a hand that suitless lacks may be meant for a history
		rules, _ = lookUpRules(historyRules)
		return c.schema(rules, groups, nil)
	}
	return schema, err
}

const historyRules, autoRules = "holdem", "auto"

func (c *Config) needsHistories() bool {
	return c.report != "" || strings.EqualFold(c.Rules, autoRules)
}

// isGrouped reports whether there can be more than one ranking.
func (c *Config) isGrouped() bool { return c.GroupBy != "" || c.Window != "" || c.needsHistories() }

// namedRules returns nil if each deal is judged by its own game.
func (c *Config) namedRules() (*engine.Rules, error) {
	if c.needsHistories() {
		return nil, nil
	}
	return lookUpRules(c.Rules)
}

func nameOf(rules *engine.Rules) string {
	if rules == nil {
		return autoRules
	}
	return rules.Name()
}

func (c *Config) chooseRules(ctx context.Context, inputs *location.Inputs, sniffer ingest.Sniffer) (*engine.Rules, error) {
	if c.Rules != "" || c.needsHistories() || c.rulesSettled {
		return c.namedRules()
	}
	switch found, err := sniffer.FindHistory(ctx, inputs); {
	case err != nil:
		return nil, err
	case found:
		return lookUpRules(historyRules)
	}
	rules, err := lookUpRules("")
	if _, unknown := rules.Worst(c.AtLeast); c.Follow && c.AtLeast != "" && unknown != nil { // histories may be still to come
		return lookUpRules(historyRules)
	}
	return rules, err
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

// splitGroups returns the columns of GroupBy. Neighbours stay together if the input
// has a column of their joint name, commas and all.
func splitGroups(list string, inputColumns []string) (groups []string) {
	if list == "" {
		return nil
	}
	reader := csv.NewReader(strings.NewReader(list))
	reader.LazyQuotes = true
	parts, err := reader.Read()
	if err != nil || !strings.Contains(list, ",") {
		return []string{list}
	}
	isColumn := func(name string) bool {
		return slices.ContainsFunc(inputColumns, func(column string) bool {
			return strings.EqualFold(strings.TrimSpace(column), strings.TrimPrefix(strings.TrimSpace(name), "input."))
		})
	}
	for len(parts) > 0 {
		joined := len(parts)
		for joined > 1 && !isColumn(strings.Join(parts[:joined], ",")) {
			joined--
		}
		groups, parts = append(groups, strings.Join(parts[:joined], ",")), parts[joined:]
	}
	return groups
}
