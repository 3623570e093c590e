package equity

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// withSidePots gives a spot a main pot and nested side pots, half of the time.
func withSidePots(random *rand.Rand, spot Spot) Spot {
	if random.IntN(2) == 0 {
		return spot
	}
	for players := random.Perm(len(spot.Hands)); len(players) > 0; players = players[1+random.IntN(len(players)):] {
		spot.Pots = append(spot.Pots, Pot{float64(1 + random.IntN(100)), players})
	}
	return spot
}

// Dead cards keep the deck small enough for the oracle.
func TestKnownHandsOfEveryGame(t *testing.T) {
	for _, game := range games {
		t.Run(nameOf(game), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 1))
			for range 60 {
				fewest, most := holeSizes(game)
				players, hole, board, left := 2+random.IntN(4), fewest+random.IntN(most-fewest+1), 0, 12+random.IntN(8)
				if game.Board > 0 {
					board = []int{0, 0, 0, 1, 2, 3, 4, 5}[random.IntN(8)]
				} else {
					toCome := game.Hole - hole
					players = min(players, 2+(4-toCome)*2/3)
					left = players*toCome + 2 + random.IntN(3)
				}
				dead := len(game.Rules.Deck()) - players*hole - board - left
				spot := withSidePots(random, randomSpot(random, game, players, hole, board, dead))
				checkEqual(t, spot, mustCalculate(t, spot), enumerate(t, spot))
			}
		})
	}
}

func TestStudHandsOfUnequalSize(t *testing.T) {
	for _, hands := range [][]string{{"As2s3s4d", "KhKd5c6c7c8c"}, {"As2s3s4d5h9h", "KhKd5c6c7c", "2c3c4h7h8hQsJs"}} {
		spot := Spot{Game: deal.StudHiLo, Hands: ranges(t, hands...), Dead: cardsOf(t, "TcTdThTs9c9d9sJcJdJhQcQdQh")}
		checkEqual(t, spot, mustCalculate(t, spot), enumerate(t, spot))
	}
}

func TestRanksWithFlushesEqualEachBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	spots := []Spot{
		{Game: deal.Holdem, Hands: ranges(t, "AsAh", "AcAd")}, {Game: deal.Holdem, Hands: ranges(t, "AsKs", "6s5s", "2s2d")},
		{Game: deal.Omaha, Hands: ranges(t, "8s8h8c8d", "AsKsQsJs")}, {Game: deal.ShortDeck, Hands: ranges(t, "As6s", "7s7d")},
	}
	for _, game := range games[:5] {
		hole, _ := holeSizes(game)
		spots = append(spots, withSidePots(random, randomSpot(random, game, 3, hole, 0, 0)), randomSpot(random, game, 2+random.IntN(5), hole, 0, random.IntN(3)))
	}
	byOutcome := func(a, b counted) int { return strings.Compare(string(a.outcome), string(b.outcome)) }
	for _, spot := range spots {
		w := workerFor(t, spot)
		w.tallyByRanks()
		got := slices.SortedFunc(slices.Values(w.take()), byOutcome)
		w.tallyEachBoard()
		if want := slices.SortedFunc(slices.Values(w.take()), byOutcome); !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", describe(spot), got, want)
		}
	}
}

func TestMoreThanTenPlayers(t *testing.T) {
	spot := randomSpot(rand.New(rand.NewPCG(3, 3)), deal.Holdem, 12, 2, 0, 10)
	checkEqual(t, spot, mustCalculate(t, spot), enumerate(t, spot))
}

// randomRange has whole kinds, so that suits are often symmetric, and sometimes a single hand, which breaks that.
func randomRange(random *rand.Rand, ranks string) string {
	rank := func() string { return string(ranks[random.IntN(len(ranks))]) }
	var items []string
	for range 1 + random.IntN(3) {
		a, b := rank(), rank()
		item := a + b
		switch kind := random.IntN(8); {
		case kind == 0:
			item = a + "h" + b + "s"
		case kind < 6 && a != b:
			item += []string{"s", "o"}[kind%2]
		}
		items = append(items, item+[]string{"", "", ":0.5", ":0.123457", ":30%"}[random.IntN(5)])
	}
	return strings.Join(items, ",")
}

// Each method must serve each spot, whichever is quicker.
func TestWeightedRanges(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	random, byBoards := rand.New(rand.NewPCG(4, 4)), 0
	for range 400 {
		game := []*deal.Game{deal.Holdem, deal.ShortDeck}[random.IntN(2)]
		// The ranges and the board come from a few ranks, and all other ranks are dead.
		deck, players := game.Rules.Deck(), 2+random.IntN(3)
		kept := len(deck) - suitCount*(5-min(1, players-2))
		live := slices.Clone(deck[kept:])
		random.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
		spot := Spot{Game: game, Dead: deck[:kept], Board: live[:[]int{0, 3, 4, 5}[max(players-2, random.IntN(4))]]}
		for i := range players {
			text := randomRange(random, "AKQJT"[:len(live)/suitCount])
			if i == 1 && players < 4 && len(spot.Board) > 3 {
				text = "random"
			} else if random.IntN(4) == 0 { // a known hand, from the end of the live cards
				text = fmt.Sprint(live[len(live)-2*i-2:][:2])
			}
			spot.Hands = append(spot.Hands, ranges(t, text)...)
		}
		spot = withSidePots(random, spot)
		job, err := NewJob(spot, Options{})
		if err != nil {
			if !strings.Contains(err.Error(), "is also") && enumerate(t, spot).Deals.Sign() > 0 {
				t.Fatalf("%s: %v, but it can be dealt", describe(spot), err)
			}
			continue
		}
		if !job.table.hasRanges() {
			continue
		}
		want, alike := enumerate(t, spot), job.table.findSymmetries()
		job.methods[0] = job.table.byHands(alike)
		checkEqual(t, spot, finish(t, job), want)
		if method, serves := job.table.byBoards(alike); serves {
			job, _ = NewJob(spot, Options{})
			job.methods[0], byBoards = method, byBoards+1
			checkEqual(t, spot, finish(t, job), want)
		}
		if want.Deals.Cmp(job.MostDeals()) > 0 {
			t.Errorf("%s: %v deals, but at most %v were promised", describe(spot), want.Deals, job.MostDeals())
		}
	}
	if byBoards < 60 {
		t.Errorf("only %d spots were counted by boards", byBoards)
	}
}

func TestKnownHandsAgainstRanges(t *testing.T) {
	for _, c := range [][]string{
		{"2c7d9hTs", "AhKh", "random"}, {"2c7d9h", "AhKh", "QQ+,AK", "JJ-88:0.5"}, {"2c7d9hTs", "QQ", "AhKh", "2s2d"},
		{"AsAd7c2h3d", "AA", "KhKd"}, // The range has one hand left, and so is no larger than the known hand.
	} {
		spot := Spot{Game: deal.Holdem, Board: cardsOf(t, c[0]), Hands: ranges(t, c[1:]...)}
		checkEqual(t, spot, mustCalculate(t, spot), enumerate(t, spot))
	}
}

func TestWeightsBeyond128Bits(t *testing.T) {
	spot := Spot{Game: deal.Holdem, Board: cardsOf(t, "2c3d4h9s")}
	for _, rank := range "5678TJQK" {
		spot.Hands = append(spot.Hands, ranges(t, fmt.Sprintf("%[1]cc%[1]cd:0.999983,%[1]ch%[1]cs:0.499979", rank))...)
	}
	checkEqual(t, spot, mustCalculate(t, spot), enumerate(t, spot))
}

// With one board, the parts divide a range.
func TestLargeRangesOnTheRiver(t *testing.T) {
	spot := Spot{Game: deal.Holdem, Board: cardsOf(t, "2c7d9hKsKd"), Hands: ranges(t, "22+,A2s+", "random", "A2+,K2+,Q2+:0.5", "JJ+,T8s")}
	job, err := NewJob(spot, Options{})
	if err != nil || job.Parts() < 4 {
		t.Fatal(job.Parts(), err)
	}
	got := finish(t, job)
	spot.Hands[1], spot.Hands[2] = spot.Hands[2], spot.Hands[1]
	job, _ = NewJob(spot, Options{})
	method, _ := job.table.byBoards(nil)
	job.methods[0] = method
	want := finish(t, job)
	want.Shares[1], want.Shares[2] = want.Shares[2], want.Shares[1]
	checkEqual(t, spot, got, want)
	if total, _ := sumOfWeights(job).Float64(); total < 1e8 {
		t.Errorf("the deals weigh only %v", total)
	}
}

func sumOfWeights(job *Job) *big.Int {
	sum := new(big.Int)
	for _, weight := range job.outcomes {
		sum.Add(sum, weight)
	}
	return sum
}

// The deals are counted apart from the outcomes, so without weights each checks the other.
func TestDealsEqualTheOutcomes(t *testing.T) {
	for _, spot := range []Spot{
		{Hands: ranges(t, "22+,A2s+", "random", "A2+,K9+", "JJ+,T8s"), Board: cardsOf(t, "2c7d9hKsKd")},
		{Hands: ranges(t, "random", "random"), Board: cardsOf(t, "2c7d9h")},
		{Hands: ranges(t, "As2s3s", "4s5dKd"), Game: deal.StudHiLo},
	} {
		job, err := NewJob(spot, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if deals := finish(t, job).Deals; deals.Cmp(sumOfWeights(job)) != 0 {
			t.Errorf("%v deals, but %v outcomes", deals, sumOfWeights(job))
		}
	}
}

func TestPartsInAnyOrderOnManyGoroutines(t *testing.T) {
	spot := Spot{Hands: ranges(t, "TT+,AQs+:0.3", "A5s-A2s,JTo:0.2", "random"), Board: cardsOf(t, "2c7d9h")}
	job, err := NewJob(spot, Options{})
	if err != nil || job.Parts() < 4 {
		t.Fatal(job.Parts(), err)
	}
	var all sync.WaitGroup
	for _, part := range rand.New(rand.NewPCG(5, 5)).Perm(job.Parts()) {
		all.Go(func() {
			if err := job.Count(t.Context(), part); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got, want := job.Result(), mustCalculate(t, spot); !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestCountStops(t *testing.T) {
	job, err := NewJob(Spot{Hands: ranges(t, "random", "random", "random")}, Options{Exact: true})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancelCause(t.Context())
	stop(errors.ErrUnsupported)
	if err := job.Count(ctx, 0); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v, want the cause", err)
	}
}

func TestCache(t *testing.T) {
	cache, random := NewCache(4<<10), rand.New(rand.NewPCG(6, 6))
	check := func(spot Spot) {
		got, err := calculate(spot, Options{Cache: cache})
		if want := mustCalculate(t, spot); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: %+v, %v; want %+v", describe(spot), got, err, want)
		}
	}
	check(Spot{Game: deal.Holdem, Hands: ranges(t, "AhKh", "QhQd")})
	if check(Spot{Game: deal.Holdem, Hands: ranges(t, "KcAc", "QsQc")}); len(cache.counts) != 1 {
		t.Errorf("%d entries for spots that differ only by suits", len(cache.counts))
	}
	for range 300 { // few ranks, so that spots which differ in little meet in the cache
		deck := cardsOf(t, "AcAdAhAsKcKdKhKs")
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		check(withSidePots(random, Spot{
			Game: []*deal.Game{deal.ShortDeck, deal.ShortDeckTrips}[random.IntN(2)], Hands: []Range{Hand(deck[:2]...), Hand(deck[2:4]...)}, Dead: deck[4:][:random.IntN(2)],
		}))
	}
	if cache.room < 0 || len(cache.counts) > 30 {
		t.Errorf("%d entries, and room for %d bytes", len(cache.counts), cache.room)
	}
}

func TestSampledAnswersLieWithinTheirError(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	within, all := 0, 0
	for number, spot := range []Spot{
		{Hands: ranges(t, "TT+,AQs+,AKo", "A5s-A2s,JTo:0.2,AA:0.7", "random"), Board: cardsOf(t, "2c7d9h")},
		{Hands: ranges(t, "AA,AK", "AK,KK:0.1", "AQs+,QQ", "7h6h")}, // these often clash
		{Hands: ranges(t, "As2s3s9d5h", "KhKd5c6c7c", "2c3c4h7h8h8d"), Game: deal.StudHiLo},
		{Hands: ranges(t, "As2s3s", "4s5dKd"), Game: deal.Razz},
	} {
		exact := mustCalculate(t, spot)
		for stream := range int64(250) {
			job, _ := NewJob(spot, Options{})
			job.methods[0], _ = job.table.sampling(sampling{firstStream: 1000*int64(number) + 2*stream, streams: 2, samples: 1000, tries: 1 << 20})
			job.sampled = true
			for i, share := range finish(t, job).Shares {
				if all++; math.Abs(share.Equity-exact.Shares[i].Equity) <= share.Error {
					within++
				}
			}
		}
	}
	t.Logf("%d of %d are within their error", within, all)
	if share := float64(within) / float64(all); share < 0.935 || share > 0.965 {
		t.Errorf("%d of %d are within their error, want about 95%%", within, all)
	}
}

func TestSamplingIsChosenByTheCount(t *testing.T) {
	tenRandom := ranges(t, slices.Repeat([]string{"random"}, 10)...)
	job, err := NewJob(Spot{Hands: tenRandom}, Options{})
	if err != nil || !job.sampled {
		t.Fatalf("sampled %v, %v", job.sampled, err)
	}
	job.methods[0], _ = job.table.sampling(sampling{streams: 1, samples: 20_000, tries: 20_000})
	result, want := finish(t, job), big.NewInt(choose(32, 5))
	for left := 52; left > 32; left -= 2 {
		want.Mul(want, big.NewInt(choose(left, 2)))
	}
	if share := result.Shares[9]; result.Deals.Cmp(want) != 0 || math.Abs(share.Equity-0.1) > 2*share.Error || share.Error > 0.005 {
		t.Errorf("%v deals and %+v", result.Deals, share)
	}
	if _, err := NewJob(Spot{Hands: tenRandom}, Options{Exact: true}); !errors.Is(err, ErrTooManyDeals) {
		t.Errorf("exact: %v", err)
	}
	if job, err = NewJob(Spot{Hands: ranges(t, slices.Repeat([]string{"22+,A2+,K2+"}, 6)...)}, Options{}); err != nil || job.choices != nil {
		t.Errorf("the deals of six ranges are counted: %v", err)
	}
	if job, err = NewJob(Spot{Hands: tenRandom[:2]}, Options{}); err != nil || job.sampled {
		t.Errorf("two random hands are sampled: %v", err)
	}
}

func TestAShareThatNeverVariedStillHasAnError(t *testing.T) {
	if width := halfWidth(0, 1000); width != 0.003 {
		t.Errorf("got %v", width)
	}
}

func TestBadSpots(t *testing.T) {
	for _, c := range []struct{ game, hands, board, dead, want string }{
		{"", "AhKh", "", "", "a spot needs 2 to 32 hands, not 1"},
		{"", "AhKh QsAh", "", "", "hand 2: the card Ah is also in hand 1"},
		{"", "AhAh QsQd", "", "", "hand 1: the card Ah appears twice"},
		{"", "AhKh QsQd", "2c3cKh", "", "hand 1: the card Kh is also on the board"},
		{"", "AhKh QsQd", "2c3c4c", "3c", "the dead cards: the card 3c is also on the board"},
		{"", "AhKh QsQd", "2c3c4c5c6c7c", "", "the board has 6 cards, and holdem has at most 5"},
		{"", "AhKhQh QsQd", "", "", "hand 1: it does not fit the game: holdem takes 2 cards, not 3"},
		{"", "AhKhQhJh QsQd", "", "", "hand 2: it does not fit the game: omaha takes 4 to 6 cards, not 2"},
		{"", "AhKhQhJh random", "", "", "hand 2: ranges are for hold'em and short deck, and omaha needs each card with its suit"},
		{"", "AhAs AA", "Ac2c3c", "", "hand 2: nothing is left of the range: each of its hands has a card that is on the board or in hand 1"},
		{"", "AA AA AA", "", "", errNoChoice.Error()},
		{"", "A2+ A2+ A2+ A2+ A2+", "", "", errNoChoice.Error()},
		{"", "TT+ TT+ TT+ TT+ TT+ TT+ TT+ TT+ TT+ TT+", "", "", errNoChoice.Error()},
		{"shortdeck", "Ah5h QQ", "", "", "hand 1: the card 5h is not in a short deck"},
		{"shortdeck", "AhKh 55-22", "", "", "hand 2: nothing is left of the range: each of its hands has a card that is not in a short deck"},
		{"razz", "Ah2h3h 4h5h6h", "7h", "", "razz has no board"},
		{"stud", "Ah2h 4h5h6h", "", "", "hand 1: it does not fit the game: stud takes 3 to 7 cards, not 2"},
		{"stud", "2c2d2h 3c3d3h 4c4d4h 5c5d5h 6c6d6h 7c7d7h 8c8d8h 9c9d9h", "", "", "32 cards are still to be dealt, and only 28 are left"},
	} {
		game, _ := LookUpGame(c.game)
		_, err := Calculate(Spot{Game: game, Hands: ranges(t, strings.Fields(c.hands)...), Board: cardsOf(t, c.board), Dead: cardsOf(t, c.dead)})
		if err == nil || err.Error() != c.want {
			t.Errorf("%s: got %v, want %s", c.hands, err, c.want)
		}
	}
	hands := ranges(t, "AhKh", "QsQd")
	for _, spot := range []Spot{
		{Hands: hands, Game: deal.Badugi}, {Hands: hands, Game: deal.Other}, {Hands: []Range{hands[0], {}}}, {Hands: []Range{hands[0], Hand([]engine.Card{}...)}},
		{Hands: hands, Pots: []Pot{{1, nil}}}, {Hands: hands, Pots: []Pot{{1, []int{0, 2}}}},
	} {
		if _, err := Calculate(spot); err == nil {
			t.Errorf("%+v is accepted", spot)
		}
	}
}
