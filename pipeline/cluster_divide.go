package pipeline

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

// divide adds up the reports of all splits, which come in order.
func (t *task) divide(ctx context.Context) (any, error) {
	if err := t.adopt(ctx); err != nil {
		return nil, err
	}
	if err := checkStretches(t.request.Reports); err != nil {
		return nil, err
	}
	for _, report := range t.request.Reports {
		t.tally.add(&report.Tally)
		t.meter.runs.Add(report.Runs)
	}
	(&ledger{job: &t.job}).warn()
	return map[string]any{
		"Bounds":     chooseBounds(t.request.Reports, t.request.Plan.Parts),
		"HasBoard":   t.tally.HasBoard,
		"NeedsTails": !t.config.placing().unseen,
		"Summary":    t.summary(),
	}, nil
}

func (t *tally) add(more *tally) {
	for category, count := range more.Categories {
		t.Categories[category] += count
	}
	t.Rejected, t.Ignored, t.OtherGames = t.Rejected+more.Rejected, t.Ignored+more.Ignored, t.OtherGames+more.OtherGames
	t.OtherRules = slices.Compact(slices.Sorted(slices.Values(append(t.OtherRules, more.OtherRules...))))
	t.HasBoard = t.HasBoard || more.HasBoard
}

// checkStretches holds to their word the count lines whose blocks go on from one
// stretch of a file into the next.
func checkStretches(reports []splitReport) error {
	var open blockCheck // the last block begun, and all its records so far
	var origin *split
	end := func(more int64) error {
		if open.Line == 0 {
			return nil
		}
		return origin.locate(open.end(origin.Files[0], open.Records+more))
	}
	for i := range reports {
		s, found := &reports[i].Split, reports[i].Tally.Blocks
		if s.Stretch.From == 0 {
			if err := end(0); err != nil {
				return err
			}
			open = blockCheck{}
		}
		if found.Line == 0 {
			open.Records += found.Records
		} else if err := end(found.Lead); err != nil {
			return err
		} else {
			open, origin = found, s
		}
	}
	return end(0)
}

// chooseBounds returns the places at which the second and later parts begin.
func chooseBounds(reports []splitReport, parts int) []shuffle.Place {
	weights, total := make(map[string]float64), 0.0
	for _, report := range reports {
		for _, place := range report.Samples {
			weights[string(place)] = float64(report.Kept) / float64(len(report.Samples))
		}
		total += float64(report.Kept)
	}
	bounds, passed := []shuffle.Place{}, 0.0
	for _, place := range slices.Sorted(maps.Keys(weights)) {
		for len(bounds)+1 < parts && passed+weights[place]/2 >= total*float64(len(bounds)+1)/float64(parts) {
			bounds = append(bounds, shuffle.Place(place))
		}
		passed += weights[place]
	}
	for len(bounds)+1 < parts {
		bounds = append(bounds, bytes.Repeat([]byte{0xff}, 2)) // beyond every bucket
	}
	return bounds
}
