package pipeline

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/cluster"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// RunTask does one step of a ranking that a cluster shares out. It serves the
// driver in cmd/showdown-spark: the steps, and what they read and write, are
// private to the driver of the same release.
func RunTask(ctx context.Context, config Config, step string, in io.Reader, out io.Writer) error {
	err := cluster.RunTask(ctx, step, in, out, config.planTask)
	return explainFullDisk(exported(err), config.scratchDir())
}

// planTask takes from the job all that depends on the inputs, so that a task looks only at its own.
func (c *Config) planTask(job cluster.Plan) (cluster.Stages, error) {
	c.report, c.aliases = job.Report, job.Aliases
	c.fillDefaults()
	c.hasHistories = job.HasHistories
	sizes, env := c.claimMemory(), c.env()
	p, err := newPlan(c, env, nil, job.Groups, sizes, new(meter.Meter))
	if err != nil {
		return cluster.Stages{}, err
	}
	env.Kafka.Memory = sizes.Codec
	env.Excludes = func(folder string) bool { return p.schema.Excludes(folder, job.OwnColumns) }
	return p.stages(), nil
}

func (p *plan) stages() cluster.Stages {
	return cluster.Stages{Env: p.env, Reading: p.reading, Ranking: p.ranking}
}

// rankOnCluster is rankBatch, with the work done by the tasks of a driver.
func rankOnCluster(ctx context.Context, c *Config, p *plan, to *destination, result *outcome) error {
	state := &result.state
	if err := p.snapshot(ctx, state); err != nil {
		return err
	}
	job, err := cluster.Start(ctx, c.Driver, c.sharedPlan(p), p.stages(), state, c.needsOnePart())
	if err != nil {
		return err
	}
	read := func() (codec.Found, error) {
		err := readAll(ctx, p.reading, p.reports, checkpoint.None, state, func(reading ingest.Config) error {
			return job.Read(ctx, reading.BadRecords.List)
		})
		if err != nil {
			return nil, err
		}
		found, err := job.Select()
		return state.Tally.Found.Merge(found), cmp.Or(err, p.schema.CheckFound(found))
	}
	if location.IsTopic(c.Output) {
		err = gatherOnDriver(ctx, p, job, read, to, result)
	} else {
		err = writeParts(ctx, c, p, job, read, result)
	}
	if err != nil {
		return err
	}
	return p.commitTopics(ctx, state)
}

func writeParts(ctx context.Context, c *Config, p *plan, job *cluster.Job, read func() (codec.Found, error), result *outcome) error {
	folder, err := location.OpenFolder(ctx, p.env, c.Output)
	if err != nil {
		return err
	}
	found, err := read()
	if err != nil {
		return err
	}
	return job.WriteParts(ctx, cluster.Parts{Folder: folder, Extension: c.partExtension(), Found: found, Summarise: func(address string) error {
		inFolder := p.reports
		inFolder.summary = address
		return cmp.Or(inFolder.writeSummary(ctx, result.summary(), nil), p.reports.writeSummary(ctx, result.summary(), nil))
	}})
}

// gatherOnDriver writes a topic from this process, since a task that ran twice would write it twice.
func gatherOnDriver(ctx context.Context, p *plan, job *cluster.Job, read func() (codec.Found, error), to *destination, result *outcome) error {
	output, err := to.open(ctx, p.env)
	if err != nil {
		return err
	}
	defer output.Close()
	return output.Publish(ctx, func(open sink.Opener) error {
		found, err := read()
		if err != nil {
			return err
		}
		rows, err := open(sink.FormOf(p.schema.Output(result.state.Tally.HasBoard, found)))
		if err != nil {
			return err
		}
		if err := job.Write(ctx, rows); err != nil {
			return err
		}
		return p.reports.writeSummary(ctx, result.summary(), nil)
	})
}

func (c *Config) sharedPlan(p *plan) cluster.Plan {
	return cluster.Plan{Report: c.report, Aliases: c.aliases, HasHistories: c.hasHistories, Groups: p.groups, OwnColumns: p.ownColumns, Alone: p.reading.Alone}
}

// needsOnePart returns the reason, or "".
func (c *Config) needsOnePart() string {
	switch {
	case location.IsTopic(c.Output):
		return "a topic keeps its rows in one order"
	case codec.FormatHas(c.Format, codec.Aligned):
		return "--format " + c.Format + " lays out all of its rows together"
	}
	return ""
}

// partExtension is "" for plain text, whose parts are to be joined.
func (c *Config) partExtension() string {
	switch folder := strings.TrimRight(c.Output, "/"); {
	case codec.FormatHas(c.Format, codec.Binary) || c.Format == pageFormat:
		return "." + c.Format
	case compress.Named(folder):
		return strings.ToLower(filepath.Ext(folder))
	}
	return ""
}

func (c *Config) checkCluster() error {
	switch {
	case c.Driver == nil:
	case c.Follow:
		return usagef("--follow does not work on a cluster")
	case c.Checkpoint != "":
		return usagef("--checkpoint does not work on a cluster, which repeats lost work by itself")
	case c.Output == "":
		return usagef("a cluster needs an --output that is a folder or a topic")
	}
	return nil
}

// checkShareable refuses an input that the tasks cannot read, or that their parts would replace.
func (c *Config) checkShareable(object location.Object) error {
	folder, name := filepath.Split(object.Name)
	switch {
	case c.Driver == nil:
	case object.Stream:
		return usagef("%s cannot be shared out: name files on a shared file system, objects or topics", object.Name)
	case cluster.IsPart(name) && (filepath.Clean(folder) == filepath.Clean(c.Output) || disk.SameFile(cmp.Or(folder, "."), c.Output)):
		return usagef("%s is an input, and the parts in --output would replace it", object.Name)
	}
	return nil
}
