package query

import (
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// A Definition is one of our own columns.
type Definition struct {
	Name         string
	Type         value.Type // Unknown for text
	Plain        bool       // its values are printable ASCII, and never need quotes
	OfCards      bool       // its values tell something of the cards
	MayBeUnknown bool       // a number may be empty

	// OfRow appends a value that a record must carry through the sort.
	OfRow func(dst []byte, r Row) []byte
	// OfClass appends a value that the class alone decides, and that so takes no memory.
	OfClass func(dst []byte, rules *engine.Rules, class engine.Class) []byte

	// asRead, if not nil, may return a column of the input that has what OfRow would give.
	asRead func(*Runner, column.Selection) *column.Text
	// show, if not nil, appends the text of a value that OfRow gives in a form that sorts.
	show      func(dst, sorted []byte, clock *value.Clock) []byte
	ofMessage bool // it is an extra column of a topic's messages
	total     *total.Total
}

// ownColumns are found before the input's columns of the same names.
var ownColumns = []*Definition{place, playerName, hand, board, category, class, best, description}

// laterColumns are found only in an input that has no column of that name, so that
// adding one changes no command that worked before.
var laterColumns = []*Definition{holeUsed, pocketPair, madeOn, rulesName, source}

var defaultColumns = strings.Fields("place name hand board category class")

// The definitions that compute nothing.
var (
	place      = &Definition{Name: "place", Type: value.Number, Plain: true}
	playerName = &Definition{Name: "name"}
	// ofInput stands for any one column of the input.
	ofInput = &Definition{}
	// allInputs is carried as a list of the names and values of all columns of the input.
	allInputs = &Definition{Name: "input.*"}
)

var (
	hand  = &Definition{Name: "hand", Plain: true, OfCards: true, OfRow: appendHole, asRead: (*Runner).holesAsRead}
	board = &Definition{Name: "board", Plain: true, OfCards: true, OfRow: appendBoard, asRead: (*Runner).boardsAsRead}
	best  = &Definition{Name: "best", Plain: true, OfCards: true, OfRow: func(dst []byte, r Row) []byte { return r.Rules().AppendBest(dst, r.Hand()) }}

	category = &Definition{Name: "category", Plain: true, OfCards: true, OfClass: func(dst []byte, rules *engine.Rules, class engine.Class) []byte {
		return append(dst, rules.Category(class)...)
	}}
	class = &Definition{Name: "class", Type: value.Number, Plain: true, OfCards: true, OfClass: func(dst []byte, _ *engine.Rules, class engine.Class) []byte {
		return strconv.AppendInt(dst, int64(class), 10)
	}}
	description = &Definition{Name: "description", OfCards: true, OfClass: func(dst []byte, rules *engine.Rules, class engine.Class) []byte {
		return append(dst, rules.Describe(class)...)
	}}

	holeUsed = &Definition{Name: "hole_used", Type: value.Number, Plain: true, OfCards: true, OfRow: func(dst []byte, r Row) []byte {
		used, _ := r.Rules().HoleCardsUsed(r.Hand())
		return strconv.AppendInt(dst, int64(used), 10)
	}}
	pocketPair = &Definition{Name: "pocket_pair", Type: value.Bool, Plain: true, OfCards: true, OfRow: func(dst []byte, r Row) []byte {
		_, pair := r.Rules().HoleCardsUsed(r.Hand())
		return strconv.AppendBool(dst, pair)
	}}
	madeOn    = &Definition{Name: "made_on", Plain: true, OfCards: true, OfRow: func(dst []byte, r Row) []byte { return append(dst, r.Rules().MadeOn(r.Hand())...) }}
	rulesName = &Definition{Name: record.DealRules, Plain: true, OfRow: func(dst []byte, r Row) []byte { return append(dst, r.Rules().Name()...) }}
	source    = &Definition{Name: "source", OfRow: func(dst []byte, r Row) []byte { return append(dst, r.runner.in.Request.Source...) }}
)

// The groups of --per-block and --window.
var (
	block = &Definition{
		Name: record.Block, Type: value.Number,
		OfRow: func(dst []byte, r Row) []byte { return key.AppendBlock(dst, r.runner.blocks[r.index]) },
		show:  func(dst, sorted []byte, _ *value.Clock) []byte { return append(dst, key.BlockText(sorted)...) },
	}
	window = &Definition{
		Name:  "window",
		OfRow: func(dst []byte, r Row) []byte { return key.AppendSeconds(dst, r.runner.windows[r.index]) },
		show: func(dst, sorted []byte, clock *value.Clock) []byte {
			return clock.Append(dst, time.Unix(key.ParseSeconds(sorted), 0))
		},
	}
)

// messageColumn returns nil unless a message has a column of that name.
func messageColumn(name string) *Definition {
	types := map[string]value.Type{record.MessageTime: value.Time, record.MessagePartition: value.Number, record.MessageOffset: value.Number, record.MessageKey: value.Unknown}
	if columnType, known := types[name]; known || strings.HasPrefix(name, record.MessageHeader) {
		return &Definition{Name: name, Type: columnType, ofMessage: true}
	}
	return nil
}
