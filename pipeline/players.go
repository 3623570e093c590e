package pipeline

import (
	"bytes"
	"context"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/sorter"
)

// selectBest passes the first record of each player on to the intakes.
func (j *job) selectBest(ctx context.Context, byPlayers *sorter.Sorter, intakes []intake) error {
	type stretch struct {
		batch *sorter.Batch
		above []byte // the player with whom the batch before it ended
	}
	err := flow.Stages[stretch]{
		Workers: len(intakes),
		Produce: func(ctx context.Context, send func(stretch) error) error {
			var last []byte
			return byPlayers.Sorted(ctx, func(batch *sorter.Batch) error {
				next := stretch{batch, last}
				_, key := batch.At(batch.Len() - 1)
				last = bytes.Clone(playerOf(key))
				return send(next)
			})
		},
		Work: func(ctx context.Context, worker int, s stretch) error {
			defer s.batch.Release()
			j.meter.done.Add(int64(s.batch.Len()))
			return addFirsts(ctx, s.batch, s.above, intakes[worker])
		},
		Consume: func(context.Context, stretch) error { return nil },
	}.Run(ctx)
	if err != nil {
		return err
	}
	return flow.Each(ctx, len(intakes), func(ctx context.Context, worker int) error { return intakes[worker].flush(ctx) })
}

func addFirsts(ctx context.Context, batch *sorter.Batch, player []byte, to intake) error {
	const arenaSize = 8 << 10
	var firsts codec.Batch
	var arena []byte
	for _, key := range batch.Records(0, batch.Len()) {
		if player != nil && bytes.HasPrefix(key, player) {
			continue
		}
		var r codec.Record
		player = playerOf(key)
		r, arena = parsePlayerKey(key, arena)
		if firsts.Records = append(firsts.Records, r); len(arena) >= arenaSize || len(firsts.Records) == 256 {
			if err := to.add(ctx, &firsts); err != nil {
				return err
			}
			firsts.Records, arena = firsts.Records[:0], arena[:0]
		}
	}
	return to.add(ctx, &firsts)
}
