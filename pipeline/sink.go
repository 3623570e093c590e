package pipeline

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/disk"
)

// A Sink takes the bytes of a ranking, from one goroutine at a time.
type Sink interface {
	io.Writer
	// Commit is called after the last write, and makes the ranking durable.
	Commit() error
	// Abort is called instead of Commit, or after it has failed.
	Abort()
}

// WriterSink returns a sink that writes to w, and does not close it.
func WriterSink(w io.Writer) Sink { return writerSink{w} }

type writerSink struct{ io.Writer }

func (writerSink) Commit() error { return nil }
func (writerSink) Abort()        {}

// inPlaceSink is a file that cannot be replaced: a named pipe, a device, or one
// that a shell has open.
type inPlaceSink struct {
	disk.File
	syncs  bool
	closes bool
}

func (s inPlaceSink) Commit() (err error) {
	if s.syncs {
		err = s.Sync()
	}
	if err == nil && s.closes {
		err = s.Close()
	}
	return err
}

func (s inPlaceSink) Abort() {
	if s.closes {
		_ = s.Close()
	}
}

func standardSink(stream *os.File, durable bool) Sink {
	info, err := stream.Stat()
	return inPlaceSink{File: stream, syncs: durable && err == nil && info.Mode().IsRegular()}
}

type compressedSink struct {
	io.WriteCloser
	file Sink
}

func (s compressedSink) Abort() { s.file.Abort() }

func (s compressedSink) Commit() error {
	if err := s.Close(); err != nil {
		return err
	}
	return s.file.Commit()
}

// A destination is where a job's output goes: one ranking, or board after board.
type destination struct {
	fs    disk.FS
	path  string
	own   Sink
	topic *topicWriter
	// durable makes a commit wait for the disk even if the file is written in place.
	durable bool
	opened  bool
}

func (d *destination) open(ctx context.Context) (Sink, error) {
	switch {
	case d.own != nil:
		return d.own, nil
	case d.topic != nil:
		return d.topic.open(ctx), nil
	case d.path != "" && d.path != stdinPath:
		return createFile(d.fs, "--output", d.path, d.durable)
	}
	return standardSink(os.Stdout, d.durable), nil
}

// publish opens a sink, and commits it if write succeeds.
func (d *destination) publish(ctx context.Context, write func(io.Writer) error) error {
	sink, err := d.open(ctx)
	if err != nil {
		return err
	}
	d.opened = true
	return commitAfter(sink, func() error { return write(mainOutput{sink}) })
}

func (d *destination) close() {
	if d.own != nil && !d.opened {
		d.own.Abort()
	}
	if d.topic != nil {
		d.topic.Close()
	}
}

func checkCompression(format, output string) error {
	if format == "parquet" && compress.Named(output) {
		return usagef("--output %s: Parquet is compressed already, and could not be read inside .gz or .zst", output)
	}
	return nil
}

func checkFilePath(flag, path string) error {
	if !isDir(filepath.Dir(path)) {
		return usagef("%s %s: no such folder", flag, path)
	}
	if isDir(path) {
		return usagef("%s %s: that is a folder", flag, path)
	}
	return nil
}

// createFile returns a sink that replaces the file that a flag names.
func createFile(fsys disk.FS, flag, path string, durable bool) (Sink, error) {
	if err := checkFilePath(flag, path); err != nil {
		return nil, err
	}
	file, err := openForWriting(fsys, path, durable)
	if errors.Is(err, fs.ErrPermission) {
		return nil, usagef("%s: %v", flag, err)
	} else if err != nil {
		return nil, err
	}
	compressed, err := compress.NewWriter(file, path)
	if err != nil {
		file.Abort()
		return nil, err
	}
	return compressedSink{compressed, file}, nil
}

func openForWriting(fsys disk.FS, path string, durable bool) (Sink, error) {
	// These may lead to a regular file, but one that a shell has open.
	if standard := map[string]*os.File{"/dev/stdout": os.Stdout, "/dev/stderr": os.Stderr}[path]; standard != nil {
		return standardSink(standard, durable), nil
	}
	info, err := os.Stat(path)
	regular := err == nil && info.Mode().IsRegular()
	if strings.HasPrefix(path, "/dev/fd/") || err == nil && !regular {
		device, err := fsys.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		return inPlaceSink{File: device, syncs: durable && regular, closes: true}, err
	}
	return disk.Replace(fsys, path)
}

// commitAfter commits a sink if write succeeds, and aborts it otherwise.
func commitAfter(sink Sink, write func() error) error {
	err := write()
	if err == nil {
		err = sink.Commit()
	}
	if err != nil {
		sink.Abort()
	}
	return err
}

// mainOutput is a writer whose reader may leave early without that being a
// failure. Of no other pipe or socket is that true.
type mainOutput struct{ io.Writer }

func (o mainOutput) Write(p []byte) (int, error) {
	n, err := o.Writer.Write(p)
	if disk.IsClosedPipe(err) {
		err = ErrOutputClosed
	}
	return n, err
}
