package cluster

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
)

// The files that follow the parts. Readers of a folder take the second to mean that it is whole.
const (
	summaryName = "_SUMMARY.json"
	successName = "_SUCCESS"
)

// draftPrefix hides a part until it is published.
const draftPrefix = ".showdown-part-"

// IsPart reports whether a ranking would replace a file of that name in its folder.
var IsPart = regexp.MustCompile(`^part-\d{5}(\.(parquet|xlsx|html|gz|zst))?$`).MatchString

// Parts is an output folder.
type Parts struct {
	Folder    location.Folder
	Extension string
	// Summarise writes the summary of the whole job to an address.
	Summarise func(address string) error
}

// WriteParts replaces the ranking in a folder. If a task fails, the old one stays.
func (j *Job) WriteParts(ctx context.Context, to Parts) error {
	if err := to.Folder.Make(ctx); err != nil {
		return err
	}
	// The drafts that are left are of attempts that failed, or that the driver did not accept.
	defer removeAll(context.WithoutCancel(ctx), to.Folder, func(name string) bool { return strings.Contains(name, draftPrefix) }) //nolint:errcheck // they are hidden
	var written round
	err := j.Ranking.Meter.Measure(meter.Phase{Name: "write"}, func() (err error) {
		written, err = j.writeDrafts(to)
		return err
	})
	if err != nil {
		return err
	}
	j.countRuns(written)
	for _, part := range written.answers {
		j.Ranking.Meter.Written.Add(part.Written)
	}
	return j.publish(ctx, to, written.answers)
}

func (j *Job) writeDrafts(to Parts) (round, error) {
	bounds := sampledBounds(j.latest.answers, j.parts)
	if err := j.driver.shuffle(j.latest, bounds); err != nil {
		return round{}, err
	}
	requests := forShares(request{
		Step: len(j.Ranking.Steps), Tally: *j.tally, Folder: to.Folder.Address(""), Extension: to.Extension,
	}, bounds)
	if j.Ranking.Placing.Matters() && len(requests) > 1 {
		spans, err := j.driver.runAll(spanStep, true, requests)
		if err != nil {
			return round{}, err
		}
		for i := range requests[1:] {
			requests[i+1].Above = spans.answers[i].Span.After(requests[i].Above)
		}
	}
	return j.driver.runAll(reduceStep, true, requests)
}

func (j *Job) publish(ctx context.Context, to Parts, drafts []answer) error {
	if err := to.Folder.Remove(ctx, successName); err != nil {
		return err
	}
	names, current := make([]string, len(drafts)), make(map[string]bool)
	for i := range drafts {
		names[i] = fmt.Sprintf("part-%05d%s", i, to.Extension)
		current[names[i]] = true
	}
	if err := removeAll(ctx, to.Folder, func(name string) bool { return IsPart(name) && !current[name] }); err != nil {
		return err
	}
	const atOnce = 16 // an object store moves by copying
	moves, moving := errgroup.WithContext(ctx)
	moves.SetLimit(atOnce)
	for i := range drafts {
		moves.Go(func() error { return to.Folder.Move(moving, drafts[i].Draft, names[i]) })
	}
	if err := moves.Wait(); err != nil {
		return err
	}
	if err := to.Summarise(to.Folder.Address(summaryName)); err != nil {
		return err
	}
	success, err := location.Create(ctx, j.Env, "--output", to.Folder.Address(successName))
	if err != nil {
		return err
	}
	return location.CommitAfter(success, func() error { return nil })
}

func removeAll(ctx context.Context, folder location.Folder, unwanted func(name string) bool) error {
	names, err := folder.Names(ctx)
	for i := 0; err == nil && i < len(names); i++ {
		if unwanted(names[i]) {
			err = folder.Remove(ctx, names[i])
		}
	}
	return err
}
