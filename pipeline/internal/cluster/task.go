package cluster

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
	"github.com/showdown/showdown/pipeline/internal/sink"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// A request is what one task is to do. Each step reads only some fields.
type request struct {
	Number, Tasks int // in its round
	Shares        int // into which its blocks will be divided

	Split Split
	// Rejected is the bad records before the split, and List asks for all of its own.
	Rejected int64
	List     bool

	// Step is how many of the ranking's steps are done.
	Step int
	// HasDeals means that the share has deals, whose copies are yet to be dropped.
	HasDeals bool
	// From and To bound the task's share. From is nil for the first, and To for the last.
	From, To shuffle.Position

	Above ranking.Above
	// Seen is what the reading has noted of all deals, and Tally is the tally of the whole job.
	Seen  total.Seen
	Tally ingest.Tally
	// Folder is for the part, whose name ends with Extension.
	Folder, Extension string
}

// An answer is what a task found. Each step fills only some fields.
type answer struct {
	Fault taskFault
	Tally ingest.Tally
	Shown []string // the rejects to log
	End   record.Position
	Runs  int64

	Samples []shuffle.Position
	Kept    int64 // the records in its blocks, for which the samples stand

	Span    ranking.Span
	Draft   string
	Written int64
}

// A taskFault is an error that a retry would not mend.
type taskFault struct {
	Usage   *fault.Usage
	Input   *fault.Input
	TooMany bool
	// InPartitionZero stands in for the partition of Input, because gob drops a pointer to 0.
	InPartitionZero bool
}

func faultOf(err error) (f taskFault) {
	f.Usage, _ = errors.AsType[*fault.Usage](err)
	f.Input, _ = errors.AsType[*fault.Input](err)
	f.InPartitionZero = f.Input != nil && f.Input.Partition != nil && *f.Input.Partition == 0
	_, f.TooMany = errors.AsType[ingest.TooManyRejects](err)
	if unfit, ok := errors.AsType[*record.Error](err); ok { // the rows do not fit the output's format
		f.Usage = &fault.Usage{Reason: unfit.Error(), Field: unfit.Option()}
	}
	return f
}

func (f taskFault) err() error {
	if f.InPartitionZero {
		f.Input.Partition = new(0)
	}
	switch {
	case f.Usage != nil:
		return f.Usage
	case f.TooMany:
		return ingest.TooManyRejects{Input: f.Input}
	case f.Input != nil:
		return f.Input
	}
	return nil
}

// The steps, by the names under which a driver runs them.
const (
	measureStep = "measure"
	mapStep     = "map"
	checkStep   = "check"
	selectStep  = "select"
	spanStep    = "span"
	reduceStep  = "reduce"
)

var steps = map[string]func(*task, context.Context) error{
	measureStep: (*task).measure,
	mapStep:     (*task).mapSplit,
	checkStep:   (*task).check,
	selectStep:  (*task).takeStep,
	spanStep:    (*task).span,
	reduceStep:  (*task).reduce,
}

type task struct {
	Stages
	request
	answer answer
	in     *bufio.Reader
	out    io.Writer
}

// RunTask writes a task's blocks, an empty frame, and its answer. After a failure that a retry may mend, it writes no answer.
func RunTask(ctx context.Context, step string, in io.Reader, out io.Writer, prepare func(Plan) (Stages, error)) (err error) {
	if steps[step] == nil {
		return fault.Usagef("", "unknown step %q: is --command mistyped, or the driver of another release?", step)
	}
	t := &task{in: bufio.NewReaderSize(in, 256<<10), out: out}
	var plan Plan
	for _, value := range []any{&plan, &t.request} {
		frame, err := shuffle.ReadFrame(t.in, nil)
		if err := cmp.Or(err, decode(frame, value)); err != nil {
			return err
		}
	}
	if t.Stages, err = prepare(plan); err != nil {
		return err
	}
	t.Reading.Alone = plan.Alone
	t.Ranking.Steps, t.Ranking.CopiesDropped = t.Ranking.Steps[t.Step:], step != mapStep && !t.HasDeals
	err = steps[step](t, ctx)
	t.answer.Fault, t.answer.Runs = faultOf(err), t.Ranking.Meter.Runs.Load()
	if err != nil && t.answer.Fault.err() == nil {
		return err
	}
	return cmp.Or(shuffle.WriteFrames(out, nil, encode(t.answer)), err)
}

// measure finds how far a split's lines and blocks reach, without decoding them.
func (t *task) measure(ctx context.Context) (err error) {
	t.answer.End, err = t.Split.measure(ctx, &t.Stages)
	return err
}

// mapSplit scores a split, and writes its records in the order of the first sort.
func (t *task) mapSplit(ctx context.Context) error {
	ranked := ranking.New(t.Ranking)
	defer ranked.Close()
	if err := t.read(ctx, ranked.Collectors()); err != nil {
		return err
	}
	return t.writeBlocks(ctx, ranked)
}

// check reads a split again for its faults, now that it is known what comes before it. Each reject is a key of its blocks.
func (t *task) check(ctx context.Context) error {
	blocks := &shuffle.Writer{To: t.out, MaxRecords: 1 << 16}
	if t.List {
		t.Reading.BadRecords.List = keyWriter{blocks}
	}
	err := t.read(ctx, slices.Repeat([]ingest.Collector{discard{}}, t.Ranking.Budget.Workers))
	return cmp.Or(blocks.Flush(), err)
}

type keyWriter struct{ blocks *shuffle.Writer }

func (w keyWriter) Write(p []byte) (int, error) { return len(p), w.blocks.Add(0, p) }

type discard struct{}

func (discard) Add(context.Context, *key.Batch) error { return nil }
func (discard) Flush(context.Context) error           { return nil }

func (t *task) read(ctx context.Context, to []ingest.Collector) error {
	inputs, state, err := t.Split.open(ctx, t.Env)
	if err != nil {
		return err
	}
	defer inputs.Close()
	state.Tally = ingest.NewTally(&t.Reading.Query.Classes)
	state.Tally.Rejected = t.Rejected
	t.Reading.Inputs = inputs
	t.Reading.BadRecords.Show = func(message string) { t.answer.Shown = append(t.answer.Shown, message) }
	err = ingest.Read(ctx, t.Reading, &state, to)
	t.answer.Tally = state.Tally
	return err
}

// withShare sorts the task's share of the shuffled records.
func (t *task) withShare(ctx context.Context, use func(*ranking.Ranking) error) error {
	ranked := ranking.New(t.Ranking)
	defer ranked.Close()
	if err := shuffle.Read(t.in, t.From, t.To, ranked.Import(ctx)); err != nil {
		return err
	}
	return use(ranked)
}

// takeStep has all records of its subjects, and writes the records that it keeps in the order of the next sort.
// Its tally is of the copies that it drops, if it has deals, and otherwise of the records that it keeps.
func (t *task) takeStep(ctx context.Context) error {
	return t.withShare(ctx, func(ranked *ranking.Ranking) (err error) {
		var counts []int64
		if t.HasDeals {
			counts, err = ranked.DropCopies(ctx, t.Seen)
		} else {
			counts, err = ranked.TakeStep(ctx, t.Seen)
		}
		if err != nil {
			return err
		}
		t.answer.Tally = ingest.TallyOf(&t.Reading.Query.Classes, counts)
		t.answer.Tally.Findings = ranked.Found()
		return t.writeBlocks(ctx, ranked)
	})
}

func (t *task) span(ctx context.Context) error {
	return t.withShare(ctx, func(ranked *ranking.Ranking) (err error) {
		t.answer.Span, err = ranked.Span(ctx)
		return err
	})
}

// reduce writes a part under a name that no other attempt has.
func (t *task) reduce(ctx context.Context) error {
	folder, err := location.OpenFolder(ctx, t.Env, t.Folder)
	if err != nil {
		return err
	}
	t.answer.Draft = draftPrefix + rand.Text() + t.Extension
	part, err := location.OpenOutput(ctx, t.Env, folder.Address(t.answer.Draft))
	if err != nil {
		return err
	}
	defer part.Close()
	err = t.withShare(ctx, func(ranked *ranking.Ranking) error {
		return part.Publish(ctx, func(open sink.Opener) error {
			rows, err := open(t.Form(&t.Tally, t.Number > 0))
			if err != nil {
				return err
			}
			return ranked.Write(ctx, t.Above, rows)
		})
	})
	t.answer.Written = t.Ranking.Meter.Written.Load()
	return err
}

const (
	samplesPerShare = 128
	// A block that straddles two shares goes to both, so blocks are kept smaller.
	blocksPerShare = 16
)

func (t *task) writeBlocks(ctx context.Context, ranked *ranking.Ranking) error {
	blocks := shuffle.Writer{To: t.out, Split: t.Number, MaxRecords: max(256, ranked.Sorter().Len()/int64(blocksPerShare*t.Shares))}
	samples := sampler{want: max(16, samplesPerShare*t.Shares/t.Tasks), step: 1}
	err := ranked.Export(ctx, func(bucket int, key []byte) error {
		if blocks.Count&(samples.step-1) == 0 {
			samples.add(shuffle.AppendPosition(nil, bucket, key, blocks.Split, blocks.Count))
		}
		return blocks.Add(bucket, key)
	})
	if err != nil {
		return err
	}
	t.answer.Samples, t.answer.Kept = samples.pick(t.Number), blocks.Count
	return blocks.Flush()
}
