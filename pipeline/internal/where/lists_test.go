package where

import (
	"strings"
	"testing"
)

func TestLists(t *testing.T) {
	row := map[string]string{"text": `["vip"]`, "name": "vip"}
	for column, array := range map[string]string{
		"tags": `["non-vip", "x"]`, "vips": `["vip"]`, "none": `[]`, "numbers": `[1, 2.50, null, "a"]`, "pots": `[3, 12]`,
		"seats": `[{"name": "amy", "stack": 5}]`, "boards": `[["a"], ["b", "c"]]`,
	} {
		row[column] = string(AppendList(nil, []byte(array)))
	}
	for text, want := range map[string]string{
		`len(tags) == 2 and len(none) == 0 and len(missing) == 0 and len(text) == 7`: "true",
		`"vip" in vips and name in vips and vips contains "vip"`:                     "true",
		`"vip" in tags or tags contains "vip" or "vip" in none or "vip" in missing`:  "false",
		`"vip" not in tags and tags not contains "vip" and "vip" not in none`:        "true",
		`"vip" not in missing or missing not contains "vip" or missing contains 1`:   "false",
		`2.5 in numbers and numbers contains 1 and 3 not in numbers`:                 "true",
		`tags[0] == "non-vip" and tags[-1] == "x" and tags[2] == nil`:                "true",
		`any(tags, # endsWith "vip") and all(pots, # > 2) and none(missing, # > 1)`:  "true",
		`sum(pots) == 15 and max(pots) == 12 and join(tags, "+") == "non-vip+x"`:     "true",
		`any(seats, .name == "amy") and seats[0].stack == 5 and len(boards[1]) == 2`: "true",
		`none == [] and pots == [3, 12] and tags != vips and none != nil`:            "true",
		`"vip" in (missing ?? ["vip"]) and text contains "vi"`:                       "true",

		`tags == "x"`:          `column "tags" is a list`,
		`pots > 1`:             `column "pots" is a list`,
		`vips in ["vip"]`:      `column "vips" is a list`,
		`vips not in ["vip"]`:  `column "vips" is a list`,
		`tags`:                 `column "tags" is a list`,
		`tags startsWith "["`:  `column "tags" is a list`,
		`pots + 1 > 1`:         `column "pots" is a list`,
		`"vip" in text`:        "is text, not a list",
		`text[0] == "vip"`:     "is text, not a list",
		`any(text, # == "vi")`: "is text, not a list",
	} {
		for _, interpretAll := range []bool{false, true} {
			if got := outcome(t, text, interpretAll, row); !strings.Contains(got, want) {
				t.Errorf("%s: got %s, want %s", text, got, want)
			}
		}
	}
}
