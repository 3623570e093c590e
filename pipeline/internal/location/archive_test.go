package location

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

var archiveNames = []string{"in.zip", "in.tar", "in.tar.gz", "in.tar.zst"}

// pack writes the archive that a path calls for.
func pack(t *testing.T, path string, members fs.FS) string {
	t.Helper()
	var out bytes.Buffer
	compressor, err := compress.NewWriter(&out, path)
	must(t, err)
	var archive interface {
		AddFS(fs.FS) error
		io.Closer
	} = tar.NewWriter(compressor)
	if filepath.Ext(path) == ".zip" {
		archive = zip.NewWriter(compressor)
	}
	must(t, errors.Join(archive.AddFS(members), archive.Close(), compressor.Close(), os.WriteFile(path, out.Bytes(), 0o600)))
	return path
}

func numberedFiles(count int) fstest.MapFS {
	files := fstest.MapFS{}
	for i := range count {
		files[fmt.Sprintf("%05d.txt", i)] = &fstest.MapFile{Data: []byte(numberedRows(i, i+10))}
	}
	return files
}

func wantRefusal(t *testing.T, err error, reason string) {
	t.Helper()
	if bad, refused := errors.AsType[*fault.Input](err); !refused || !strings.Contains(bad.Reason, reason) {
		t.Errorf("got %v, want %q", err, reason)
	}
}

func readAll(ctx context.Context, in *Inputs) error {
	return in.Each(func(_ int, object Object) error {
		content, done, err := object.Open(ctx, in.env.Memory, new(atomic.Int64))
		if err != nil {
			return err
		}
		defer done()
		_, err = io.Copy(io.Discard, content)
		return err
	})
}

// countingFS adds up the bytes that are read at offsets.
type countingFS struct {
	disk.System
	read *int64
}

type countingFile struct {
	disk.File
	read *int64
}

func (c countingFS) OpenFile(name string, flag int, perm fs.FileMode) (disk.File, error) {
	file, err := c.System.OpenFile(name, flag, perm)
	return countingFile{file, c.read}, err
}

func (c countingFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := c.File.ReadAt(p, offset)
	*c.read += int64(n)
	return n, err
}

func TestArchiveIsFetchedOnceToListAndOnceToRead(t *testing.T) {
	for _, name := range archiveNames {
		path := pack(t, filepath.Join(t.TempDir(), name), numberedFiles(1000))
		var read int64
		env := testEnv()
		env.FS = countingFS{read: &read}
		in, err := OpenInputs(t.Context(), env, []string{path}, nil)
		must(t, err)
		must(t, readAll(t.Context(), in))
		in.Close()
		info, err := os.Stat(path)
		must(t, err)
		if in.Count != 1000 || read == 0 || read > 2*info.Size()+100 {
			t.Errorf("%s: %d members; %d bytes read of %d", name, in.Count, read, info.Size())
		}
	}
}

func TestListingAnArchiveStops(t *testing.T) {
	cause := errors.New("stopped")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	for _, name := range archiveNames {
		if _, err := OpenInputs(ctx, testEnv(), []string{pack(t, filepath.Join(t.TempDir(), name), numberedFiles(1))}, nil); !errors.Is(err, cause) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestArchiveReplacedAfterListing(t *testing.T) {
	path := pack(t, filepath.Join(t.TempDir(), "in.tar"), numberedFiles(1))
	in, err := OpenInputs(t.Context(), testEnv(), []string{path}, nil)
	must(t, err)
	defer in.Close()
	pack(t, path, numberedFiles(2))
	wantRefusal(t, readAll(t.Context(), in), "changed during the job")
}

func TestCompressedMembersCountAgainstTheLimit(t *testing.T) {
	var frame bytes.Buffer
	compressor, err := compress.NewWriter(&frame, "a.zst")
	must(t, err)
	_, err = compressor.Write(make([]byte, 1<<20))
	must(t, errors.Join(err, compressor.Close()))
	overHalf := &fstest.MapFile{Data: bytes.Repeat(frame.Bytes(), 129)} // The limit is 256 MiB.
	path := pack(t, filepath.Join(t.TempDir(), "in.zip"), fstest.MapFS{"a.zst": overHalf, "b.zst": overHalf})
	in, err := OpenInputs(t.Context(), testEnv(), []string{path}, nil)
	must(t, err)
	defer in.Close()
	wantRefusal(t, readAll(t.Context(), in), "it expands to more than")
}

func TestWorkbookIsNoArchive(t *testing.T) {
	dir := t.TempDir()
	workbook, err := os.ReadFile(pack(t, filepath.Join(dir, "in.zip"), numberedFiles(2)))
	must(t, errors.Join(err, os.WriteFile(filepath.Join(dir, "in.xlsx"), workbook, 0o600)))
	wantRows(t, filepath.Join(dir, "in.xlsx"), 0, string(workbook))
	wantRows(t, pack(t, filepath.Join(dir, "in.zip"), fstest.MapFS{"in.xlsx": {Data: workbook}}), 0, string(workbook))
}
