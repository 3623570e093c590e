package sink

import (
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/pipeline/internal/key"
)

func TestRowsBecomeAFileOrMessages(t *testing.T) {
	columns := []key.Column{{Heading: column.Heading{Label: "name"}}, {Heading: column.Heading{Label: "note"}, Index: 1}}
	form := Form{Columns: columns, Format: codec.Output{Format: "csv", Columns: key.Headings(columns)}}
	records := []key.Record{{Fields: []byte("amy\x01two\n\"lines\"")}, {Fields: []byte("bo\x01")}}
	rows := []string{"amy,\"two\n\"\"lines\"\"\"", "bo,"}

	var file strings.Builder
	if err := ToWriter(&file, nil).WriteAll(form, records); err != nil || file.String() != "name,note\n"+strings.Join(rows, "\n")+"\n" {
		t.Errorf("the file is %q, %v", &file, err)
	}
	var messages []string
	send := func(_, value []byte) error { messages = append(messages, string(value)); return nil }
	if err := ToMessages(send).WriteAll(form, records); err != nil || !slices.Equal(messages, rows) {
		t.Errorf("the messages are %q, %v", messages, err)
	}
}
