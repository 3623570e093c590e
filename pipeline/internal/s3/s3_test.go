package s3

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/s3/s3test"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func start(t *testing.T, content []byte) (*Client, s3test.Bucket, Object) {
	bucket := s3test.Start(t).NewBucket()
	client, err := New(t.Context())
	must(t, err)
	t.Cleanup(client.Idle)
	at, err := Parse(bucket.Put("key", string(content)))
	must(t, err)
	object, err := client.Stat(t.Context(), at)
	must(t, err)
	return client, bucket, object
}

func TestReaderGivesAnyRange(t *testing.T) {
	content := noise(3 << 20)
	client, _, object := start(t, content)
	reader := client.NewReader(t.Context(), object, content[:1000], 512<<10)
	var readers sync.WaitGroup
	for seed := range uint64(4) {
		readers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 60 {
				from := random.IntN(len(content))
				got := make([]byte, random.IntN(min(200<<10, len(content)-from)))
				if random.IntN(4) == 0 {
					reader.Prefetch([][2]int64{{int64(from), int64(from + len(got))}})
				}
				if _, err := reader.ReadAt(got, int64(from)); err != nil || !bytes.Equal(got, content[from:][:len(got)]) {
					t.Errorf("%d bytes at %d: %v", len(got), from, err)
				}
			}
		})
	}
	readers.Wait()
	must(t, reader.Close())
}

func TestReadingInOrderFetchesEachByteOnceAndInParallel(t *testing.T) {
	content := noise(6 << 20)
	client, bucket, object := start(t, content)
	var active, overlaps, requests atomic.Int64
	bucket.Hook(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		requests.Add(1)
		if active.Add(1) > 1 {
			overlaps.Add(1)
		}
		time.Sleep(5 * time.Millisecond)
		active.Add(-1)
		next.ServeHTTP(w, r)
	})
	reader := client.NewReader(t.Context(), object, nil, 2<<20)
	var got bytes.Buffer
	_, err := io.CopyBuffer(struct{ io.Writer }{&got}, reader, make([]byte, 50_000))
	must(t, err)
	must(t, reader.Close())
	if spans := int64(len(content) / reader.cache.spanSize); !bytes.Equal(got.Bytes(), content) || overlaps.Load() == 0 || requests.Load() > spans+2 {
		t.Errorf("%d requests for %d spans, of which %d overlapped", requests.Load(), spans, overlaps.Load())
	}
}

func TestSilentConnectionIsGivenUp(t *testing.T) {
	client, bucket, object := start(t, []byte("amy"))
	client.patience = 200 * time.Millisecond
	client.attempts = 10
	var requests atomic.Int64
	bucket.Hook(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if requests.Add(1) == 1 {
			<-r.Context().Done()
			return
		}
		next.ServeHTTP(w, r)
	})
	got := make([]byte, 3)
	if err := client.ReadRange(t.Context(), object, got, 0); err != nil || string(got) != "amy" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBucketInAnotherRegion(t *testing.T) {
	client, bucket, object := start(t, []byte("amy"))
	bucket.Hook(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.Contains(r.Header.Get("Authorization"), "/eu-north-1/") {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("X-Amz-Bucket-Region", "eu-north-1")
		w.WriteHeader(http.StatusMovedPermanently)
	})
	must(t, client.ReadRange(t.Context(), object, make([]byte, 3), 0))
}

func TestUploadSpillsWhatMemoryCannotHold(t *testing.T) {
	for _, size := range []int{0, minPartSize, minPartSize + 1, 5*minPartSize + 7} {
		client, bucket, object := start(t, []byte("old"))
		content := noise(size)
		upload := client.NewUpload(t.Context(), object.Path, 1<<20, func() (disk.File, error) { return disk.Scratch(disk.System{}, t.TempDir()) })
		_, err := io.CopyBuffer(upload, struct{ io.Reader }{bytes.NewReader(content)}, make([]byte, 100_003))
		must(t, err)
		if held := upload.current.MaxHeld; bucket.Get("key") != "old" || held > 1<<20/spools {
			t.Errorf("%d bytes: seen before the commit, or %d held", size, held)
		}
		must(t, upload.Commit())
		if bucket.Get("key") != string(content) || bucket.OpenUploads() > 0 {
			t.Errorf("%d bytes: the object differs", size)
		}
	}
}

func TestPartsKeepToTheLimits(t *testing.T) {
	var total int64
	for number := 1; number <= maxParts; number++ {
		if total += partSize(number); partSize(number) < 5<<20 || partSize(number) > 5<<30 {
			t.Fatalf("part %d has %d bytes", number, partSize(number))
		}
	}
	if total < 4<<40 {
		t.Errorf("all parts hold %d bytes", total)
	}
}

func TestAddressesOnAWS(t *testing.T) {
	for at, want := range map[Path]string{
		{"room", "a b+c/é"}: "https://room.s3.eu-west-1.amazonaws.com/a%20b%2Bc/%C3%A9",
		{"my.room", "a//b"}: "https://s3.eu-west-1.amazonaws.com/my.room/a//b",
	} {
		if got := new(Client).url(at, "eu-west-1").String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
