package cluster

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/ranking"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hands(count int) string { return strings.Repeat("amy A2345\n", count) }

// stagesFor ranks a folder that has a file for each text. The files are named 0, 1 and so on.
func stagesFor(t *testing.T, texts ...string) Stages {
	dir, env := t.TempDir(), &location.Env{FS: disk.System{}}
	for i, text := range texts {
		must(t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), []byte(text), 0o600))
	}
	inputs, err := location.OpenInputs(t.Context(), env, []string{dir}, nil)
	must(t, err)
	t.Cleanup(func() { inputs.Close() })
	rules, _ := engine.Lookup("suitless")
	q, err := query.New(query.Question{Rules: rules, Flags: query.Flags{Columns: []string{"name"}}})
	must(t, err)
	c, err := codec.New(codec.Options{}, ingest.Client{Query: q})
	must(t, err)
	counters, sizes := new(meter.Meter), budget.New(budget.MinMemory, 1, 1)
	sizes.BufferSize, sizes.BatchSize = 1<<20, 64<<10
	return Stages{
		Env:     env,
		Reading: ingest.Config{SourceConfig: ingest.SourceConfig{Inputs: inputs, Codec: c, Query: q, ChunkSize: 4 << 10, Memory: 10 << 20, Meter: counters}},
		Ranking: ranking.Config{Classes: q.Classes.Count(), Budget: sizes, Meter: counters},
	}
}

// A localDriver runs the tasks of each round as soon as it is ordered, and drops their blocks.
type localDriver struct {
	bytes.Buffer // its replies
	ctx          context.Context
	stages       Stages
}

func (d *localDriver) Write(line []byte) (int, error) {
	var order Order
	if err := json.Unmarshal(line, &order); err != nil {
		return 0, err
	}
	var results []Result
	for _, asked := range order.Run.Requests {
		var in, out bytes.Buffer
		if err := shuffle.WriteFrames(&in, order.Run.Plan, asked); err != nil {
			return 0, err
		}
		failure := RunTask(d.ctx, order.Run.Step, &in, &out, func(Plan) (Stages, error) { return d.stages, nil })
		var last []byte // the answer follows the blocks
		for out.Len() > 0 {
			var err error
			if last, err = shuffle.ReadFrame(&out, nil); err != nil {
				return 0, err
			}
		}
		if len(last) == 0 {
			return 0, failure
		}
		results = append(results, Result{Answer: last})
	}
	return len(line), json.NewEncoder(&d.Buffer).Encode(results)
}

// read returns the job once it has read its inputs on some cores.
func read(t *testing.T, stages Stages, cores int) (*Job, error) {
	d := &localDriver{ctx: t.Context(), stages: stages}
	must(t, json.NewEncoder(&d.Buffer).Encode(Greeting{Cores: cores}))
	job, err := Start(t.Context(), d, Plan{}, stages, &ingest.State{Tally: ingest.NewTally(&stages.Reading.Query.Classes)}, "")
	must(t, err)
	return job, job.Read(t.Context(), nil)
}

func TestSplitsCutLargeFilesAndGatherSmallOnes(t *testing.T) {
	texts := []string{hands(30), hands(30), hands(300), hands(60), hands(60), hands(10)}
	stages := stagesFor(t, texts...)
	splits, err := splitFiles(t.Context(), &stages.Reading.SourceConfig, 1000)
	must(t, err)
	var got []string
	var cut int64 // how far the large file is covered
	for _, s := range splits {
		names := ""
		for _, file := range s.Files {
			names += filepath.Base(file.Address)
		}
		if got = append(got, names); s.End == 0 {
			continue
		}
		if s.Start.Offset != cut || s.End <= cut || s.End > cut+1200 || texts[2][s.End-1] != '\n' {
			t.Errorf("after %d bytes, a split has bytes %d to %d", cut, s.Start.Offset, s.End)
		}
		cut = s.End
	}
	if fmt.Sprint(got) != "[01 2 2 2 34 5]" || cut != int64(len(texts[2])) {
		t.Errorf("the splits have the files %v, and %d bytes of the large one", got, cut)
	}
}

func TestASplitNoticesThatItsFileHasShrunk(t *testing.T) {
	stages := stagesFor(t, hands(30))
	splits, err := splitInputs(t.Context(), &stages.Reading.SourceConfig, nil, 1)
	must(t, err)
	must(t, os.Truncate(splits[0].Files[0].Address, 100))
	_, _, err = splits[0].open(t.Context(), stages.Env)
	if bad, ok := errors.AsType[*fault.Input](err); !ok || !strings.Contains(bad.Reason, "cut shorter") {
		t.Errorf("got %v", err)
	}
}

func TestFaultsAreTheSameHoweverTheInputIsSplit(t *testing.T) {
	for _, c := range []struct {
		texts []string
		want  string // the start of the error
	}{
		{[]string{"200\n" + hands(200) + "3\n" + hands(3) + "97\n" + hands(97)}, ""},
		{[]string{hands(150) + "150\n" + hands(150)}, ""},
		{[]string{"200\n" + hands(200), hands(100)}, ""},
		{[]string{"301\n" + hands(300)}, "0:1: the count says 301 records, but its block holds 300"},
		{[]string{"100\n" + hands(100) + "149\n" + hands(150) + "50\n" + hands(50)}, "0:102: the count says 149 records, but its block holds 150"},
		{[]string{hands(100), hands(90) + "200\n" + hands(100), hands(100)}, "1:91: the count says 200 records, but its block holds 100"},
		{[]string{hands(170) + "bo A234\n" + hands(100) + "cy A23\n" + hands(30)}, "0:171: "},
		{[]string{hands(300) + "bo A234\n", "\x1f\x8b" + hands(200)}, "0:301: "}, // The second file is damaged gzip.
	} {
		stages := stagesFor(t, c.texts...)
		for _, cores := range []int{1, 2, 3, 7} {
			job, err := read(t, stages, cores)
			if len(job.splits) < (cores+1)/2 {
				t.Fatalf("%d cores have %d splits", cores, len(job.splits))
			}
			bad, isInput := errors.AsType[*fault.Input](err)
			switch {
			case c.want == "" && (err != nil || job.tally.Ranked() != 300):
				t.Errorf("%d cores: %d records, %v", cores, job.tally.Ranked(), err)
			case c.want != "" && (!isInput || !strings.HasPrefix(strings.TrimPrefix(bad.Error(), filepath.Dir(bad.Source)+string(filepath.Separator)), c.want)):
				t.Errorf("%d cores: got %v, want %s", cores, err, c.want)
			}
		}
	}
}

func driverThatReplies(replies string) *driver {
	return &driver{replies: bufio.NewReader(strings.NewReader(replies)), orders: io.Discard}
}

func replyOf(t *testing.T, results ...Result) string {
	line, err := json.Marshal(results)
	must(t, err)
	return string(line) + "\n"
}

func TestFaultsSurviveTheTripFromATask(t *testing.T) {
	usage := &fault.Usage{Reason: "no such column", Field: "Columns"}
	inFile := &fault.Input{Source: "caf\xe9.txt", Position: 7, Reason: "not UTF-8", Field: "Encoding", Text: "Ren\xe9 A2345"}
	inTopic := &fault.Input{Source: "hands", Partition: new(3), Position: 7, Reason: "bad"}
	inFirstPartition := &fault.Input{Source: "hands", Partition: new(0), Position: 7, Reason: "bad"}
	for _, c := range []struct{ sent, want error }{
		{nil, nil},
		{usage, usage},
		{fmt.Errorf("reading: %w", inFile), inFile},
		{inTopic, inTopic},
		{inFirstPartition, inFirstPartition},
		{ingest.TooManyRejects{Input: inFile}, ingest.TooManyRejects{Input: inFile}},
		{record.Refuse("Top", "too many rows"), &fault.Usage{Reason: "too many rows", Field: "Top"}},
		{errors.New("a retry may mend this"), nil},
	} {
		reply := replyOf(t, Result{Answer: encode(answer{})}, Result{Answer: encode(answer{Fault: faultOf(c.sent)})})
		if _, got := driverThatReplies(reply).runAll(mapStep, false, make([]request, 2)); !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %T %q, want %T %q", got, got, c.want, c.want)
		}
	}
}

func TestADriverThatFailsEndsTheJob(t *testing.T) {
	good := Result{Answer: encode(answer{})}
	whole := replyOf(t, good, good)
	for reply, want := range map[string]string{
		"":                           "the driver has stopped the job",
		whole[:len(whole)/2]:         "the driver has stopped the job",
		replyOf(t, good):             "the driver ran 1 of 2 tasks",
		replyOf(t, good, good, good): "the driver ran 3 of 2 tasks",
		replyOf(t, good, Result{Message: "unknown flag"}):                  "in a task: unknown flag",
		replyOf(t, good, Result{Answer: good.Answer[:len(good.Answer)-1]}): "EOF",
	} {
		if _, err := driverThatReplies(reply).runAll(mapStep, false, make([]request, 2)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}

	if err := driverThatReplies("").fetch(round{}, func(int, []byte) error { return nil }); err == nil {
		t.Error("a driver that hung up was taken to have no blocks")
	}
	gone, orders := io.Pipe()
	must(t, gone.Close())
	d := driverThatReplies(whole)
	d.orders = orders
	if _, err := d.run(mapStep, false, nil); !errors.Is(err, io.ErrClosedPipe) || !strings.Contains(err.Error(), "the driver has left") {
		t.Errorf("got %v", err)
	}
}
