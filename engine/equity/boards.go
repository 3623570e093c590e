package equity

import "github.com/showdown/showdown/engine"

// countBoards counts the outcomes of all boards, once the worker has a hand for each player.
func (w *worker) countBoards(taken engine.Pile) []counted {
	w.deck = without(w.deck, w.table.deck, taken)
	if w.boardToCome < boardSize {
		w.tallyEachBoard()
		return w.take()
	}
	return w.job.cache.count(w, func() []counted {
		w.tallyByRanks()
		return w.take()
	})
}

// boardSteps estimates countBoards.
func (t *table) boardSteps() float64 {
	players, perHand := float64(len(t.players)), 4.0
	if isOmaha(t.game) {
		perHand = 16
	}
	if !t.hasOneContest() {
		perHand = 2*perHand + 10*float64(len(t.pots))
	}
	if t.boardToCome < boardSize {
		return 1000 + float64(choose(t.cardsLeft(), t.boardToCome))*(3+players*perHand)
	}
	if t.hasOneContest() {
		return 70e3 + 12e3*players*perHand
	}
	return 40e3 * players * perHand
}

// tallyEachBoard is the definition of what tallyByRanks counts.
func (w *worker) tallyEachBoard() {
	eachDraw(&w.piles, w.board, w.deck, w.boardToCome, func(boards []engine.Pile) {
		for player, hand := range w.hands {
			w.score(player, hand, boards)
		}
		w.addColumns()
	})
}
