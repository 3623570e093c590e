package pipeline

import (
	"cmp"
	"context"
	"encoding/json"
	"io"

	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// reports is what a job tells the user beside the ranking. A path is "" if that
// file is not wanted.
type reports struct {
	env               *location.Env
	rejects, summary  string
	perBlock, ofDeals bool
	// keepsRejects means that earlier runs have listed messages that will not come again.
	keepsRejects bool
}

// withLiveRejects writes in place, since a job that follows has no end to wait for.
func (r reports) withLiveRejects(ctx context.Context, read func(io.Writer) error) error {
	if r.rejects == "" {
		return read(nil)
	}
	file, err := location.CreateLog(ctx, r.env, "--rejects", r.rejects)
	if err != nil {
		return err
	}
	return cmp.Or(read(file), file.Commit())
}

func (r reports) warn(tally *ingest.Tally) { tally.Warn(&r.env.Logger, r.perBlock, r.rejects) }

// writeSummary also writes that of a failed job, so that an older one cannot be
// taken for it.
func (r reports) writeSummary(ctx context.Context, summary Summary, failure error) error {
	if r.summary == "" {
		return nil
	}
	report := struct {
		Summary
		Deals *int64 `json:"deals,omitempty"`
		Error string `json:"error,omitempty"`
	}{Summary: summary}
	if r.ofDeals {
		report.Deals = &summary.Ranked
	}
	if failure != nil {
		report.Error = failure.Error()
	}
	file, err := location.Create(ctx, r.env, "--summary", r.summary)
	if err != nil {
		return err
	}
	return location.CommitAfter(file, func() error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(report)
	})
}
