package history

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/internal/deal"
)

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
			seats[i].Name = slices.Concat(seats[i].Name, []byte(" @ "+idOf(i)))
		}
	}
}
