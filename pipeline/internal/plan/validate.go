package plan

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/checkpoint"
	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// TopicFormat is the default for the rows of a topic.
const TopicFormat = "jsonl"

// Validate fills in defaults, and refuses what makes no sense. It reads no input.
func (o *Options) Validate() error {
	extensionErr := CheckExtension(o.Format, o.Output)
	if err := o.checkEquity(); err != nil { // before standard input becomes the default
		return err
	}
	o.FillDefaults()
	o.begunIn = checkpoint.BegunIn(o.Checkpoint)
	return cmp.Or(
		o.checkAddresses(), extensionErr, o.checkRecords(), o.checkCluster(), o.checkValues(), o.checkCommand(), o.checkRejectLimit(),
		o.checkSideOutput("--rejects", o.Rejects), o.checkSideOutput("--summary", o.Summary), CheckCompression(o.Format, o.Output), o.checkKafka(), o.checkFollow(),
		o.checkTitle(),
	)
}

// FillDefaults gives each option that is not set its default.
func (o *Options) FillDefaults() {
	if o.FS == nil {
		o.FS = disk.System{}
	}
	o.respellAddresses()
	if len(o.Inputs)+len(o.Sources) == 0 && o.Records == nil {
		o.Inputs = []string{location.Stdio}
	}
	o.unaskedOutput = o.Output == "" && o.Format == ""
	if o.Listen != "" {
		o.Kafka.Timeout = cmp.Or(o.Kafka.Timeout, listenTimeout)
	}
	if o.Output == location.Stdio {
		o.Output = ""
	}
	o.namesByDefault = o.Format == "" && o.defaultFormat() == "names"
	o.Format = strings.ToLower(cmp.Or(o.Format, o.defaultFormat()))
	o.Ties = strings.ToLower(cmp.Or(o.Ties, ranking.Competition))
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	if o.Memory == 0 {
		o.Memory = budget.DefaultMemory()
	}
	if o.OnError == "" && (o.Rejects != "" || o.MaxRejects != "" || o.Follow) {
		o.OnError = "skip"
	}
	o.OnError = strings.ToLower(cmp.Or(o.OnError, "fail"))
}

func (o *Options) defaultFormat() string {
	switch named := codec.FormatOf(o.Output); {
	case location.IsTopic(o.Output):
		return TopicFormat
	case named != "":
		return named
	case o.Report != nil && !o.Terminal && o.Report.Format != "":
		return o.Report.Format
	case o.Report != nil:
		return "table"
	case len(o.Columns) > 0 || o.GroupBy != "" || o.Window != "" || o.needsHistories() || o.Listen != "":
		return "tsv"
	}
	return "names"
}

func (o *Options) checkValues() error {
	switch {
	case o.Ties != ranking.Competition && o.Ties != ranking.Dense && o.Ties != ranking.Ordinal:
		return fault.Usagef("Ties", "--ties %q: choose from competition, dense, ordinal", o.Ties)
	case o.OnError != "fail" && o.OnError != "skip":
		return fault.Usagef("OnError", "--on-error %q: choose fail or skip", o.OnError)
	case o.OnError == "fail" && o.Rejects != "":
		return fault.Usagef("Rejects", "--rejects goes on after a bad record, so it cannot be combined with --on-error fail")
	case o.OnError == "fail" && o.MaxRejects != "":
		return fault.Usagef("MaxRejects", "--max-rejects goes on after a bad record, so it cannot be combined with --on-error fail")
	case o.Top < 0:
		return fault.Usagef("Top", "--top must be 1 or more")
	case o.WithTies && o.Top == 0:
		return fault.Usagef("WithTies", "--with-ties needs --top")
	case o.Best < 0 || o.Best > total.MaxBest:
		return fault.Usagef("Best", "--best must be from 1 to %d", total.MaxBest)
	case o.Workers < 0:
		return fault.Usagef("Workers", "--workers must be 1 or more")
	case o.Memory < budget.MinMemory:
		return fault.Usagef("Memory", "--memory must be 64MiB (%d bytes) or more, not %d bytes", budget.MinMemory, o.Memory)
	case samePath(o.Rejects, o.Summary):
		return fault.Usagef("Rejects", "--rejects and --summary name the same file")
	case samePath(o.Aliases, o.Output):
		return fault.Usagef("Output", "--output %s would overwrite the aliases", o.Output)
	case o.Output != "" && o.HasSink:
		return fault.Usagef("Sink", "both an Output and a Sink are set")
	case o.TmpDir != "" && !disk.IsDir(o.TmpDir):
		return fault.Usagef("TmpDir", "--tmp-dir %s: no such folder", o.TmpDir)
	}
	return nil
}

// checkSideOutput keeps a file beside the ranking from overwriting the ranking or an input.
func (o *Options) checkSideOutput(flag, path string) error {
	if path == "" {
		return nil
	}
	if path == location.Stdio || location.IsTopic(path) {
		return fault.Usagef(fault.FieldOf(flag), "%s needs a file, such as /dev/stderr", flag)
	}
	if location.IsFile(path) {
		if err := location.CheckFile(flag, path); err != nil {
			return err
		}
	}
	for _, other := range append([]string{o.Output, o.Aliases}, o.Inputs...) {
		if other == location.Stdio {
			other = "/dev/stdin"
		}
		if samePath(path, other) {
			return fault.Usagef(fault.FieldOf(flag), "%s %s would overwrite an input or the output", flag, path)
		}
	}
	return nil
}

// Extensions that promise what no output is.
var (
	foreignFormats     = strings.Fields(".xlsm .xlsb .xls .ods .numbers .xml .yaml .yml .toml .pdf .doc .docx .avro .orc .arrow .feather .pq .pqt .parq .psv .jsonlines .db .sqlite .duckdb .png .svg")
	foreignCompression = strings.Fields(".zip .tar .tgz .7z .rar .bz2 .xz .lz4 .br .snappy .gzip .zstd")
)

// CheckExtension refuses the name of an output that promises another kind of file.
func CheckExtension(format, output string) error {
	if location.IsTopic(output) {
		return nil
	}
	plain := strings.ToLower(output)
	if compress.Named(plain) {
		plain = strings.TrimSuffix(plain, filepath.Ext(plain))
	}
	switch extension := filepath.Ext(plain); {
	case slices.Contains(foreignCompression, extension):
		return fault.Usagef("Output", "--output %s: %s files are not written: .gz and .zst compress", output, extension)
	case format == "" && slices.Contains(foreignFormats, extension):
		return fault.Usagef("Output", "--output %s: %s files are not written: use an extension such as .csv, .jsonl, .parquet, .xlsx or .html, or name a --format", output, extension)
	}
	return nil
}

func (o *Options) checkRejectLimit() error {
	limit, err := ingest.ParseRejectLimit(o.MaxRejects)
	if err == nil && limit.IsShare() && o.Follow {
		return fault.Usagef("Follow", "--follow cannot be combined with --max-rejects as a share: it has no end at which to take one")
	}
	return err
}

// CheckCompression refuses to compress what is compressed already.
func CheckCompression(format, output string) error {
	if codec.FormatHas(format, codec.Binary) && compress.Named(output) {
		return fault.Usagef("Output", "--output %s: %s is compressed already, and could not be read inside .gz or .zst", output, strings.ToUpper(format[:1])+format[1:])
	}
	return nil
}

func (o *Options) checkCheckpoint() error {
	if o.Checkpoint == "" {
		return nil
	}
	for _, input := range o.Inputs {
		if disk.IsDir(input) && disk.SameFile(input, o.Checkpoint) {
			return fault.Usagef("Checkpoint", "--checkpoint %s is an input: give it a folder of its own", input)
		}
	}
	return nil
}

// checkObject may refuse an input, before any is read.
func (o *Options) checkObject(object location.Object) error {
	if o.Checkpoint != "" && object.Stream {
		return fault.Usagef("Checkpoint", "--checkpoint: %s cannot resume, as no standard input or pipe can be read again: save it to a file", object.Name)
	}
	return o.checkShareable(object)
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
