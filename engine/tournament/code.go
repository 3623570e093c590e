package tournament

import (
	"math"
	"math/bits"

	"github.com/showdown/showdown/engine/deal"
)

// Each type lists its fields once, for both directions. The bytes compare as the first few fields do,
// which is the order that a [Field] and a [Player] need. Checkpoints store them: a change is a new version.

// Append appends the bytes of a fact.
func (f *Fact) Append(dst []byte) []byte {
	c := coder{data: dst}
	f.code(&c)
	return c.data
}

// Parse is the inverse of Append. The fact refers to the bytes.
func (f *Fact) Parse(data []byte) { f.code(&coder{data: data, reads: true}) }

func (f *Fact) code(c *coder) {
	c.text(&f.Site)
	c.text(&f.Tournament)
	c.text(&f.Occasion)
	f.Event.code(c)
	f.Entry.code(c)
}

// Append appends the bytes of an event.
func (e *Event) Append(dst []byte) []byte {
	c := coder{data: dst}
	e.code(&c)
	return c.data
}

// Parse is the inverse of Append.
func (e *Event) Parse(data []byte) { e.code(&coder{data: data, reads: true}) }

func (e *Event) code(c *coder) {
	number(c, &e.Source)
	c.moment(&e.Deal)
	number(c, &e.Start)
	number(c, &e.Entrants)
	c.money(&e.BuyIn)
	number(c, &e.Edition)
	number(c, &e.Seats)
	number(c, &e.Survivors)
	number(c, &e.Chips)
	number(c, &e.EvenStack)
	c.truths(&e.CountsField, &e.OfWinner, &e.IsFirst, &e.OnlyTable)
}

// Append appends the bytes of an entry.
func (e *Entry) Append(dst []byte) []byte {
	c := coder{data: dst}
	e.code(&c)
	return c.data
}

// Parse is the inverse of Append. The entry refers to the bytes.
func (e *Entry) Parse(data []byte) { e.code(&coder{data: data, reads: true}) }

func (e *Entry) code(c *coder) {
	number(c, &e.Source)
	c.moment(&e.Deal)
	number(c, &e.File)
	number(c, &e.Finish)
	number(c, &e.Edition)
	number(c, &e.Number)
	for _, m := range [...]*Money{&e.BuyIn, &e.Rebuys, &e.Prize, &e.Bounties} {
		c.money(m)
	}
	c.figure(&e.Knockouts)
	c.figure(&e.Points)
	number(c, &e.Digest)
	number(c, &e.Stranger)
	number(c, &e.Stack)
	number(c, &e.StackAfter)
	c.truths(&e.IsLast, &e.Ticket, &e.Hero, &e.Unnamed, &e.IsOut, &e.HasLeft)
	c.truths(&e.IsTyped, &e.IsUnlisted)
	c.text(&e.Others)
}

// AppendOrder appends bytes that are less for the entry that lasted longer, as a [Placer] needs them.
func (e *Entry) AppendOrder(dst []byte) []byte {
	c, played := coder{data: dst}, e.hasPlayed()
	if c.truths(&played); played {
		c.moment(&Moment{math.MaxInt64 - e.Deal.Time, math.MaxInt64 - e.Deal.Number})
		c.truths(&e.IsOut)
		number(&c, new(math.MaxInt64-e.Stack))
	}
	return c.data
}

// Append appends the bytes of an outline.
func (o *Outline) Append(dst []byte) []byte {
	c := coder{data: dst}
	o.code(&c)
	return c.data
}

// Parse is the inverse of Append.
func (o *Outline) Parse(data []byte) { o.code(&coder{data: data, reads: true}) }

func (o *Outline) code(c *coder) {
	number(c, &o.Start)
	number(c, &o.Entrants)
	c.money(&o.buyIn)
	number(c, &o.lastPaid)
	c.moment(&o.orderedFrom)
	c.moment(&o.lastDeal)
	c.truths(&o.isOver, &o.HasUnlisted)
}

// A coder appends values to its data, or takes them from it.
type coder struct {
	data  []byte
	reads bool
}

// number is a digit that counts the bytes, and then the bytes from the greatest. So numbers that are not negative keep their order.
func number[T ~int | ~int64 | ~uint8](c *coder, n *T) {
	if !c.reads {
		size := (bits.Len64(uint64(*n)) + 7) / 8
		for c.data = append(c.data, '0'+byte(size)); size > 0; size-- {
			c.data = append(c.data, byte(uint64(*n)>>(8*(size-1))))
		}
		return
	}
	var all uint64
	end := 1 + int(c.data[0]-'0')
	for _, part := range c.data[1:end] {
		all = all<<8 | uint64(part)
	}
	*n, c.data = T(all), c.data[end:]
}

// truths are up to six bits of one printable byte.
func (c *coder) truths(all ...*bool) {
	if c.reads {
		for i, holds := range all {
			*holds = c.data[0]>>i&1 == 1
		}
		c.data = c.data[1:]
		return
	}
	set := byte('@')
	for i, holds := range all {
		if *holds {
			set |= 1 << i
		}
	}
	c.data = append(c.data, set)
}

func (c *coder) text(text *[]byte) {
	size := len(*text)
	if number(c, &size); c.reads {
		*text, c.data = c.data[:size:size], c.data[size:]
	} else {
		c.data = append(c.data, *text...)
	}
}

func (c *coder) moment(m *Moment) {
	number(c, &m.Time)
	number(c, &m.Number)
}

func (c *coder) figure(f *deal.Figure) {
	if c.truths(&f.Stated); f.Stated {
		number(c, &f.Amount)
	} else if c.reads {
		f.Amount = 0
	}
}

func (c *coder) money(m *Money) {
	c.figure(&m.Figure)
	size := len(m.Currency)
	if number(c, &size); !c.reads {
		c.data = append(c.data, m.Currency...)
		return
	}
	if m.Currency != string(c.data[:size]) { // It is mostly the same as in the last record.
		m.Currency = string(c.data[:size])
	}
	c.data = c.data[size:]
}
