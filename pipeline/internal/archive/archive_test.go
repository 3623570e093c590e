package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/showdown/showdown/pipeline/internal/compress"
	"github.com/showdown/showdown/pipeline/internal/fault"
)

const plentyOfMemory = 32 << 20

var archiveNames = []string{"in.zip", "in.tar", "in.tar.gz", "in.tar.zst"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantRefusal(t *testing.T, err error, message string) {
	t.Helper()
	if bad, refused := errors.AsType[*fault.Input](err); !refused || !strings.Contains(filepath.ToSlash(bad.Error()), message) {
		t.Errorf("got %v, want %q", err, message)
	}
}

// pack returns the bytes of the kind of archive that a name calls for.
func pack(t *testing.T, name string, members fs.FS) []byte {
	t.Helper()
	var out bytes.Buffer
	compressor, err := compress.NewWriter(&out, name)
	must(t, err)
	var archive interface {
		AddFS(fs.FS) error
		io.Closer
	} = tar.NewWriter(compressor)
	if IsZip(name) {
		archive = zip.NewWriter(compressor)
	}
	must(t, errors.Join(archive.AddFS(members), archive.Close(), compressor.Close()))
	return out.Bytes()
}

// tarOf returns a tar of empty members.
func tarOf(t *testing.T, headers ...tar.Header) File {
	t.Helper()
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, header := range headers {
		must(t, archive.WriteHeader(&header))
	}
	must(t, archive.Close())
	return fileOf("in.tar", out.Bytes())
}

func fileOf(name string, data []byte) File {
	return File{
		ReaderAt: bytes.NewReader(data), Closer: io.NopCloser(nil), Name: name, Size: int64(len(data)), Head: data[:compress.MagicSize],
	}
}

func numberedFiles(count, lines int) fstest.MapFS {
	files := fstest.MapFS{}
	for i := range count {
		var text []byte
		for line := range lines {
			text = fmt.Appendf(text, "line %d of file %d\n", line, i)
		}
		files[fmt.Sprintf("folder/%05d.txt", i)] = &fstest.MapFile{Data: text}
	}
	return files
}

// list wants every member without "unwanted" in its name.
func list(file File, memory int) (members []Member, symlinks []string, err error) {
	r := NewReader(file, memory)
	defer r.Close()
	err = r.List(Visitor{
		Wants:   func(name string) (bool, error) { return !strings.Contains(name, "unwanted"), nil },
		Member:  func(m Member) error { members = append(members, m); return nil },
		Symlink: func(name string) { symlinks = append(symlinks, filepath.ToSlash(name)) },
	})
	return members, symlinks, err
}

func TestNamed(t *testing.T) {
	for name, want := range map[string]bool{"a.ZIP": true, "a.tgz": true, "a.tar.zst": true, "a.xlsx": false, "a.txt.gz": false, "zip": false} {
		if Named(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

func TestAnotherReaderOpensMembersInAnyOrder(t *testing.T) {
	files := numberedFiles(3, 2000)
	for _, name := range archiveNames {
		t.Run(name, func(t *testing.T) {
			file := fileOf(name, pack(t, name, files))
			members, _, err := list(file, plentyOfMemory)
			if err != nil || len(members) != len(files) {
				t.Fatalf("got %v, %v", members, err)
			}
			r := NewReader(file, plentyOfMemory)
			defer r.Close()
			for _, m := range slices.Backward(members) {
				content, err := r.Open(m)
				must(t, err)
				must(t, iotest.TestReader(content, files[filepath.ToSlash(m.Name[len(name)+1:])].Data))
				must(t, content.Close())
			}
		})
	}
}

func TestListingNamesAndLinks(t *testing.T) {
	members, symlinks, err := list(tarOf(t,
		tar.Header{Name: "../outside.txt"},
		tar.Header{Name: "folder/", Typeflag: tar.TypeDir},
		tar.Header{Name: "unwanted.zip"},
		tar.Header{Name: "soft", Typeflag: tar.TypeSymlink, Linkname: "outside.txt"},
		tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "outside.txt"},
	), plentyOfMemory)
	if err != nil || len(members) != 1 || filepath.ToSlash(members[0].Name) != "in.tar/outside.txt" || !slices.Equal(symlinks, []string{"in.tar/soft"}) {
		t.Errorf("got %v, %v, %v", members, symlinks, err)
	}
	for want, header := range map[string]tar.Header{
		"in.tar/inner.zip: an archive inside an archive":    {Name: "inner.zip"},
		"in.tar: the name of a member is longer":            {Name: strings.Repeat("a", maxMemberName)},
		"in.tar/hard: it is a hard link to in.tar/unwanted": {Name: "hard", Typeflag: tar.TypeLink, Linkname: "unwanted"},
	} {
		_, _, err := list(tarOf(t, header), plentyOfMemory)
		wantRefusal(t, err, want)
	}
}

func TestArchiveThatIsCutShort(t *testing.T) {
	for _, name := range archiveNames {
		data := pack(t, name, numberedFiles(3, 2000))
		_, _, err := list(fileOf(name, data[:len(data)/2]), plentyOfMemory)
		wantRefusal(t, err, "cut short")
	}
}

type failingReaderAt struct{ err error }

func (f failingReaderAt) ReadAt([]byte, int64) (int, error) { return 0, f.err }

func TestFailureToReadIsNoDamage(t *testing.T) {
	outage := errors.New("outage")
	for _, name := range archiveNames {
		file := fileOf(name, pack(t, name, numberedFiles(1, 1)))
		file.ReaderAt = failingReaderAt{fault.Fetch{Err: outage}}
		if _, _, err := list(file, plentyOfMemory); !errors.Is(err, outage) || err.Error() != "outage" {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestZipDirectoryMustFitInMemory(t *testing.T) {
	_, _, err := list(fileOf("in.zip", pack(t, "in.zip", numberedFiles(500, 1))), 20<<10)
	wantRefusal(t, err, "its list of members is larger")
}

func TestCompressedMemberMustFitInMemoryToBeReadOutOfOrder(t *testing.T) {
	file := fileOf("in.zip", pack(t, "in.zip", numberedFiles(1, 2000)))
	members, _, err := list(file, plentyOfMemory)
	must(t, err)
	r := NewReader(file, int(members[0].Size))
	defer r.Close()
	content, err := r.Open(members[0])
	must(t, err)
	_, err = content.(io.ReaderAt).ReadAt(make([]byte, 1), members[0].Size-1)
	wantRefusal(t, err, "it must fit in memory")
	if n, err := io.Copy(io.Discard, content); err != nil || n != members[0].Size {
		t.Errorf("read %d bytes in order: %v", n, err)
	}
}

func TestExpandedBytesAddUp(t *testing.T) {
	r := NewReader(tarOf(t), plentyOfMemory)
	defer r.Close()
	must(t, r.CountExpanded(minExpanded))
	wantRefusal(t, r.CountExpanded(1), "it expands to more than")
}
