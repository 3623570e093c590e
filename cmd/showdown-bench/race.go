//go:build unix

package main

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A program is one way to do a workload. It runs in the folder of the inputs,
// and writes the file named by outputName.
type program struct {
	name    string
	command []string
	// apart marks a program that does other work, and has no output to compare.
	apart bool
	// writesToStore marks a program that leaves no file to compare, even with the baseline's.
	writesToStore bool
	peer          bool
	// exitCode is the code of a good run.
	exitCode int
}

const outputName = "out"

// A result is the medians of one program on one workload.
type result struct {
	program
	seconds float64
	peakMiB int64
	// parquetSize is the size of an output in Parquet, or else 0.
	parquetSize int64
}

// race runs a workload's programs in turn, so that all suffer the same noise.
func (b *bench) race(w workload) ([]result, error) {
	for _, in := range w.inputs {
		if err := b.provide(in); err != nil {
			return nil, err
		}
	}
	seconds, peaks := make([][]float64, len(w.programs)), make([][]int64, len(w.programs))
	sizes := make([]int64, len(w.programs))
	var want string
	rounds := 0
	for start := time.Now(); rounds < b.rounds || time.Since(start) < b.atLeast; rounds++ {
		for i, p := range w.programs {
			if err := b.loadInputs(w, p); err != nil {
				return nil, err
			}
			wall, peak, err := b.time(p)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.name, err)
			}
			seconds[i], peaks[i] = append(seconds[i], wall.Seconds()), append(peaks[i], peak)
			if p.apart || p.writesToStore {
				continue
			}
			got, size, err := b.digest()
			sizes[i] = size
			if err != nil {
				return nil, err
			}
			if want == "" {
				want = got
			} else if got != want {
				return nil, fmt.Errorf("the output of %s differs from the output of %s", p.name, w.programs[0].name)
			}
		}
	}
	var results []result
	for i, p := range w.programs {
		slices.Sort(seconds[i])
		slices.Sort(peaks[i])
		results = append(results, result{p, seconds[i][rounds/2], peaks[i][rounds/2] >> 20, sizes[i]})
	}
	return results, nil
}

// loadInputs reads the files that a program names, since the system may have dropped them from its cache while other programs ran.
func (b *bench) loadInputs(w workload, p program) error {
	for _, in := range w.inputs {
		path := filepath.Join(b.dir, in.name)
		if info, err := os.Stat(path); err != nil || info.IsDir() || !strings.Contains(strings.Join(p.command, " "), in.name) {
			continue
		}
		if err := exec.Command("cat", path).Run(); err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
	}
	return nil
}

func (b *bench) time(p program) (wall time.Duration, peakBytes int64, err error) {
	if err := os.Remove(filepath.Join(b.dir, outputName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, 0, err
	}
	syscall.Sync() // nobody pays for the writes of the program before
	command := exec.Command(p.command[0], p.command[1:]...)
	command.Dir, command.Stderr = b.dir, os.Stderr
	start := time.Now()
	if err := command.Run(); command.ProcessState.ExitCode() != p.exitCode {
		return 0, 0, errors.Join(err, fmt.Errorf("a good run exits %d", p.exitCode))
	}
	wall = time.Since(start)
	peakBytes = command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peakBytes <<= 10
	}
	return wall, peakBytes, nil
}

// digest sums up the output's rows. Parquet is read by DuckDB, since equal rows need not be equal bytes.
func (b *bench) digest() (sum string, parquetSize int64, err error) {
	output, err := os.Open(filepath.Join(b.dir, outputName))
	if err != nil {
		return "", 0, err
	}
	defer output.Close()
	hash, rows := sha256.New(), bufio.NewReader(output)
	if magic, _ := rows.Peek(4); string(magic) != "PAR1" {
		_, err = rows.WriteTo(hash)
		return string(hash.Sum(nil)), 0, err
	}
	command := exec.Command(b.duckdb, "-c", "COPY (FROM read_parquet('"+outputName+"')) TO '/dev/stdout' (FORMAT csv)")
	command.Dir, command.Stdout, command.Stderr = b.dir, hash, os.Stderr
	if err := command.Run(); err != nil {
		return "", 0, fmt.Errorf("reading the output with DuckDB: %w", err)
	}
	parquetSize, err = output.Seek(0, io.SeekEnd)
	return string(hash.Sum(nil)), parquetSize, err
}
