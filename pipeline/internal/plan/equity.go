package plan

import (
	"bytes"
	"context"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/equity"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/spots"
)

// Equity is the report of a table of spots.
var Equity = &query.Report{
	Name: "equity", Flags: []string{"--game", "--board", "--dead", "--exact", "--spot-column"},

	Table:   record.Spots,
	Columns: strings.Fields("input.* equity win tie deals error"),
	Adds:    spots.Columns,

	Page: query.ReportPage{Summary: "%[1]s", Empty: "No spot to show."},
}

// checkEquity also turns a single spot into the job's input.
func (o *Options) checkEquity() (err error) {
	hasTable := len(o.Inputs)+len(o.Sources) > 0
	switch {
	case o.Report != Equity && len(o.Hands) > 0:
		return fault.Usagef("Hands", "Hands are for equity")
	case o.Report != Equity:
		return nil
	case len(o.Where) > 0 || o.Records != nil:
		return fault.Usagef("", "equity needs all rows of a table, and takes no Where or Records")
	case slices.ContainsFunc(o.Inputs, location.IsTopic):
		return fault.Usagef("Inputs", "--spots needs files, since the messages of a topic have no order in which to be neighbours")
	case hasTable && len(o.Hands) > 0:
		return fault.Usagef("Hands", "hands and --spots cannot be combined: for several files, repeat --spots or quote a pattern")
	case hasTable && o.Board+o.Dead != "":
		return fault.Usagef("Board", "--board and --dead have no meaning with --spots, whose columns board and dead hold those cards")
	}
	o.spots.Exact = o.Exact
	if o.Game != "" {
		if o.spots.Game, err = equity.LookUpGame(o.Game); err != nil {
			return fault.Usagef("Game", "--game: %v", err)
		}
	}
	if hasTable {
		return nil
	}
	return o.readOneSpot()
}

func (o *Options) readOneSpot() error {
	if len(o.Hands) < 2 {
		return fault.Usagef("Hands", "equity needs 2 to %d hands or ranges, as in AhKh QQ+, or a table of them with --spots", spots.MaxHands)
	}
	if o.InputFormat+o.Encoding+o.SpotColumn+o.HandColumn+o.BoardColumn+string(o.Quotes)+o.Unnest+o.Sheet != "" {
		return fault.Usagef("", "the flags that say how to read a table have no meaning without --spots")
	}
	if err := o.spots.Check(&spots.Spot{Board: o.Board, Dead: o.Dead, Hands: o.Hands}); err != nil {
		return fault.Usagef(option.Of(err), "%v", err)
	}
	rows := [][]string{{"spot", "hand", "board", "dead"}}
	for _, hand := range o.Hands {
		rows = append(rows, []string{"1", strings.Join(strings.Fields(hand), " "), o.Board, o.Dead})
	}
	var table oneSpot
	err := csv.NewWriter(&table).WriteAll(rows)
	if o.Sources = []location.Source{&table}; len(o.Columns) == 0 {
		o.Columns = slices.Concat([]string{"hand"}, Equity.Columns[1:])
	}
	return err
}

// oneSpot is the hands of a command line, as a table.
type oneSpot struct{ bytes.Buffer }

func (*oneSpot) Name() string { return "hands.csv" }

func (s *oneSpot) Open(context.Context) (io.ReadCloser, error) { return io.NopCloser(&s.Buffer), nil }

// Spots returns the stage's part of a plan for [Equity].
func (p *Plan) Spots() spots.Config {
	config := p.options.spots
	config.Percentages = codec.FormatHas(p.options.Format, codec.Aligned)
	config.Workers, config.Memory, config.Scratch, config.Meter = p.Budget.Workers, p.Budget.SpotsSize(), p.Env.Scratch, p.Reading.Meter
	return config
}
