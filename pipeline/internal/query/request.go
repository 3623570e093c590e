package query

import (
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
)

// Request says which columns the query wants of one input.
func (q *Query) Request(source string, fromTopic bool) *record.Request {
	request := &record.Request{
		Options: q.Options, Source: source, FromTopic: fromTopic, AllInputs: q.shows(field{Definition: allInputs}), Zone: q.Clock.Zone, Rules: q.Rules,
		History: record.History{ByGame: q.ByGame, Version1: q.Version1, FewInputs: q.FewInputs},
	}
	if q.Report != nil {
		request.History.Table, request.History.Command = q.Report.Table, q.Report.Name
	}
	if request.History.Table == record.Spots {
		request.AllInputs, request.Rules = true, deal.Holdem.Rules // a spot's dead cards and game are among all inputs
	}
	request.Nameless = request.History.Table == record.Hands && q.NameColumn == "" && !q.uses(playerName)
	partitions := partitionsOfInput(request)
	for _, p := range partitions {
		request.InPath = append(request.InPath, record.Fold(p.label))
	}
	for _, in := range q.inputs {
		in.InPath = partitions.value(in.Name) != nil
		in.Computed = in.standIn != nil && !in.standIn.ofMessage
		in.HasStandIn = in.optional || in.InPath || in.Computed || in.standIn != nil && fromTopic
		request.Inputs = append(request.Inputs, in.Input)
	}
	request.Missing = func(input int, labels []string) error {
		labels = slices.Clone(labels)
		for _, p := range partitions {
			labels = append(labels, p.label)
		}
		return q.missingColumn(&q.inputs[input], labels)
	}
	return request
}

func (q *Query) missingColumn(missing *input, labels []string) error {
	has := "the input has no columns of its own"
	if len(labels) > 0 {
		has = "the input has " + record.QuoteAll(labels)
	}
	switch {
	case missing.OtherName != "":
		return option.Errorf(missing.Option, "no column time or timestamp for %s: %s; name one with --time-column", missing.Flag, has)
	case missing.standIn != nil && missing.standIn.ofMessage:
		return option.Errorf(missing.Option, "no column %q for %s: only the messages of a topic have it, and %s", missing.Name, missing.Flag, has)
	}
	var ours []string
	if q.Report.Is(record.Facts) {
		if missing.Option == "" {
			return fmt.Errorf("no column %q: %s reads tables with the columns tournament, name and finish, and %s", missing.Name, q.Report.Name, has)
		}
		ours = slices.Sorted(maps.Keys(q.Shapes))
	}
	for _, d := range slices.Concat(q.own, q.later()) {
		if d.total == nil || !d.total.OfRow {
			ours = append(ours, d.Name)
		}
	}
	return option.Errorf(missing.Option, "no column %q for %s: %s, and ours are %s", missing.Name, missing.Flag, has, strings.Join(ours, ", "))
}

// A partition is a column that a folder's name gives, as in day=2026-03-01.
type partition struct {
	label string
	value []byte // never nil
}

type partitions []partition

func partitionsOfInput(request *record.Request) partitions {
	if request.FromTopic || !strings.Contains(request.Source, "=") {
		return nil
	}
	return partitionsOf(filepath.Dir(request.Source))
}

// partitionsOf reads a folder's path as Hive, Spark and DuckDB write it. Of two
// folders with one label, the inner folder counts.
func partitionsOf(folder string) (all partitions) {
	for name := range strings.SplitSeq(filepath.ToSlash(folder), "/") {
		label, text, found := strings.Cut(name, "=")
		if !found || label == "" {
			continue
		}
		if text == "__HIVE_DEFAULT_PARTITION__" || text == "NULL" {
			text = ""
		}
		added := partition{unescape(label), []byte(unescape(text))}
		all = append(all.without([]string{added.label}), added)
	}
	return all
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text // its % escapes nothing
}

// value returns nil if no partition has that name.
func (all partitions) value(name string) []byte {
	if at := slices.IndexFunc(all, func(p partition) bool { return record.Fold(p.label) == name }); at >= 0 {
		return all[at].value
	}
	return nil
}

// without returns the partitions that have none of the labels.
func (all partitions) without(labels []string) partitions {
	return slices.DeleteFunc(slices.Clone(all), func(p partition) bool {
		return slices.ContainsFunc(labels, func(label string) bool { return record.Fold(label) == record.Fold(p.label) })
	})
}

// Excludes reports whether the partitions in a folder's path rule out all that is in it. A
// partition does not count if the files have a column of its name, since that column wins.
func (q *Query) Excludes(folder string, ownColumns []string) bool {
	if !strings.Contains(folder, "=") {
		return false
	}
	inPath := partitionsOf(filepath.Clean(folder)).without(ownColumns)
	return q.rulesOut(func(input int) []byte { return inPath.value(q.inputs[input].Name) })
}

// rulesOut reports whether some values keep the filter from holding, whatever the other
// columns have. The function returns nil for an input whose value is not known.
func (q *Query) rulesOut(valueOf func(input int) []byte) bool {
	cells, anyKnown := make([][]byte, len(q.filtered)), false
	for i, f := range q.filtered {
		if f.Definition == ofInput && valueOf(f.input) != nil {
			cells[i], anyKnown = append([]byte{}, record.Trim(valueOf(f.input))...), true
		}
	}
	return anyKnown && q.filter.Excludes(cells)
}
