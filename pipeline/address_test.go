package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/s3/s3test"
)

func TestEverySpellingOfS3(t *testing.T) {
	store := s3test.Start(t)
	t.Chdir(t.TempDir())
	for _, scheme := range []string{"s3a", "s3n", "S3", "S3A"} {
		bucket := store.NewBucket()
		at := func(key string) string { return scheme + strings.TrimPrefix(bucket.Address(key), "s3") }
		bucket.Put("day/a.txt", "bo 22334\nbad\namy AAKKQ\n")
		config := Config{Inputs: []string{at("day"), bucket.Address("day/a.txt"), at("d*/*.txt")}, Output: at("day/out.txt"), Rejects: at("bad"), Summary: at("sum")}
		for range 2 { // the second run finds the output in its input
			if summary, err := Rank(t.Context(), config); err != nil || summary.Read != 3 || bucket.Get("day/out.txt") != "amy\nbo\n" {
				t.Errorf("%s: got %q, %+v, %v", scheme, bucket.Get("day/out.txt"), summary, err)
			}
		}
		must(t, Generate(t.Context(), Tournament{Records: 3, Output: at("dealt.txt")}))
		_, err := Count(t.Context(), Config{Inputs: []string{at("dealt.txt")}, Output: at("stats.html"), Format: "html"})
		must(t, err)
		if keys := bucket.Keys(); !slices.Equal(keys, []string{"bad", "day/a.txt", "day/out.txt", "dealt.txt", "stats.html", "sum"}) {
			t.Errorf("%s: the bucket has %q", scheme, keys)
		}
		if _, err := Rank(t.Context(), Config{Inputs: []string{bucket.Address("dealt.txt")}, Summary: at("dealt.txt")}); !strings.Contains(fmt.Sprint(err), "would overwrite") {
			t.Errorf("%s, for a summary that is an input: %v", scheme, err)
		}
	}
	if local, _ := os.ReadDir("."); len(local) > 0 {
		t.Errorf("%s was written on the disk", local[0].Name())
	}
}

func TestUnknownSchemeIsNoPath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no folder can have a colon in its name")
	}
	t.Chdir(t.TempDir())
	for _, scheme := range []string{"gs://", "hdfs://", "abfss://", "https://", "file:///", "file:/", "dbfs:/", "s3:/", "s3a:/", "kafka:/", " s3://", "jdbc:mysql://"} {
		folder := scheme + "user:secret@host"
		must(t, os.MkdirAll(folder, 0o700)) // so that it would work as a path
		in, out := folder+"/in.txt", folder+"/out.html"
		writeFile(t, folder, "in.txt", "amy AAKKQ\n")
		check := func(use string, err error) {
			refused := errors.As(err, new(*UsageError)) || errors.As(err, new(*InputError))
			if !refused || !strings.Contains(err.Error(), scheme) || strings.Contains(err.Error(), "secret") {
				t.Errorf("%s as %s: got %v", scheme, use, err)
			}
		}
		good := []string{"./" + in}
		for use, config := range map[string]Config{
			"input": {Inputs: []string{in}}, "pattern": {Inputs: []string{folder + "/*.txt"}}, "output": {Inputs: good, Output: out},
			"rejects": {Inputs: good, Rejects: out}, "summary": {Inputs: good, Summary: out},
			"checkpoint": {Inputs: good, Checkpoint: out}, "tmp-dir": {Inputs: good, TmpDir: folder},
		} {
			_, err := Rank(t.Context(), config)
			check(use, err)
		}
		_, err := Standings(t.Context(), Config{Inputs: good, Aliases: in})
		check("aliases", err)
		_, err = Count(t.Context(), Config{Inputs: good, Output: out, Format: "html"})
		check("page", err)
		check("tournament", Generate(t.Context(), Tournament{Records: 1, Rate: 1, Output: folder + "/out.txt"}))
		if left, _ := os.ReadDir(folder); len(left) != 1 || mustRank(t, Config{Inputs: good}) != "amy\n" {
			t.Errorf("%s: the folder has %v", scheme, left)
		}
	}
	for _, path := range []string{"C:/hands/a.txt", "C://a.txt", "s3:a.txt", "12:30/a.txt", "table:7/a.txt", "in/gs://a.txt"} {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		writeFile(t, ".", path, "amy AAKKQ\n")
		if _, err := Rank(t.Context(), Config{Inputs: []string{path}, Output: path}); err != nil || readFile(t, path) != "amy\n" {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestClusterTakesSparksSpellingOfS3(t *testing.T) {
	bucket := s3test.Start(t).NewBucket()
	t.Chdir(t.TempDir())
	inSpark := strings.NewReplacer("s3://", "s3a://").Replace
	config, _ := onCluster(Config{Inputs: []string{inSpark(bucket.Put("a.txt", "bo 22334\namy AAKKQ\n"))}, Output: inSpark(bucket.Address("ranking"))}, 1)
	if _, err := Rank(t.Context(), config); err != nil || bucket.Get("ranking/part-00000") != "amy\nbo\n" {
		t.Errorf("the bucket has %q: %v", bucket.Keys(), err)
	}
}
