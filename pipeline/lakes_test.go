package pipeline

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/showdown/showdown/pipeline/internal/s3/s3test"
)

// tableLogs has a file of each kind's log.
var tableLogs = map[string]string{
	"a Delta Lake table": "_delta_log/00000000000000000000.json",
	"a Hudi table":       ".hoodie/hoodie.properties",
	"an Iceberg table":   "metadata/v1.metadata.json",
}

// namesInATable all reach lake/t/data/day=1/a.txt.
var namesInATable = []string{
	"lake", "lake/t", "lake/t/data", "lake/t/data/day=1", "lake/t/data/day=1/", "lake/t/data/day=1/a.txt",
	"lake/t/data/day=1/*.txt", "lake/t/data/*/a.txt", "lake/*/data/day=1", "l*/t/d*", "lake/**/a.txt",
}

func writeFiles(t *testing.T, files map[string]string) {
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		writeFile(t, ".", name, content)
	}
}

func TestTableIsRefusedHoweverItIsNamed(t *testing.T) {
	for kind, log := range tableLogs {
		t.Run(kind, func(t *testing.T) {
			t.Chdir(t.TempDir())
			table := map[string]string{"lake/t/" + log: "{}", "lake/t/data/day=1/a.txt": "amy AAKKQ\n"}
			writeFiles(t, table)
			writeFiles(t, map[string]string{
				"all.zip": zipped(t, table), "lake/t/data/in.zip": zipped(t, map[string]string{"a.txt": "amy AAKKQ\n"}),
				"plain/metadata/notes.json": "", "plain/day=1/a.txt": "bo 22334\n", "files/b.txt": "", "folders/b.txt": "",
			})
			age(t, "all.zip", time.Minute)
			must(t, os.Symlink("../lake/t/data/day=1/a.txt", "files/a.txt"))
			must(t, os.Symlink("../lake/t/data/day=1", "folders/day"))
			must(t, os.Symlink("../../../plain/day=1", "lake/t/data/day=2"))
			for _, input := range append([]string{
				"all.zip", "lake/t/data/in.zip", "files", "files/a.txt", "folders", "folders/day", "folders/day/", "folders/day/a.txt", "folders/day/*", "lake/t/data/day=2/a.txt",
			}, namesInATable...) {
				wantInputError(t, Config{Inputs: []string{"plain", input}}, kind)
				wantInputError(t, Config{Inputs: []string{input}, Follow: true, Top: 1, OnError: "fail"}, kind)
			}
			for _, inside := range []string{"lake/t/data/day=1", "folders/day"} {
				t.Run(inside, func(t *testing.T) {
					t.Chdir(inside)
					for _, input := range []string{".", "a.txt", "*.txt", "..", "../day=1/a.txt"} {
						wantInputError(t, Config{Inputs: []string{input}}, kind)
					}
				})
			}
			t.Chdir("lake/t")
			if got := mustRank(t, Config{Inputs: []string{"../../plain/day=1"}}); got != "bo\n" {
				t.Errorf("beside the table: got %q", got)
			}
		})
	}
}

func TestTableIsRefusedInS3(t *testing.T) {
	store := s3test.Start(t)
	for kind, log := range tableLogs {
		bucket := store.NewBucket()
		bucket.Put("lake/t/"+log, "{}")
		if kind == "an Iceberg table" {
			bucket.Put("lake/t/metadata/version-hint.text", "1")
		}
		inTable := bucket.Put("lake/t/data/day=1/a.txt", "amy AAKKQ\n")
		for _, input := range namesInATable {
			wantInputError(t, Config{Inputs: []string{bucket.Address(input)}}, bucket.Address("lake/t")+": this is "+kind)
		}

		var listings atomic.Int64
		bucket.Hook(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if r.URL.Query().Has("list-type") {
				listings.Add(1)
				s3test.Complain(http.StatusForbidden, "AccessDenied", "")(w, r, next)
			} else {
				next.ServeHTTP(w, r)
			}
		})
		var plain []string
		for i := range 30 {
			plain = append(plain, bucket.Put(fmt.Sprintf("lake/t2/%d.txt", i), "bo 22334\n"))
		}
		const folders = 3
		if got := mustRank(t, Config{Inputs: plain}); got != strings.Repeat("bo\n", 30) || int(listings.Load()) != folders*len(tableLogs) {
			t.Errorf("beside %s: got %q after %d listings", kind, got, listings.Load())
		}
		wantInputError(t, Config{Inputs: []string{inTable}}, kind)
	}
}

func TestOnlyWhatSparkCommittedIsRead(t *testing.T) {
	part := func(i int) string {
		return fmt.Sprintf("sink/day=1/part-00000-%08d-1111-2222-3333-444444444444.c000.txt", i)
	}
	entry := func(i int) string {
		return fmt.Sprintf("\n{\"path\":\"file:///elsewhere/%s\",\"action\":\"add\"}", part(i))
	}
	files := map[string]string{
		"sink/_spark_metadata/8": "v1" + entry(1), "sink/_spark_metadata/9.compact": "v1" + entry(1) + entry(2), "sink/_spark_metadata/10": "v1" + entry(4),
		part(1): "amy AAKKQ\n", part(2): "bo 33445\n", part(3): "bo 33445\n", part(4): "cy 22334\n", "sink/day=1/own.txt": "di 23457\n",
	}
	t.Chdir(t.TempDir())
	writeFiles(t, files)
	bucket := s3test.Start(t).NewBucket()
	for key, content := range files {
		bucket.Put(key, content)
	}
	for _, root := range []string{"", bucket.Address("")} {
		for _, input := range []string{"sink", "sink/day=1", "sink/*/*.txt"} {
			var log logBuffer
			if got := mustRank(t, Config{Inputs: []string{root + input}, Logger: log.warnings()}); got != "amy\nbo\ncy\ndi\n" || !log.has(part(3)) {
				t.Errorf("%s: got %q and %s", root+input, got, &log.text)
			}
		}
	}
	must(t, os.RemoveAll("sink/_spark_metadata"))
	if got := mustRank(t, Config{Inputs: []string{"sink"}}); got != "amy\nbo\nbo\ncy\ndi\n" {
		t.Errorf("with no log: got %q", got)
	}
}

func TestAFilesOwnColumnKeepsItsFolderFromBeingPassedOver(t *testing.T) {
	files := []member{
		{"day=1/region=eu/a.csv", "name,hand,Day\namy,AAKKQ,1\nlate,A2345,2\n"}, {"day=1/region=us/a.csv", "broken"},
		{"day=2/region=eu/a.csv", "name,hand,day\nbo,22334,2\n"},
	}
	dir, bucket := t.TempDir(), s3test.Start(t).NewBucket()
	for _, file := range files {
		must(t, os.MkdirAll(filepath.Join(dir, "lake", filepath.Dir(file.name)), 0o700))
		writeFile(t, dir, "lake/"+file.name, file.content)
		bucket.Put("lake/"+file.name, file.content)
	}
	archive := writeFile(t, dir, "lake.zip", packed(t, "lake.zip", files...))
	for _, input := range []string{filepath.Join(dir, "lake"), filepath.Join(dir, "lake/**/*.csv"), archive, bucket.Address("lake")} {
		config := Config{Inputs: []string{input}, Where: []string{`day == 2 and region == "eu"`}}
		if got := mustRank(t, config); got != "late\nbo\n" {
			t.Errorf("%s: got %q", input, got)
		}
		checkLikeOneMachine(t, config, 2, dir)
	}
}
