package sorter

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/codec/column"
)

func randomExtent(random *rand.Rand, count int) (e extent) {
	for ; e.count < count; e.count++ {
		key := keyShapes[0](random, 0)
		e.keys = append(appendLength(e.keys, len(key)), key...)
	}
	return e
}

func timePerKey(b *testing.B, name string, keys int, work func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			work()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*keys), "ns/key")
	})
}

// BenchmarkOrder compares the sort algorithms, on inputs that fit the cache and that
// do not.
func BenchmarkOrder(b *testing.B) {
	for _, n := range []int{1 << 14, 1 << 19} {
		keys := append(randomExtent(rand.New(rand.NewPCG(1, 1)), n).keys, make([]byte, keyPadding)...)
		shuffled, refs, spare := make([]ref, n), make([]ref, n), make([]ref, n)
		makeRefs(shuffled, keys, 0)
		run := func(name string, input []ref, order func()) {
			timePerKey(b, fmt.Sprint(n, "/", name), n, func() {
				copy(refs, input)
				order()
			})
		}
		run("plain", shuffled, func() {
			slices.SortFunc(refs, func(x, y ref) int {
				return bytes.Compare(keyAt(keys, int(x&offsetMask)), keyAt(keys, int(y&offsetMask)))
			})
		})
		run("sortKeys", shuffled, func() { sortKeys(keys, refs, spare, 0) })
		run("radix", shuffled, func() { radixSort(refs, spare) })
		run("noLeadingPass", shuffled, func() { sortFromLastByte(refs, spare, wordSize) })
		for lists := 4; lists <= maxLists; lists *= 2 {
			input := slices.Clone(shuffled)
			for list := range slices.Chunk(input, n/lists) {
				slices.Sort(list)
			}
			run(fmt.Sprint("merge", lists), input, func() { mergeLists(refs, spare) })
		}
	}
}

func BenchmarkDistribute(b *testing.B) {
	const n, shift = 1 << 14, 56
	from, to := make([]ref, n), make([]ref, n)
	makeRefs(from, append(randomExtent(rand.New(rand.NewPCG(1, 1)), n).keys, make([]byte, keyPadding)...), 0)
	var counts [256]uint32
	for _, r := range from {
		counts[r>>shift]++
	}
	timePerKey(b, "byFours", n, func() { distribute(from, to, new(counts), shift) })
	timePerKey(b, "plain", n, func() {
		var next [256]uint32
		for value := range 255 {
			next[value+1] = next[value] + counts[value]
		}
		for _, r := range from {
			to[next[r>>shift]] = r
			next[r>>shift]++
		}
	})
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
			dst = column.AppendShort(dst[:0], keys[i%(1<<16)])
		}
	})
	b.Run("plain", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			dst = append(dst[:0], keys[i%(1<<16)]...)
		}
	})
}

// BenchmarkOneBucket compares binning with merging, which a lack of free memory forces.
func BenchmarkOneBucket(b *testing.B) {
	for name, memory := range map[string]int{"binned": 1 << 30, "merge": 100 << 20} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				s := New(Config{Buckets: 1, Workers: 2, BufferSize: memory, BatchSize: MaxBatchSize})
				random := rand.New(rand.NewPCG(1, 1))
				for i := range 5_000_000 {
					_ = s.Buffer(i%2).Add(b.Context(), 0, keyShapes[0](random, i))
				}
				b.StartTimer()
				_ = s.Sorted(b.Context(), func(batch *Batch) error { batch.Release(); return nil })
				s.Close()
			}
		})
	}
}

func BenchmarkAddAll(b *testing.B) {
	const classes, batches = 4800, 2000
	random, rows := rand.New(rand.NewPCG(1, 1)), column.Selection{}.All(column.MaxRows)
	var text column.Text
	for range rows {
		text.Append(randomKey(random, "ab", 20, 28))
	}
	keys, buckets := text.Cells(rows), make([]uint16, batches*len(rows))
	for i := range buckets {
		buckets[i] = uint16(random.IntN(classes))
	}
	for name, add := range map[string]func(*Buffer, []uint16){
		"moves": func(to *Buffer, buckets []uint16) { _ = AddAll(b.Context(), to, buckets, keys, rows) },
		"plain": func(to *Buffer, buckets []uint16) {
			for _, row := range rows {
				_ = to.Add(b.Context(), int(buckets[row]), keys.At(row))
			}
		},
	} {
		timePerKey(b, name, len(buckets), func() {
			s := New(Config{Buckets: classes, Workers: 1, BufferSize: 256 << 20, BatchSize: MaxBatchSize})
			defer s.Close()
			for some := range slices.Chunk(buckets, len(rows)) {
				add(s.Buffer(0), some)
			}
		})
	}
}
