package location

import (
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/pipeline/internal/s3/s3test"
)

func TestKeysAreWalkedAsFolders(t *testing.T) {
	bucket := s3test.Start(t).NewBucket()
	for _, key := range []string{"lake/a", "lake/b/", "lake/b/c", "lake/.hidden/d", "lake/_temporary/", "lake/no/e", "lake/out", "marked/_SUCCESS"} {
		bucket.Put(key, "x")
	}
	var log strings.Builder
	env := testEnv()
	env.Logger, env.Written = zerolog.New(&log), []string{bucket.Address("lake/out")}
	env.Excludes = func(folder string) bool { return strings.HasSuffix(folder, "/no/") }
	for address, want := range map[string]string{
		"lake": "lake/a lake/b/c", "lake/*/c": "lake/b/c", "lake/no": "",
		"marked": "the folder has nothing to read", "m*": "the folder has nothing to read", "lake/*/z": "", "z*": "no object matches", "z": "no such object",
	} {
		in, err := OpenInputs(t.Context(), env, []string{bucket.Address(address)}, nil)
		if err != nil {
			if want == "" || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", address, err, want)
			}
			continue
		}
		var names []string
		must(t, in.Each(func(_ int, object Object) error {
			names = append(names, strings.TrimPrefix(object.Name, bucket.Address("")))
			return nil
		}))
		in.Close()
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
	if got := log.String(); !strings.Contains(got, "lake/b/ is not read") || strings.Contains(got, "_temporary") {
		t.Errorf("the log has %s", got)
	}
}
