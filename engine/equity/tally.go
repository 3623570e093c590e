package equity

import (
	"encoding/binary"
	"math/bits"

	"github.com/showdown/showdown/engine"
)

// An outcome says who wins what in one deal. For each pot, it has the seats that win the high half, and then the
// seats that win the low half, which are none unless someone has a low. It is a string so that it can be the key of a map.
type outcome string

const seatsSize = 4

func appendWinners(dst []byte, high, low seats) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, uint32(high)), uint32(low))
}

func (o outcome) winners(pot int) (high, low seats) {
	both := binary.LittleEndian.Uint64([]byte(o[2*seatsSize*pot:][:2*seatsSize]))
	return seats(both), seats(both >> 32)
}

// partOf returns the part of a pot that a player takes.
func partOf(player int, high, low seats) float64 {
	part := func(winners seats) float64 {
		if winners>>player&1 == 0 {
			return 0
		}
		return 1 / float64(bits.OnesCount32(uint32(winners)))
	}
	if low == 0 {
		return part(high)
	}
	return (part(high) + part(low)) / 2
}

// A showdown is the class of each player's high hand and, in a hi-lo game, of their low hand.
type showdown struct{ high, low []engine.Class }

// bestOf compares the classes of some players, and returns the seats that have the best class. It returns no seat unless that class is better than the limit.
func bestOf(classes []engine.Class, players seats, limit engine.Class) (best seats) {
	for player, class := range classes {
		switch {
		case players>>player&1 == 0:
		case class < limit:
			limit, best = class, 1<<player
		case class == limit && best != 0:
			best |= 1 << player
		}
	}
	return best
}

func (t *table) winnersOf(p *pot, s *showdown) (high, low seats) {
	if t.game.Low != nil {
		low = bestOf(s.low, p.players, engine.Class(t.game.Low.Classes())) // the last class is no low
	}
	return bestOf(s.high, p.players, ^engine.Class(0)), low
}

// A counted outcome is an outcome with the number of deals that have it.
type counted struct {
	outcome outcome
	deals   int64
}

// A tally counts deals by their outcomes. Each goroutine needs its own.
type tally struct {
	*table
	// byWinners is used if the table has one contest, and byOutcome is used otherwise.
	byWinners []int64
	byOutcome map[outcome]*int64

	// showdown is the next deal for add, and columns are the next deals for addColumns.
	showdown
	columns struct{ high, low [][]engine.Class }

	leaders []leader
	key     []byte
}

// reset keeps only the memory.
func (c *tally) reset(t *table) {
	count := len(t.players)
	c.table, c.byWinners, c.byOutcome = t, c.byWinners[:0], nil
	c.high, c.low, c.columns.high, c.columns.low = resize(c.high, count), resize(c.low, count), resize(c.columns.high, count), resize(c.columns.low, count)
	if t.hasOneContest() {
		c.byWinners = resize(c.byWinners, 1<<count)
		clear(c.byWinners)
	} else {
		c.byOutcome = make(map[outcome]*int64)
	}
}

// add counts some deals that end in the tally's showdown.
func (c *tally) add(deals int64) {
	if c.byOutcome == nil {
		c.byWinners[bestOf(c.high, c.pots[0].players, ^engine.Class(0))] += deals
		return
	}
	c.key = c.key[:0]
	for i := range c.pots {
		high, low := c.winnersOf(&c.pots[i], &c.showdown)
		c.key = appendWinners(c.key, high, low)
	}
	count := c.byOutcome[outcome(c.key)]
	if count == nil {
		count = new(int64)
		c.byOutcome[outcome(c.key)] = count
	}
	*count += deals
}

// score fills a player's columns with the classes of the held cards beside each of the piles.
func (c *tally) score(player int, held engine.Pile, piles []engine.Pile) {
	c.columns.high[player] = resize(c.columns.high[player], len(piles))
	c.game.Rules.ScorePiles(c.columns.high[player], held, piles)
	if c.game.Low != nil {
		c.columns.low[player] = resize(c.columns.low[player], len(piles))
		c.game.Low.ScorePiles(c.columns.low[player], held, piles)
	}
}

// load makes one row of the columns the tally's showdown.
func (c *tally) load(row int) {
	for player := range c.high {
		if c.high[player] = c.columns.high[player][row]; c.game.Low != nil {
			c.low[player] = c.columns.low[player][row]
		}
	}
}

// addColumns counts one deal for each row of the columns.
func (c *tally) addColumns() {
	if c.byOutcome == nil {
		c.leaders = findLeaders(c.leaders, c.columns.high)
		for _, l := range c.leaders {
			c.byWinners[l.seats()]++
		}
		return
	}
	for row := range c.columns.high[0] {
		c.load(row)
		c.add(1)
	}
}

// take returns the outcomes that have come, and empties the tally.
func (c *tally) take() (all []counted) {
	for winners, deals := range c.byWinners {
		if deals != 0 {
			all, c.byWinners[winners] = append(all, counted{onlyContest(seats(winners)), deals}), 0
		}
	}
	for o, deals := range c.byOutcome {
		if *deals != 0 {
			all = append(all, counted{o, *deals})
		}
	}
	clear(c.byOutcome)
	return all
}

// onlyContest returns the outcome at a table that has one contest.
func onlyContest(winners seats) outcome { return outcome(appendWinners(nil, winners, 0)) }

// A leader is the best class of a deal, above a bit for each player who has that class. So a better leader is less.
type leader uint32

// noLeader is worse than any hand, and has no seat.
const noLeader leader = 0xffff << 16

func (l leader) seats() seats        { return seats(uint16(l)) }
func (l leader) class() engine.Class { return engine.Class(l >> 16) }

// joinedBy returns the leader once another player has shown a class. It has no branch that depends on the cards.
func (l leader) joinedBy(class engine.Class, seat seats) leader {
	own := leader(class)<<16 | leader(seat)
	best := min(l, own)
	if l.class() == class {
		best = l | own
	}
	return best
}

// findLeaders returns the leader of each row, in the memory of leaders.
func findLeaders(leaders []leader, columns [][]engine.Class) []leader {
	leaders = resize(leaders, len(columns[0]))
	for row, class := range columns[0] {
		leaders[row] = leader(class)<<16 | 1
	}
	for player := 1; player < len(columns); player++ {
		seat := seats(1) << player
		for row, class := range columns[player][:len(leaders)] {
			leaders[row] = leaders[row].joinedBy(class, seat)
		}
	}
	return leaders
}
