package pipeline

import (
	"cmp"
	"context"
	"io"

	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/cluster"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// RunTask does one step of a ranking that a cluster shares out. It serves the
// driver in cmd/showdown-spark: the steps, and what they read and write, are
// private to the driver of the same release.
func RunTask(ctx context.Context, config Config, step string, in io.Reader, out io.Writer) error {
	options := config.rankingOptions(nil) // the job names its report
	return explainFullDisk(exported(cluster.RunTask(ctx, step, in, out, options.ForTask)), options.ScratchDir())
}

// rankOnCluster is rankBatch, with the work done by the tasks of a driver.
func (j *job) rankOnCluster(ctx context.Context, to *destination) error {
	if err := j.Snapshot(ctx, &j.state); err != nil {
		return err
	}
	shared, err := cluster.Start(ctx, j.config.Driver, j.Shared(), j.Stages(), &j.state, j.options.NeedsOnePart())
	if err != nil {
		return err
	}
	if location.IsTopic(j.options.Output) {
		err = j.gatherOnDriver(ctx, shared, to)
	} else {
		err = j.writeParts(ctx, shared)
	}
	if err != nil {
		return err
	}
	return j.CommitTopics(ctx, &j.state)
}

func (j *job) readOnCluster(ctx context.Context, shared *cluster.Job) error {
	err := j.readAll(ctx, checkpoint.None, func(reading ingest.Config) error { return shared.Read(ctx, reading.BadRecords.List) })
	if err != nil {
		return err
	}
	if err := shared.Select(); err != nil {
		return err
	}
	return j.checkTotals()
}

func (j *job) writeParts(ctx context.Context, shared *cluster.Job) error {
	folder, err := location.OpenFolder(ctx, j.Env, j.options.Output)
	if err != nil {
		return err
	}
	if err := j.readOnCluster(ctx, shared); err != nil {
		return err
	}
	return shared.WriteParts(ctx, cluster.Parts{Folder: folder, Extension: j.options.PartExtension(), Summarise: func(address string) error {
		return cmp.Or(j.writeSummary(ctx, address, nil), j.writeSummary(ctx, j.options.Summary, nil))
	}})
}

// gatherOnDriver writes a topic from this process, since a task that ran twice would write it twice.
func (j *job) gatherOnDriver(ctx context.Context, shared *cluster.Job, to *destination) error {
	return to.publish(ctx, j.Env, func(open sink.Opener) error {
		if err := j.readOnCluster(ctx, shared); err != nil {
			return err
		}
		rows, err := open(j.Form(&j.state.Tally, false))
		if err != nil {
			return err
		}
		if err := shared.Write(ctx, rows); err != nil {
			return err
		}
		return j.writeSummary(ctx, j.options.Summary, nil)
	})
}
