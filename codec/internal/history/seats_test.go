package history_test

import (
	"fmt"
	"testing"

	"github.com/showdown/showdown/engine/deal"
)

func TestAnonymousSeats(t *testing.T) {
	for want, v := range map[string]variant{
		"Dealer [ME] true true, Big Blind true false": with("bovada.txt"),
		"Ada false false, Ben checks false false":     with("wpn.txt"),
		"Ada false false, (unnamed) true false":       with("wpn-old.txt", "Seat 2: Ben (100).\n", "", "Player Ben", "Player "),
	} {
		if got := v.describePlayers(t, func(p *deal.Player) string { return fmt.Sprintf("%s %t %t", p.Name, p.Anonymous, p.Hero) }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFinishes(t *testing.T) {
	const stars, lastPayout, summary = "pokerstars-badugi-final.txt", "main pot with a pair of Aces.\n", "*** SUMMARY"
	party := func(lines string) variant { return with("partypoker.txt", lastPayout, lastPayout+lines) }
	bovada := func(lines string) variant { return with("bovada.txt", summary, lines+summary) }
	ifKnown := func(known bool, value any) any {
		if !known {
			return "?"
		}
		return value
	}
	for _, c := range []struct {
		variant
		want string // each player's title and prize
	}{
		{with(stars), "true 13, false 7"},
		{with(stars, " and received $7.00.", ""), "true 13, false 0"},
		{with(stars, " in 2nd place and received $7.00.", ""), "true 13, ? ?"},
		{with(stars, " and received $7.00.", "\nBen wins a 'Step 2' ticket"), "true 13, false ?"},
		{with(stars, " and receives $13.00", ""), "true ?, false 7"},
		{party(""), "? ?, ? ?"},
		{party("Player Ben finished in 1 138."), "? ?, false 0"},
		{party("Player Ben finished in 1"), "? ?, ? ?"},
		{party("Player Ben finished in 2 place and received $3"), "? ?, false ?"},
		{party("Player Ben finished in 1,138 place and received $3 USD"), "? ?, false 3"},
		{party("Ben finished in 2 place.\nPlayer Ada finished in 1 place and received $3 USD\n"), "true 3, false 0"},
		{bovada("Big Blind : Ranking 12\nDealer [ME] : Ranking 1\nDealer [ME] : Prize Cash [$9]\n"), "true 9, false 0"},
		{bovada("Big Blind : Ranking 2\nBig Blind : Prize Tournament Ticket [Sunday]\n"), "? ?, false ?"},
	} {
		got := c.describePlayers(t, func(p *deal.Player) string {
			return fmt.Sprintf("%v %v", ifKnown(p.Finish > 0, p.Finish == 1), ifKnown(p.PrizeKnown, p.Prize))
		})
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.variant, got, c.want)
		}
	}
}
