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
			if err := s.Buffer(i/50%config.Workers).Add(t.Context(), want[i].bucket, want[i].key); err != nil {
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
	for shape, makeKey := range keyShapes[:5] {
		s := New(Config{Buckets: 1, Workers: 2, BufferSize: 64 << 20, BatchSize: 2 << 20})
		random, want := rand.New(rand.NewPCG(1, 1)), make([]position, 5*cachedRefs)
		for i := range want {
			want[i].key = makeKey(random, i)
			if err := s.Buffer(i%2).Add(t.Context(), 0, want[i].key); err != nil {
				t.Fatal(err)
			}
		}
		got, err := drain(s)
		s.Close()
		if slices.SortFunc(want, position.compare); err != nil || slices.CompareFunc(got, want, position.compare) != 0 {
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

// BenchmarkOrder sets the ways to order a batch's words against each other.
func BenchmarkOrder(b *testing.B) {
	const n = 1 << 14
	random := rand.New(rand.NewPCG(1, 1))
	var keys []byte
	shuffled := make([]ref, n)
	for i := range shuffled {
		shuffled[i] = ref(len(keys))
		key := keyShapes[0](random, i)
		keys = append(appendLength(keys, len(key)), key...)
	}
	keys = append(keys, make([]byte, slack)...)
	loadWords(keys, shuffled, 0)

	refs, spare := make([]ref, n), make([]ref, n)
	run := func(name string, input []ref, order func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				copy(refs, input)
				order()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/key")
		})
	}
	run("plain", shuffled, func() {
		slices.SortFunc(refs, func(x, y ref) int {
			return bytes.Compare(keyAt(keys, int(x&offsetMask)), keyAt(keys, int(y&offsetMask)))
		})
	})
	run("sortKeys", shuffled, func() { sortKeys(keys, refs, spare, 0) })
	run("radix", shuffled, func() { radixSort(refs, spare) })
	for lists := 2; lists <= maxLists; lists *= 2 {
		input := slices.Clone(shuffled)
		for list := range slices.Chunk(input, n/lists) {
			slices.Sort(list)
		}
		run(fmt.Sprint("merge", lists), input, func() { mergeLists(refs, spare) })
	}
}

func BenchmarkAppendShort(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	keys := make([][]byte, 1<<16)
	for i := range keys {
		keys[i] = slices.Grow(keyShapes[0](random, i), shortKey)
	}
	dst := make([]byte, 0, 64)
	b.Run("fixed-width", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			dst = appendShort(dst[:0], keys[i%(1<<16)])
		}
	})
	b.Run("plain", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			dst = append(dst[:0], keys[i%(1<<16)]...)
		}
	})
}

// BenchmarkOneBucket sets partitioning against merging, which a shared first
// byte forces.
func BenchmarkOneBucket(b *testing.B) {
	for name, prefix := range map[string]string{"partition": "", "merge": "x"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				s := New(Config{Buckets: 1, Workers: 2, BufferSize: 1 << 30, BatchSize: MaxBatchSize})
				random := rand.New(rand.NewPCG(1, 1))
				for i := range 5_000_000 {
					_ = s.Buffer(i%2).Add(b.Context(), 0, append([]byte(prefix), keyShapes[0](random, i)...))
				}
				b.StartTimer()
				_ = s.Sorted(b.Context(), func(batch *Batch) error { batch.Release(); return nil })
				s.Close()
			}
		})
	}
}
