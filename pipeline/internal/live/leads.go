package live

import (
	"iter"
	"math"

	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/page"
	"github.com/showdown/showdown/pipeline/internal/ranking"
)

// extraLeaders is how many records beyond its top a group holds, if they share its lead. A mere
// count would not do: it could not tell a repeat, nor expire.
const extraLeaders = 10

// leadOf takes the records of one group, in order and after the steps.
func leadOf(records iter.Seq[key.Record], placing ranking.Placing) (lead page.Lead) {
	var first key.Record
	for r := range records {
		switch {
		case lead.Rows == 0:
			first = r
		case !placing.Tied(&first, &r):
			return lead
		}
		if lead.Rows++; lead.Rows == 1 && placing.BreaksTies {
			lead.TieKey = string(key.Tie(&r))
		}
		if placing.Ties == ranking.Ordinal {
			lead.Unshared = true
			return lead
		}
		if lead.OrMore = !placing.WithTies && lead.Rows == placing.Top+extraLeaders; lead.OrMore {
			return lead
		}
	}
	return lead
}

// leaders tells which entries share the lead, or will once better ones have expired.
type leaders struct {
	rivals                 // for a longer top
	better, upToLast int64 // the latest time of the entries that beat the last one, and of all so far
}

func newLeaders(top rivals) *leaders {
	l := &leaders{rivals: top, better: math.MinInt64, upToLast: math.MinInt64}
	if l.placing.Top += extraLeaders; l.subjects != nil {
		l.subjects = make(map[string]int64)
	}
	return l
}

// include takes the entries in order.
func (l *leaders) include(e *entry) bool {
	if l.previous != nil && !l.placing.Tied(&l.previous.Record, &e.Record) {
		l.better = l.upToLast
	}
	l.upToLast = max(l.upToLast, e.time)
	return e.time > l.better && !l.beat(e)
}

// hasRoom reports, of a group whose entries never expire, whether one more that is tied with an entry would be included.
func (l *leaders) hasRoom(e *entry) bool {
	return l.last == nil && l.placing.Tied(&l.previous.Record, &e.Record)
}
