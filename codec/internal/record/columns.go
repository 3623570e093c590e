package record

import (
	"strconv"
	"time"

	"github.com/showdown/showdown/codec/internal/value"
	"github.com/showdown/showdown/engine"
)

// Scored is what the columns of one record are computed from.
type Scored struct {
	Rules *engine.Rules
	Name  []byte
	Hand  engine.Hand
	// hole and board are the cards as they came, if that is how they are written. Hand is then not set.
	hole, board []byte
	Class       engine.Class
	Block       int64
	Source      string
	Window      int64 // its start, in seconds since 1970
	Message     *Message
}

// A Kind says where a column's values come from, and what they are like.
type Kind struct {
	Name    string
	Type    value.Type // Unknown for text
	Plain   bool       // its values never need quotes or escapes
	OfCards bool       // its values tell something of the cards
	// OfMessage means that only the records of a topic have it.
	OfMessage bool
	// MayBeUnknown means that a value which is not text may be empty.
	MayBeUnknown bool

	// OfRecord appends a value that a record must carry through the sort.
	OfRecord func(dst []byte, r *Scored) []byte
	// OfClass appends a value that the class alone decides, and so takes no memory.
	OfClass func(dst []byte, rules *engine.Rules, class engine.Class) []byte
	// Show, if not nil, appends the text of a value that OfRecord gives in a form that sorts.
	Show func(dst, sorted []byte, clock *value.Clock) []byte
}

// ownColumns are found before the input's, as in the first release. Their values
// must not hold the bytes 0, 1 or 2.
var ownColumns = []*Kind{Place, Name, hand, Board, category, class, best, description}

// laterColumns are found only in an input that has no column of that name, so that
// adding one changes no command that worked before.
var laterColumns = []*Kind{holeUsed, pocketPair, madeOn, rulesName, source}

// The kinds that get special treatment somewhere.
var (
	// Place is set by the ranking.
	Place = &Kind{Name: "place", Type: value.Number, Plain: true}
	// Name is a field of every record.
	Name = &Kind{Name: "name", OfRecord: func(dst []byte, r *Scored) []byte { return append(dst, r.Name...) }}
	// Board is left out of the default columns if no record has one.
	Board = &Kind{Name: "board", Plain: true, OfCards: true, OfRecord: appendBoard}
	// Block is the group of --per-block.
	Block = &Kind{Name: "block", Type: value.Number, Plain: true, OfRecord: appendBlock, Show: showBlock}
	// window is the group of --window.
	window = &Kind{Name: "window", Plain: true, OfRecord: appendWindow, Show: showWindow}
	// Input is one column of the input.
	Input = &Kind{}
	// AllInputs is a list of the names and values of all columns of the input.
	AllInputs = &Kind{Name: "input.*"}
)

var (
	hand = &Kind{Name: "hand", Plain: true, OfCards: true, OfRecord: appendHole}
	best = &Kind{Name: "best", Plain: true, OfCards: true, OfRecord: func(dst []byte, r *Scored) []byte { return r.Rules.AppendBest(dst, &r.Hand) }}

	category = &Kind{Name: "category", Plain: true, OfCards: true, OfClass: func(dst []byte, rules *engine.Rules, class engine.Class) []byte {
		return append(dst, rules.Category(class)...)
	}}
	class = &Kind{Name: "class", Type: value.Number, Plain: true, OfCards: true, OfClass: func(dst []byte, _ *engine.Rules, class engine.Class) []byte {
		return strconv.AppendInt(dst, int64(class), 10)
	}}
	description = &Kind{Name: "description", OfCards: true, OfClass: func(dst []byte, rules *engine.Rules, class engine.Class) []byte {
		return append(dst, rules.Describe(class)...)
	}}

	holeUsed = &Kind{Name: "hole_used", Type: value.Number, OfCards: true, OfRecord: func(dst []byte, r *Scored) []byte {
		used, _ := r.Rules.HoleCardsUsed(&r.Hand)
		return strconv.AppendInt(dst, int64(used), 10)
	}}
	pocketPair = &Kind{Name: "pocket_pair", Type: value.Bool, OfCards: true, OfRecord: func(dst []byte, r *Scored) []byte {
		_, pair := r.Rules.HoleCardsUsed(&r.Hand)
		return strconv.AppendBool(dst, pair)
	}}
	madeOn    = &Kind{Name: "made_on", OfCards: true, OfRecord: func(dst []byte, r *Scored) []byte { return append(dst, r.Rules.MadeOn(&r.Hand)...) }}
	rulesName = &Kind{Name: "rules", OfRecord: func(dst []byte, r *Scored) []byte { return append(dst, r.Rules.Name()...) }}
	source    = &Kind{Name: "source", OfRecord: func(dst []byte, r *Scored) []byte { return append(dst, r.Source...) }}
)

func appendHole(dst []byte, r *Scored) []byte {
	if r.hole != nil {
		return append(dst, r.hole...)
	}
	return r.Hand.AppendHole(dst)
}

func appendBoard(dst []byte, r *Scored) []byte {
	if r.hole != nil {
		return append(dst, r.board...)
	}
	return r.Hand.AppendBoard(dst)
}

// appendBlock puts the count of digits first, so that block 10 sorts after block 9.
func appendBlock(dst []byte, r *Scored) []byte {
	start := len(dst)
	dst = strconv.AppendInt(append(dst, 0), r.Block, 10)
	dst[start] = 'A' + byte(len(dst)-start)
	return dst
}

func showBlock(dst, sorted []byte, _ *value.Clock) []byte { return append(dst, sorted[1:]...) }

func appendWindow(dst []byte, r *Scored) []byte { return value.AppendSeconds(dst, r.Window) }

func showWindow(dst, sorted []byte, clock *value.Clock) []byte {
	return clock.Append(dst, time.Unix(value.ParseSeconds(sorted), 0))
}
