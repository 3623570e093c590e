package key

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/codec/value"
)

func TestKeysCompareAsTheirCells(t *testing.T) {
	// The cells within a group are equal.
	var ascending [][]string
	for group := range strings.SplitSeq("-1e30|-10|-9.5|-9|-0.01|0,-0,0.00|1e-9|0.1,.10|9|9.01|10,1e1|100|1e30|"+
		"1969-12-31|2026-03-01,2026-03-01T01:00:00+01:00|2026-03-01 00:00:00.5|2026-03-01 00:01|A|a|a\x00|a b|é", "|") {
		ascending = append(ascending, strings.Split(group, ","))
	}
	clock := &value.Clock{Zone: time.UTC}
	for descending, want := range map[bool]int{false: -1, true: 1} {
		key := func(cell string) []byte {
			key, err := AppendOrder(nil, value.Unknown, []byte(cell), descending, clock)
			if err != nil {
				t.Fatal(err)
			}
			return key
		}
		for i, equal := range ascending {
			first := key(equal[0])
			if !bytes.Equal(first, key(equal[len(equal)-1])) || bytes.Compare(first, key("")) >= 0 ||
				i > 0 && bytes.Compare(key(ascending[i-1][0]), first) != want {
				t.Errorf("%q is out of order; descending: %v", equal, descending)
			}
		}
	}
}

func TestAmountsAreNotOrderedAsText(t *testing.T) {
	for cell, refused := range map[string]bool{"1,200": true, "9,5": true, "-$30": true, "9,50 €": true, "5%": true, "1.2.3": false, "Zoë": false, "$1/$2": false} {
		_, err := AppendOrder(nil, value.Unknown, []byte(cell), false, &value.Clock{})
		if _, asText := AppendOrder(nil, value.Text, []byte(cell), false, &value.Clock{}); (err != nil) != refused || asText != nil {
			t.Errorf("%s: got %v, and as text %v", cell, err, asText)
		}
	}
}

func TestDurationsAreInOrder(t *testing.T) {
	clock := &value.Clock{Zone: time.UTC}
	var before []byte
	for cell := range strings.SplitSeq("-100:00|-26:30:00.5|-26:30:00|-3:00|0:00|12:01 AM|03:00:00|03:00:00.5|9:30|10:00|8:15 PM|26:30:00|99:59|100:00:00|1000:00", "|") {
		key, err := AppendOrder(nil, value.Unknown, []byte(cell), false, clock)
		if err != nil || bytes.Compare(before, key) >= 0 {
			t.Errorf("%s is not after the one before it: %v", cell, err)
		}
		before = key
	}
}

func TestKeysOfPlainTimesOfDayAreThoseOfText(t *testing.T) {
	for _, cell := range []string{"20:15", "03:00:00", "03:00:00.25", "1:2", "25:75", "10:00 sharp"} {
		if key, _ := AppendOrder(nil, value.Unknown, []byte(cell), false, &value.Clock{}); !bytes.Equal(key, appendTextOrder(nil, []byte(cell))) {
			t.Errorf("%s has the key %q", cell, key)
		}
	}
}
