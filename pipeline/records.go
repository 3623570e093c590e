package pipeline

import (
	"iter"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/ingest"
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

// values returns nil if there are no Records.
func (c *Config) values() iter.Seq2[ingest.Values, error] {
	if c.Records == nil {
		return nil
	}
	return func(yield func(ingest.Values, error) bool) {
		c.Records(func(r Record, err error) bool { return yield(ingest.Values(r), err) })
	}
}

func (c *Config) checkRecords() error {
	switch {
	case c.Records == nil:
	case c.needsHistories():
		return &UsageError{Field: "Records", Reason: "Records are single hands, and this job needs the deals of a hand history"}
	case c.PerBlock:
		return usagef("--per-block needs text with count lines, which Records lack")
	case c.Checkpoint != "":
		return usagef("--checkpoint cannot resume Records, which are read only once")
	case c.Follow:
		return usagef("--follow cannot be combined with Records")
	case c.Driver != nil:
		return &UsageError{Field: "Records", Reason: "Records cannot be shared out on a cluster"}
	}
	return nil
}
