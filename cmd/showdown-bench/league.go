//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"time"
)

// A season is tournaments of one size, whose players are drawn from 200,000, or from as many as a field needs. A tenth of each field is paid.
type season struct{ entries, field int }

func (s season) each(visit func(tournament, finish, prize int, name string, start time.Time)) {
	random, players := rand.New(rand.NewPCG(1, 2)), max(200_000, s.field)
	for tournament := range s.entries / s.field {
		start, first := time.Date(2026, 1, 1, 0, 30*tournament, 0, 0, time.UTC), random.IntN(players)
		for finish := 1; finish <= s.field; finish++ {
			prize := 0
			if finish <= s.field/10 {
				prize = 10 + 3*s.field/finish
			}
			visit(3_000_000+tournament, finish, prize, uuidOf((first + 7919*finish) % players)[22:], start)
		}
	}
}

func (s season) asTable() input {
	return input{name: fmt.Sprintf("season-%d-%d.csv", s.entries, s.field), write: func(w *bufio.Writer) error {
		_, err := w.WriteString("tournament,time,finish,name,buy_in,prize\n")
		s.each(func(tournament, finish, prize int, name string, start time.Time) {
			_, err = fmt.Fprintf(w, "%d,%s,%d,%s,11,%d\n", tournament, start.Format(time.RFC3339), finish, name, prize)
		})
		return err
	}}
}

func (s season) asSummaries() input {
	return input{name: fmt.Sprintf("season-%d-%d.txt", s.entries, s.field), write: func(w *bufio.Writer) (err error) {
		s.each(func(tournament, finish, prize int, name string, start time.Time) {
			if finish == 1 {
				_, _ = fmt.Fprintf(w, "\nPokerStars Tournament #%d, No Limit Hold'em\nBuy-In: $10.00/$1.00 USD\n%d players\nTournament started %s UTC\n",
					tournament, s.field, start.Format("2006/01/02 15:04:05"))
			}
			won := ""
			if prize > 0 {
				won = fmt.Sprintf("$%d.00 (1%%)", prize)
			}
			_, err = fmt.Fprintf(w, "  %d: %s (Canada), %s\n", finish, name, won)
		})
		return err
	}}
}

// leagueWorkload has the same entries as a table and as summaries, and as many again in one tournament.
func (b *bench) leagueWorkload() workload {
	many, one := season{b.records / 20, min(100, b.records/20)}, season{b.records / 20, b.records / 20}
	league := func(name string, in input, flags ...string) program {
		command := []string{b.showdown, "league", "--memory", "64MiB", "--format", "csv", "--columns", "place,name,tournaments,titles,cashes,points,profit", "-o", outputName, in.name}
		return program{name: name, command: append(command, flags...)}
	}
	return newWorkload("League in 64MiB", []input{many.asTable(), many.asSummaries(), one.asTable()},
		league("showdown", many.asTable()), league("showdown, from summaries", many.asSummaries()),
		apart(league("showdown, --points and --best", many.asTable(), "--points", "entrants - finish + 1", "--best", "3")),
		apart(league("showdown, one tournament", one.asTable())),
	)
}
