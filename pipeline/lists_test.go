package pipeline

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/twmb/avro"
	"github.com/twmb/avro/ocf"
)

type tagged struct {
	Name string   `json:"name" avro:"name" parquet:"name"`
	Hand string   `json:"hand" avro:"hand" parquet:"hand"`
	Tags []string `json:"tags" avro:"tags" parquet:"tags,list"`
	Note string   `json:"note" avro:"note" parquet:"note"`
}

var taggedPlayers = []tagged{
	{"amy", "AsAhAdAcKs", []string{"vip"}, "[]"}, {"bo", "KsKhKdKc2s", []string{"non-vip", "a vip"}, "[]"}, {"cy", "QsQhQdQc3s", []string{}, "[]"},
}

// expectLists takes a job that reads taggedPlayers.
func expectLists(t *testing.T, job func() Config) {
	t.Helper()
	for where, want := range map[string]string{
		`len(tags) == 0`: "cy\n", `len(tags) == 2`: "bo\n", `tags contains "vip"`: "amy\n", `"vip" in tags`: "amy\n",
		`"vip" not in tags`: "bo\ncy\n", `tags[1] == "a vip"`: "bo\n", `len(note) == 2`: "amy\nbo\ncy\n",
	} {
		config := job()
		config.Rules, config.Format, config.Where = "holdem", "names", []string{where}
		if got := mustRank(t, config); got != want {
			t.Errorf("%s: got %q, want %q", where, got, want)
		}
	}
}

func TestListsInWhere(t *testing.T) {
	schema, err := avro.Parse(`{"type": "record", "name": "P", "fields": [{"name": "name", "type": "string"}, {"name": "hand", "type": "string"},
		{"name": "tags", "type": {"type": "array", "items": "string"}}, {"name": "note", "type": "string"}]}`)
	must(t, err)
	var lines, container strings.Builder
	writer, err := ocf.NewWriter(&container, schema)
	must(t, err)
	var records []Record
	var protobufs []string
	for _, p := range taggedPlayers {
		must(t, json.NewEncoder(&lines).Encode(p))
		must(t, writer.Encode(p))
		records = append(records, Record{Name: p.Name, Hand: cards(p.Hand), Columns: map[string]any{"tags": p.Tags, "note": p.Note}})
		field := func(number byte, text string) string { return string([]byte{number<<3 | 2, byte(len(text))}) + text }
		message := "\x00" + field(1, p.Name) + field(2, p.Hand) + field(4, p.Note)
		for _, tag := range p.Tags {
			message += field(3, tag)
		}
		protobufs = append(protobufs, framed(1, message))
	}
	must(t, writer.Close())
	topic := newTopic(t, 1)
	topic.produce(messages(0, protobufs...))
	registry := newRegistry(t, func(w http.ResponseWriter, _ *http.Request) {
		const text = `syntax = "proto3"; message P { string name = 1; string hand = 2; repeated string tags = 3; string note = 4; }`
		must(t, json.NewEncoder(w).Encode(map[string]string{"schemaType": "PROTOBUF", "schema": text}))
	})
	for name, job := range map[string]func() Config{
		"JSON":     func() Config { return Config{Sources: named("in.jsonl", lines.String())} },
		"Avro":     func() Config { return Config{Sources: named("in.avro", container.String())} },
		"Go":       func() Config { return Config{Records: recordsOf(records...)} },
		"Protobuf": func() Config { return Config{Inputs: []string{topic.url}, Kafka: Kafka{SchemaRegistry: registry}} },
	} {
		t.Run(name, func(t *testing.T) { expectLists(t, job) })
	}
}

func TestTextOfAListInCSVStaysText(t *testing.T) {
	if got := mustRank(t, Config{Sources: named("in.csv", "name,hand,tags\namy,AAAAK,[]\n"), Format: "names", Where: []string{"len(tags) == 2"}}); got != "amy\n" {
		t.Errorf("got %q", got)
	}
}
