package query

import (
	"cmp"
	"slices"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/where"
)

// No input has the rows of [record.Results]. A query of them has a second query, which reads the facts that they are joined from.

// A Join is what a query of results needs beside its own columns.
type Join struct {
	// Facts is the query that reads the inputs.
	Facts *Query
	// Others names the columns that the results lack, and that each fact carries for them.
	Others []string
	// Points is nil for the default.
	Points *where.Formula
}

// Reading returns the query that reads the inputs.
func (q *Query) Reading() *Query {
	if q.Join != nil {
		return q.Join.Facts
	}
	return q
}

func (q *Query) resolveJoin() (err error) {
	if !q.Report.Is(record.Results) {
		return nil
	}
	q.Join = new(Join)
	wanted := slices.Clone(q.inputs)
	if q.Points != "" {
		if q.Join.Points, err = where.CompileFormula(q.Points, where.Options{Flag: pointsFlag.name, Clock: q.Clock}); err != nil {
			return option.Errorf(pointsFlag.option, "%w", err)
		}
		for _, name := range q.Join.Points.Columns {
			wanted = append(wanted, input{Input: record.Input{Name: name, Flag: pointsFlag.name, Option: pointsFlag.option}})
		}
	}
	facts := Question{
		Flags:   Flags{Options: q.Options, TimeZone: q.TimeZone, TimeFormat: q.TimeFormat},
		Aliases: q.Aliases, Report: &Report{Name: q.Report.Name, Table: record.Facts}, Shapes: q.Shapes,
		Rules: deal.Holdem.Rules, // With no rules, only histories could be read.
	}
	if q.Join.Facts, err = New(facts); err != nil {
		return err
	}
	for _, in := range wanted {
		if _, isOurs := q.Shapes[in.Name]; !isOurs && !in.Extra && !slices.Contains(q.Join.Others, in.Name) {
			q.Join.Others = append(q.Join.Others, in.Name)
			q.Join.Facts.carry(flag{in.Flag, in.Option}, in.Name)
		}
	}
	return nil
}

// resolveFacts asks for the columns of a table of entries.
func (q *Query) resolveFacts() error {
	if !q.Report.Is(record.Facts) {
		return nil
	}
	for i, c := range entryColumns {
		q.ofEntry[i] = q.need(input{Input: record.Input{Name: c.name, Flag: q.Report.Name}, optional: !c.isNeeded})
	}
	for _, name := range []string{record.Fact, nicknameColumn, idColumn} {
		q.needExtra(name)
	}
	return nil
}

// carry makes each fact carry a column. If a table must have it, it is no longer one that a table may lack.
func (q *Query) carry(by flag, name string) {
	c := q.resolve(by, name)
	if c.Definition == ofInput {
		in := &q.inputs[c.input]
		in.optional, in.Flag, in.Option = false, by.name, cmp.Or(in.Option, by.option)
	}
	q.carried = append(q.carried, c)
}
