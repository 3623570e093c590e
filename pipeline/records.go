package pipeline

import (
	"github.com/showdown/showdown/engine"
)

// A Record is one player's hand, for [Config.Records]. It is copied before the
// next is asked for, so its slices and its map may be reused.
type Record struct {
	Name        string
	Hand, Board []engine.Card
	// Columns are what Where, GroupBy, Columns and the like can name. A value is text, a
	// number, a [encoding/json.Number], a bool, a [time.Time], an [encoding.TextMarshaler],
	// a pointer to one of those, nil, or a slice of any of them but bytes. Any other makes the record a bad one.
	Columns map[string]any
}
