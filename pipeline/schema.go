package pipeline

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
)

func (c *Config) schema(rules *engine.Rules, groups []string, registry codec.Registry) (*codec.Schema, error) {
	keepTime, timeInFiles := c.keepsTime()
	format := c.Format
	if c.namesIfOneGame() {
		format = "tsv"
	}
	schema, err := codec.NewSchema(codec.Options{
		ByGame: c.byGame(), NamesIfOneGame: c.namesIfOneGame(), Version1: c.version1,
		KeepTime: keepTime, TimeInFiles: timeInFiles,
		Report: c.report, By: c.By, Aliases: c.aliases, Registry: registry, MessageKey: c.MessageKey,
		Rules: rules, InputFormat: c.InputFormat, Encoding: c.Encoding, Quotes: c.Quotes, Unnest: c.Unnest, Sheet: c.Sheet,
		NameColumn: c.NameColumn, HandColumn: c.HandColumn, BoardColumn: c.BoardColumn,
		Where: c.Where, AtLeast: c.AtLeast, Distinct: c.Distinct, TieBreak: c.TieBreak,
		Window: c.Window, TimeColumn: c.TimeColumn, TimeZone: c.TimeZone, TimeFormat: c.TimeFormat,
		Format: format, Columns: c.Columns, GroupBy: groups, PerBlock: c.PerBlock, BestPerPlayer: c.BestPerPlayer, NoFormulaGuard: c.NoFormulaGuard,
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
	rules, err := c.rules()
	if err != nil {
		return nil, err
	}
	schema, err := c.schema(rules, groups, nil)
	if err != nil && c.Rules == "" && rules != nil { // a hand that suitless lacks may be meant for a history
		forHistories := *c
		forHistories.hasHistories = true
		rules, _ = forHistories.rules()
		return forHistories.schema(rules, groups, nil)
	}
	return schema, err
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
