// Package standings adds up a season. Its records take three forms, with a sort between each two:
//
//	a deal     its site, and a list of each player's group, name and entry; one copy of each deal is kept
//	an entry   a player's part in one deal; those of one player come together, by site and tournament
//	a row      a player's totals, behind the key that orders the table
//
// Checkpoints store the first form. Read entry.go, total.go, nicknames.go and columns.go in that order.
package standings

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// An Entry is what one deal adds to a player's totals.
type Entry struct {
	Net, Prize           deal.Amount
	Showdown, Won, Title bool
	// TitleKnown and PrizeKnown mean that the deal states them, even if as none.
	TitleKnown, PrizeKnown bool
	// Again means that the name has another seat in the deal, by an alias. Only its money then counts.
	Again bool
	// HasID means that the player's id stands where a tournament would. Sites that need ids have none.
	HasID         bool
	PrizeCurrency string
	Best          Hand
}

// A Hand is one that a player had at a showdown. The zero value is none.
type Hand struct {
	Rules *engine.Rules
	Class engine.Class
	Cards []byte // those that play
}

// ruleSets has high hands before short-deck ones, and those before lowball.
var ruleSets = []*engine.Rules{
	deal.Holdem.Rules, deal.ShortDeck.Rules, deal.ShortDeckTrips.Rules, deal.Razz.Rules, deal.TripleDraw.Rules, deal.Badugi.Rules,
}

// Append appends bytes that are less for the better hand, and empty for none.
func (h Hand) Append(dst []byte) []byte {
	if h.Rules == nil {
		return dst
	}
	if h.Rules == deal.Omaha.Rules { // which has the classes of hold'em
		h.Rules = deal.Holdem.Rules
	}
	order := slices.Index(ruleSets, h.Rules)
	return append(binary.BigEndian.AppendUint16(append(dst, byte(order)), uint16(h.Class)), h.Cards...)
}

const handKeySize = 3 // before the cards

func parseHand(key []byte) Hand {
	if len(key) == 0 {
		return Hand{}
	}
	return Hand{ruleSets[key[0]], engine.Class(binary.BigEndian.Uint16(key[1:])), key[handKeySize:]}
}

// The bits of an entry's first byte.
const (
	showdownBit = 1 << iota
	wonBit
	titleBit
	againBit
	titleKnownBit
	prizeKnownBit
	hasIDBit
)

func bit(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}

func (e *Entry) append(dst []byte) []byte {
	dst = append(dst, bit(e.Showdown, showdownBit)|bit(e.Won, wonBit)|bit(e.Title, titleBit)|bit(e.Again, againBit)|
		bit(e.TitleKnown, titleKnownBit)|bit(e.PrizeKnown, prizeKnownBit)|bit(e.HasID, hasIDBit))
	dst = binary.AppendVarint(binary.AppendVarint(dst, int64(e.Net)), int64(e.Prize))
	return e.Best.Append(append(append(dst, byte(len(e.PrizeCurrency))), e.PrizeCurrency...))
}

func parseEntry(data []byte) Entry {
	flags, data := data[0], data[1:]
	amount := func() deal.Amount {
		number, size := binary.Varint(data)
		data = data[size:]
		return deal.Amount(number)
	}
	e := Entry{Net: amount(), Prize: amount(), Showdown: flags&showdownBit != 0, Won: flags&wonBit != 0, Title: flags&titleBit != 0}
	e.Again, e.HasID = flags&againBit != 0, flags&hasIDBit != 0
	e.TitleKnown, e.PrizeKnown = flags&titleKnownBit != 0, flags&prizeKnownBit != 0
	currencyEnd := 1 + int(data[0])
	e.PrizeCurrency, e.Best = string(data[1:currencyEnd]), parseHand(data[currencyEnd:])
	return e
}

// A List is the entries of one deal.
type List struct {
	Packed  []byte
	scratch []byte
}

// Add adds a player's entry. The group is packed.
func (l *List) Add(group, name, tournament []byte, entry *Entry) {
	var raw [64]byte
	fields := append(append(l.scratch[:0], name...), record.Separator)
	l.scratch = record.Pack(append(record.Pack(fields, tournament), record.Separator), entry.append(raw[:0]))
	l.Packed = record.PackItem(record.PackItem(l.Packed, group), l.scratch)
}

// AppendEntries appends a record for each player of a deal. Their fields are the name, the site, the tournament and the entry.
func AppendEntries(entries []record.Record, deal *record.Record) []record.Record {
	var group []byte
	fields := make([]byte, 0, 2*len(deal.Fields))
	isGroup := true
	for item := range record.Items(deal.Fields) {
		if isGroup {
			group = item
		} else {
			start, nameEnd := len(fields), bytes.IndexByte(item, record.Separator)
			fields = append(append(append(fields, item[:nameEnd+1]...), deal.Group...), item[nameEnd:]...)
			entries = append(entries, record.Record{Group: group, Fields: fields[start:], Class: 1})
		}
		isGroup = !isGroup
	}
	return entries
}

func cutFields(r *record.Record) (name, site, tournament []byte, entry Entry) {
	name, rest, _ := bytes.Cut(r.Fields, []byte{record.Separator})
	site, rest, _ = bytes.Cut(rest, []byte{record.Separator})
	tournament, rest, _ = bytes.Cut(rest, []byte{record.Separator})
	return name, site, tournament, parseEntry(record.Unpack(rest))
}
