package engine

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPokerCensus(t *testing.T) {
	categories := holdem.Categories()
	for _, c := range []struct {
		rules          *Rules
		cards, classes int
		hands          []int
	}{
		{holdem, 5, 7462, []int{40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540}},
		{holdem, 7, 4824, []int{41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460}},
		{shortDeck, 5, 1404, []int{24, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400}},
		{shortDeck, 7, 752, nil},
		{shortDeckTrips, 7, 762, nil},
		{razz, 5, 6175, nil},
		{deuceSeven, 5, 7462, []int{36, 624, 3744, 5112, 9180, 54912, 123552, 1098240, 1303560}},
		{suitless, 5, 1899, nil},
	} {
		if c.cards == 7 && testing.Short() {
			continue
		}
		hands, classes := census(c.rules, deckFrom(c.rules.lowest), c.cards)
		total := 0
		for count := range maps.Values(classes) {
			total += count
		}
		if total != c.classes {
			t.Errorf("%s, %d cards: %d classes, want %d", c.rules.name, c.cards, total, c.classes)
		}
		for i, want := range c.hands {
			if hands[categories[i]] != want {
				t.Errorf("%s, %d cards: %d of %s, want %d", c.rules.name, c.cards, hands[categories[i]], categories[i], want)
			}
		}
		computed, _ := c.rules.Frequencies(c.cards, 0)
		for category, count := range computed {
			if count != int64(hands[category]) {
				t.Errorf("%s, %d cards: Frequencies has %d of %s, want %d", c.rules.name, c.cards, count, category, hands[category])
			}
		}
	}
	if omahaLow.Classes() != 57 || omahaLow.Category(56) != "low" || omahaLow.Category(57) != "no-low" || omaha.Classes() != 7462 {
		t.Errorf("omaha has %d classes, and %d for low", omaha.Classes(), omahaLow.Classes())
	}
}

// bruteForce judges every five cards that a hand may play, with no table.
func bruteForce(rules *Rules, hand *Hand) uint64 {
	best := ^uint64(0)
	for mask := range 1 << hand.total {
		var chosen []Card
		fromHole := 0
		for i, card := range hand.cards[:hand.total] {
			if mask>>i&1 == 1 {
				chosen = append(chosen, card)
				if i < int(hand.hole) {
					fromHole++
				}
			}
		}
		if len(chosen) == 5 && (!rules.shape.omaha || fromHole == 2) {
			best = min(best, rules.weakness(rules.judge(newFiveCardHand([5]Card(chosen)))))
		}
	}
	return best
}

func TestEvaluatorsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range ruleSets {
		if rules == badugi { // which has no five cards
			continue
		}
		for range 3000 {
			hole, board := 5+random.IntN(max(1, rules.shape.most-4)), 0
			if rules.shape.omaha {
				hole, board = 4+random.IntN(3), 3+random.IntN(3)
			}
			dealt := rules.deal(random, uint8(hole), uint8(board))
			hand, err := rules.Parse(dealt.AppendHole(nil), dealt.AppendBoard(nil))
			if err != nil {
				t.Fatal(err)
			}
			want := bruteForce(rules, &dealt)
			if rules.weakness(rules.loadTables().verdicts[rules.Evaluate(&hand)-1]) != want {
				t.Fatalf("%s: wrong class for %s|%s", rules.name, dealt.AppendHole(nil), dealt.AppendBoard(nil))
			}
			if best, _ := ParseCards(string(rules.AppendBest(nil, &hand))); len(best) == 5 && rules.weakness(rules.judge(newFiveCardHand([5]Card(best)))) != want {
				t.Fatalf("%s: %v is not the best of %s|%s", rules.name, best, dealt.AppendHole(nil), dealt.AppendBoard(nil))
			}
			if allocations := testing.AllocsPerRun(1, func() { rules.Evaluate(&hand) }); allocations > 0 {
				t.Fatalf("%s allocates", rules.name)
			}
		}
	}
}

func TestFaultsOfOtherEvaluators(t *testing.T) {
	for _, c := range []struct {
		rules                   *Rules
		hand, best, description string
	}{
		{holdem, "Ac2d3h4s5c", "5c4s3h2dAc", "Straight, five high"},
		{holdem, "Qh Kh Js 2d Qd 10d 9s", "KhQhJsTd9s", "Straight, king high"},
		{holdem, "7h5c|4d8s4h7d8c", "8s8c7h7d5c", "Two pair, eights and sevens, five kicker"},
		{holdem, "[SA, k♠️ ,q♤] (js 10S)", "AsKsQsJsTs", "Royal flush"},
		{omaha, "AhKc7d2s|QhJh9h4h3c", "AhKcQhJh9h", "High card, ace-king-queen-jack-nine"},
		{omahaLow, "Ah2c7dKs|2h3h8h4cQc", "7d4c3h2hAh", "Low, seven-four-three-two-ace"},
		{omahaLow, "AhKcQdKs|2h3h8h4c5c", "", "No low"},
		{shortDeck, "Ac6d7h8s9c", "9c8s7h6dAc", "Straight, nine high"},
		{deuceSeven, "Ac2d3h4s5c", "Ac5c4s3h2d", "High card, ace-five-four-three-two"},
		{razz, "KcKdAc2c3c4c5c", "5c4c3c2cAc", "High card, five-four-three-two-ace"},
		{suitless, "6A106K", "66K10A", "Pair, sixes, kickers sum to 24"},
	} {
		hole, board, _ := strings.Cut(c.hand, "|")
		hand, err := c.rules.Parse([]byte(hole), []byte(board))
		if err != nil {
			t.Fatal(err)
		}
		best, description := string(c.rules.AppendBest(nil, &hand)), c.rules.Describe(c.rules.Evaluate(&hand))
		if best != c.best || description != c.description {
			t.Errorf("%s: got %s, %q", c.hand, best, description)
		}
	}
	if score(t, holdem, "Qh Kh Js 2d Qd 10d 9s") != 1601 || score(t, deuceSeven, "7c5d4h3s2c") != 1 {
		t.Error("wrong class numbers")
	}
	for _, c := range []struct {
		rules              *Rules
		winner, loser, why string
	}{
		{holdem, "2c3d4h5s6c", "Ac2d3h4s5c", "six beats five as the top card"},
		{holdem, "Qc7d|QdJd9dKc6d", "5dAh|QdJd9dKc6d", "seven beats six as the fourth card"},
		{deuceSeven, "Ac2d3h4s5c", "2c2d3h4s5c", "high card beats pair"},
		{deuceSeven, "Kc5d4h3s2c", "Ac2d3h4s5c", "king beats ace as the top card"},
		{shortDeck, "6c7c8c9cJc", "AcAdAhKcKd", "flush beats full house"},
		{shortDeckTrips, "6c6d6h7c8c", "AcKdQhJcTd", "three of a kind beats straight"},
		{suitless, "555QJ", "555K2", "23 beats 15 as the sum"},
	} {
		winner, loser := score(t, c.rules, c.winner), score(t, c.rules, c.loser)
		if why := c.rules.Decider(loser, winner); winner >= loser || why != c.why {
			t.Errorf("%s against %s: classes %d and %d, %q", c.winner, c.loser, winner, loser, why)
		}
	}
}

func TestPokerErrors(t *testing.T) {
	for _, c := range []struct {
		rules             *Rules
		hole, board, want string
	}{
		{holdem, "As8s", "AcKdKs8s3s", "8s appears twice"},
		{holdem, "Aс2d3h4s5c", "", "U+0441"},
		{holdem, "AAA109", "", "has no suit"},
		{holdem, "AsKs", "", "5 to 7 cards, not 2"},
		{holdem, "2c3c4c5c6c7c8c9cTcJcQcKcAc", "", "not 13"},
		{holdem, "", "2c3c4c5c6c", "not 0 and 5"},
		{omaha, "AsKs", "2c3c4c", "not 2 and 3"},
		{shortDeck, "Ac2d7h8s9c", "", "2d is not in a short deck"},
		{deuceSeven, "2c3c4c5c6c7d", "", "5 cards, not 6"},
	} {
		if _, err := c.rules.Score([]byte(c.hole), []byte(c.board)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s|%s: got %v, want an error with %q", c.hole, c.board, err, c.want)
		}
	}
}

func TestEveryClassHasItsOwnWords(t *testing.T) {
	for _, rules := range ruleSets {
		seen := map[string]bool{}
		for class := Class(1); int(class) <= rules.Classes(); class++ {
			seen[rules.Describe(class)] = true
			if why := rules.Decider(class, max(1, class-1)); class > 1 && (why == "" || strings.HasSuffix(why, "the ")) {
				t.Fatalf("%s, class %d: %q", rules.name, class, why)
			}
		}
		if len(seen) != rules.Classes() {
			t.Errorf("%s: %d descriptions for %d classes", rules.name, len(seen), rules.Classes())
		}
	}
}

func FuzzParseAgreesWithScanner(f *testing.F) {
	f.Add("As Kd 10h SA q♠")
	f.Add("2c3c4c5c6c")
	f.Fuzz(func(t *testing.T, text string) {
		cards, scanErr := ParseCards(text)
		hand, err := holdem.Parse([]byte(text), nil)
		var distinct cardSet
		valid := scanErr == nil && len(cards) >= 5 && len(cards) <= 7
		for _, card := range cards {
			valid, distinct = valid && distinct&card.bit() == 0, distinct|card.bit()
		}
		if valid != (err == nil) || valid && !slices.Equal(cards, hand.cards[:hand.total]) {
			t.Fatalf("the scanner has %v, %v; Parse has %v, %v", cards, scanErr, hand, err)
		}
	})
}

func BenchmarkEvaluate(b *testing.B) {
	for _, rules := range []*Rules{holdem, omaha, omahaLow} {
		source, hands := rand.NewPCG(1, 2), make([]Hand, 1<<18)
		for i := range hands {
			hands[i] = rules.Random(source)
		}
		b.Run(rules.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				rules.Evaluate(&hands[i%(1<<18)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "Mhands/s")
		})
		b.Run(rules.name+"/slice", func(b *testing.B) {
			var classes []Class
			for b.Loop() {
				classes = rules.AppendClasses(classes[:0], hands)
			}
			b.ReportMetric(float64(b.N*len(hands))/b.Elapsed().Seconds()/1e6, "Mhands/s")
		})
	}
}

func BenchmarkBuildTables(b *testing.B) {
	for _, rules := range []Rules{*suitless, *holdem, *omaha} {
		b.Run(rules.name, func(b *testing.B) {
			for b.Loop() {
				rules.tables = new(tables)
				rules.loadTables()
			}
		})
	}
}
