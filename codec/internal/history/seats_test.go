package history_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/deal"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/stream"
)

// describeSeats returns what describe says of each seat in the last deal of a text site.
func describeSeats(t *testing.T, text string, describe func(*deal.Seat) string) string {
	t.Helper()
	var seats []string
	open := func(s *stream.Stream, layout *record.Layout) (record.Splitter, error) {
		splitter, err := textSites.ReadText(s, layout)
		deals := splitter.(*history.Splitter)
		decode := deals.Decode
		deals.Decode = func(r *history.Recorder, chunk []byte, line int64) {
			decode(r, chunk, line)
			for i := range r.Deal.Seats {
				seats = append(seats, describe(&r.Deal.Seats[i]))
			}
		}
		return splitter, err
	}
	if got := recordtest.Read(t, open, auditLayout(t), text, record.MaxSize); len(got) != 1 || !strings.HasSuffix(got[0], "|ok|") {
		t.Errorf("the audit gives %q", got)
	}
	return strings.Join(seats, ", ")
}

func TestAnonymousSeats(t *testing.T) {
	for text, want := range map[string]string{
		siteFile(t, "bovada.txt"): "Dealer [ME] true true, Big Blind true false",
		siteFile(t, "wpn.txt"):    "Ada false false, Ben checks false false",
		strings.NewReplacer("Seat 2: Ben (100).\n", "", "Player Ben", "Player ").Replace(siteFile(t, "wpn-old.txt")): "Ada false false, (unnamed) true false",
	} {
		if got := describeSeats(t, text, func(s *deal.Seat) string { return fmt.Sprintf("%s %t %t", s.Name, s.Anonymous, s.Hero) }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFinishes(t *testing.T) {
	stars := siteFile(t, "pokerstars-badugi-final.txt")
	starsWith := func(from, to string) string { return strings.Replace(stars, from, to, 1) }
	party := func(lines string) string { return siteFile(t, "partypoker.txt") + lines + "\n" }
	bovada := func(lines string) string { return withLine(siteFile(t, "bovada.txt"), "*** SUMMARY", lines) }
	for i, c := range []struct{ text, want string }{
		{stars, "true 13, false 7"},
		{starsWith(" and received $7.00.", ""), "true 13, false 0"},
		{starsWith(" in 2nd place and received $7.00.", ""), "true 13, ? ?"},
		{starsWith(" and received $7.00.", "\nBen wins a 'Step 2' ticket"), "true 13, false ?"},
		{starsWith(" and receives $13.00", ""), "true ?, false 7"},
		{party(""), "? ?, ? ?"},
		{party("Player Ben finished in 1 138."), "? ?, false 0"},
		{party("Player Ben finished in 1,138 place and received $3 USD"), "? ?, false 3"},
		{party("Ben finished in 2 place.\nPlayer Ada finished in 1 place and received $3 USD"), "true 3, false 0"},
		{bovada("Big Blind : Ranking 12\nDealer [ME] : Ranking 1\nDealer [ME] : Prize Cash [$9]"), "true 9, false 0"},
		{bovada("Big Blind : Ranking 2\nBig Blind : Prize Tournament Ticket [Sunday]"), "? ?, false ?"},
	} {
		ifKnown := func(known bool, value any) any {
			if !known {
				return "?"
			}
			return value
		}
		got := describeSeats(t, c.text, func(s *deal.Seat) string {
			return fmt.Sprintf("%v %v", ifKnown(s.TitleKnown, s.Title), ifKnown(s.PrizeKnown, s.Prize))
		})
		if got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}
