package cluster

import (
	"cmp"
	"context"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/kafka"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// A Split is the input of one map task: whole files, a byte range of one file, or
// a range of one partition. An archive is one whole file.
type Split struct {
	Files []File
	Size  int64 // of the whole files or their members, when they were planned
	// Start has a line and a block only once the job has located it.
	Start record.Position
	End   int64 // 0 for whole files

	Topic    string
	Snapshot kafka.Snapshot
}

// A File is an object as it was when the job began.
type File struct{ Address, Version string }

const (
	maxSplitBytes   = 1 << 30
	maxSplitOffsets = 32 << 20
)

// splitInputs cuts the inputs into about as many splits as there are tasks, or more.
func splitInputs(ctx context.Context, source *ingest.SourceConfig, snapshots []kafka.Snapshot, tasks int64) ([]Split, error) {
	size, err := source.Inputs.Size()
	if err != nil {
		return nil, err
	}
	splits, err := splitFiles(ctx, source, min(size/tasks+1, maxSplitBytes))
	if err != nil {
		return nil, err
	}
	for i, whole := range snapshots {
		for _, share := range whole.Cut(min(whole.Offsets()/tasks+1, maxSplitOffsets)) {
			splits = append(splits, Split{Topic: source.Inputs.Topics[i].URL, Snapshot: share})
		}
	}
	return splits, nil
}

// splitFiles cuts large files, and gathers small ones, into splits of about the given size.
func splitFiles(ctx context.Context, source *ingest.SourceConfig, size int64) (splits []Split, err error) {
	gathered := size // in the last split
	lastArchive := ""
	err = source.Inputs.Each(func(_ int, object location.Object) (err error) {
		archive, _ := object.Archive()
		switch {
		case archive != "" && object.Size == 0:
			return nil // a task would take an archive of only such members for missing input
		case archive != "" && archive == lastArchive:
			gathered += object.Size
			splits[len(splits)-1].Size += object.Size
			return nil
		}
		lastArchive = archive
		file := fileOf(object)
		var ends []int64
		if object.Size > size && archive == "" {
			if ends, err = source.CutPoints(ctx, object, size); err != nil {
				return err
			}
		}
		if len(ends) > 0 {
			from := int64(0)
			for _, to := range append(ends, object.Size) {
				splits, from = append(splits, Split{Files: []File{file}, Start: record.Position{Offset: from}, End: to}), to
			}
			gathered = size
			return nil
		}
		if gathered >= size {
			splits, gathered = append(splits, Split{}), 0
		}
		last := &splits[len(splits)-1]
		last.Files, gathered = append(last.Files, file), gathered+object.Size
		last.Size += object.Size
		return nil
	})
	return splits, err
}

func fileOf(object location.Object) File {
	archive, _ := object.Archive()
	return File{cmp.Or(archive, object.Name), object.Version}
}

// open returns a split's inputs, and the state in which reading them begins.
func (s *Split) open(ctx context.Context, env *location.Env) (inputs *location.Inputs, from ingest.State, err error) {
	if s.Topic != "" {
		inputs, err = location.OpenInputs(ctx, env, []string{s.Topic}, nil)
		return inputs, ingest.State{Topics: []kafka.Snapshot{s.Snapshot.Clone()}}, err
	}
	var addresses []string
	for _, file := range s.Files {
		addresses = append(addresses, file.Address)
	}
	if inputs, err = location.OpenInputs(ctx, env, addresses, nil); err != nil {
		return nil, from, err
	}
	from.Bookmark.Position, inputs.End = s.Start, s.End
	if err = s.checkUnchanged(inputs); err != nil {
		inputs.Close()
	}
	return inputs, from, err
}

func (s *Split) checkUnchanged(inputs *location.Inputs) error {
	planned, size := make(map[File]bool), int64(0)
	for _, file := range s.Files {
		planned[file] = true
	}
	err := inputs.Each(func(_ int, object location.Object) error {
		size += object.Size
		if file := fileOf(object); file.Version != "" && !planned[file] {
			return &fault.Input{Source: file.Address, Reason: "it was replaced during the job"}
		}
		return nil
	})
	if err == nil && size < s.Size {
		return &fault.Input{Source: s.Files[0].Address, Reason: "it, or one of the files after it, was cut shorter during the job"}
	}
	return err
}

// measure returns the position at which the split ends.
func (s *Split) measure(ctx context.Context, stages *Stages) (end record.Position, err error) {
	inputs, _, err := s.open(ctx, stages.Env)
	if err != nil {
		return end, err
	}
	defer inputs.Close()
	start := s.Start
	err = inputs.Each(func(_ int, object location.Object) (err error) {
		end, err = stages.Reading.EndOf(ctx, object, start)
		start = record.Position{Block: end.Block}
		return err
	})
	return end, err
}
