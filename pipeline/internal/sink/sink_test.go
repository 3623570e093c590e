package sink

import (
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/engine"
)

func TestRowsBecomeAFileOrMessages(t *testing.T) {
	schema, err := codec.NewSchema(codec.Options{Rules: engine.All()[0], Format: "csv", Columns: []string{"name", "note"}})
	if err != nil {
		t.Fatal(err)
	}
	form := FormOf(schema.Output(false, nil))
	records := []codec.Record{{Fields: []byte("amy\x01two\n\"lines\"")}, {Fields: []byte("bo\x01")}}
	rows := []string{"amy,\"two\n\"\"lines\"\"\"", "bo,"}

	var file strings.Builder
	if err := ToWriter(&file).WriteAll(form, records); err != nil || file.String() != "name,note\n"+strings.Join(rows, "\n")+"\n" {
		t.Errorf("the file is %q, %v", &file, err)
	}
	var messages []string
	send := func(_, value []byte) error { messages = append(messages, string(value)); return nil }
	if err := ToMessages(send).WriteAll(form, records); err != nil || !slices.Equal(messages, rows) {
		t.Errorf("the messages are %q, %v", messages, err)
	}
}
