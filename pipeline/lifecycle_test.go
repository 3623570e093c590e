package pipeline

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"go.uber.org/goleak"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestNoGoroutineOutlivesAJob(t *testing.T) {
	text := generated(t, Tournament{Records: 5000})
	broken := errors.New("broken")
	type ending func(cancel func()) (in io.Reader, out io.Writer, want error)
	for name, end := range map[string]ending{
		"success": func(func()) (io.Reader, io.Writer, error) { return strings.NewReader(""), io.Discard, nil },
		"source fails": func(func()) (io.Reader, io.Writer, error) {
			return readerFunc(func([]byte) (int, error) { return 0, broken }), io.Discard, broken
		},
		"sink fails": func(func()) (io.Reader, io.Writer, error) {
			return strings.NewReader(""), writerFunc(func([]byte) (int, error) { return 0, broken }), broken
		},
		"cancelled reading": func(cancel func()) (io.Reader, io.Writer, error) {
			return readerFunc(func([]byte) (int, error) { cancel(); return 0, nil }), io.Discard, context.Canceled
		},
		"cancelled writing": func(cancel func()) (io.Reader, io.Writer, error) {
			return strings.NewReader(""), writerFunc(func(p []byte) (int, error) { cancel(); return len(p), nil }), context.Canceled
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		tail, out, want := end(cancel)
		_, err := Rank(ctx, Config{
			Sources: []Source{ReaderSource("in", io.MultiReader(strings.NewReader(text), tail))},
			Sink:    WriterSink(out), Workers: 3, Progress: func(Progress) {}, resize: tiny,
		})
		if _, blamed := errors.AsType[*InputError](err); !errors.Is(err, want) || blamed {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
		cancel()
		goleak.VerifyNone(t)
	}
}

func TestBudgetAddsUp(t *testing.T) {
	for memory := int64(minMemory); memory < 1<<40; memory += memory / 3 {
		for _, workers := range []int{1, 2, 7, 256} {
			b := newBudget(memory, workers)
			total := programSize + b.heap + int64(b.workers*b.bufferSize+(b.workers+1)*b.batchSize)
			if total > memory || b.workers < min(workers, 2) || b.bufferSize < 4*mib || b.batchSize < mib {
				t.Errorf("%d bytes, %d workers: %+v", memory, workers, b)
			}
			if b.pieces()*b.pieceSize > b.workers*workerHeap || memory < 256*mib && !b.tight() {
				t.Errorf("%d bytes, %d workers: too much heap is traded for speed: %+v", memory, workers, b)
			}
		}
	}
}

func TestDefaultMemoryRespectsTheLowerLimit(t *testing.T) {
	host, none := memlimit.Limit(16<<30), func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	for want, got := range map[int64]int64{
		4 << 30:   quarterOfLeast(host, none),
		256 << 20: quarterOfLeast(host, memlimit.Limit(1<<30)),
		minMemory: quarterOfLeast(host, memlimit.Limit(100<<20)),
	} {
		if got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
