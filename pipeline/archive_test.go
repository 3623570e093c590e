package pipeline

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/budget"
	"github.com/showdown/showdown/pipeline/internal/compress"
)

var archiveNames = []string{"in.zip", "stored.zip", "in.tar", "in.tar.gz", "IN.TGZ", "in.tar.zst"}

type member struct{ name, content string }

// packed returns the archive that a name calls for.
func packed(t *testing.T, name string, members ...member) string {
	t.Helper()
	var out bytes.Buffer
	if strings.HasSuffix(name, ".zip") {
		archive, method := zip.NewWriter(&out), zip.Deflate
		if name == "stored.zip" {
			method = zip.Store
		}
		for _, m := range members {
			w, err := archive.CreateHeader(&zip.FileHeader{Name: m.name, Method: method})
			must(t, err)
			_, err = io.WriteString(w, m.content)
			must(t, err)
		}
		must(t, archive.Close())
		return out.String()
	}
	archive := tar.NewWriter(&out)
	for _, m := range members {
		must(t, archive.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.content))}))
		_, err := io.WriteString(archive, m.content)
		must(t, err)
	}
	must(t, archive.Close())
	return compressedAs(t, strings.Replace(name, "TGZ", "gz", 1), out.String())
}

func compressedAs(t *testing.T, name, content string) string {
	t.Helper()
	var out bytes.Buffer
	w, err := compress.NewWriter(&out, name)
	must(t, err)
	_, err = io.WriteString(w, content)
	must(t, errors.Join(err, w.Close()))
	return out.String()
}

// onlyInput returns a job that reads one new file.
func onlyInput(t *testing.T, name, content string) Config {
	t.Helper()
	return Config{Inputs: []string{writeFile(t, t.TempDir(), name, content)}, Format: "csv", Memory: budget.MinMemory}
}

func eachArchive(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range archiveNames {
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
}

// writeTree writes members as the files of a new folder.
func writeTree(t *testing.T, members ...member) string {
	t.Helper()
	dir := t.TempDir()
	for _, m := range members {
		must(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(m.name)), 0o700))
		if !strings.HasSuffix(m.name, "/") {
			writeFile(t, dir, m.name, m.content)
		}
	}
	return dir
}

// generatedMembers have random records, in the formats that their names call for.
func generatedMembers(t *testing.T, records int64, names ...string) (members []member) {
	t.Helper()
	for seed, name := range names {
		path := filepath.Join(t.TempDir(), filepath.Base(name))
		must(t, Generate(t.Context(), Tournament{Records: records, Seed: uint64(seed), Output: path}))
		members = append(members, member{name, readFile(t, path)})
	}
	return members
}

func TestArchivesRankAsFolders(t *testing.T) {
	members := append(generatedMembers(t, 3000, "z.txt", "day=1/a.csv.gz", "day=1/b.parquet", "./day=2/c.jsonl.zst", "day=2/d"),
		member{"day=3/", ""}, member{"empty.txt", ""}, member{".DS_Store", "junk"}, member{".git/x.txt", "junk"},
		member{"day=1/_SUCCESS", "junk"}, member{"_temporary/0/x.txt", "junk"})
	want := mustRank(t, Config{Inputs: []string{writeTree(t, members...)}, Format: "csv"})
	members = append(members, member{"__MACOSX/day=1/x", "junk"})
	eachArchive(t, func(t *testing.T, name string) {
		config := onlyInput(t, name, packed(t, name, members...))
		path := config.Inputs[0]
		for _, config.Inputs = range [][]string{{path}, {filepath.Dir(path)}, {path + "*", path}} {
			if got, summary, err := rankToString(config); err != nil || got != want || summary.Read != 15_000 {
				t.Errorf("%q: %v, %+v", config.Inputs, err, summary)
			}
		}
	})
}

func TestArchivesOnACluster(t *testing.T) {
	members := generatedMembers(t, 300, "b.txt", "a.parquet", "c.csv.gz")
	dir := writeTree(t, members...)
	for _, name := range archiveNames {
		writeFile(t, dir, name, packed(t, name, members...))
	}
	writeFile(t, dir, "z.zip", packed(t, "z.zip", member{"empty.txt", ""}))
	config := Config{Inputs: []string{dir}, Format: "csv"}
	want := mustRank(t, config)
	for _, count := range []int{1, 20} {
		if parts, _, err := rankInParts(t, config, count, t.TempDir()); err != nil || strings.Join(parts, "") != want {
			t.Errorf("in %d parts: %v", count, err)
		}
	}
}

func TestHistoryInAnArchiveChoosesTheRules(t *testing.T) {
	eachArchive(t, func(t *testing.T, name string) {
		_, summary, err := rankToString(onlyInput(t, name, packed(t, name, member{"a.txt", "\n"}, member{"b.txt", readFile(t, exampleHistory)})))
		if err != nil || summary.Rules != "holdem" || summary.Read == 0 {
			t.Errorf("%v, %+v", err, summary)
		}
	})
}

func TestErrorsAndRejectsNameTheMember(t *testing.T) {
	eachArchive(t, func(t *testing.T, name string) {
		config := onlyInput(t, name, packed(t, name, member{"../day=1/a.txt", "amy A2345\nbad\n"}))
		source := filepath.Join(config.Inputs[0], "day=1", "a.txt")
		wantInputError(t, config, source+":2: ")
		config.Rejects = filepath.Join(t.TempDir(), "rejects")
		mustRank(t, config)
		if got := readFile(t, config.Rejects); !strings.Contains(got, fmt.Sprintf(`"source":%q,"position":2`, source)) {
			t.Errorf("got %s", got)
		}
	})
}

func TestArchivesThatAreRefused(t *testing.T) {
	good := member{"a.txt", "amy A2345\n"}
	eachArchive(t, func(t *testing.T, name string) {
		for want, members := range map[string][]member{
			"inner.zip: an archive inside an archive": {good, {"inner.zip", packed(t, "inner.zip", good)}},
			"inner.dat: this is a zip archive":        {{"inner.dat", packed(t, "inner.zip", good)}},
			"lake: this is a Delta Lake table":        {good, {"lake/_delta_log/0.json", "{}"}},
			"has nothing to read":                     {{"_SUCCESS", "x"}, {"empty", ""}},
			"longer than 4096 bytes":                  {{strings.Repeat("x/", 2048) + "x", "x"}},
		} {
			wantInputError(t, onlyInput(t, name, packed(t, name, members...)), name, want)
		}
		wantInputError(t, onlyInput(t, name, strings.Repeat(good.content, 100)), name+": it is cut short or damaged, or is no ")
	})
}

func TestZipMembersThatAreRefused(t *testing.T) {
	for want, header := range map[string]zip.FileHeader{
		"a.txt: it is encrypted":                   {Flags: 1},
		"a.txt: it is compressed by zip method 12": {Method: 12},
		"a.txt: the data is damaged":               {CompressedSize64: 1, UncompressedSize64: 1, CRC32: 1},
		"in.zip: it expands to more than 256 MiB":  {Method: zip.Deflate, UncompressedSize64: 1 << 63},
		"take more bytes than it has":              {Method: zip.Deflate, CompressedSize64: 1000},
	} {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		header.Name = "a.txt"
		_, err := archive.CreateRaw(&header)
		must(t, errors.Join(err, archive.Close()))
		wantInputError(t, onlyInput(t, "in.zip", out.String()), want)
	}
}

func TestTarMembersOfOtherKinds(t *testing.T) {
	tarred := func(name string, headers ...tar.Header) Config {
		var out bytes.Buffer
		archive := tar.NewWriter(&out)
		for _, header := range headers {
			must(t, archive.WriteHeader(&header))
		}
		return onlyInput(t, name, compressedAs(t, name, out.String()+packed(t, "in.tar", member{"a.txt", "amy A2345\n"})))
	}
	var log logBuffer
	config := tarred("in.tar", tar.Header{Name: "pipe", Typeflag: tar.TypeFifo},
		tar.Header{Name: "soft", Typeflag: tar.TypeSymlink, Linkname: "a.txt"}, tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "a.txt"})
	config.Format, config.Logger = "names", log.warnings()
	if got := mustRank(t, config); got != "amy\n" || !log.has("not followed: 1") {
		t.Errorf("got %q; %s", got, &log.text)
	}
	wantInputError(t, tarred("in.tar", tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: ".hidden"}), "hard: it is a hard link")
	wantInputError(t, tarred("in.tar.gz", tar.Header{Name: "huge", Size: 1 << 40}), "in.tar.gz: it expands to more than")
	whole := packed(t, "in.tar", member{"a.txt", "amy A2345\n"})
	wantInputError(t, onlyInput(t, "in.tar", whole+whole), "data after its end")
}

func TestMembersOfOneName(t *testing.T) {
	eachArchive(t, func(t *testing.T, name string) {
		var log logBuffer
		config := onlyInput(t, name, packed(t, name, member{"a.txt", "old A2345\n"}, member{"./a.txt", "new A2345\n"}))
		config.Format, config.Logger = "names", log.warnings()
		if strings.HasSuffix(name, ".zip") {
			wantInputError(t, config, "a.txt: the archive has two members of this name")
		} else if got := mustRank(t, config); got != "new\n" || !log.has("a later one has the same name: 1") {
			t.Errorf("got %q; %s", got, &log.text)
		}
	})
}

func TestParquetThatCannotBeHeld(t *testing.T) {
	large := member{"a.parquet", strings.Repeat("PAR1", 6*mib/4)}
	for _, name := range []string{"in.zip", "in.tar.zst"} {
		wantInputError(t, onlyInput(t, name, packed(t, name, large)), "a.parquet: ", "raise --memory to 112MiB")
	}
}

func TestCutArchivesAreNeverRanked(t *testing.T) {
	members := generatedMembers(t, 20_000, "a.txt", "b.txt")
	eachArchive(t, func(t *testing.T, name string) {
		whole := packed(t, name, members...)
		if !strings.HasSuffix(name, ".zip") {
			wantInputError(t, onlyInput(t, name, whole[:len(whole)*9/10]), "b.txt: the archive is cut short")
		}
		whole = packed(t, name, member{"a.txt", "amy A2345\n"}, member{"b.txt", "bo A2345\n"})
		end := len(whole)
		if name == "in.tar" {
			end -= 512 // one block of zeros is enough to end it
		}
		for size := 0; size < end; size += 1 + end/100*8/5 {
			config := onlyInput(t, name, whole[:size])
			config.OnError = "skip"
			wantInputError(t, config, name, "cut short")
		}
	})
	between := packed(t, "in.tar", member{"a.txt", "amy A2345\n"}, member{"b.txt", "bo A2345\n"})[:1024]
	wantInputError(t, onlyInput(t, "in.tar", between), "a.txt: the archive is cut short")
}

func TestDamagedArchivesNeverChangeTheRanking(t *testing.T) {
	members := generatedMembers(t, 1500, "a.txt", "b.parquet", "c.csv.gz")
	eachArchive(t, func(t *testing.T, name string) {
		if name == "in.tar" {
			t.Skip("it has no checksum of its members")
		}
		whole := packed(t, name, members...)
		config := onlyInput(t, name, whole)
		want, end := mustRank(t, config), len(whole)
		if strings.HasSuffix(name, ".zip") { // its directory has no checksum either
			end = int(binary.LittleEndian.Uint32([]byte(whole[end-6:])))
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 25 {
			damaged, at := []byte(whole), random.IntN(end)
			damaged[at] ^= 1 << random.IntN(8)
			writeFile(t, "", config.Inputs[0], string(damaged))
			got, _, err := rankToString(config)
			if bad, refused := errors.AsType[*InputError](err); refused && strings.HasPrefix(bad.Source, config.Inputs[0]) && bad.Position == 0 {
				continue
			}
			if err != nil || got != want {
				t.Errorf("byte %d: another ranking, a bad record, or %v", at, err)
			}
		}
	})
}

func TestCheckpointResumesInAnArchive(t *testing.T) {
	members := generatedMembers(t, 700, "b.txt", "a.csv", "c.txt.gz", "d.parquet")
	eachArchive(t, func(t *testing.T, name string) {
		config, _, _ := resumable(t)
		config.Inputs = onlyInput(t, name, packed(t, name, members...)).Inputs
		want := mustRank(t, Config{Inputs: config.Inputs, Format: "csv"})
		interrupt(t, config)
		summary, err := Rank(t.Context(), config)
		if err != nil || summary.Resumed%700 == 0 || readFile(t, config.Output) != want {
			t.Errorf("%v, %+v", err, summary)
		}

		// Only the archive's size tells this one from the first.
		interrupt(t, config)
		before, err := os.Stat(config.Inputs[0])
		must(t, err)
		writeFile(t, "", config.Inputs[0], packed(t, name, append(members, member{".hidden", "x"})...))
		must(t, os.Chtimes(config.Inputs[0], before.ModTime(), before.ModTime()))
		if _, err := Rank(t.Context(), config); err == nil || !strings.Contains(err.Error(), "the archive that holds") {
			t.Errorf("after it was replaced: %v", err)
		}
	})
}
