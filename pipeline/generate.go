package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/kafka"
)

// Tournament describes random records for [Generate].
type Tournament struct {
	Records int64
	// Seed decides the records: the same seed always gives the same ones.
	Seed uint64
	// Rules, Output, Sink and Kafka are as in [Config]. A topic gets one record a
	// message, spread evenly over its partitions.
	Rules  string
	Output string
	Sink   Sink
	Kafka  Kafka
	// Format is "text", "csv", "tsv", "jsonl" or "parquet". The default follows the
	// extension of Output, and is otherwise "text".
	Format string
	// Partitions is how many a topic gets if it is created. The default is 6.
	Partitions int
}

// Generate writes a random tournament in an input format. Each hand comes from
// a fresh deck, and each name is 4 to 10 letters.
func Generate(ctx context.Context, t Tournament) error {
	output := destination{fs: disk.System{}, path: t.Output, own: t.Sink}
	defer output.close()
	rules, err := lookUpRules(cmp.Or(t.Rules, "suitless"))
	if err != nil {
		return err
	}
	if t.Records < 0 || t.Partitions < 0 {
		return usagef("-n and --partitions must not be negative")
	}
	toTopic := kafka.IsURL(t.Output)
	if !toTopic {
		t.Format = cmp.Or(t.Format, codec.FormatOf(t.Output))
	}
	switch t.Format = strings.ToLower(cmp.Or(t.Format, "text")); {
	case !slices.Contains([]string{"text", "csv", "tsv", "jsonl", "parquet"}, t.Format):
		return usagef("--format %q: choose from text, csv, tsv, jsonl, parquet", t.Format)
	case toTopic && t.Format != "text" && t.Format != "jsonl":
		return usagef("--format %s cannot go to a topic: choose text or jsonl", t.Format)
	case toTopic:
		if output.topic, err = openSpreadTopic(ctx, &t); err != nil {
			return err
		}
	}
	if err := checkCompression(t.Format, t.Output); err != nil {
		return err
	}
	return output.publish(ctx, func(w io.Writer) error {
		if t.Format != "text" {
			return t.writeTable(ctx, rules, w)
		}
		if !toTopic {
			if _, err := fmt.Fprintln(w, t.Records); err != nil {
				return err
			}
		}
		return t.write(ctx, rules, w, func(*heat) error { return nil })
	})
}

// writeTable passes the text through the codec, so that every format holds the
// same records.
func (t *Tournament) writeTable(ctx context.Context, rules *engine.Rules, w io.Writer) error {
	columns, sample := []string{"name", "hand", "board"}, rules.Random(rand.NewPCG(0, 0))
	if _, onBoard := sample.Size(); onBoard == 0 {
		columns = columns[:2]
	}
	schema, err := codec.NewSchema(codec.Options{Rules: rules, Format: t.Format, Columns: columns})
	if err != nil {
		return err
	}
	output := schema.Output(true)
	writer, err := output.NewWriter(w)
	if err != nil {
		return err
	}
	err = t.write(ctx, rules, writer, func(h *heat) error {
		schema.StartMessages(&h.chunk)
		schema.AddMessage(&h.chunk, 0, h.text)
		h.text = h.text[:0]
		encoder := output.NewEncoder()
		return schema.NewDecoder().Decode(&h.chunk, func(batch *codec.Batch) error {
			h.text = encoder.Append(h.text, batch.Records)
			return nil
		})
	})
	if err != nil {
		return err
	}
	return writer.Close()
}

// A heat is a fixed share of a tournament. It has its own random numbers, so
// that heats can be made in parallel.
type heat struct {
	number int64
	text   []byte
	chunk  codec.Chunk
}

const heatSize = 8192

func (t *Tournament) write(ctx context.Context, rules *engine.Rules, w io.Writer, convert func(*heat) error) error {
	workers := runtime.GOMAXPROCS(0)
	heats := flow.NewPool[heat](2 * workers)
	return flow.Stages[*heat]{
		Workers: workers,
		Produce: func(ctx context.Context, send func(*heat) error) error {
			for number := int64(0); number*heatSize < t.Records; number++ {
				h, err := heats.Get(ctx)
				if err != nil {
					return err
				}
				h.number = number
				if err := send(h); err != nil {
					return err
				}
			}
			return nil
		},
		Work: func(_ context.Context, _ int, h *heat) error {
			h.text = t.appendHeat(h.text[:0], rules, h.number)
			return convert(h)
		},
		Consume: func(_ context.Context, h *heat) error {
			defer heats.Put(h)
			_, err := w.Write(h.text)
			return err
		},
	}.Run(ctx)
}

func (t *Tournament) appendHeat(dst []byte, rules *engine.Rules, number int64) []byte {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	random := rand.NewPCG(t.Seed, uint64(number)*0x9e3779b97f4a7c15)
	for range min(heatSize, t.Records-number*heatSize) {
		digits := random.Uint64()
		for range 4 + random.Uint64()%7 {
			dst = append(dst, letters[digits%52])
			digits /= 52
		}
		hand := rules.Random(random)
		dst = hand.AppendHole(append(dst, ' '))
		if _, onBoard := hand.Size(); onBoard > 0 {
			dst = hand.AppendBoard(append(dst, '|'))
		}
		dst = append(dst, '\n')
	}
	return dst
}
