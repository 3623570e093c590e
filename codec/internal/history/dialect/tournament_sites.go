package dialect

import (
	"bytes"
	"cmp"
	"errors"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/tournament"
)

// starsForm lists the whole field, except in the e-mail that goes to a player who has won something.
func starsForm() *form {
	return &form{
		site: pokerStars.site,
		headers: []tournamentRule{
			line("PokerStars Tournament #{id}, {text}", numbered(0)),
			line("Full Tilt Tournament #{id}, {text}", numbered(0)),
			line("Full Tilt Poker Tournament Summary{text}", func(s *tournamentSummary) {
				s.err = errors.New("this is a summary of another site, Full Tilt: we read the summaries of PokerStars, Winamax, 888 and GGPoker")
			}),
		},
		lines: []tournamentRule{
			line("Buy-In: {text}", costsOrIsPlay),
			line("Freeroll", func(s *tournamentSummary) { s.shared.BuyIn = tournament.Stated(0, "") }),
			line("{id}: {text}", lists),
			line("{id} players", hasEntrants),
			line("Total Prize Pool: {text}", hasPool),
			line("Target Tournament #{id} Buy-In: {text}", func(s *tournamentSummary) { s.ticket = s.price(s.text(1)) }),
			line("Tournament started {text}", starts),
			line("Tournament finished {text}", isFinished),
			line("Dear {name},", names),
			line("You finished the tournament in {id} place. A {amount} award has been credited {text}", func(s *tournamentSummary) {
				ends(s)
				s.own.Entry.Prize = s.amount()
			}),
			line("You finished the tournament in {id} place{text}", ends),
			line("You finished in {id} place{text}", func(s *tournamentSummary) { s.own.Entry.Finish = s.count(0) }),
			line("You made {text} for a total of {amount}", func(s *tournamentSummary) { s.own.Entry.Rebuys = s.amount() }),
			line("You collected {id} {id} for a total of {amount}", func(s *tournamentSummary) {
				s.own.Entry.Bounties, s.own.Entry.Knockouts = s.amount(), deal.Figure{Amount: deal.One * deal.Amount(s.count(0)), Stated: true}
			}),
		},
		finish: finishList,
	}
}

// winamaxForm has one summary for each of its owner's entries. The oldest do not name the owner.
func winamaxForm() *form {
	return &form{
		site:    winamax.site,
		headers: []tournamentRule{line("Winamax Poker - Tournament summary : {name}({id}){text}", numbered(1))},
		lines: []tournamentRule{
			line("Player : {text}", names),
			line("Buy-In : {text}", costs),
			line("Rebuy cost : {text}", pricesRebuy),
			line("Addon cost : {text}", pricesAddOn),
			line("Your rebuys : {id}", func(s *tournamentSummary) { s.buys(s.count(0), s.rebuy) }),
			line("Your addons : {id}", func(s *tournamentSummary) { s.buys(s.count(0), s.addOn) }),
			line("Registered players : {id}", hasEntrants),
			line("Prizepool : {text}", hasPool),
			line("Tournament started {text}", starts),
			line("You finished in ... place", func(s *tournamentSummary) { s.isOver = true }),
			line("You finished in {id} place", winamaxEnds),
			line("You won {text}", winamaxWins),
		},
	}
}

// winamaxEnds leaves a winner's prize unknown, since the site writes no line for a seat in the next round.
func winamaxEnds(s *tournamentSummary) {
	if ends(s); s.own.Entry.Finish > 1 {
		s.own.Entry.Prize = tournament.Stated(0, "")
	}
	s.own.Entry.Bounties = tournament.Stated(0, "")
}

// winamaxWins takes text like "9.58€ + Ticket 5€ + Bounty 4.07€".
func winamaxWins(s *tournamentSummary) {
	e := &s.own.Entry
	for part := range bytes.SplitSeq(s.text(0), []byte(" + ")) {
		part, isBounty := bytes.CutPrefix(part, []byte("Bounty "))
		worth, isTicket := bytes.CutPrefix(part, []byte("Ticket"))
		sum, rest, ok := s.notation.Cut(bytes.TrimSpace(worth))
		switch {
		case isTicket && (!ok || len(rest) > 0):
			e.Ticket, e.Prize.Stated = true, e.Prize.Amount > 0
		case !ok || len(rest) > 0:
			s.err = errors.New("it has no amount, or is cut short")
		case isBounty:
			e.Bounties = tournament.Stated(sum.Amount, sum.Currency)
		default:
			e.Prize, e.Ticket = tournament.Stated(deal.AddUp(e.Prize.Amount, sum.Amount), sum.Currency), e.Ticket || isTicket
		}
	}
}

// form888 has no date.
func form888() *form {
	return &form{
		site: poker888.site, notation: money.Local,
		headers: []tournamentRule{line("***** {words}Tournament Summary *****", func(*tournamentSummary) {})},
		lines: []tournamentRule{
			line("Tournament ID: {id}", numbered(0)),
			line("Buy-In: {text}", costsOrIsPlay),
			line("Rebuy: {text}", pricesRebuy),
			line("Add-On: {text}", pricesAddOn),
			line("{name} performed {id} rebuys", func(s *tournamentSummary) { s.buys(s.count(1), s.rebuy) }),
			line("{name} performed {id} add-ons", func(s *tournamentSummary) { s.buys(s.count(1), s.addOn) }),
			line("{name} finished {id}/{id} and won {text}", func(s *tournamentSummary) { ends888(s, s.text(3)) }),
			line("{name} finished {id}/{id}", func(s *tournamentSummary) { ends888(s, nil) }),
		},
	}
}

func ends888(s *tournamentSummary, prize []byte) {
	s.own.Name, s.own.Entry.Finish, s.shared.Entrants, s.isOver = s.text(0), s.count(1), s.count(2), true
	s.award(&s.own.Entry, prize)
}

// ggForm gives one prize for all of its owner's entries, with the bounties in it.
func ggForm() *form {
	return &form{
		site:    ggPoker.site,
		headers: []tournamentRule{line("Tournament #{id}, {text}", numbered(0))},
		lines: []tournamentRule{
			line("Buy-in: {text}", costs),
			line("{id} Players", hasEntrants),
			line("Total Prize Pool: {text}", hasPool),
			line("Tournament started {text}", starts),
			line("You finished {words}in {id} place", ends),
			line("You made {id} re-{text}", reenters),
			line("You have re-entered {id} times{text}", reenters),
			line("You have advanced {text}", advances),
			line("You received a total of {text}", nil),
			line("{id} : {name}, {text}", func(s *tournamentSummary) {
				s.own.Entry.Finish, s.own.Name = s.count(0), s.text(1)
				s.award(&s.own.Entry, s.text(2))
			}),
		},
	}
}

func reenters(s *tournamentSummary) {
	if s.own.Entry.Number = 1 + s.count(0); s.own.Entry.Number > tournament.MaxEntries {
		s.err = tournament.ErrTooManyEntries
	}
	if bytes.Contains(s.text(1), []byte("advanced")) {
		advances(s)
	}
}

// advances is for a player who goes on to the next day. The place that the summary gives is no finish.
func advances(s *tournamentSummary) {
	s.own.Entry = tournament.Entry{Number: s.own.Entry.Number}
	s.isOver = true
}

// The sites share these actions.

func numbered(index int) func(*tournamentSummary) {
	return func(s *tournamentSummary) { s.shared.Tournament = s.text(index) }
}

func names(s *tournamentSummary)       { s.own.Name = s.text(0) }
func hasEntrants(s *tournamentSummary) { s.shared.Entrants = s.count(0) }
func ends(s *tournamentSummary)        { s.own.Entry.Finish, s.isOver = s.count(0), true }
func costs(s *tournamentSummary)       { s.shared.BuyIn = s.price(s.text(0)) }
func pricesRebuy(s *tournamentSummary) { s.rebuy = s.price(s.text(0)) }
func pricesAddOn(s *tournamentSummary) { s.addOn = s.price(s.text(0)) }

// costsOrIsPlay is for a site that writes play money with no sign. A wrong encoding may have taken the sign.
func costsOrIsPlay(s *tournamentSummary) {
	if costs(s); s.shared.BuyIn.Amount > 0 && !bytes.ContainsRune(s.text(0), utf8.RuneError) {
		s.shared.BuyIn.Currency = cmp.Or(s.shared.BuyIn.Currency, deal.Play)
	}
}

// hasPool tells the currency of a tournament that costs no money.
func hasPool(s *tournamentSummary) {
	if s.shared.BuyIn.Amount == 0 {
		s.shared.BuyIn.Currency = cmp.Or(s.shared.BuyIn.Currency, s.price(s.text(0)).Currency)
	}
}

func starts(s *tournamentSummary) {
	start, _ := history.ReadStart(s.text(0))
	s.shared.Start = s.recorder.Seconds(start)
}

func (s *tournamentSummary) amount() tournament.Money {
	return tournament.Stated(s.parser.amounts[0], s.parser.currency)
}

func (s *tournamentSummary) buys(count int, price tournament.Money) {
	if count > 0 && (!price.Stated || price.Amount > deal.MaxAmount/deal.Amount(count)) {
		s.err = errors.New("the summary has no price for that")
		return
	}
	rebuys := &s.own.Entry.Rebuys
	*rebuys = tournament.Stated(deal.AddUp(rebuys.Amount, deal.Amount(count)*price.Amount), price.Currency)
}
