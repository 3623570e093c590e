// Package plan checks the options of a job, and resolves them into what each stage needs. All
// validation is here, and each error carries the field that it is about.
//
// Read options.go and validate.go, and then plan.go and query.go. The other files each check and plan one subject.
package plan

import (
	"iter"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/alias"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/spots"
)

// Options are a job as its command has put it together. A field means what the field of the same name means in pipeline.Config.
type Options struct {
	// Report is nil for a ranking of hands.
	Report *query.Report
	// Identity is the flags, as they were given, that a resumed job must share with its checkpoint.
	Identity map[string]string

	Inputs                []string
	Sources               []location.Source
	Records               iter.Seq2[ingest.Values, error]
	InputFormat, Encoding string
	Kafka                 Kafka

	query.Flags
	Rules, GroupBy, Aliases, Ties string
	Top                           int64
	WithTies, All                 bool

	Hands             []string
	Board, Dead, Game string
	Exact             bool

	Output, Format, Title             string
	HasSink, Terminal, NoFormulaGuard bool
	OnError, MaxRejects, Rejects      string
	Checkpoint, Summary               string

	// ForPage means that the command writes a page by itself, whatever the Format is.
	ForPage bool

	Follow    bool
	Interval  time.Duration
	Keep      int
	Listen    string
	AllowHost []string
	OnCluster bool

	Memory      int64
	Workers     int
	OwnsProcess bool
	TmpDir      string
	Logger      zerolog.Logger
	// FS and Resize are for tests.
	FS     disk.FS
	Resize func(*budget.Budget)

	learned
}

// learned is what a job finds out on its way to a plan.
type learned struct {
	aliases alias.Table
	spots   spots.Config
	// unaskedOutput means that neither Output nor Format was set.
	unaskedOutput bool
	// namesByDefault means that the Format is "names", but was not asked for.
	namesByDefault bool
	// hasHistories means that some input is a hand history.
	hasHistories bool
	// amongHistories means that a file of a folder is passed over if it is plainly no hand history.
	amongHistories bool
	// begunIn is the version of the checkpoint that began the job. It is 0 in a task of a cluster.
	begunIn int
	// rulesSettled means that a checkpoint holds records of the default rules.
	rulesSettled bool
}
