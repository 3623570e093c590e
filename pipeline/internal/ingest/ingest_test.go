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
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/meter"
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

func (r *recorder) Add(_ context.Context, batch *codec.Batch) error {
	r.records.Add(int64(len(batch.Records)))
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

func namesOnly(t *testing.T) *codec.Schema {
	t.Helper()
	rules := engine.All()[0]
	schema, err := codec.NewSchema(codec.Options{Rules: rules, Format: "names"})
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestEachCheckpointMatchesWhatWasCollected(t *testing.T) {
	schema := namesOnly(t)
	text := strings.Repeat(strings.Repeat("amy A2345\n", 9)+"bad\n", 100)
	inputs, err := location.OpenInputs(t.Context(), new(location.Env), nil, []location.Source{textSource(text)})
	if err != nil {
		t.Fatal(err)
	}
	defer inputs.Close()

	var rejects strings.Builder
	r, state := new(recorder), State{Tally: NewTally(schema)}
	err = Read(t.Context(), Config{
		SourceConfig: SourceConfig{Inputs: inputs, Schema: schema, ChunkSize: 200, Meter: new(meter.Meter)}, BadRecords: BadRecords{Skip: true, List: &rejects}, Checkpoints: r,
	}, &state, []Collector{r, r, r})
	if err != nil || r.records.Load() != 900 || r.saves.Load() < 40 || strings.Count(rejects.String(), "\n") != 100 {
		t.Errorf("%v; %d records, %d checkpoints, %+v", err, r.records.Load(), r.saves.Load(), state)
	}
}
