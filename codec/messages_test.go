package codec

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

// oneSchema is a registry that is asked only for the schema of values.
type oneSchema struct{ Registry }

func (oneSchema) Fetch(context.Context, string, uint32) (kind string, texts []string, err error) {
	return "AVRO", []string{`{"type": "record", "name": "Player", "fields": [{"name": "name", "type": "string"}, {"name": "hand", "type": "string"}]}`}, nil
}

const avroMessage = "\x00\x00\x00\x00\x01\x06amy\x0aAAKKQ"

func chunkOf(t *testing.T, options Options, inputs []record.Input, messages []Message) *Chunk {
	request := recordtest.Request("suitless")
	request.Inputs = inputs
	c, err := New(options, client{request})
	if err != nil {
		t.Fatal(err)
	}
	topic, chunk := c.ForTopic("hands"), new(Chunk)
	topic.Start(chunk)
	for _, m := range messages {
		m.Header = func(string) []byte { return nil }
		if _, err := topic.Add(t.Context(), chunk, &m); err != nil {
			t.Fatal(err)
		}
	}
	return chunk
}

func TestMessagesReadTogetherAsTheyDoAlone(t *testing.T) {
	values := []string{
		"amy AAKKQ", "bob 23456", "cy AA", "worse", "", "# a comment", "12", "zoë\tKKKK2", "dan AAKKQ\r", "eve AAKKQ\nfay AA\n", "gus AA\n",
		`{"name": "hal", "hand": "AAKKQ"}`, ` {"name": "ida"}`, "{jo} AAKKQ", avroMessage, avroMessage[:9], strings.Repeat("k", 5000) + " AAKKQ",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, job := range []struct {
		options Options
		inputs  []record.Input
	}{
		{},
		{options: Options{Registry: oneSchema{}}},
		{options: Options{InputFormat: "csv"}},
		{inputs: []record.Input{{Name: record.MessageOffset, Extra: true}}},
	} {
		var messages []Message
		var want []string
		for offset := int64(0); len(messages) < 2000; offset += 1 + random.Int64N(8)/7 {
			m := Message{Offset: offset, Value: []byte(values[random.IntN(1+random.IntN(len(values)))])}
			alone := chunkOf(t, job.options, job.inputs, []Message{m})
			messages, want = append(messages, m), append(want, recordtest.Decode(alone.request, &alone.inner, 0)...)
		}
		for _, maxRows := range []int{0, 1, 7} {
			if all := chunkOf(t, job.options, job.inputs, messages); !slices.Equal(recordtest.Decode(all.request, &all.inner, maxRows), want) {
				t.Errorf("%+v, in batches of %d: the records or their offsets differ", job, maxRows)
			}
		}
	}
}

func TestAMessageLeavesNoGarbage(t *testing.T) {
	const count = 5000
	for _, value := range []string{"amy AAKKQ", `{"name": "amy", "hand": "AAKKQ"}`, avroMessage} {
		chunk := chunkOf(t, Options{Registry: oneSchema{}}, nil, slices.Repeat([]Message{{Value: []byte(value)}}, count))
		batcher, rows := new(record.Batcher), 0
		allocations := testing.AllocsPerRun(1, func() {
			rows = 0
			_ = chunk.Decode(batcher, func(b *record.Batch) error { rows += len(b.Rows); return nil })
		})
		if rows != count || allocations > count/10 {
			t.Errorf("%q: %d rows took %v allocations", value, rows, allocations)
		}
	}
}
