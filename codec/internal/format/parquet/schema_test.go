package parquet

import (
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/record"
)

var fiveCards = strings.Fields("A 2 3 4 10")

// fileWithHand has one row, with the name amy and one more field.
func fileWithHand(t *testing.T, field string, columns ...testColumn) []byte {
	return buildFile(t, 1, 2, schemaOf("required text name,"+field), append([]testColumn{columnOf(textPage("", "", "amy"))}, columns...)...)
}

func wanting(request *record.Request, hand string) *record.Request {
	request.HandColumn = hand
	return request
}

func TestEveryListLayoutIsAHand(t *testing.T) {
	for _, c := range []struct{ schema, level, label string }{
		{"optional list hand, repeated struct list, optional text element", "3", ""},
		{"required list hand, repeated struct bag, required text array_element", "1", ""},
		{"optional list hand, repeated struct other_tuple, required text card", "2", ""},
		{"optional list hand, repeated text element", "2", ""},
		{"optional list hand, repeated text array", "2", ""},
		{"required list hand, repeated text hand_tuple", "1", ""},
		{"repeated text hand", "1", ""},
		{"optional struct seat, optional list hand, repeated text array", "3", "seat.hand"},
		{"required struct deal, required struct seat, repeated text hand", "1", "deal.seat.hand"},
		{"required struct seat, required list hand, repeated struct list, required text element", "1", "seat.hand"},
		{"required struct seat, required list hand, repeated struct list, required text element", "1", "Seat.hand.list.element"},
	} {
		t.Run(c.schema, func(t *testing.T) {
			// A version 1 page may end in the middle of a row.
			file := fileWithHand(t, c.schema, columnOf(
				textPage("01", strings.Repeat(c.level, 2), fiveCards[:2]...), textPage("111", strings.Repeat(c.level, 3), fiveCards[2:]...)))
			expectLines(t, file, wanting(suitless(), c.label), "amy|A23410")
		})
	}
}

func TestSeveralHandsAreNeverJoined(t *testing.T) {
	const structs, lists = `"hand" is a list of objects, and --unnest hand`, `"hand", which is a list of lists`
	for _, c := range []struct{ schema, label, want string }{
		{"required list hand, repeated struct list, required struct element, required text cards", "", structs},
		{"required list hand, repeated struct list, required struct element, required text cards", "hand.cards", structs},
		{"required list hand, repeated struct list, required struct element, required text cards", "hand.list.element.cards", structs},
		{"required list hand, repeated pair element, required text a, required text b", "hand.a", structs},
		{"required list hand, repeated struct array, required text cards", "", structs},
		{"required list hand, repeated struct hand_tuple, required text cards", "", structs},
		{"required list hand, repeated struct element, repeated text cards", "", structs},
		{"repeated struct hand, required text cards", "hand.cards", structs},
		{"required map hand, repeated pair key_value, required text key, required text value", "", `"hand", which is a map`},
		{"required list hand, repeated list array, repeated text array", "", lists},
	} {
		t.Run(c.schema, func(t *testing.T) {
			expectError(t, fileWithHand(t, c.schema), wanting(suitless(), c.label), c.want)
		})
	}
}

func TestABoardOfStructsIsNotTakenForNoBoard(t *testing.T) {
	file := buildFile(t, 0, 3, schemaOf("required text name, required text hand, repeated pair board, required text rank, required text suit"))
	expectError(t, file, suitless(), `"board" is a list of objects`)
}

func TestNestedColumnsCanBeCarried(t *testing.T) {
	file := buildFile(t, 1, 4, schemaOf(`required text name, required text hand,
		required list pots, repeated list array, repeated text array, repeated struct cards, optional text seat`),
		columnOf(textPage("", "", "amy")), columnOf(textPage("", "", "A23410")),
		columnOf(textPage("021", "222", "a", "b", "c")), columnOf(textPage("011", "212", "x", "z")))
	expectLines(t, file, suitless("pots", "cards.seat"), "amy|A23410|a b c|x  z")
}
