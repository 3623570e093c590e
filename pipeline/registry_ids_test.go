package pipeline

import (
	"encoding/json"
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

// serveReplies answers by path and subject.
func serveReplies(replies map[string]any) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply := replies[strings.TrimSpace(r.URL.Path+" "+r.URL.Query().Get("subject"))]
		if reply == nil {
			w.WriteHeader(http.StatusNotFound)
			reply = map[string]any{"error_code": 40403}
		}
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func protobufSchema(messages string, references ...any) map[string]any {
	return map[string]any{"schemaType": "PROTOBUF", "schema": `syntax = "proto3"; ` + messages, "references": references}
}

func TestIndexesBesideAMap(t *testing.T) {
	const (
		tags    = `map<string, string> tags = 1; `
		entry   = `repeated TagsEntry tags = 1; message TagsEntry { option map_entry = true; string key = 1; string value = 2; } `
		player  = `message Player { string name = 1; string hand = 2; } `
		swapped = `message Swapped { string hand = 1; string name = 2; } `
		seat    = `message Seat { int32 number = 1; } `
	)
	for name, c := range map[string]struct {
		nested string
		index  byte
	}{
		"Java, the first":                    {tags + player + swapped, 0},
		"Java, the second":                   {tags + swapped + player, 1},
		"Java, with a written entry":         {entry + player + swapped, 1},
		"Python, the last":                   {tags + swapped + player, 2},
		"Python, told apart by the data":     {tags + player + seat, 1},
		"Python, with a map after the type":  {tags + `map<int32, int32> more = 2; ` + player, 1},
		"no map, and data that fits another": {swapped + player, 1},
	} {
		t.Run(name, func(t *testing.T) {
			topic := newTopic(t, 1)
			topic.produce(messages(0, framed(1, string([]byte{4, 0, 2 * c.index})+amyInProtobuf[1:])))
			config := topic.config()
			config.Kafka.SchemaRegistry = newRegistry(t, serveReplies(map[string]any{"/schemas/ids/1": protobufSchema("message Table { " + c.nested + "}")}))
			topic.wantNames(config, "amy")
		})
	}
}

func TestEachContextHasItsOwnIDs(t *testing.T) {
	east, west := newTopic(t, 1), newTopic(t, 1)
	eastName, westName := path.Base(east.url), path.Base(west.url)
	east.produce([]*kgo.Record{{Key: []byte(framed(1, "\x02k")), Value: []byte(framed(1, "\x00\x0a\x0c"+amyInProtobuf[1:]))}})
	west.produce([]*kgo.Record{{Key: []byte("w"), Value: []byte(framed(1, "\x00\x0a\x0b\x0a\x0522334\x12\x02bo"))}})
	swapped := protobufSchema(`message Player { string hand = 1; string name = 2; }`)
	config := Config{Inputs: []string{east.url, west.url}, Columns: []string{"name", "kafka.key"}, Format: "csv", Unnest: "players"}
	config.Kafka.SchemaRegistry = newRegistry(t, serveReplies(map[string]any{
		"/schemas/ids/1":                        swapped,
		"/schemas/ids/1 " + eastName + "-value": protobufSchema(`message Deal { repeated Player players = 1; }`, map[string]any{"subject": "player", "version": 1}),
		"/schemas/ids/1 " + westName + "-value": protobufSchema(`message Deal { repeated Player players = 1; }`, map[string]any{"subject": "player", "version": 1}),
		"/schemas/ids/1 " + eastName + "-key":   map[string]any{"schema": `"string"`},

		"/schemas/ids/1/versions " + eastName + "-value": []any{map[string]any{"subject": ":.east:" + eastName + "-value", "version": 1}},
		"/subjects/" + eastName + "-key/versions/latest": map[string]any{"schema": `"string"`},
		"/subjects/player/versions/1":                    swapped,
		"/subjects/:.east:player/versions/1":             protobufSchema(`message Player { string name = 1; string hand = 2; }`),
	}))
	if got := mustRank(t, config); got != "name,kafka.key\namy,k\nbo,w\n" {
		t.Errorf("got %q", got)
	}
}

func TestSchemaIDInAHeaderIsRefused(t *testing.T) {
	for _, name := range []string{"__value_schema_id", "apicurio.value.globalId"} {
		topic, headers := newTopic(t, 1), []kgo.RecordHeader{{Key: name, Value: []byte("\x01an id of a schema")}}
		topic.produce([]*kgo.Record{{Headers: headers, Value: []byte(`{"name": "bo", "hand": "22334"}`)}})
		config := topic.config()
		config.OnError = "skip"
		topic.wantNames(config, "bo")
		topic.produce([]*kgo.Record{{Headers: headers, Value: []byte("\x0aAmy AAKKQ")}}) // which is also a line of text
		wantInputError(t, config, name)
	}
}
