package history

import (
	"bytes"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// limitWords are in lower case. iPoker has the abbreviation of the player's language.
var limitWords = map[string]deal.Limit{
	"nl": deal.NoLimit, "nlh": deal.NoLimit, "nlhe": deal.NoLimit, "sl": deal.NoLimit, "бл": deal.NoLimit,
	"pl": deal.PotLimit, "plo": deal.PotLimit, "пл": deal.PotLimit,
	"fl": deal.FixedLimit, "l": deal.FixedLimit, "lh": deal.FixedLimit, "limit": deal.FixedLimit,
}

// LimitIn returns the last limit that some text names, since the name of an event comes first.
func LimitIn(text []byte) (limit deal.Limit) {
	var previous []byte
	for word := range bytes.FieldsFuncSeq(bytes.ToLower(text), func(char rune) bool { return char < 0x80 && char != '/' && !value.IsLetter(byte(char)) }) {
		switch named := limitWords[string(word)]; {
		case named == "":
		case string(previous) == "no":
			limit = deal.NoLimit
		case string(previous) == "pot":
			limit = deal.PotLimit
		default:
			limit = named
		}
		previous = word
	}
	return limit
}

// BlindsOf returns the stakes of a deal whose history does not name them.
func BlindsOf(d *deal.Deal) (stakes [2]deal.Amount) {
	for _, action := range d.Actions {
		if action.Verb == deal.Posts && action.Amount > stakes[1] && stakes[0] == 0 {
			stakes = [2]deal.Amount{stakes[1], action.Amount}
		}
	}
	return stakes
}
