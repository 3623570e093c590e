package plan

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/cluster"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/report"
)

// ForTask takes from the job all that depends on the inputs, so that a task of a cluster looks only at its own.
func (o *Options) ForTask(job cluster.Plan) (cluster.Stages, error) {
	o.Report, o.aliases = report.Named(job.Report), job.Aliases
	o.FillDefaults()
	o.hasHistories, o.amongHistories = job.HasHistories, job.AmongHistories
	o.Inputs = job.Inputs
	p := &Plan{options: o, Env: o.NewEnv(), Budget: o.claimMemory(), groups: job.Groups}
	if err := p.resolve(new(meter.Meter)); err != nil {
		return cluster.Stages{}, err
	}
	p.Env.Kafka.Memory, p.Env.Kafka.Window = p.Budget.Codec, job.Messages
	p.Env.Excludes = func(folder string) bool { return p.Query.Reading().Excludes(folder, job.OwnColumns) }
	return p.Stages(), nil
}

// Stages returns what a job and its tasks have in common.
func (p *Plan) Stages() cluster.Stages {
	return cluster.Stages{Env: p.Env, Reading: p.Reading, Ranking: p.Ranking, Form: p.Form}
}

// Shared returns what the job has found out for its tasks.
func (p *Plan) Shared() cluster.Plan {
	o := p.options
	return cluster.Plan{
		Report: o.reportName(), Aliases: o.aliases, HasHistories: o.hasHistories, Groups: p.groups, OwnColumns: p.ownColumns, Alone: p.Reading.Alone,
		AmongHistories: o.amongHistories, Inputs: o.Inputs, Messages: p.Env.Kafka.Window,
	}
}

// NeedsOnePart returns why the output cannot be in several parts, or "".
func (o *Options) NeedsOnePart() string {
	switch {
	case location.IsTopic(o.Output):
		return "a topic keeps its rows in one order"
	case codec.FormatHas(o.Format, codec.Aligned):
		return "--format " + o.Format + " lays out all of its rows together"
	}
	return ""
}

// PartExtension is "" for plain text, whose parts are to be joined.
func (o *Options) PartExtension() string {
	switch folder := strings.TrimRight(o.Output, "/"); {
	case codec.FormatHas(o.Format, codec.Binary) || codec.FormatHas(o.Format, codec.Page):
		return "." + o.Format
	case compress.Named(folder):
		return strings.ToLower(filepath.Ext(folder))
	}
	return ""
}

func (o *Options) checkCluster() error {
	switch {
	case !o.OnCluster:
	case o.Follow:
		return fault.Usagef("Follow", "--follow does not work on a cluster")
	case o.Checkpoint != "":
		return fault.Usagef("Checkpoint", "--checkpoint does not work on a cluster, which repeats lost work by itself")
	case o.Output == "":
		return fault.Usagef("Output", "a cluster needs an --output that is a folder or a topic")
	}
	return nil
}

// checkShareable refuses an input that the tasks cannot read, or that their parts would replace.
func (o *Options) checkShareable(object location.Object) error {
	folder, name := filepath.Split(object.Name)
	switch {
	case !o.OnCluster:
	case object.Stream:
		return fault.Usagef("", "%s cannot be shared out: name files on a shared file system, objects or topics", object.Name)
	case cluster.IsPart(name) && (filepath.Clean(folder) == filepath.Clean(o.Output) || disk.SameFile(cmp.Or(folder, "."), o.Output)):
		return fault.Usagef("Output", "%s is an input, and the parts in --output would replace it", object.Name)
	}
	return nil
}
