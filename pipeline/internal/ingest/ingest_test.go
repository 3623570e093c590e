package ingest

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
	"github.com/showdown/showdown/pipeline/internal/query"
)

type textSource string

func (textSource) Name() string { return "in" }

func (s textSource) Open(context.Context) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(string(s))), nil
}

// A recorder counts records, and checks each checkpoint against that count.
type recorder struct {
	records, saves atomic.Int64
}

func (r *recorder) Add(_ context.Context, batch *key.Batch) error {
	r.records.Add(int64(len(batch.Rows)))
	return nil
}

func (*recorder) Flush(context.Context) error { return nil }
func (*recorder) Interval() time.Duration     { return time.Hour }
func (*recorder) Due() bool                   { return true }

func (r *recorder) Save(_ context.Context, state State, _ bool) error {
	r.saves.Add(1)
	at, tally := state.Bookmark, &state.Tally
	if tally.Ranked() != r.records.Load() || at.Input == 0 && at.Position.Line != tally.Read() {
		return fmt.Errorf("%d records were collected at %+v", r.records.Load(), state)
	}
	return nil
}

// namesOnly reads the inputs for a ranking that shows only names.
func namesOnly(t *testing.T, inputs *location.Inputs, chunkSize int) SourceConfig {
	t.Helper()
	q, err := query.New(query.Question{Rules: engine.All()[0], Flags: query.Flags{Columns: []string{"name"}}})
	if err != nil {
		t.Fatal(err)
	}
	c, err := codec.New(codec.Options{}, Client{q})
	if err != nil {
		t.Fatal(err)
	}
	return SourceConfig{Inputs: inputs, Codec: c, Query: q, ChunkSize: chunkSize, Meter: new(meter.Meter)}
}

func TestEachCheckpointMatchesWhatWasCollected(t *testing.T) {
	text := strings.Repeat(strings.Repeat("amy A2345\n", 9)+"bad\n", 100)
	inputs, err := location.OpenInputs(t.Context(), new(location.Env), nil, []location.Source{textSource(text)})
	if err != nil {
		t.Fatal(err)
	}
	defer inputs.Close()

	var rejects strings.Builder
	source := namesOnly(t, inputs, 200)
	r, state := new(recorder), State{Tally: NewTally(&source.Query.Classes)}
	err = Read(t.Context(), Config{
		SourceConfig: source, BadRecords: BadRecords{Skip: true, List: &rejects}, Checkpoints: r,
	}, &state, []Collector{r, r, r})
	if err != nil || r.records.Load() != 900 || r.saves.Load() < 40 || strings.Count(rejects.String(), "\n") != 100 {
		t.Errorf("%v; %d records, %d checkpoints, %+v", err, r.records.Load(), r.saves.Load(), state)
	}
}
