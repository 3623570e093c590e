package location

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

// Spark's streaming jobs write their files straight into the output folder, and then name them in a log
// there. A file that the log lacks comes from a failed or running attempt, whose rows another file will repeat.
const sparkLog = "_spark_metadata"

var (
	isSparkPart = regexp.MustCompile(`^part-\d+-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`).MatchString
	nameSeed    = maphash.MakeSeed()
)

// sparkSinks knows the logs of the folders that were last asked about.
type sparkSinks struct {
	// committed has the sorted hashes of the names in each folder's log, or nil if it has no log.
	committed map[string][]uint64
	left      int    // It counts the files that were passed over.
	example   string // This is the name of one such file.
}

// onlyCommitted marks an object as skipped if it lies in a sink whose log lacks it.
func (env *Env) onlyCommitted(ctx context.Context, visit func(Object) error) func(Object) error {
	return func(object Object) error {
		name := filepath.Base(object.Name)
		if object.Skipped || env.SideFile || !strings.HasPrefix(name, "part-") || !isSparkPart(name) {
			return visit(object)
		}
		committed, err := env.committedIn(ctx, sinkOf(object.Name))
		if err != nil {
			return err
		}
		if _, found := slices.BinarySearch(committed, maphash.String(nameSeed, name)); committed != nil && !found {
			object.Skipped, env.sinks.left, env.sinks.example = true, env.sinks.left+1, object.Name
		}
		return visit(object)
	}
}

// sinkOf returns the folder above a file's partitions, with a slash at its end.
func sinkOf(name string) string {
	if !IsRemote(name) {
		if absolute, err := filepath.Abs(name); err == nil {
			name = filepath.ToSlash(absolute)
		}
	}
	folder, _ := path.Split(name)
	for strings.Contains(path.Base(folder), "=") {
		folder, _ = path.Split(withoutSlash(folder))
	}
	return folder
}

func (env *Env) committedIn(ctx context.Context, sink string) ([]uint64, error) {
	const mostFolders = 4096
	committed, known := env.sinks.committed[sink]
	if known {
		return committed, nil
	}
	committed, err := env.readSparkLog(ctx, sink+sparkLog+"/")
	if committed != nil || len(env.sinks.committed)%mostFolders == 0 { // one log is held at a time
		env.sinks.committed = make(map[string][]uint64)
	}
	env.sinks.committed[sink] = committed
	return committed, err
}

// readSparkLog returns nil if there is no such folder, or if Spark did not write it.
func (env *Env) readSparkLog(ctx context.Context, log string) ([]uint64, error) {
	const hashSize, leastMemory = 8, 10 << 20
	side := &Env{FS: env.FS, Logger: env.Logger, Memory: env.Memory, SideFile: true, s3: env.s3, s3Tables: env.s3Tables}
	store, batches, err := listBatches(ctx, side, log)
	if errors.As(err, new(*fault.Input)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	committed := []uint64{}
	for _, batch := range batches {
		content, err := store.Open(ctx, batch)
		if err != nil {
			return nil, asUnreadable(err)
		}
		isLog, err := eachCommitted(content, func(name string) error {
			if len(committed)*hashSize >= max(env.Memory, leastMemory) {
				return fault.InputOf(log, 0, option.Errorf("Memory", "this log of Spark names more than %d files: raise --memory", len(committed)))
			}
			committed = append(committed, maphash.String(nameSeed, name))
			return nil
		})
		_ = content.Close() // it was only read
		if !isLog || err != nil {
			return nil, err
		}
	}
	slices.Sort(committed)
	return committed, nil
}

// listBatches returns the files of a log from its last compacted file on. That file repeats all earlier files.
func listBatches(ctx context.Context, env *Env, log string) (store Store, batches []Object, err error) {
	if store, err = schemeOf(log).openStore(env, log, false); err == nil {
		err = lookUpAll(ctx, []Store{store})
	}
	if err != nil {
		return nil, nil, err
	}
	first := uint64(0)
	number := func(batch Object) (uint64, error) {
		return strconv.ParseUint(strings.TrimSuffix(filepath.Base(batch.Name), ".compact"), 10, 64)
	}
	isEarlier := func(batch Object) bool {
		n, err := number(batch)
		return err != nil || n < first
	}
	err = store.List(ctx, func(batch Object) error {
		if !isEarlier(batch) {
			batches = append(batches, batch)
			if strings.HasSuffix(batch.Name, ".compact") {
				first, _ = number(batch)
				batches = slices.DeleteFunc(batches, isEarlier)
			}
		}
		return nil
	})
	if errors.As(err, new(emptyFolder)) { // the first batch is not committed yet
		err = nil
	}
	return store, batches, err
}

// eachCommitted reads a line with the version, and then one JSON object for each file.
func eachCommitted(batch io.Reader, visit func(name string) error) (isLog bool, err error) {
	lines := bufio.NewScanner(batch)
	if !lines.Scan() || lines.Text() != "v1" {
		return false, lines.Err()
	}
	for err == nil && lines.Scan() {
		var file struct{ Path string }
		if json.Unmarshal(lines.Bytes(), &file) != nil || file.Path == "" {
			return false, lines.Err()
		}
		err = visit(path.Base(file.Path))
	}
	return true, cmp.Or(err, lines.Err())
}
