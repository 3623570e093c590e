package sorter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/disk"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func randomKey(random *rand.Rand, alphabet string, minLength, maxLength int) []byte {
	key := make([]byte, minLength+random.IntN(maxLength-minLength+1))
	for i := range key {
		key[i] = alphabet[random.IntN(len(alphabet))]
	}
	return key
}

var keyShapes = []func(random *rand.Rand, i int) []byte{
	func(r *rand.Rand, _ int) []byte { return randomKey(r, "abcdefghijklmnopqrstuvwxyz", 4, 10) },
	func(r *rand.Rand, _ int) []byte { return randomKey(r, "\x01\xff", 0, 14) },
	func(r *rand.Rand, _ int) []byte { return fmt.Appendf(nil, "tournament_player_%09d", r.IntN(5000)) },
	func(_ *rand.Rand, i int) []byte { return fmt.Appendf(nil, "%07d", i) },
	func(_ *rand.Rand, i int) []byte { return fmt.Appendf(nil, "%07d", 1e6-i) },
	func(*rand.Rand, int) []byte { return []byte("always the same") },
	func(r *rand.Rand, _ int) []byte {
		return append(bytes.Repeat([]byte("x"), 245+r.IntN(15)), randomKey(r, "xy", 0, 6)...)
	},
	func(r *rand.Rand, _ int) []byte { return randomKey(r, "0123456789\xff", 0, 1<<r.IntN(10)) },
	func(r *rand.Rand, _ int) []byte { return randomKey(r, "ab", 0, 1<<r.IntN(12)) },
}

func scratchIn(t testing.TB) func() (disk.File, error) {
	dir := t.TempDir()
	return func() (disk.File, error) { return disk.Scratch(disk.System{}, dir) }
}

func drain(s *Sorter) (sorted []position, err error) {
	err = s.Sorted(context.Background(), func(batch *Batch) error {
		defer batch.Release()
		for bucket, key := range batch.Records(0, batch.Len()) {
			sorted = append(sorted, position{bucket, bytes.Clone(key)})
		}
		return nil
	})
	return sorted, err
}

// addAll gives AddAll a row that is not selected before each record.
func addAll(ctx context.Context, b *Buffer, records []position) error {
	var keys column.Text
	var buckets []uint16
	var rows column.Selection
	for _, r := range records {
		keys.Append([]byte("not selected"))
		keys.Append(r.key)
		buckets, rows = append(buckets, 0, uint16(r.bucket)), append(rows, keys.Len()-1)
	}
	return AddAll(ctx, b, buckets, keys.Cells(rows), rows)
}

func TestSorterAgreesWithPlainSort(t *testing.T) {
	scratch := scratchIn(t)
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		config := Config{
			Buckets:    1 + random.IntN(1<<random.IntN(8)),
			Workers:    1 + random.IntN(4),
			BufferSize: 4096 << random.IntN(10),
			BatchSize:  1024 << random.IntN(10),
			BlockSize:  32 << random.IntN(8),
			FanIn:      []int{0, 0, 2, 3, 40}[random.IntN(5)],
			Scratch:    scratch,
		}
		shapes := []int{random.IntN(len(keyShapes)), random.IntN(len(keyShapes))}[:1+random.IntN(2)]
		s := New(config)
		want := make([]position, random.IntN(1<<random.IntN(14)))
		for i := range want {
			want[i] = position{random.IntN(config.Buckets), keyShapes[shapes[i%len(shapes)]](random, i)}
		}
		for some := range slices.Chunk(want, 50) {
			if err := addAll(t.Context(), s.Buffer(random.IntN(config.Workers)), some); err != nil {
				t.Fatal(err)
			}
		}
		got, err := drain(s)
		s.Close()
		slices.SortFunc(want, position.compare)
		if err != nil || slices.CompareFunc(got, want, position.compare) != 0 {
			t.Fatalf("seed %d, %+v: %d records of %d, or out of order; error %v", seed, config, len(got), len(want), err)
		}
	}
}

func TestLargeBatchAgreesWithPlainSort(t *testing.T) {
	for i := range 2 * len(keyShapes[:8]) {
		shape, makeKey := i/2, keyShapes[i/2]
		s := New(Config{Buckets: 1, Workers: 2, BufferSize: 128 << 20, BatchSize: []int{2 << 20, MaxBatchSize}[i%2]})
		random, want := rand.New(rand.NewPCG(1, 1)), make([]position, 5*cachedRefs)
		for i := range want {
			want[i].key = makeKey(random, i)
			if err := s.Buffer(i%2).Add(t.Context(), 0, want[i].key); err != nil {
				t.Fatal(err)
			}
		}
		got, err := drain(s)
		s.Close()
		slices.SortFunc(want, position.compare)
		if err != nil || slices.CompareFunc(got, want, position.compare) != 0 {
			t.Errorf("shape %d: out of order, or %v", shape, err)
		}
	}
}

func TestWhatFitsIsNotSpilled(t *testing.T) {
	s := New(Config{
		Buckets: 1, Workers: 2, BufferSize: 1 << 20, BatchSize: 64 << 10, BlockSize: 1 << 10,
		Scratch: func() (disk.File, error) { return nil, errors.New("spilled") },
	})
	defer s.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 30_000 {
		if err := s.Buffer(i%2).Add(t.Context(), 0, keyShapes[0](random, i)); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := drain(s); err != nil || len(got) != 30_000 {
		t.Fatalf("%d records, error %v", len(got), err)
	}
}

func TestEveryDamagedByteIsFound(t *testing.T) {
	scratch := scratchIn(t)
	for offset, size := int64(0), int64(1); offset < size; offset++ {
		s := New(Config{Buckets: 2, Workers: 1, BufferSize: 4096, BatchSize: 4096, BlockSize: 128, Scratch: scratch})
		for i := range 20 {
			_ = s.Buffer(0).Add(t.Context(), i%2, []byte(strings.Repeat("k", i)))
		}
		if err := s.SpillAll(t.Context()); err != nil {
			t.Fatal(err)
		}
		size = s.runs[0].Size
		var damaged [1]byte
		_, _ = s.scratch.file.ReadAt(damaged[:], offset)
		damaged[0] ^= 0x10
		_, _ = s.scratch.file.WriteAt(damaged[:], offset)
		if _, err := drain(s); !errors.Is(err, ErrDamaged) {
			t.Errorf("damage at byte %d: got %v", offset, err)
		}
		s.Close()
	}
}

func TestBufferThatIsNearlyFullJoinsASpill(t *testing.T) {
	const size = 1 << 20
	for _, c := range []struct {
		percentFull int
		during      bool
		runs        int
	}{{90, false, 1}, {50, true, 1}, {90, true, 2}} {
		s := New(Config{Buckets: 1, Workers: 2, BufferSize: size, BatchSize: 4 * size, Scratch: scratchIn(t)})
		fill := func(worker, percent int) {
			for i := range size * percent / 100 / storedSize(7) {
				if err := s.Buffer(worker).Add(t.Context(), 0, fmt.Appendf(nil, "%07d", i)); err != nil {
					t.Fatal(err)
				}
			}
		}
		if c.during {
			s.config.Spilled = func(int64) {
				s.config.Spilled = nil
				fill(1, c.percentFull)
			}
		}
		fill(0, 110)
		if !c.during {
			fill(1, c.percentFull)
		}
		runs, added := len(s.runs), s.Len()
		if got, err := drain(s); err != nil || int64(len(got)) != added || runs != c.runs {
			t.Errorf("%+v: %d runs and %d records of %d; error %v", c, runs, len(got), added, err)
		}
		s.Close()
	}
}
