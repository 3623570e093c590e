package sortkey

import (
	"bytes"
	"unicode/utf8"

	"github.com/showdown/showdown/codec"
)

// Version 1 of the checkpoint stored a deal of an audit or of standings as one record under [ByDistinct]. That key
// begins with the same identity and precedence as one from [AppendDeal], so it sorts beside the deal's other copies.

// IsVersion1 reports whether a deal's key is in that older form.
func IsVersion1(key []byte) bool {
	_, rest := cutClass(key[len(DealIdentity(key)):])
	return rest[0] != codec.Separator
}

// VerdictOfVersion1 returns the record in such a key of an audit.
func VerdictOfVersion1(key []byte) codec.Record {
	r, _ := ByDistinct{BreaksTies: true}.Record(key, nil)
	return r
}

// PlayersOfVersion1 returns the record in such a key of standings. Its site is known only from an
// identity that is a site and a number, and not from one that is a hash.
func PlayersOfVersion1(key []byte) codec.Record {
	r, _ := ByDistinct{}.Record(key, nil)
	identity := DealIdentity(key)
	identity = identity[:len(identity)-len("\x02\x03\x01")] // the ends of its item and its field
	isHash := bytes.ContainsFunc(identity, func(char rune) bool { return char < ' ' || char == utf8.RuneError })
	if space := bytes.LastIndexByte(identity, ' '); space >= 0 && !isHash {
		r.Group = identity[:space]
	}
	return r
}
