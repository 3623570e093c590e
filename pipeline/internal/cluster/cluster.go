// Package cluster shares a ranking among many machines. A [Job] on one of them says which
// tasks to run, and a driver, such as cmd/showdown-spark, runs them and moves their blocks.
//
//	map each split ─▶ select, for each step ─▶ span of each part ─▶ reduce each part ─▶ publish
//
// Joined in order, the parts are the ranking that one machine writes. The rejects, and
// the error that is reported, are also the same as on one machine. A task may run twice.
// What the tasks read and write is private to one release.
//
// Read split.go, driver.go and task.go, then job.go, faults.go and parts.go.
package cluster

import (
	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A Plan is what the job has found out for its tasks, which have only the flags.
type Plan struct {
	Report  string
	Aliases alias.Table
	// HasHistories means that some input is a hand history, by which the default rules go.
	HasHistories bool
	OwnColumns   []string // see [ingest.Pruner]
	Groups       []string
	// AmongHistories means that files which are plainly no histories are passed over, unless they are among the Inputs.
	AmongHistories bool
	Inputs         []string
	Alone          bool         // see [ingest.Config]
	Messages       kafka.Window // as the job's clock has settled --since and --until
}

// Stages is how to read and rank. It is the same in the job and its tasks, but only the job has inputs.
type Stages struct {
	Env     *location.Env
	Reading ingest.Config
	Ranking ranking.Config
	// Form returns the form of the rows, given the tally of all input. Rows that follow others have no header.
	Form func(tally *ingest.Tally, follows bool) sink.Form
}
