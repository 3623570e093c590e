package dialect

import (
	"math/bits"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

// isDealt takes the cards of a game with a board. Of stud and draw, most sites tell only some cards, so the replay gets none.
func isDealt(p *parser) {
	s, cards := &p.seats[p.seat], p.cards
	if p.Game.Board == 0 && !p.dealsAll {
		p.noteHeld(&cards)
		cards = deal.Cards{}
	} else if cards.Count() > 0 && cards.Known() {
		p.holders |= 1 << p.seat
	}
	if s.dealt > 0 && cards.Count() >= p.Game.Hole {
		p.Actions[s.dealt-1].Cards = cards
		return
	}
	p.add(deal.Dealt, 0).Cards = cards
	s.dealt = len(p.Actions)
}

func isDealtIn(p *parser) { p.add(deal.Dealt, 0) }

// noteHeld keeps the cards of a player whose closed cards are told too. The others have only one open card before the first bet.
func (p *parser) noteHeld(cards *deal.Cards) {
	s, player := &p.seats[p.seat], p.player()
	player.Glimpse(cards)
	if s.told = s.told.Join(cards); cards.Count() == p.Game.Hole {
		s.told = *cards
	}
	isBet := func(a deal.Action) bool { return deal.Checks <= a.Verb && a.Verb <= deal.Folds }
	if s.told.Count() > 1 && s.told.Known() && !slices.ContainsFunc(p.Actions, isBet) {
		p.holders |= 1 << p.seat
	}
	if player.Held = (deal.Cards{}); p.holders>>p.seat&1 == 1 && s.told.Known() && s.told.Count() <= p.Game.Hole {
		player.Held = s.told
	}
}

func foldsOpenly(p *parser) {
	if p.player().Glimpse(&p.cards); p.cards.Count() >= p.Game.Hole && p.cards.Known() {
		p.player().Held = p.cards
	}
	folds(p)
}

// markHero finds who saved the history: the only player whose closed cards it tells. Some histories tell the cards of all, and call that player Hero.
func (p *parser) markHero() {
	switch {
	case p.mark != "":
	case bits.OnesCount32(p.holders) == 1:
		p.Seats[bits.TrailingZeros32(p.holders)].Hero = true
	case p.holders != 0:
		for i := range p.Seats {
			p.Seats[i].Hero = string(p.Seats[i].Name) == "Hero"
		}
	}
}
