package equity

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// byBoards scores each hand once on each board. It goes through the choices of hands for all players but
// one: the largest range. Running sums tell at once how much of that last range beats, ties and loses to a choice.
//
// It reports false if it cannot serve the table.
func (t *table) byBoards(alike symmetries) (_ method, serves bool) {
	order := t.bySize()
	last := &t.players[order[len(order)-1]]
	choices, hands, heaviest := 1.0, 0.0, float64(alike.count())
	for _, i := range order[:len(order)-1] {
		p := &t.players[i]
		choices, hands, heaviest = choices*float64(len(p.hands)), hands+float64(len(p.hands)), heaviest*float64(slices.Max(p.weights))
	}
	boards := float64(choose(len(t.deck), t.boardToCome))
	others := float64(len(order) - 1)
	perBoard := 500 + 4*hands + 10*float64(len(last.hands)) + choices*(3+t.fit*(8+5*others*others))
	m := &boardMethod{table: t, alike: alike, order: order, slices: 1}
	m.findStarts()
	if len(m.starts) < 64 && perBoard > stepsPerPart { // few boards would make too few parts
		m.slices = len(t.players[order[len(order)-2]].hands)
	}
	const checkSteps = 20
	weightsFit := heaviest < 1<<63 && heaviest*choices < 1<<80 // see wide
	return method{steps: boards * (checkSteps + perBoard/float64(alike.count())), units: int64(len(m.starts) * m.slices), do: m.do}, t.hasOneContest() && weightsFit
}

// A boardMethod has one unit for each start of a board and each slice of the last range but one.
type boardMethod struct {
	*table
	alike  symmetries
	order  []int
	starts []boardStart
	slices int
}

// A boardStart is the board with up to two further cards, and the cards that can follow those.
type boardStart struct {
	board  engine.Pile
	rest   []engine.Pile
	toCome int
}

func (m *boardMethod) findStarts() {
	m.starts = []boardStart{{m.board, m.deck, m.boardToCome}}
	for range min(2, m.boardToCome) {
		var longer []boardStart
		for _, s := range m.starts {
			for i, card := range s.rest {
				longer = append(longer, boardStart{s.board.With(card), s.rest[i+1:], s.toCome - 1})
			}
		}
		m.starts = longer
	}
}

// A wide count has 128 bits. That is enough for one unit: all choices weigh less than 2⁸⁰, the last range less than 2³¹, and a unit has fewer than 2¹⁵ boards.
type wide struct{ high, low uint64 }

func (w *wide) addProduct(a, b uint64) {
	high, low := bits.Mul64(a, b)
	low, carry := bits.Add64(w.low, low, 0)
	w.high, w.low = w.high+high+carry, low
}

// A sweep is the memory of one unit.
type sweep struct {
	*boardMethod
	*runningSums
	lastSeat  seats
	classes   [][]engine.Class // of each player's hands on this board; 0 for a hand that has a card of the board
	slice     int
	cards     [deal.MaxSeats][2]uint8 // of the choice so far
	byWinners []wide
}

func (m *boardMethod) do(w *worker, unit int64) (err error) {
	s, start := &w.sweep, m.starts[unit/int64(m.slices)]
	lastPlayer := m.order[len(m.order)-1]
	s.boardMethod, s.slice, s.lastSeat = m, int(unit%int64(m.slices)), 1<<lastPlayer
	if s.runningSums == nil {
		s.runningSums = new(runningSums)
	}
	s.byWinners = resize(s.byWinners, 1<<len(m.players))
	clear(s.byWinners)
	eachDraw(&w.piles, start.board, start.rest, start.toCome, func(boards []engine.Pile) {
		for _, board := range boards {
			if count := m.alike.standsFor(board.Bits()); count > 0 && err == nil {
				for i := range m.players {
					w.score(i, board, m.players[i].hands)
				}
				s.classes = w.columns.high
				s.fill(&m.players[lastPlayer], s.classes[lastPlayer])
				err = s.choose(w, 0, engine.Pile{}, noLeader, uint64(count))
			}
		}
	})
	for winners, count := range s.byWinners {
		if count != (wide{}) {
			sum := w.weight.Lsh(w.weight.SetUint64(count.high), 64)
			w.job.add(onlyContest(seats(winners)), sum.Add(sum, new(big.Int).SetUint64(count.low)))
		}
	}
	return err
}

// choose gives a hand to the player at that depth of the order. It takes the cards, the leader and the weight of the hands before.
func (s *sweep) choose(w *worker, depth int, taken engine.Pile, before leader, weight uint64) error {
	if depth == len(s.order)-2 {
		s.chooseLast(depth, taken, before, weight)
		return nil
	}
	index := s.order[depth]
	p := &s.players[index]
	for i, class := range s.classes[index] {
		if class == 0 || p.hands[i].Overlaps(taken) {
			continue
		}
		s.cards[depth] = p.cards[i]
		if err := s.choose(w, depth+1, taken.With(p.hands[i]), before.joinedBy(class, 1<<index), weight*uint64(p.weights[i])); err != nil {
			return err
		}
	}
	return w.checkStopped()
}

// chooseLast completes the choice with each hand of the slice, and sets it against the last range.
func (s *sweep) chooseLast(depth int, taken engine.Pile, before leader, weight uint64) {
	index := s.order[depth]
	p, classes := &s.players[index], s.classes[index]
	// The sums are by how this player's hand compares with the leader before, and then by how the last range does with the new leader.
	var sums [3]struct{ better, tied, worse uint64 }
	for i := s.slice; i < len(classes); i += s.slices {
		if classes[i] == 0 || p.hands[i].Overlaps(taken) {
			continue
		}
		own, to := uint64(p.weights[i]), &sums[1+cmp.Compare(classes[i], before.class())]
		better, tied, worse := s.split(min(classes[i], before.class()), p.cards[i], s.cards[:depth])
		to.better, to.tied, to.worse = to.better+own*uint64(better), to.tied+own*uint64(tied), to.worse+own*uint64(worse)
	}
	for i, leaders := range [...]seats{1 << index, 1<<index | before.seats(), before.seats()} {
		s.byWinners[s.lastSeat].addProduct(weight, sums[i].better)
		s.byWinners[s.lastSeat|leaders].addProduct(weight, sums[i].tied)
		s.byWinners[leaders].addProduct(weight, sums[i].worse)
	}
}
