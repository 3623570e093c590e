package plan

import (
	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/relay"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// Score is the report of the input's own rows, each with its class.
var Score = &query.Report{
	Name: "score", Flags: []string{"--rules", "--at-least"}, Format: "tsv",

	Table:   record.Hands,
	Columns: []string{"input.*", "category", "class"},
}

// Relay returns the stage's part of a plan for [Score].
func (p *Plan) Relay() relay.Config {
	o := p.options
	return relay.Config{
		Form:         func(found query.Findings) sink.Form { return p.Form(&ingest.Tally{Findings: found}, false) },
		IfEmpty:      query.HeaderOnly(p.header),
		CanReadAgain: p.Inputs.Streams+len(p.Inputs.Topics) == 0 && o.Records == nil,
		CanWithdraw:  location.CanWithdraw(o.Output),
		// A binary format sizes its numbers by the largest.
		MayVary: p.Inputs.Count > 1 || codec.FormatHas(o.Format, codec.Binary),
		Workers: p.Budget.Workers, Memory: p.Budget.RelaySize(), Meter: p.Reading.Meter,
	}
}
