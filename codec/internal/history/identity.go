package history

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// usualPrecedence is for tables in which only their details decide between copies.
const usualPrecedence = 1

// addCopy gives the batch the rows so far as one copy of the deal. A copy with a lower precedence wins over the others.
func (r *Recorder) addCopy(precedence int) {
	r.identity = r.appendIdentity(r.identity[:0])
	size := 0
	if len(r.rows) > 0 {
		for _, f := range r.wanted {
			size += f.add(r.rows)
		}
	}
	copied := record.Deal{Identity: r.identity, Precedence: precedence, Details: cmp.Or(r.night.Deals, countDetails(&r.outcome))}
	if !r.table.prefersFaults {
		copied.Digest = digestOf(&r.outcome)
	}
	r.batcher.AddDeal(copied, r.origin, len(r.rows), size)
}

// countDetails is greater for the copy that tells more, as where one is cut before its last
// lines, or where only one player's history has the cards that they mucked.
func countDetails(o *deal.Outcome) int {
	details := len(o.Actions)
	for i := range o.Players {
		p := &o.Players[i]
		details += p.Payments
		for _, told := range [...]bool{p.DealtIn, p.Cards.Count() > 0 && p.Cards.Known(), p.Won != 0, p.CashOut != 0, p.Prize != 0, p.Finish != 0} {
			if told {
				details++
			}
		}
	}
	return details
}

// digestOf decides between equally full copies, so that every table has the same copy. It is FNV-1a, but takes each number in one step.
func digestOf(o *deal.Outcome) uint32 {
	const offset, prime = 14695981039346656037, 1099511628211
	hash := (offset ^ uint64(o.Start.Wall.Unix())) * prime
	for i := range o.Players {
		p := &o.Players[i]
		for _, char := range p.Name {
			hash = (hash ^ uint64(char)) * prime
		}
		hash = ((hash^uint64(p.Put))*prime ^ uint64(p.Won)) * prime
	}
	return uint32(hash * prime >> 40)
}

// appendIdentity appends bytes that are the same for all copies of the deal. Checkpoints store them.
func (r *Recorder) appendIdentity(dst []byte) []byte {
	d := &r.Deal
	switch dst = append(append(dst, d.Site...), ' '); {
	case r.request.History.Version1:
		return appendIdentityOfVersion1(dst, d)
	case d.Unnumbered && d.Timed: // so a copy that is cut in the play is still the same deal
		return hashOf(appendTable(dst, d))
	case d.Unnumbered:
		return hashOf(appendPlay(appendTable(dst, d), d, bytes.TrimPrefix(d.ID, []byte(r.request.Source))))
	}
	// Clubs and converters number their deals apart, so one number can be several deals.
	dst = append(append(append(dst, d.ID...), ' '), d.Table...)
	return strconv.AppendInt(append(dst, ' '), dayOf(d.Start), 10)
}

// dayOf counts days in UTC where it can, since two players' copies may be in different zones.
func dayOf(start deal.Start) int64 {
	const day = 24 * 60 * 60
	if start.Zone == nil || start.Wall.IsZero() {
		return start.Wall.Unix() / day
	}
	return value.FromWall(start.Wall, start.Zone).Unix() / day
}

func hashOf(content []byte) []byte {
	hash := sha256.Sum256(content)
	return append(content[:0], hash[:16]...)
}

func appendSized(dst, text []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func appendSizedCards(dst []byte, cards *deal.Cards) []byte {
	return cards.Append(append(dst, byte(2*cards.Count())))
}

// appendTable appends where and when a deal began, and who sat there.
func appendTable(dst []byte, d *deal.Deal) []byte {
	dst = appendSized(appendSized(appendSized(dst, d.Number), d.Table), d.Tournament)
	dst = binary.AppendVarint(dst, d.Start.Wall.Unix())
	for i := range d.Seats {
		dst = binary.AppendVarint(appendSized(dst, d.Seats[i].Name), int64(d.Seats[i].Stack))
	}
	return dst
}

// appendPlay appends the actions and the boards. With no time, number or card, two deals
// that are alike may well be two, and then their places in their files count too.
func appendPlay(dst []byte, d *deal.Deal, place []byte) []byte {
	for i := range d.Actions {
		action := &d.Actions[i]
		dst = append(appendSizedCards(dst, &action.Cards), byte(action.Seat), byte(action.Verb))
		dst = binary.AppendVarint(dst, int64(action.Amount))
	}
	for i := range d.Boards {
		dst = appendSizedCards(dst, &d.Boards[i])
	}
	tellsCards := func(a deal.Action) bool { return a.Cards.Count() > 0 && a.Cards.Known() }
	if d.Start.Wall.IsZero() && len(d.Number) == 0 && !slices.ContainsFunc(d.Actions, tellsCards) {
		dst = appendSized(dst, place)
	}
	return dst
}
