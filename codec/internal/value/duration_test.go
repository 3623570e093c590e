package value

import (
	"bytes"
	"strings"
	"testing"
)

func TestDurationsAreInOrder(t *testing.T) {
	clock, _ := NewClock("", "")
	var before []byte
	for cell := range strings.SplitSeq("-100:00|-26:30:00.5|-26:30:00|-3:00|0:00|12:01 AM|03:00:00|03:00:00.5|9:30|10:00|8:15 PM|26:30:00|99:59|100:00:00|1000:00", "|") {
		key, err := Unknown.AppendOrder(nil, []byte(cell), false, clock)
		if err != nil || bytes.Compare(before, key) >= 0 {
			t.Errorf("%s is not after the one before it: %v", cell, err)
		}
		before = key
	}
}

func TestKeysOfPlainTimesOfDayAreThoseOfText(t *testing.T) {
	for _, cell := range []string{"20:15", "03:00:00", "03:00:00.25", "1:2", "25:75", "10:00 sharp"} {
		if key, _ := Unknown.AppendOrder(nil, []byte(cell), false, &Clock{}); !bytes.Equal(key, appendTextOrder(nil, []byte(cell))) {
			t.Errorf("%s has the key %q", cell, key)
		}
	}
}
