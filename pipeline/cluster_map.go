package pipeline

import (
	"context"
	"math"

	"github.com/rs/zerolog"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/shuffle"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// A splitReport is what a map task found.
type splitReport struct {
	Split   split
	Tally   tally
	Samples []shuffle.Place
	Kept    int64 // the records in its blocks, for which the samples stand
	Runs    int64
}

const (
	samplesPerPart = 128
	// A block that straddles two parts goes to both, so blocks are kept smaller.
	blocksPerPart = 16
)

func (t *task) sortSplit(ctx context.Context) (any, error) {
	s, plan := &t.request.Split, t.request.Plan
	t.config.Logger = zerolog.Nop() // its warnings would count lines and rejects of this split alone
	if err := t.adopt(ctx); err != nil {
		return nil, err
	}
	if err := s.open(&t.job); err != nil {
		return nil, err
	}
	keying := t.keying()
	sorted := t.newSorter(keying)
	defer sorted.Close()
	if err := t.read(ctx, t.newIntakes(sorted, keying), sorted); err != nil {
		return nil, s.locate(err)
	}

	blocks := shuffle.Writer{To: t.out, Split: s.Number, MaxRecords: max(256, sorted.Len()/int64(blocksPerPart*plan.Parts))}
	samples := sampler{want: max(16, samplesPerPart*plan.Parts/plan.Splits), step: 1}
	// What is not among the top rows of a split cannot be among those of all.
	placing, above, one := t.config.placing(), new(standing), make([]codec.Record, 1)
	err := sorted.Sorted(ctx, func(batch *sorter.Batch) error {
		defer batch.Release()
		for bucket, key := range batch.Records(0, batch.Len()) {
			if placing.top > 0 {
				if keying.record(bucket, key, &one[0]); len(placing.apply(above, one)) == 0 {
					continue
				}
			}
			if blocks.Count&(samples.step-1) == 0 {
				samples.add(shuffle.AppendPlace(nil, bucket, key, s.Number, blocks.Count))
			}
			if err := blocks.Add(bucket, key); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = blocks.Flush()
	}
	if err != nil {
		return nil, err
	}
	return splitReport{*s, t.tally, samples.pick(s.Number), blocks.Count, t.meter.runs.Load()}, shuffle.WriteFrames(t.out, nil)
}

// A sampler keeps evenly spaced places of a sequence whose length is not known.
type sampler struct {
	want   int
	step   int64 // a power of two
	places []shuffle.Place
}

const oversampling = 16

func (s *sampler) add(place shuffle.Place) {
	if s.places = append(s.places, place); len(s.places) == 2*oversampling*s.want {
		for i := range len(s.places) / 2 {
			s.places[i] = s.places[2*i]
		}
		s.places, s.step = s.places[:len(s.places)/2], 2*s.step
	}
}

// pick starts at a different point for each split, lest splits that are alike
// all offer the same few places.
func (s *sampler) pick(split int) (picked []shuffle.Place) {
	_, phase := math.Modf(float64(split+1) * math.Phi)
	count := min(s.want, len(s.places))
	for i := range count {
		picked = append(picked, s.places[int((float64(i)+phase)*float64(len(s.places))/float64(count))])
	}
	return picked
}
