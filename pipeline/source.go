package pipeline

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// A Source is a stream of bytes to read records from.
type Source interface {
	// Name appears in errors, and its extension tells the format.
	Name() string
	// Open is called once. The pipeline closes the reader.
	Open(ctx context.Context) (io.ReadCloser, error)
}

// ReaderSource returns a source that reads from r, and does not close it.
func ReaderSource(name string, r io.Reader) Source { return readerSource{name, r} }

type readerSource struct {
	name   string
	reader io.Reader
}

func (s readerSource) Name() string { return s.name }

func (s readerSource) Open(context.Context) (io.ReadCloser, error) {
	return io.NopCloser(s.reader), nil
}

// pipeSource is a named pipe or a device.
type pipeSource string

func (s pipeSource) Name() string { return string(s) }

func (s pipeSource) Open(context.Context) (io.ReadCloser, error) { return os.Open(string(s)) }

const (
	stdinPath = "-"
	stdinName = "stdin"
)

// An input is a regular file, or else a source.
type input struct {
	name   string
	file   fs.FileInfo
	source Source
	// end, if not 0, is where the stretch of the file that a map task reads ends.
	end int64
}

// findInputs lists all inputs but topics up front, so that a mistyped one fails at once.
func findInputs(c *Config) ([]*input, error) {
	var inputs []*input
	for _, path := range c.Inputs {
		if kafka.IsURL(path) {
			continue
		}
		found, err := inputsAt(path, c)
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, &InputError{Source: pathErr.Path, Reason: pathErr.Err.Error()}
		} else if err != nil {
			return nil, err
		}
		inputs = append(inputs, found...)
	}
	for _, source := range c.Sources {
		inputs = append(inputs, &input{name: source.Name(), source: source})
	}
	return inputs, nil
}

func inputsAt(path string, c *Config) ([]*input, error) {
	if path == stdinPath {
		return []*input{{name: stdinName, source: ReaderSource(stdinName, os.Stdin)}}, nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir() && c.Checkpoint != "" && isFile(c.Checkpoint, info):
		return nil, usagef("--checkpoint %s is an input: give it a folder of its own", path)
	case info.IsDir():
		return filesIn(path, []fs.FileInfo{info}, c.skipsOwnFiles())
	case info.Mode().IsRegular():
		return []*input{{name: path, file: info}}, nil
	}
	return []*input{{name: path, source: pipeSource(path)}}, nil
}

// skipsOwnFiles returns a test for what an earlier run of the same job may have
// left in an input folder.
func (c *Config) skipsOwnFiles() func(path string, info fs.FileInfo) bool {
	var own []fs.FileInfo
	for _, path := range []string{c.Output, c.Rejects, c.Summary, c.Checkpoint} {
		if info, err := os.Stat(path); err == nil {
			own = append(own, info)
		}
	}
	return func(path string, info fs.FileInfo) bool {
		skips := among(own, info)
		if skips {
			c.Logger.Warn().Msgf("%s is in an input folder, but is not read, because this job writes it", path)
		}
		return skips
	}
}

func isFile(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

func among(files []fs.FileInfo, file fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(file, other) })
}

// filesIn lists a folder's files by name, recursively. It follows symbolic
// links, except those that lead back to one of the parents.
func filesIn(dir string, parents []fs.FileInfo, skips func(string, fs.FileInfo) bool) (inputs []*input, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		switch {
		case among(parents, info) || skips(path, info):
		case info.IsDir():
			below, err := filesIn(path, append(parents, info), skips)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, below...)
		case info.Mode().IsRegular():
			inputs = append(inputs, &input{name: path, file: info})
		}
	}
	return inputs, nil
}

// readPhase measures the inputs, if they are all of a kind that can be measured.
func (j *job) readPhase() Progress {
	phase := Progress{Phase: "read", InBytes: len(j.inputs) > 0}
	if j.config.Follow || phase.InBytes && len(j.topics) > 0 {
		return phase
	}
	for i, in := range j.inputs {
		if in.file == nil {
			return Progress{Phase: "read", InBytes: true}
		}
		if phase.Total += in.file.Size(); i < j.bookmark.Input {
			phase.Done = phase.Total
		}
	}
	for _, topic := range j.topics {
		for _, left := range topic.Ranges {
			phase.Total += max(0, left.End-left.Next)
		}
	}
	return phase
}
