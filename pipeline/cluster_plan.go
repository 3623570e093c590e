package pipeline

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// A split is the input of one map task: whole files, a stretch of one file, or a
// stretch of one partition.
type split struct {
	Number  int
	Files   []string
	Stretch stretch

	Topic    string
	Snapshot snapshot
}

// A stretch is some bytes of a file. The zero value is all of it.
type stretch struct{ From, To int64 }

const (
	maxSplitBytes   = 1 << 30
	maxSplitOffsets = 32 << 20
)

func (t *task) plan(ctx context.Context) (answer any, err error) {
	if t.inputs, err = findInputs(&t.config); err != nil {
		return nil, err
	}
	var size int64
	for _, in := range t.inputs {
		if in.file == nil {
			return nil, usagef("%s cannot be shared out: name files on a shared file system, or topics", in.name)
		}
		if dir, err := os.Stat(filepath.Dir(in.name)); err == nil && strings.HasPrefix(in.file.Name(), "part-") && isFile(t.config.Output, dir) {
			return nil, usagef("%s is an input, and the parts in --output would replace it", in.name)
		}
		size += in.file.Size()
	}
	if err := t.configure(ctx); err != nil {
		return nil, err
	}
	if err := t.openTopics(); err != nil {
		return nil, err
	}
	if err := t.snapshotTopics(ctx); err != nil {
		return nil, err
	}

	tasks := int64(max(1, t.request.Cores, t.request.Parts))
	splits, err := t.splitFiles(ctx, min(size/tasks+1, maxSplitBytes))
	if err != nil {
		return nil, err
	}
	for _, topic := range t.topics {
		splits = append(splits, splitTopic(topic, tasks)...)
	}
	for i := range splits {
		splits[i].Number = i
	}
	plan := clusterPlan{Rules: t.config.Rules, Parts: t.request.Parts, Splits: len(splits)}
	if t.rules.Name() != "suitless" {
		plan.Rules = t.rules.Name()
	}
	switch {
	case t.config.Format == "table" && plan.Parts > 1:
		return nil, usagef("--format table aligns each row with those above it, so it needs --parts 1")
	case t.config.Format == "table":
		plan.Parts = 1
	case plan.Parts == 0:
		plan.Parts = max(1, t.request.Cores, len(splits))
	}
	return map[string]any{"Plan": plan, "Splits": append([]split{}, splits...)}, nil
}

// splitFiles cuts large files, and gathers small ones, into about so many bytes.
func (t *task) splitFiles(ctx context.Context, size int64) (splits []split, err error) {
	gathered := size // in the last split
	for _, in := range t.inputs {
		var ends []int64
		if in.file.Size() > size {
			if ends, err = t.cutPoints(ctx, in, size); err != nil {
				return nil, err
			}
		}
		if len(ends) > 0 {
			from := int64(0)
			for _, to := range append(ends, in.file.Size()) {
				splits, from = append(splits, split{Files: []string{in.name}, Stretch: stretch{from, to}}), to
			}
			gathered = size
			continue
		}
		if gathered >= size {
			splits, gathered = append(splits, split{}), 0
		}
		last := &splits[len(splits)-1]
		last.Files, gathered = append(last.Files, in.name), gathered+in.file.Size()
	}
	return splits, nil
}

// cutPoints finds offsets between records, about so far apart. A fault in the
// data only ends the cutting: the task that meets it will report it, in its turn.
func (t *task) cutPoints(ctx context.Context, in *input, apart int64) (ends []int64, err error) {
	err = t.withBytes(ctx, in, func(bytes io.Reader) error {
		reader, err := t.schema.NewReader(ctx, codec.Input{
			Name: in.name, Reader: bytes, ChunkSize: int(min(apart/16+1, 64<<10)), Memory: t.budget.codec,
		})
		for at := int64(0); err == nil && at+apart < in.file.Size(); {
			if at, err = reader.Leap(at + apart); err == nil && at < in.file.Size() {
				ends = append(ends, at)
			}
		}
		if _, failed := errors.AsType[transportError](err); failed {
			return blame(in.name, err)
		}
		return nil
	})
	return ends, err
}

func splitTopic(topic *topicInput, tasks int64) (splits []split) {
	var offsets int64
	for _, r := range topic.Ranges {
		offsets += max(0, r.End-r.Next)
	}
	size := min(offsets/tasks+1, maxSplitOffsets)
	for _, r := range topic.Ranges {
		for ; r.Next < r.End; r.Next += size {
			share := kafka.Range{Partition: r.Partition, Next: r.Next, End: min(r.Next+size, r.End)}
			splits = append(splits, split{Topic: topic.URL, Snapshot: snapshot{[]kafka.Range{share}, topic.Window}})
		}
	}
	return splits
}

// open makes a split the inputs of a job.
func (s *split) open(j *job) error {
	for _, name := range s.Files {
		info, err := os.Stat(name)
		if err != nil {
			return blame(name, transportError{err})
		}
		j.inputs = append(j.inputs, &input{name: name, file: info, end: s.Stretch.To})
	}
	j.bookmark.Position.Offset = s.Stretch.From
	if s.Topic == "" {
		return nil
	}
	topic, err := j.config.Kafka.open(s.Topic, j.config.Logger)
	if err == nil {
		j.topics = append(j.topics, &topicInput{topic, s.Snapshot})
	}
	return err
}

// locate makes an error's line count from the start of the file, which only an
// error is worth reading.
func (s *split) locate(err error) error {
	bad, ok := errors.AsType[*InputError](err)
	if !ok || s.Stretch.From == 0 || bad.Position == 0 {
		return err
	}
	file, openErr := os.Open(s.Files[0])
	if openErr != nil {
		return openErr
	}
	defer file.Close()
	var above lineCounter
	if _, err := io.CopyN(&above, file, s.Stretch.From); err != nil {
		return err
	}
	bad.Position += int64(above)
	return err
}

type lineCounter int64

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}
