package key

import (
	"fmt"
	"testing"

	"github.com/showdown/showdown/codec/column"
)

func TestPrefixIsGuessed(t *testing.T) {
	for _, c := range []struct {
		format  string
		records int
		want    string
	}{
		{"player_%09d", 256, "player_"},
		{"table_7_seat_%d\x01AsKs", 256, "table_7_seat_"},
		{"player_%d", 31, ""},
		{"p%09d", 256, ""},
		{"one_player\x01%d", 256, ""},
	} {
		var fields column.Text
		for i := range c.records {
			fields.Append(fmt.Appendf(nil, c.format, i))
		}
		var s NamePrefix
		s.guess(&fields, column.Selection{}.All(c.records))
		if string(s.text) != c.want {
			t.Errorf("%d of %q: got %q, want %q", c.records, c.format, s.text, c.want)
		}
	}
}
