package pipeline

import (
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// An intake is where one worker's records go.
type intake interface {
	// add copies what it keeps of a batch's records.
	add(ctx context.Context, batch *codec.Batch) error
	// flush passes on whatever is held back.
	flush(ctx context.Context) error
}

// newIntakes returns each worker's way into a sorter.
func (j *job) newIntakes(sorted *sorter.Sorter, keying keying) []intake {
	intakes := make([]intake, j.budget.workers)
	for worker := range intakes {
		direct := &sorterIntake{keying: keying, buffer: sorted.Buffer(worker)}
		if j.cutsStem && keying == byClass {
			direct.cutter.stem = &j.stem
		}
		intakes[worker] = direct
		if j.config.Top > 0 && keying == byClass {
			intakes[worker] = j.newSieve(direct)
		}
	}
	return intakes
}

type sorterIntake struct {
	keying  keying
	buffer  *sorter.Buffer
	cutter  stemCutter
	scratch []byte
}

func (s *sorterIntake) add(ctx context.Context, batch *codec.Batch) error {
	records := s.cutter.cut(batch.Records)
	for i := range records {
		bucket, key := s.keying.key(&records[i], &s.scratch)
		if err := s.buffer.Add(ctx, bucket, key); err != nil {
			return err
		}
	}
	return nil
}

func (s *sorterIntake) flush(context.Context) error { return nil }
