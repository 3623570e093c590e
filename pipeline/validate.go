package pipeline

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

// topicFormat is the default for the rows of a topic.
const topicFormat = "jsonl"

// validate fills in defaults, and refuses what makes no sense. It reads no input.
func (c *Config) validate() error {
	extensionErr := checkExtension(c.Format, c.Output)
	c.fillDefaults()
	return exported(cmp.Or(c.checkAddresses(), extensionErr, c.checkRecords(), c.checkCluster(), c.checkValues(), c.checkDeals(), c.checkRejectLimit(), c.checkReport("--rejects", c.Rejects), c.checkReport("--summary", c.Summary),
		checkCompression(c.Format, c.Output), c.checkKafka(), c.checkFollow()))
}

func (c *Config) fillDefaults() {
	if c.fs == nil {
		c.fs = disk.System{}
	}
	c.respellAddresses()
	if len(c.Inputs)+len(c.Sources) == 0 && c.Records == nil {
		c.Inputs = []string{location.Stdio}
	}
	c.unaskedOutput = c.Output == "" && c.Format == ""
	if c.Listen != "" {
		c.Kafka.Timeout = cmp.Or(c.Kafka.Timeout, listenTimeout)
	}
	if c.Output == location.Stdio {
		c.Output = ""
	}
	c.namesByDefault = c.Format == "" && c.defaultFormat() == "names"
	c.Format = strings.ToLower(cmp.Or(c.Format, c.defaultFormat()))
	c.Ties = strings.ToLower(cmp.Or(c.Ties, ranking.Competition))
	c.Workers = cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	if c.Memory == 0 {
		c.Memory = budget.DefaultMemory()
	}
	if c.OnError == "" && (c.Rejects != "" || c.MaxRejects != "") {
		c.OnError = "skip"
	}
	c.OnError = strings.ToLower(cmp.Or(c.OnError, "fail"))
}

func (c *Config) defaultFormat() string {
	switch named := codec.FormatOf(c.Output); {
	case location.IsTopic(c.Output):
		return topicFormat
	case named != "":
		return named
	case c.report != "":
		return "table"
	case len(c.Columns) > 0 || c.isGrouped() || c.Listen != "":
		return "tsv"
	}
	return "names"
}

func (c *Config) checkValues() error {
	switch {
	case c.Ties != ranking.Competition && c.Ties != ranking.Dense && c.Ties != ranking.Ordinal:
		return usagef("--ties %q: choose from competition, dense, ordinal", c.Ties)
	case c.OnError != "fail" && c.OnError != "skip":
		return usagef("--on-error %q: choose fail or skip", c.OnError)
	case c.OnError == "fail" && c.Rejects != "":
		return usagef("--rejects goes on after a bad record, so it cannot be combined with --on-error fail")
	case c.OnError == "fail" && c.MaxRejects != "":
		return usagef("--max-rejects goes on after a bad record, so it cannot be combined with --on-error fail")
	case c.Top < 0:
		return usagef("--top must be 1 or more")
	case c.WithTies && c.Top == 0:
		return usagef("--with-ties needs --top")
	case c.Workers < 0:
		return usagef("--workers must be 1 or more")
	case c.Memory < budget.MinMemory:
		return usagef("--memory must be 64MiB (%d bytes) or more, not %d bytes", budget.MinMemory, c.Memory)
	case samePath(c.Rejects, c.Summary):
		return usagef("--rejects and --summary name the same file")
	case samePath(c.Aliases, c.Output):
		return usagef("--output %s would overwrite the aliases", c.Output)
	case c.Output != "" && c.Sink != nil:
		return usagef("both an Output and a Sink are set")
	case c.TmpDir != "" && !disk.IsDir(c.TmpDir):
		return usagef("--tmp-dir %s: no such folder", c.TmpDir)
	}
	return nil
}

// checkReport keeps a report from overwriting the ranking or an input.
func (c *Config) checkReport(flag, path string) error {
	if path == "" {
		return nil
	}
	if path == location.Stdio || location.IsTopic(path) {
		return usagef("%s needs a file, such as /dev/stderr", flag)
	}
	if location.IsFile(path) {
		if err := location.CheckFile(flag, path); err != nil {
			return err
		}
	}
	for _, other := range append([]string{c.Output, c.Aliases}, c.Inputs...) {
		if other == location.Stdio {
			other = "/dev/stdin"
		}
		if samePath(path, other) {
			return usagef("%s %s would overwrite an input or the output", flag, path)
		}
	}
	return nil
}

// Extensions that promise what no output is.
var (
	foreignFormats     = strings.Fields(".xlsm .xlsb .xls .ods .numbers .xml .yaml .yml .toml .pdf .doc .docx .avro .orc .arrow .feather .pq .pqt .parq .psv .jsonlines .db .sqlite .duckdb .png .svg")
	foreignCompression = strings.Fields(".zip .tar .tgz .7z .rar .bz2 .xz .lz4 .br .snappy .gzip .zstd")
)

func checkExtension(format, output string) error {
	if location.IsTopic(output) {
		return nil
	}
	plain := strings.ToLower(output)
	if compress.Named(plain) {
		plain = strings.TrimSuffix(plain, filepath.Ext(plain))
	}
	switch extension := filepath.Ext(plain); {
	case slices.Contains(foreignCompression, extension):
		return usagef("--output %s: %s files are not written: .gz and .zst compress", output, extension)
	case format == "" && slices.Contains(foreignFormats, extension):
		return usagef("--output %s: %s files are not written: use an extension such as .csv, .jsonl, .parquet, .xlsx or .html, or name a --format", output, extension)
	}
	return nil
}

func (c *Config) checkRejectLimit() error {
	limit, err := ingest.ParseRejectLimit(c.MaxRejects)
	if err == nil && limit.IsShare() && c.Follow {
		return usagef("--follow cannot be combined with --max-rejects as a share: it has no end at which to take one")
	}
	return err
}

func checkCompression(format, output string) error {
	if codec.FormatHas(format, codec.Binary) && compress.Named(output) {
		return usagef("--output %s: %s is compressed already, and could not be read inside .gz or .zst", output, strings.ToUpper(format[:1])+format[1:])
	}
	return nil
}

func (c *Config) checkCheckpoint() error {
	if c.Checkpoint == "" {
		return nil
	}
	for _, input := range c.Inputs {
		if disk.IsDir(input) && disk.SameFile(input, c.Checkpoint) {
			return usagef("--checkpoint %s is an input: give it a folder of its own", input)
		}
	}
	return nil
}

// checkObject may refuse an input, before any is read.
func (c *Config) checkObject(object location.Object) error {
	if c.Checkpoint != "" && object.Stream {
		return usagef("--checkpoint: %s cannot resume, as no standard input or pipe can be read again: save it to a file", object.Name)
	}
	return c.checkShareable(object)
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
