package plan

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// historyRules judge, by default, the other input of a job that has a hand history.
const historyRules, autoRules = "holdem", "auto"

func (o *Options) needsHistories() bool {
	return o.Report.IsOfDeals() || strings.EqualFold(o.Rules, autoRules)
}

// ExpectHistories is for a live job whose folder was empty at the start, and has turned out to get hand histories.
func (o *Options) ExpectHistories() { o.hasHistories, o.amongHistories = true, true }

// byGame reports whether the rules are left to the deals. Version 1 of the checkpoint took only hold'em from them.
func (o *Options) byGame() bool {
	return o.Rules == "" && o.Report == nil && o.hasHistories && o.begunIn != 1
}

// namesIfOneGame reports whether only the end of the input can tell the format, since several games need columns.
func (o *Options) namesIfOneGame() bool { return o.byGame() && o.namesByDefault }

// rules returns nil if each deal or spot is judged by its own game.
func (o *Options) rules() (*engine.Rules, error) {
	switch {
	case !o.Report.ScoresHands() || o.needsHistories():
		return nil, nil
	case o.Rules == "" && (o.hasHistories || o.Records != nil): // an engine.Card has a suit
		return engine.Lookup(historyRules)
	}
	return LookUpRules(o.Rules)
}

// NameOf returns the value of --rules that stands for some rules, or for none.
func NameOf(rules *engine.Rules) string {
	if rules == nil {
		return autoRules
	}
	return rules.Name()
}

// lookForHistories looks into the inputs, if the default rules or the default format depend on them.
func (o *Options) lookForHistories(ctx context.Context, inputs *location.Inputs, sniffer ingest.Sniffer, hasFolders bool) (err error) {
	if o.Report.KeepsOrder() {
		return nil
	}
	decidesRules := o.Rules == "" && !o.needsHistories() && !o.hasHistories && !o.rulesSettled
	decidesFormat := o.Terminal && o.unaskedOutput && o.begunIn != 1
	if decidesRules || decidesFormat && !o.needsHistories() {
		if o.hasHistories, err = sniffer.FindHistory(ctx, inputs); err != nil {
			return err
		}
	}
	if rules, _ := o.rules(); (hasFolders || o.Follow) && (rules == nil || rules.HasSuits()) { // Hands with no suits cannot be told from other text.
		o.amongHistories = o.hasHistories || o.Follow && rules == nil || o.Report.Is(record.Results)
		if !o.amongHistories && !decidesRules && hasFolders {
			find := sniffer.BeginsWithHistory
			if rules == nil {
				find = sniffer.FindHistory
			}
			if o.amongHistories, err = find(ctx, inputs); err != nil {
				return err
			}
		}
	}
	if decidesRules && o.Follow && o.AtLeast != "" { // a hand that suitless lacks is meant for histories that are still to come
		suitless, _ := LookUpRules("")
		_, unknown := suitless.Worst(o.AtLeast)
		o.hasHistories = o.hasHistories || unknown != nil
	}
	if decidesFormat && (o.hasHistories || o.needsHistories()) {
		o.Format, o.namesByDefault = "table", false
	}
	return nil
}

// isListed returns a test of whether an object was found in a folder, an archive or a pattern. What the user names is never passed over.
func (o *Options) isListed() func(name string) bool {
	named := map[string]bool{"stdin": true}
	for _, address := range o.Inputs {
		named[filepath.Clean(address)] = true
	}
	for _, source := range o.Sources {
		named[filepath.Clean(source.Name())] = true
	}
	return func(name string) bool { return !named[filepath.Clean(name)] }
}

// LookUpRules gives suitless for no name. It ignores suits only if it is named.
func LookUpRules(name string) (*engine.Rules, error) {
	rules, err := engine.Lookup(cmp.Or(name, "suitless"))
	switch {
	case strings.EqualFold(name, autoRules):
		return nil, fault.Usagef("Rules", "--rules auto is for ranking hand histories: name one rule set here")
	case err != nil:
		return nil, fault.Usagef("Rules", "--rules: %v", err)
	case name == "":
		return rules, nil
	}
	return rules.IgnoringSuits(), nil
}
