package deal

import (
	"cmp"
	"strconv"
	"strings"
	"testing"
)

// seated is script for players at the seats of these numbers, with blinds of 1 and 2. A player whose seat is in brackets sits out.
func seated(numbers string, button int, steps string) *Deal {
	seats := strings.Fields(numbers)
	for i, number := range seats {
		if number[0] != '(' {
			steps = string(rune('a'+i)) + " has ????, " + steps
		}
	}
	d := script(strings.Repeat("99 ", len(seats)), steps)
	for i, number := range seats {
		d.Seats[i].Number, _ = strconv.Atoi(strings.Trim(number, "()"))
	}
	d.Button, d.Limit, d.Stakes = button, NoLimit, [2]Amount{amountOf("1"), amountOf("2")}
	return d
}

func TestPositions(t *testing.T) {
	for _, c := range []struct {
		name, seats string
		button      int
		steps, want string
	}{
		{"a full table", "1 2 3 4 5 6 7 8 9", 9, "a posts 1, b posts 2", "SB BB UTG UTG+1 UTG+2 UTG+3 HJ CO BTN"},
		{"six players", "1 2 3 4 5 6", 3, "d posts 1, e posts 2", "HJ CO BTN SB BB UTG"},
		{"empty seats", "2 5 6 9", 6, "d posts 1, a posts 2", "BB CO BTN SB"},
		{"seats listed out of order", "9 2 6 5", 6, "a posts 1, b posts 2", "SB BB BTN CO"},
		{"a player who sits out", "1 (2) 3 4 (5)", 1, "c posts 1, d posts 2", "BTN - SB BB -"},
		{"a dead button", "1 2 4 5", 3, "c posts 1, d posts 2", "HJ CO SB BB"},
		{"a button who sits out", "1 2 (3) 4 5", 3, "d posts 1, e posts 2", "HJ CO - SB BB"},
		{"a dead button with no number", "1 2 4 5", DeadButton, "c posts 1, d posts 2", "HJ CO SB BB"},
		{"a dead small blind", "1 2 4 5", 2, "c posts 2", "CO BTN BB HJ"},
		{"no stated button", "1 2 4 5", NoNumber, "c posts 1, d posts 2", "CO BTN SB BB"},
		{"a straddle", "1 2 3 4 5 6", 6, "a posts 1, b posts 2, c posts 4", "SB BB UTG HJ CO BTN"},
		{"a straddle on the button", "1 2 3 4", 4, "a posts 1, b posts 2, d posts 4", "SB BB CO BTN"},
		{"a newcomer's blind", "1 2 3 4", 4, "a posts 1, b posts 2, c posts 2", "SB BB CO BTN"},
		{"a bomb pot", "1 2 3 4", 2, "a antes 5, b antes 5, c antes 5, d antes 5", "CO BTN SB BB"},
		{"a blind on the button alone", "1 2 3 4", 2, "b posts 2", "CO BTN UTG HJ"},
		{"two players", "3 7", 7, "b posts 1, a posts 2", "BB SB"},
		{"two players, of whom the big blind posts first", "3 7", 3, "b posts 2, a posts 1", "SB BB"},
		{"two players and no button", "3 7", NoNumber, "a posts 1, b posts 2", "SB BB"},
		{"two players and a big blind who is short", "3 7", 3, "a posts 1, b posts 0.5", "SB BB"},
		{"neither blinds nor button", "1 2 3", NoNumber, "a bets 5", "- - -"},
		{"stud", "1 2 3", 1, "game stud, a brings-in 1", "- - -"},
	} {
		o := replay(t, seated(c.seats, c.button, c.steps))
		var positions [MaxSeats]string
		o.Positions(&positions)
		var got []string
		for _, position := range positions[:len(o.Players)] {
			got = append(got, cmp.Or(position, "-"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
