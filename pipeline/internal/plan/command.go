package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
)

func (o *Options) reportName() string {
	if o.Report == nil {
		return ""
	}
	return o.Report.Name
}

// rankFlags are those that a ranking of hands takes, of the flags that not every command does.
var rankFlags = strings.Fields("--top --rules --at-least --distinct --tie-break --best-per-player --follow --per-block")

// checkCommand refuses what has no meaning for the command.
func (o *Options) checkCommand() error {
	takes := rankFlags
	if o.Report != nil {
		takes = o.Report.Flags
	}
	for _, flag := range []struct {
		name  string
		isSet bool
	}{
		{"--all", o.All}, {"--by", o.By != ""}, {"--aliases", o.Aliases != ""}, {"--top", o.Top != 0}, {"--rules", o.Rules != ""},
		{"--having", len(o.Having) > 0}, {"--points", o.Points != ""}, {"--best", o.Best != 0},
		{"--at-least", o.AtLeast != ""}, {"--distinct", len(o.Distinct) > 0}, {"--tie-break", len(o.TieBreak) > 0},
		{"--best-per-player", o.BestPerPlayer}, {"--follow", o.Follow}, {"--per-block", o.PerBlock},
		{"--game", o.Game != ""}, {"--board", o.Board != ""}, {"--dead", o.Dead != ""}, {"--exact", o.Exact}, {"--spot-column", o.SpotColumn != ""},
	} {
		if flag.isSet && !slices.Contains(takes, flag.name) {
			return fault.Usagef(fault.FieldOf(flag.name), "%s has no meaning for %s", flag.name, cmp.Or(o.reportName(), "rank"))
		}
	}
	if o.Report.KeepsOrder() {
		return o.checkOwnOrder()
	}
	if o.WithTies && o.By == "" && o.Report != nil && o.Report.Totals == nil && o.Report.Parts == nil {
		return fault.Usagef("WithTies", "--with-ties needs --by, since no other rows of %s are tied", o.Report.Name)
	}
	if o.needsHistories() && slices.ContainsFunc(o.Inputs, location.IsTopic) {
		return fault.Usagef("Inputs", "%s needs files of hand histories, and a topic holds records", cmp.Or(o.reportName(), "--rules auto"))
	}
	return nil
}

// checkOwnOrder is for a command that writes the input's rows in their own order.
func (o *Options) checkOwnOrder() error {
	for _, flag := range []struct {
		name  string
		isSet bool
	}{{"--group-by", o.GroupBy != ""}, {"--window", o.Window != ""}, {"--checkpoint", o.Checkpoint != ""}, {"--rules auto", o.needsHistories()}} {
		if flag.isSet {
			name, _, _ := strings.Cut(flag.name, " ")
			return fault.Usagef(fault.FieldOf(name), "%s has no meaning for %s, which keeps the rows of a table as they are", flag.name, o.Report.Name)
		}
	}
	if o.OnCluster {
		return fault.Usagef("Driver", "%s does not work on a cluster", o.Report.Name)
	}
	return nil
}

func (o *Options) checkRecords() error {
	switch {
	case o.Records == nil:
	case o.needsHistories():
		return fault.Usagef("Records", "Records are single hands, and this job needs the deals of a hand history")
	case o.PerBlock:
		return fault.Usagef("PerBlock", "--per-block needs text with count lines, which Records lack")
	case o.Checkpoint != "":
		return fault.Usagef("Checkpoint", "--checkpoint cannot resume Records, which are read only once")
	case o.Follow:
		return fault.Usagef("Follow", "--follow cannot be combined with Records")
	case o.OnCluster:
		return fault.Usagef("Records", "Records cannot be shared out on a cluster")
	}
	return nil
}
