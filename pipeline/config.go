package pipeline

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// Config describes a ranking. Every field is optional. Each means what the flag
// of the same name means for "showdown rank", and errors name it as that flag.
type Config struct {
	// Inputs are files, folders, kafka://HOST:PORT/TOPIC, or "-". With no Inputs
	// and no Sources, standard input is read.
	Inputs []string
	// Sources are read after the Inputs.
	Sources []Source
	// InputFormat is that of all files and sources. The default follows each one's
	// extension, and is otherwise "text".
	InputFormat string
	// NameColumn, HandColumn and BoardColumn say where tables have those fields.
	NameColumn, HandColumn, BoardColumn string
	// Encoding is that of text with no byte-order mark. The default is UTF-8.
	Encoding string

	// Kafka applies to all topics, in and out.
	Kafka Kafka
	// Follow reads topics until the context ends, and publishes the Top rows after
	// each Interval (2 seconds by default) in which they changed. A Sink is then
	// committed once for each of these boards.
	Follow   bool
	Interval time.Duration

	// Rules names the rule set. The default is holdem if an input is a hand history,
	// and otherwise suitless, without ignoring suits.
	Rules string
	// GroupBy makes one ranking for each value of a column.
	GroupBy string
	// BestPerPlayer ranks each name once in its group, with its best hand. It sorts
	// twice, each time in half the memory.
	BestPerPlayer bool
	// PerBlock makes one ranking for each count-headed block.
	PerBlock bool
	// Ties numbers places: "competition" (the default), "dense" or "ordinal".
	Ties string
	// Top keeps only the first rows of each ranking. The default, 0, keeps all.
	Top int64
	// WithTies also keeps the rows tied with the last of the Top.
	WithTies bool

	// Output is a topic, or a file, which is replaced only by a whole ranking. With
	// no Output and no Sink, the ranking goes to standard output.
	Output string
	// Sink takes the ranking in place of Output.
	Sink Sink
	// Format is that of the output. The default follows the extension of Output,
	// and is otherwise "names", "tsv" with Columns or GroupBy, or "jsonl" for a topic.
	Format string
	// Columns of the output. Each but place, category, class and description adds
	// its length to the memory that a record takes.
	Columns []string
	// NoFormulaGuard writes CSV and TSV cells as they are, even formulas.
	NoFormulaGuard bool

	// OnError is "fail" (the default) or "skip".
	OnError string
	// Rejects is a file that lists skipped records. It implies "skip".
	Rejects string

	// Checkpoint is a folder in which the job keeps its progress, so that the same
	// Config resumes it. It needs Inputs that are files or topics.
	Checkpoint string
	// Summary is a file that gets the [Summary] as JSON.
	Summary string

	// Memory bounds what the ranking adds to a small process, in bytes: 64 MiB or
	// more. The default is a quarter of the host's or the cgroup's memory.
	Memory int64
	// OwnsProcess lets the ranking set the Go runtime's memory limit and the pace
	// of its collector, which makes Memory a bound on a process that does nothing else.
	OwnsProcess bool
	// TmpDir is where runs spill. The default is the system's, preferring a disk.
	TmpDir string
	// Workers defaults to GOMAXPROCS, and is reduced to leave each about 12 MiB.
	Workers int

	// Logger gets warnings and debugging detail. The zero value is silent.
	Logger zerolog.Logger
	// Progress is called from one goroutine at a time, several times a second and
	// at the end of each phase.
	Progress func(Progress)

	// For tests.
	fs     disk.FS
	resize func(*budget)
}

// validate fills in defaults, and refuses what makes no sense.
func (c *Config) validate() error {
	if c.fs == nil {
		c.fs = disk.System{}
	}
	if len(c.Inputs)+len(c.Sources) == 0 {
		c.Inputs = []string{stdinPath}
	}
	if c.Output == stdinPath {
		c.Output = ""
	}
	c.Format = strings.ToLower(cmp.Or(c.Format, c.defaultFormat()))
	c.Ties = cmp.Or(c.Ties, competition)
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	if c.Memory == 0 {
		c.Memory = defaultMemory()
	}
	if c.OnError == "" && c.Rejects != "" {
		c.OnError = "skip"
	}
	c.OnError = cmp.Or(c.OnError, "fail")

	switch {
	case c.Ties != competition && c.Ties != dense && c.Ties != ordinal:
		return usagef("--ties %q: choose from competition, dense, ordinal", c.Ties)
	case c.OnError != "fail" && c.OnError != "skip":
		return usagef("--on-error %q: choose fail or skip", c.OnError)
	case c.OnError == "fail" && c.Rejects != "":
		return usagef("--rejects goes on after a bad record, so it cannot be combined with --on-error fail")
	case c.Top < 0:
		return usagef("--top must be 1 or more")
	case c.WithTies && c.Top == 0:
		return usagef("--with-ties needs --top")
	case c.Workers < 0:
		return usagef("--workers must be 1 or more")
	case c.Memory < minMemory:
		return usagef("--memory must be 64MiB (%d bytes) or more, not %d bytes", minMemory, c.Memory)
	case samePath(c.Rejects, c.Summary):
		return usagef("--rejects and --summary name the same file")
	case c.Output != "" && c.Sink != nil:
		return usagef("both an Output and a Sink are set")
	case c.TmpDir != "" && !isDir(c.TmpDir):
		return usagef("--tmp-dir %s: no such folder", c.TmpDir)
	}
	return cmp.Or(c.checkReport("--rejects", c.Rejects), c.checkReport("--summary", c.Summary),
		checkCompression(c.Format, c.Output), c.checkKafka(), c.checkFollow())
}

func (c *Config) defaultFormat() string {
	switch named := codec.FormatOf(c.Output); {
	case kafka.IsURL(c.Output):
		return "jsonl"
	case named != "":
		return named
	case len(c.Columns) > 0 || c.GroupBy != "":
		return "tsv"
	}
	return "names"
}

// checkReport keeps a report from overwriting the ranking or an input.
func (c *Config) checkReport(flag, path string) error {
	if path == stdinPath || kafka.IsURL(path) {
		return usagef("%s needs a file, such as /dev/stderr", flag)
	}
	if path == "" {
		return nil
	}
	if err := checkFilePath(flag, path); err != nil {
		return err
	}
	for _, other := range append([]string{c.Output}, c.Inputs...) {
		if other == stdinPath {
			other = "/dev/stdin"
		}
		if samePath(path, other) {
			return usagef("%s %s would overwrite an input or the output", flag, path)
		}
	}
	return nil
}

func lookUpRules(name string) (*engine.Rules, error) {
	rules, err := engine.Lookup(name)
	if err != nil {
		return nil, usagef("--rules: %v", err)
	}
	return rules, nil
}

func (c *Config) schema(rules *engine.Rules) (*codec.Schema, error) {
	schema, err := codec.NewSchema(codec.Options{
		Rules: rules, InputFormat: c.InputFormat, Encoding: c.Encoding,
		NameColumn: c.NameColumn, HandColumn: c.HandColumn, BoardColumn: c.BoardColumn,
		Format: c.Format, Columns: c.Columns, GroupBy: c.GroupBy, PerBlock: c.PerBlock, NoFormulaGuard: c.NoFormulaGuard,
	})
	if err != nil {
		return nil, usagef("%v", err)
	}
	return schema, nil
}

func (c *Config) scratchDir() string { return cmp.Or(c.TmpDir, disk.ScratchDir()) }

func (c *Config) grouped() bool { return c.PerBlock || c.GroupBy != "" }

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// samePath reports whether two paths lead to one regular file, or will.
func samePath(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
