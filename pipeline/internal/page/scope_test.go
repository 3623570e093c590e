package page

import "testing"

func TestFiltersInWords(t *testing.T) {
	for expression, want := range map[string]string{
		`net>0&&name != "a >= b"`:                     `net is more than 0 and name is not "a >= b"`,
		`time >= "2026-03-01" and time<'2026-04-01'`:  `time is on or after "2026-03-01" and time is before '2026-04-01'`,
		`!hero || pot <= 5`:                           `not hero or pot is at most 5`,
		`board != nil and table == nil`:               `board is not empty and table is empty`,
		`name not in ["Amy", "in"] or "vip" in tags`:  `name is not in ["Amy", "in"] or "vip" is in tags`,
		`put_in == 2 and name startsWith "say \"<\""`: `put_in is 2 and name starts with "say \"<\""`,
	} {
		if got := inWords(expression); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
