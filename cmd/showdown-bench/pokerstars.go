//go:build unix

package main

import (
	"bufio"
	"fmt"
	"strings"
)

// pokerStarsDay is deals of six players, from 24,000 who each stay at one table. One deal in five has a showdown.
func pokerStarsDay(deals int) input {
	return input{name: fmt.Sprintf("pokerstars-%d.txt", deals), write: func(w *bufio.Writer) error {
		return eachDeal(deals, variant{}, func(d *roomDeal) error {
			_, err := w.WriteString(d.asPokerStars())
			return err
		})
	}}
}

func (d *roomDeal) asPokerStars() string {
	var text strings.Builder
	var seats [6]string
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(&text, format+"\r\n", args...) }
	line("PokerStars Hand #%d:  Hold'em No Limit ($0.50/$1.00 USD) - %s ET", d.id, d.at.Format("2006/01/02 15:04:05"))
	line("Table 'Room %d' 6-max Seat #6 is the button", d.room)
	for i := range seats {
		player := d.room*24 + (d.id+5*i)%24
		seats[i] = uuidOf(player)[24+player%6:]
		line("Seat %d: %s ($%d.%02d in chips) ", i+1, seats[i], 80+d.id%(50+i), d.id%(90+i))
	}
	small, big, raiser := seats[0], seats[1], seats[3]
	line("%s: posts small blind $0.50\r\n%s: posts big blind $1\r\n*** HOLE CARDS ***", small, big)
	line("%s: folds \r\n%s: raises $2 to $3\r\n%s: folds \r\n%s: folds \r\n%s: folds ", seats[2], raiser, seats[4], seats[5], small)
	cards := func(text string) string { return strings.TrimSpace(pairs.Replace(text)) }
	endings, pot := [6]string{"(small blind) folded before Flop", "(big blind) folded before Flop"}, "$2.50"
	switch stage := d.id / 7 % 5; stage {
	case 0, 1:
		line("%s: folds \r\nUncalled bet ($2) returned to %s", big, raiser)
	default:
		pot = "$6.50"
		line("%s: calls $2\r\n*** FLOP *** [%s]\r\n%[1]s: checks \r\n%[3]s: bets $4", big, cards(d.board[:6]), raiser)
		if endings[1] = "(big blind) folded on the Flop"; stage < 4 {
			line("%s: folds \r\nUncalled bet ($4) returned to %s", big, raiser)
			break
		}
		pot = "$14.50"
		line("%s: calls $4\r\n*** TURN *** [%s] [%s]\r\n%[1]s: checks \r\n%[4]s: checks ", big, cards(d.board[:6]), d.board[6:8], raiser)
		line("*** RIVER *** [%s] [%s]\r\n%s: checks \r\n%s: checks \r\n*** SHOW DOWN ***", cards(d.board[:8]), d.board[8:], big, raiser)
		best, other := d.players[0], d.players[1]
		if other.class < best.class {
			best, other = other, best
		}
		line("%s: shows [%s] (%s)\r\n%s: shows [%s] (%s)", big, cards(other.hand), other.category, raiser, cards(best.hand), best.category)
		endings[1] = fmt.Sprintf("(big blind) showed [%s] and lost with %s", cards(other.hand), other.category)
		endings[3] = fmt.Sprintf("showed [%s] and won (%s) with %s", cards(best.hand), pot, best.category)
	}
	line("%s collected %s from pot\r\n*** SUMMARY ***\r\nTotal pot %[2]s | Rake $0 ", raiser, pot)
	if endings[3] == "" {
		endings[3] = "collected (" + pot + ")"
	}
	for i, ending := range endings {
		if ending == "" {
			ending = "folded before Flop (didn't bet)"
		}
		line("Seat %d: %s %s", i+1, seats[i], ending)
	}
	return text.String() + "\r\n\r\n\r\n"
}

// pairs puts a space behind each card.
var pairs = strings.NewReplacer("c", "c ", "d", "d ", "h", "h ", "s", "s ")

func (b *bench) standingsWorkloads() []workload {
	day, tenfold := pokerStarsDay(b.records/40), pokerStarsDay(b.records/4)
	standings := func(name string, args ...string) program {
		return program{name: name, command: append([]string{b.showdown, "standings", "-o", outputName}, args...)}
	}
	// The day pays each split pot to one player, which an audit finds wrong.
	audit := program{name: "showdown, audit", command: []string{b.showdown, "audit", "--quiet", "-o", outputName, day.name}, exitCode: 5}
	export := program{name: "showdown", command: []string{b.showdown, "export", "players", "--format", "parquet", "-o", outputName, day.name}}
	const figures = "currency,place,name,deals,showdowns,wins,net,best,bb_per_100,ev_bb_per_100,bb_error,vpip,pfr,three_bet,wtsd,wsd,rake"
	return []workload{
		newWorkload("Players of PokerStars text to Parquet", []input{day}, export, apart(audit)),
		newWorkload("Standings of PokerStars text", []input{day},
			standings("showdown", day.name), apart(standings("showdown, all figures", "--columns", figures, day.name)), apart(b.rank("showdown, rank", day.name))),
		newWorkload("Growth: Standings of PokerStars text", []input{day, tenfold},
			standings("showdown", "--memory", "256MiB", day.name), apart(standings("showdown, ten times the deals", "--memory", "256MiB", tenfold.name))),
	}
}
