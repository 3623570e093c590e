package census

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/engine"
)

var manyFiles = flag.Int("files", 200, "how many fair files each case of TestFairDeals tries")

// A game is how the files of a test are dealt.
type game struct {
	rules                       string
	hole, board, players, deals int
	lacks                       int     // cards that are taken from the deck
	pairs                       float64 // the chance that a player is given a pocket pair
}

func (g game) String() string {
	return fmt.Sprintf("%d deals of %s, %d+%d cards, %d players", g.deals, g.rules, g.hole, g.board, g.players)
}

// deal counts one file.
func (g game) deal(t *testing.T, rules *engine.Rules, random *rand.Rand) (c *Counter, observed map[string]int64) {
	c, observed = new(Counter), make(map[string]int64)
	deck, byClass := rules.Deck()[g.lacks:], make([]int64, rules.Classes()+1)
	cardsOf := func(cards []engine.Card) (set cardSet) {
		for _, card := range cards {
			set |= setOf(card)
		}
		return set
	}
	for range g.deals {
		next := 0
		draw := func(count int) []engine.Card {
			for range count {
				other := next + random.IntN(len(deck)-next)
				deck[next], deck[other] = deck[other], deck[next]
				next++
			}
			return deck[next-count : next]
		}
		board := draw(g.board)
		for range g.players {
			hole := draw(g.hole)
			if g.pairs > 0 && random.Float64() < g.pairs {
				if at := slices.IndexFunc(deck[next:], func(card engine.Card) bool { return card.Rank() == hole[0].Rank() }); at >= 0 {
					hole[1], deck[next+at] = deck[next+at], hole[1]
				}
			}
			hand, err := rules.NewHand(hole, board)
			if err != nil {
				t.Fatal(err)
			}
			byClass[rules.Evaluate(&hand)]++
			c.add(g.hole, g.board, cardsOf(hole), cardsOf(board))
		}
	}
	for class, count := range byClass {
		observed[rules.Category(engine.Class(class))] += count
	}
	return c, observed
}

func rulesOf(t *testing.T, g game) *engine.Rules {
	rules, err := engine.Lookup(g.rules)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func (g game) test(t *testing.T) Result {
	rules := rulesOf(t, g)
	c, observed := g.deal(t, rules, rand.New(rand.NewPCG(1, 1)))
	categories, sampling := c.Compare(rules, observed)
	return c.Test(rules, categories, sampling)
}

// The files of one game have the same expected counts and covariances, so those are found once.
func TestFairDeals(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	for _, g := range []game{
		{"holdem", 2, 5, 2, 1000, 0, 0}, {"holdem", 2, 5, 6, 1000, 0, 0}, {"holdem", 2, 5, 10, 1000, 0, 0},
		{"holdem", 2, 5, 9, 50, 0, 0}, {"holdem", 2, 3, 6, 300, 0, 0}, {"omaha", 4, 5, 6, 300, 0, 0},
	} {
		rules, random := rulesOf(t, g), rand.New(rand.NewPCG(1, 1))
		first, observed := g.deal(t, rules, random)
		categories, sampling := first.Compare(rules, observed)
		shared, handsPerBoard := first.sharing(rules)
		flagged := 0.0
		for range *manyFiles {
			c, observed := g.deal(t, rules, random)
			missing, _ := c.missingCard(rules)
			pairs, _ := c.pocketPairs(rules)
			for i := range categories {
				categories[i].Observed = observed[categories[i].Category]
			}
			if _, _, p := chiSquare(categories, sampling, shared, handsPerBoard); p < 0.05 || missing+pairs != "" {
				flagged++
			}
		}
		want := 0.05 * float64(*manyFiles)
		if t.Logf("%v: %v of %d have p < 0.05", g, flagged, *manyFiles); math.Abs(flagged-want) > 2.6*math.Sqrt(want) {
			t.Errorf("%v: want about %v", g, want)
		}
	}
}

func TestHandsPerBoard(t *testing.T) {
	for _, g := range []game{
		{"holdem", 2, 5, 9, 300, 0, 0}, {"holdem", 2, 5, 1, 100_000, 0, 0},
		{"holdem", 2, 3, 1, 100_000, 0, 0}, {"shortdeck", 2, 3, 2, 50_000, 0, 0}, // every flop comes several times
	} {
		if got := g.test(t).HandsPerBoard; math.Abs(got/float64(g.players)-1) > 0.05 || g.players == 1 && got != 1 {
			t.Errorf("%v: got %v", g, got)
		}
	}
}

func TestUnfairDeals(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	for _, players := range []int{2, 10} {
		if r := (game{"holdem", 2, 5, players, 500, 1, 0}).test(t); !strings.Contains(r.Fault, "card 2c") || r.P > 1e-9 {
			t.Errorf("a deck of 51 cards, %d players: got %+v", players, r)
		}
		if r := (game{"holdem", 2, 5, players, 3000, 0, 0.03}).test(t); !strings.Contains(r.Fault, "Pocket pairs") || r.P > 1e-4 {
			t.Errorf("more pairs, %d players: got %+v", players, r)
		}
		if r := (game{"holdem", 2, 5, players, 3000, 0, 0.2}).test(t); chiSquareTail(r.ChiSquare, r.Freedom) > 1e-4 {
			t.Errorf("many more pairs, %d players: the categories give %+v", players, r)
		}
	}
}
