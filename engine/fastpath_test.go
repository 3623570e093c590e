package engine

import (
	"bytes"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func columnOf(texts [][]byte) (c Column) {
	for _, text := range texts {
		c.Spans = append(c.Spans, struct{ Start, End int32 }{int32(len(c.Data)), int32(len(c.Data) + len(text))})
		c.Data = append(c.Data, text...)
	}
	return c
}

// checkScoreUsual compares ScoreUsual with the parser, and returns how many hands it has scored.
func checkScoreUsual(t *testing.T, rules *Rules, holes, boards [][]byte) (scored int) {
	t.Helper()
	classes := slices.Repeat([]Class{7}, len(holes))
	areAsWritten := rules.ScoreUsual(classes, columnOf(holes), columnOf(boards))
	for i, class := range classes {
		hand, err := rules.Parse(holes[i], boards[i])
		if class > 0 && (err != nil || rules.Evaluate(&hand) != class) {
			t.Fatalf("%s %q|%q: the fast path says %d, the parser %v", rules.name, holes[i], boards[i], class, err)
		}
		if areAsWritten && (class == 0 || !bytes.Equal(hand.AppendHole(nil), holes[i]) || !bytes.Equal(hand.AppendBoard(nil), boards[i])) {
			t.Fatalf("%s %q|%q: it is not spelled as it is written", rules.name, holes[i], boards[i])
		}
		scored += int(min(class, 1))
	}
	return scored
}

func TestScoreUsualTellsWhetherCardsAreAsWritten(t *testing.T) {
	for last, want := range map[string]bool{"AsKs": true, "ASKs": false, "Asks": false, "As Ks": false, "As2c": false} {
		holes, boards := append(slices.Repeat([][]byte{[]byte("9h9d")}, 200), []byte(last)), slices.Repeat([][]byte{[]byte("2c3s7sTsJd")}, 201)
		if got := holdem.ScoreUsual(make([]Class, len(holes)), columnOf(holes), columnOf(boards)); got != want {
			t.Errorf("%s: got %t", last, got)
		}
	}
}

func TestUsualSpellingsAgreeWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spell := func(cards int) (text []byte) {
		for range cards {
			text = append(text, spellings[random.IntN(deckSize)][:]...)
		}
		if random.IntN(10) == 0 && cards > 0 {
			text[random.IntN(len(text))] = "\x00 1ah\xff"[random.IntN(6)]
		}
		return text
	}
	for _, rules := range ruleSets[1:] {
		good, holes, boards := 0, [][]byte{}, [][]byte{}
		for range 30_000 {
			hole, board := spell([]int{2, 4, random.IntN(9)}[random.IntN(3)]), spell([]int{5, 0, random.IntN(7)}[random.IntN(3)])
			want, wantErr := rules.parseAny(hole, board)
			got, err := rules.Parse(hole, board)
			class, scoreErr := rules.Score(hole, board)
			if fmt.Sprint(err, scoreErr) != fmt.Sprint(wantErr, wantErr) || err == nil && (got != want || class != rules.Evaluate(&want)) {
				t.Fatalf("%s %q|%q: got %v, %v and %d, %v; want %v, %v", rules.name, hole, board, got, err, class, scoreErr, want, wantErr)
			}
			if holes, boards = append(holes, hole), append(boards, board); err == nil {
				good++
			}
			checkScoreUsual(t, rules, holes[len(holes)-1:], boards[len(boards)-1:])
		}
		if fast := checkScoreUsual(t, rules, holes, boards); rules == holdem && fast < 1000 {
			t.Errorf("only %d hands took the fast path", fast)
		}
		if good < 100 {
			t.Errorf("%s: only %d hands were good", rules.name, good)
		}
	}
}

func TestUsualCardsAreWhatTheScannerReads(t *testing.T) {
	for pair, got := range &usualCards {
		text, want := string([]byte{byte(pair), byte(pair >> 8)}), uint8(0)
		if cards, err := ParseCards(text); err == nil && len(cards) == 1 && strings.EqualFold(text, cards[0].String()) {
			want = cards[0].index + 1
			if text != cards[0].String() {
				want += notAsWritten
			}
		}
		if got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestAppendClassesAgreesWithEvaluate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range ruleSets {
		hands := make([]Hand, 5000)
		for i := range hands {
			hole, board := rules.shape.most-random.IntN(4)/3*random.IntN(rules.shape.most-rules.shape.least+1), 0
			if rules.shape.omaha {
				hole, board = 4+random.IntN(3), 3+random.IntN(3)
			}
			hands[i] = rules.deal(random, uint8(hole), uint8(board))
		}
		classes := rules.AppendClasses([]Class{7}, hands)
		if len(classes) != 1+len(hands) || classes[0] != 7 {
			t.Fatalf("%s: %d classes, of which the first is %d", rules.name, len(classes), classes[0])
		}
		for i := range hands {
			if want := rules.Evaluate(&hands[i]); classes[1+i] != want {
				t.Fatalf("%s: hand %d has class %d, want %d", rules.name, i, classes[1+i], want)
			}
		}
	}
}

// The vectors take four hands at a time, so each changed hand stands among good ones, in each of the four places.
func TestScoreUsualSeesEveryWrongCharacter(t *testing.T) {
	for rules, hands := range map[*Rules][]string{holdem: {"AsKd2c7h9sTdJh", "2h3h4h5hQh8c6d"}, suitless: {"AKQJT", "10102J9", "23410A", "8765"}} {
		for _, hand := range hands {
			for change := range 256 * len(hand) {
				changed := []byte(hand)
				changed[change/256] = byte(change)
				texts := slices.Repeat([][]byte{[]byte(hands[0])}, 8)
				texts[change%4] = changed
				holes, boards := texts, make([][]byte, len(texts))
				for i, text := range texts {
					if rules == holdem {
						holes[i], boards[i] = text[:4], text[4:]
					}
				}
				if scored := checkScoreUsual(t, rules, holes, boards); scored < len(texts)-1 {
					t.Fatalf("beside %q, only %d hands are scored", changed, scored)
				}
			}
		}
	}
}

func TestScoreUsualScoresEveryGoodHandAndNoRepeatedCard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var holes, boards [][]byte
	good := 0
	for range 100_000 {
		var text []byte
		var seen cardSet
		for range 7 {
			card := Card{uint8(random.IntN(deckSize))}
			text, seen = card.Append(text), seen|card.bit()
		}
		holes, boards, good = append(holes, text[:4]), append(boards, text[4:]), good+bits.OnesCount64(uint64(seen))/7
	}
	if scored := checkScoreUsual(t, holdem, holes, boards); scored != good {
		t.Errorf("%d hands are scored, want %d", scored, good)
	}
}

func TestBestCardsAreWhatTheSearchFinds(t *testing.T) {
	source := rand.NewPCG(1, 2)
	for _, rules := range ruleSets {
		for range 20_000 {
			hand := rules.Random(source)
			got := rules.AppendBest(nil, &hand)
			if len(got) == 0 || rules.shape.badugi {
				continue
			}
			if want := rules.appendBestBySearch(nil, &hand, rules.Evaluate(&hand)); !bytes.Equal(got, want) {
				t.Fatalf("%s %s|%s: got %s, want %s", rules.name, hand.AppendHole(nil), hand.AppendBoard(nil), got, want)
			}
		}
	}
}

// BenchmarkSevens is meant to be run with and without the tag purego.
func BenchmarkSevens(b *testing.B) {
	source := rand.NewPCG(1, 2)
	var holes, boards [][]byte
	for range 1 << 14 {
		hand := holdem.Random(source)
		holes, boards = append(holes, hand.AppendHole(nil)), append(boards, hand.AppendBoard(nil))
	}
	classes, holeColumn, boardColumn := make([]Class, len(holes)), columnOf(holes), columnOf(boards)
	for b.Loop() {
		holdem.ScoreUsual(classes, holeColumn, boardColumn)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(holes)), "ns/hand")
}

func BenchmarkBest(b *testing.B) {
	source, hands, text := rand.NewPCG(1, 2), make([]Hand, 1<<10), make([]byte, 0, 10)
	for i := range hands {
		hands[i] = holdem.Random(source)
	}
	for name, best := range map[string]func(*Hand){
		"byRanks":  func(hand *Hand) { holdem.AppendBest(text, hand) },
		"bySearch": func(hand *Hand) { holdem.appendBestBySearch(text, hand, holdem.Evaluate(hand)) },
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				best(&hands[i%len(hands)])
			}
		})
	}
}
