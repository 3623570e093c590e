package equity

import (
	"cmp"
	"slices"
	"sync"

	"github.com/showdown/showdown/engine"
)

// A draw is the cards that one stud player may yet get, and the classes of the hand that they complete.
type draw struct {
	cards     uint64
	high, low engine.Class
}

// studMethod has one unit for two players, and otherwise a unit for each draw of the first player.
func (t *table) studMethod() method {
	drawCount := func(p *player) float64 { return float64(choose(len(t.deck), p.toCome)) }
	if len(t.players) == 2 {
		return method{steps: 2000 + 500*(drawCount(&t.players[0])+drawCount(&t.players[1])), units: 1, do: func(w *worker, _ int64) error {
			w.tallyDuel(t.listDraws())
			return nil
		}}
	}
	steps, left := 1.0, len(t.deck)
	for _, p := range t.players[:len(t.players)-1] {
		steps, left = steps*float64(choose(left, p.toCome)), left-p.toCome
	}
	perDraw := 4.0
	if !t.hasOneContest() {
		perDraw = 6 + 4*float64(len(t.pots))
	}
	draws := sync.OnceValue(t.listDraws)
	return method{steps: 2000 + steps*(20+perDraw*drawCount(&t.players[len(t.players)-1])), units: int64(drawCount(&t.players[0])), do: func(w *worker, unit int64) error {
		return w.tallyDraws(0, draws()[0][unit:unit+1], draws(), 0)
	}}
}

// listDraws returns each player's draws. Draws with the same classes are neighbours.
func (t *table) listDraws() [][]draw {
	all := make([][]draw, len(t.players))
	var c tally
	c.reset(t)
	for i, p := range t.players {
		draws := make([]draw, 0, choose(len(t.deck), p.toCome))
		eachDraw(new([]engine.Pile), engine.Pile{}, t.deck, p.toCome, func(piles []engine.Pile) {
			c.score(i, p.hands[0], piles)
			for row, pile := range piles {
				if draws = append(draws, draw{cards: pile.Bits(), high: c.columns.high[i][row]}); t.game.Low != nil {
					draws[len(draws)-1].low = c.columns.low[i][row]
				}
			}
		})
		slices.SortFunc(draws, func(a, b draw) int { return cmp.Compare(a.classes(), b.classes()) })
		all[i] = draws
	}
	return all
}

func (d draw) classes() uint32 { return uint32(d.high)<<16 | uint32(d.low) }

// tallyDraws goes through some draws of one player, and through all draws of each later player.
func (w *worker) tallyDraws(player int, own []draw, all [][]draw, taken uint64) error {
	if player == len(all)-1 {
		var count int64
		for i, d := range own {
			if d.cards&taken == 0 {
				count++
			}
			if (i+1 == len(own) || own[i+1].classes() != d.classes()) && count > 0 {
				w.high[player], w.low[player] = d.high, d.low
				w.add(count)
				count = 0
			}
		}
		return w.checkStopped()
	}
	for _, d := range own {
		if d.cards&taken != 0 {
			continue
		}
		w.high[player], w.low[player] = d.high, d.low
		if err := w.tallyDraws(player+1, all[player+1], all, taken|d.cards); err != nil {
			return err
		}
	}
	return nil
}
