package history

import (
	"bytes"

	"github.com/showdown/showdown/codec/internal/standings"
	"github.com/showdown/showdown/engine/deal"
)

// heroName is the player who saved a history in which no seat has a name.
var heroName = []byte("Hero")

// appendPlayer appends bytes that are the same for all of one player's seats.
func (r *Recorder) appendPlayer(dst []byte, p *deal.Player) []byte {
	switch {
	case p.Hero:
		return append(appendSized(dst, r.Deal.Site), heroName...)
	case p.Anonymous: // who is nobody outside this deal
		return append(appendSized(dst, r.identity), p.Name...)
	}
	return append(appendSized(dst, r.Deal.Site), p.Name...)
}

// TellApart renames the seats that share a name to "NAME @ ID", so that they do not count as one player.
func TellApart(seats []deal.Seat, idOf func(seat int) string) {
	var shared uint64
	for i := range min(len(seats), deal.MaxSeats) {
		for j := range i {
			if bytes.Equal(seats[i].Name, seats[j].Name) && len(seats[i].Name) > 0 {
				shared |= 1<<i | 1<<j
			}
		}
	}
	for i := 0; shared>>i != 0; i++ {
		if shared>>i&1 == 1 {
			seats[i].Name = standings.WithID(seats[i].Name, []byte(idOf(i)))
		}
	}
}
