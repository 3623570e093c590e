// Package generate makes random records. They depend only on the seed and the
// rules, not on the format or the number of cores.
package generate

import (
	"context"
	"math/rand/v2"
	"runtime"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

// A Tournament is records with names of 4 to 10 letters, each from a fresh deck.
type Tournament struct {
	Records int64
	Seed    uint64
	Rules   *engine.Rules
	// Tables, if not 0, makes [Tournament.Pace] add the columns table and time.
	Tables int
}

// A generatedChunk is a fixed share of a tournament. It has its own random
// numbers, so that chunks can be made in parallel.
type generatedChunk struct {
	number  int64
	fields  []byte
	records []key.Record
	columns key.Ranked
	rows    sink.Rows
}

const chunkRecords = 8192

// Write writes the records, and closes the sink.
func (t Tournament) Write(ctx context.Context, to sink.Sink) error {
	encoders := make([]sink.Encoder, runtime.GOMAXPROCS(0))
	for i := range encoders {
		encoders[i] = to.NewEncoder()
	}
	chunks := flow.NewPool[generatedChunk](2 * len(encoders))
	err := flow.Stages[*generatedChunk]{
		Workers: len(encoders),
		Produce: func(ctx context.Context, send func(*generatedChunk) error) error {
			for number := int64(0); number*chunkRecords < t.Records; number++ {
				chunk, err := chunks.Get(ctx)
				if err != nil {
					return err
				}
				chunk.number = number
				if err := send(chunk); err != nil {
					return err
				}
			}
			return nil
		},
		Work: func(_ context.Context, worker int, chunk *generatedChunk) error {
			t.fill(chunk)
			chunk.rows.Reset()
			encoders[worker](&chunk.rows, chunk.columns.SetRecords(chunk.records...))
			return nil
		},
		Consume: func(_ context.Context, chunk *generatedChunk) error {
			defer chunks.Put(chunk)
			return to.Write(&chunk.rows)
		},
	}.Run(ctx)
	if err != nil {
		return err
	}
	return to.Close()
}

// fill gives each record a name, a hand and, if the game has one, a board.
func (t Tournament) fill(chunk *generatedChunk) {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	random := rand.NewPCG(t.Seed, uint64(chunk.number)*0x9e3779b97f4a7c15)
	fields, records := chunk.fields[:0], chunk.records[:0]
	for range min(chunkRecords, t.Records-chunk.number*chunkRecords) {
		start, digits := len(fields), random.Uint64()
		for range 4 + random.Uint64()%7 {
			fields = append(fields, letters[digits%52])
			digits /= 52
		}
		hand := t.Rules.Random(random)
		fields = hand.AppendHole(key.NextField(fields))
		if _, onBoard := hand.Size(); onBoard > 0 {
			fields = hand.AppendBoard(key.NextField(fields))
		}
		records = append(records, key.Record{Fields: fields[start:]})
	}
	chunk.fields, chunk.records = fields, records
}
