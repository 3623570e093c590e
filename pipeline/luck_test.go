package pipeline

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/showdown/showdown/engine/deal"
)

// fairAllIns returns PHH deals in which two or three players are all in, mostly on the flop or the
// turn, with unequal stacks. Half of the boards are run twice or three times.
func fairAllIns(count, players int) string {
	random := rand.New(rand.NewPCG(8, 8))
	var text strings.Builder
	for number := range count {
		deck := deal.Holdem.Rules.Deck()
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		take := func(count int) (cards string) {
			for range count {
				cards, deck = cards+deck[0].String(), deck[1:]
			}
			return cards
		}
		seats, known, runs := 2+random.IntN(2), 3+random.IntN(2), max(1, random.IntN(4))
		if random.IntN(20) == 0 {
			known, runs = 0, 1
		}
		var names, stacks, actions []string
		all := func(action func(seat int) string) {
			for seat := range seats {
				actions = append(actions, action(seat))
			}
		}
		first := random.IntN(players)
		all(func(seat int) string {
			names, stacks = append(names, fmt.Sprintf("'n%d'", (first+seat)%players)), append(stacks, fmt.Sprint(3600*(2+(seat+number)%2)))
			return fmt.Sprintf("d dh p%d %s", seat+1, take(2))
		})
		for _, cards := range map[int][]int{3: {3}, 4: {3, 1}}[known] {
			all(func(seat int) string { return fmt.Sprintf("p%d cc", seat+1) })
			actions = append(actions, "d db "+take(cards))
		}
		all(func(seat int) string {
			if seat == 0 {
				return "p1 cbr " + stacks[0]
			}
			return fmt.Sprintf("p%d cc", seat+1)
		})
		for range runs {
			actions = append(actions, "d db "+take(5-known))
		}
		all(func(seat int) string { return fmt.Sprintf("p%d sm -", seat+1) })
		fmt.Fprintf(&text, "[%d]\nvariant = 'NT'\nantes = [%s]\nblinds_or_straddles = [%[2]s]\nmin_bet = 1\nstarting_stacks = [%s]\nplayers = [%s]\nactions = ['%s']\n\n",
			number, "0"+strings.Repeat(", 0", seats-1), strings.Join(stacks, ", "), strings.Join(names, ", "), strings.Join(actions, "', '"))
	}
	return text.String()
}

func numbersOf(t *testing.T, job dealsJob, config Config) (rows [][]float64) {
	config.Format = "csv"
	out, _, err := job.toString(config)
	must(t, err)
	lines, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	must(t, err)
	for _, line := range lines[1:] {
		var row []float64
		for _, cell := range line {
			number, err := strconv.ParseFloat(cell, 64)
			must(t, err)
			row = append(row, number)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestLuckOfFairAllInsSumsToZeroAndHasADeviationOfOne(t *testing.T) {
	const players, deals = 1500, 9000
	rows := numbersOf(t, Standings, Config{Sources: named("a.phhs", fairAllIns(deals, players)), Columns: strings.Fields("net ev_net luck luck_sigma")})
	var luck, squares float64
	for _, row := range rows {
		if luck, squares = luck+row[2], squares+row[3]*row[3]; math.Abs(row[0]-row[1]-row[2]) > 1e-6 {
			t.Fatalf("net, ev_net and luck are %v", row)
		}
	}
	deviation := math.Sqrt(squares / players)
	t.Logf("luck sums to %.4f, and luck_sigma has a deviation of %.3f", luck, deviation)
	if len(rows) != players || math.Abs(luck) > deals*0.0001 || math.Abs(deviation-1) > 0.05 {
		t.Errorf("%d players, whose luck sums to %v, with a deviation of %v", len(rows), luck, deviation)
	}
}

func starsDeal(game, play string) string {
	return "PokerStars Hand #1:  " + game + " ($1/$2 USD) - 2026/03/01 20:00:00 ET\nTable 'T' 6-max Seat #1 is the button\n" + twoSeats + play + "Seat 1: Amy mucked\nSeat 2: Bo mucked\n\n"
}

const (
	twoSeats = "Seat 1: Amy ($44 in chips)\nSeat 2: Bo ($60 in chips)\nAmy: posts small blind $1\nBo: posts big blind $2\n*** HOLE CARDS ***\n"
	// Bo has two outs in 44 cards, for a pot of 88.
	toTheTurn = "Amy: calls $1\nBo: checks\n*** FLOP *** [2c 7d 9h]\nBo: checks\nAmy: checks\n*** TURN *** [2c 7d 9h] [3s]\nBo: bets $42\nAmy: calls $42 and is all-in\n"
	kingComes = "*** RIVER *** [2c 7d 9h 3s] [Kh]\n"
	bothShow  = "*** SHOW DOWN ***\nBo: shows [Ks Kd]\nAmy: shows [As Ad]\n"
)

func TestColumnsOfAllIns(t *testing.T) {
	holdem := func(play string) string { return starsDeal("Hold'em No Limit", play) }
	paid := func(name, won, pot, rake string) string {
		return fmt.Sprintf("%s collected $%s from pot\n*** SUMMARY ***\nTotal pot $%s | Rake $%s\n", name, won, pot, rake)
	}
	for _, c := range []struct{ name, file, text, want string }{
		{"a bad beat", "a.txt", holdem(toTheTurn + kingComes + bothShow + paid("Bo", "88", "88", "0")),
			"Bo,turn,0.045454545,-40,84,4.5826 Amy,turn,0.954545455,40,-84,-4.5826"},
		{"a rake", "a.txt", holdem(toTheTurn + kingComes + bothShow + paid("Bo", "83.60", "88", "4.40")),
			"Bo,turn,0.045454545,-40.20,79.80,4.5826 Amy,turn,0.954545455,35.80,-79.80,-4.5826"},
		{"a check with nobody to bet against", "a.txt", holdem(toTheTurn + kingComes + "Bo: checks\n" + bothShow + paid("Bo", "88", "88", "0")),
			"Bo,turn,0.045454545,-40,84,4.5826 Amy,turn,0.954545455,40,-84,-4.5826"},
		{"all in on the river", "a.txt", holdem(strings.Replace(toTheTurn, "Bo: bets", "Bo: checks\nAmy: checks\n"+kingComes+"Bo: bets", 1) + bothShow + paid("Bo", "88", "88", "0")),
			"Bo,,,44,0, Amy,,,-44,0,"},
		{"a hidden hand", "a.txt", holdem(toTheTurn + kingComes + "*** SHOW DOWN ***\nBo: shows [Ks Kd]\nAmy: mucks hand\n" + paid("Bo", "88", "88", "0")), "Bo,,,44,0,"},
		// Each king wins 44 of the 88. The variance is 44² × (2 × 2/44 × 42/44 × 42/43), by drawing without replacement.
		{"run twice", "a.txt", holdem(toTheTurn + "*** FIRST RIVER *** [2c 7d 9h 3s] [Kh]\n*** SECOND RIVER *** [2c 7d 9h 3s] [4h]\n" +
			"*** FIRST SHOW DOWN ***\nBo: shows [Ks Kd]\nAmy: shows [As Ad]\nBo collected $44 from pot\n*** SECOND SHOW DOWN ***\nBo: shows [Ks Kd]\nAmy: shows [As Ad]\n" + paid("Amy", "44", "88", "0")),
			"Bo,turn,0.045454545,-40,40,3.1226 Amy,turn,0.954545455,40,-40,-3.1226 Amy,turn,0.954545455,40,-40,-3.1226 Bo,turn,0.045454545,-40,40,3.1226"},
		{"a cash-out that would have won", "a.txt", holdem(toTheTurn + "*** RIVER *** [2c 7d 9h 3s] [4h]\n" + bothShow +
			"Amy cashed out the hand for $79 | Cash Out Fee $0.80\n*** SUMMARY ***\nTotal pot $88 | Rake $4.40\n"),
			"Amy,turn,0.954545455,35,0, Bo,turn,0.045454545,-40.20,-3.80,-0.2182"},
		{"a cash-out that would have lost", "a.txt", holdem(toTheTurn + kingComes + bothShow + "Amy cashed out the hand for $79 | Cash Out Fee $0.80\n" + paid("Bo", "83.60", "88", "4.40")),
			"Bo,turn,0.045454545,-40.20,79.80,4.5826 Amy,turn,0.954545455,35,0,"},
		{"a cash-out at GGPoker", "a.txt", strings.Replace(holdem(toTheTurn+kingComes+"Amy: Receives Cashout ($83)\n"+bothShow+paid("Bo", "88", "88", "0")), "PokerStars Hand #1: ", "Poker Hand #HD1:", 1),
			"Bo,turn,0.045454545,-40,84,4.5826 Amy,turn,0.954545455,40,-1,-1"},
		// Amy can win only the main pot of 42. Dev's folded king is not dead.
		{"a side pot", "a.phh", `variant = 'NT'
antes = [0, 0, 0, 0]
blinds_or_straddles = [0, 0, 0, 0]
min_bet = 1
starting_stacks = [14, 56, 99, 99]
players = ['Amy', 'Bo', 'Cleo', 'Dev']
actions = ['d dh p1 AsAd', 'd dh p2 KsKd', 'd dh p3 QsQd', 'd dh p4 KcQc', 'p1 cc', 'p2 cc', 'p3 cc', 'p4 cc', 'd db 2c7d9h', 'p1 cc', 'p2 cc', 'p3 cc', 'p4 cc',
 'd db 3s', 'p1 cbr 14', 'p2 cbr 56', 'p3 cc', 'p4 f', 'd db 4h', 'p1 sm -', 'p2 sm -', 'p3 sm -']`,
			"Amy,turn,0.904761905,24,4,0.3244 Bo,turn,0.047619048,26,2,0.0981 Cleo,turn,0.047619048,-50,-6,-0.2236"},
		// On sixth street, Amy needs a spade, and Bo must not fill up. He shows his cards in another order than they came.
		{"stud", "a.phh", `variant = 'F7S'
antes = [0, 0]
bring_in = 1
small_bet = 2
big_bet = 4
starting_stacks = [5, 50]
players = ['Amy', 'Bo']
actions = ['d dh p1 2s5s9s', 'd dh p2 ????Kc', 'p1 pb', 'p2 cc', 'd dh p1 Js', 'd dh p2 3d', 'p2 cc', 'p1 cc', 'd dh p1 Ad', 'd dh p2 7c', 'p1 cc', 'p2 cc',
 'd dh p1 Qd', 'd dh p2 8d', 'p1 cbr 4', 'p2 cc', 'd dh p1 4s', 'd dh p2 4h', 'p1 sm -', 'p2 sm 4hKh8d7c3dKcKd']`,
			"Amy,sixth,0.169871795,-3.3013,8.3013,2.2106 Bo,sixth,0.830128205,3.3013,-8.3013,-2.2106"},
		// Only its cards mark a street here, and the bring-in is written as a blind.
		{"stud at Bovada", "a.txt", `Bovada Hand #1: 7CARD Tournament #2 TBL#1, Normal- Level 1 (20/40) - 2012-06-01 10:00:00
Seat+1 [ME]: 100 in chips
Seat+2: 500 in chips
Seat+1 [ME] : Ante chip 5
Seat+2 : Ante chip 5
*** HOLE CARDS ***
Seat+1 [ME] : Card dealt to a spot [2s 5s 9s]
Seat+2 : Card dealt to a spot [Kh Kd Kc]
Seat+1 [ME] : Big blind/Bring in 15
Seat+2 : Call 15
Seat+1 [ME] : Card dealt to a spot [Js]
Seat+2 : Card dealt to a spot [3d]
Seat+2 : Bets 20
Seat+1 [ME] : Raises 40 to 40
Seat+2 : Call 20
Seat+1 [ME] : Card dealt to a spot [Ad]
Seat+2 : Card dealt to a spot [7c]
Seat+1 [ME] : Checks
Seat+2 : Checks
Seat+1 [ME] : Card dealt to a spot [Qd]
Seat+2 : Card dealt to a spot [8d]
Seat+2 : Bets 40
Seat+1 [ME] : All-in 40
Seat+1 [ME] : Card dealt to a spot [4s]
Seat+2 : Card dealt to a spot [4h]
Seat+1 [ME] : Showdown [Js 9s 5s 4s 2s] (Flush)
Seat+2 : Showdown [Kh Kd Kc 8d 7c] (Three of a kind)
Seat+1 [ME] : Hand Result 200
*** SUMMARY ***
Total Pot(200)
Seat 1:  200  with Flush [2s 5s 9s Js Ad Qd 4s-Js 9s 5s 4s 2s]
Seat 2:   lose with Three of a kind [Kh Kd Kc 3d 7c 8d 4h-Kh Kd Kc 8d 7c]

`, "Seat+1 [ME],sixth,0.169871795,-66.0256,166.0256,2.2106 Seat+2,sixth,0.830128205,66.0256,-166.0256,-2.2106"},
	} {
		out, _, err := rankToString(Config{Sources: named(c.file, c.text), Format: "csv", Columns: strings.Fields("name all_in equity ev_net luck luck_sigma")})
		if _, got, _ := strings.Cut(strings.Join(strings.Fields(out), " "), " "); err != nil || got != c.want {
			t.Errorf("%s: %v\n got %s\nwant %s", c.name, err, got, c.want)
		}
	}
}

func TestCourchevelBeginsWithACardOnTheBoard(t *testing.T) {
	history := starsDeal("Courchevel Pot Limit", "*** PRE-FLOP *** [Kh]\nAmy: raises $42 to $44 and is all-in\nBo: calls $42\n"+
		"*** FLOP *** [Kh] [7d 9h]\n*** TURN *** [Kh 7d 9h] [3s]\n*** RIVER *** [Kh 7d 9h 3s] [2c]\n*** SHOW DOWN ***\n"+
		"Bo: shows [Ks Kd 4c 4d Jc]\nAmy: shows [As Ad 5c 5d Qc]\nBo collected $88 from pot\n*** SUMMARY ***\nTotal pot $88 | Rake $0\n")
	got := numbersOf(t, Rank, Config{Sources: named("a.txt", history), Columns: []string{"equity"}})
	want := numbersOf(t, Equity, Config{Hands: []string{"KsKd4c4dJc", "AsAd5c5dQc"}, Board: "Kh", Columns: []string{"equity"}})
	if fmt.Sprint(got) != fmt.Sprint(want) || got[0][0] < 0.7 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLuckOfEnormousPots(t *testing.T) {
	history := starsDeal("Hold'em No Limit", toTheTurn+kingComes+bothShow+"Bo collected $88 from pot\n*** SUMMARY ***\nTotal pot $88 | Rake $0\n")
	history = strings.NewReplacer("$1\n", "$10000000000\n", "$2\n", "$20000000000\n", "$42", "$420000000000", "$44", "$440000000000", "$60", "$600000000000", "$88", "$880000000000").Replace(history)
	four := ""
	for number := range 4 {
		four += strings.Replace(history, "#1:", fmt.Sprintf("#%d:", number+1), 1)
	}
	if got := fmt.Sprint(numbersOf(t, Standings, Config{Sources: named("a.txt", four), Columns: []string{"luck_sigma"}})); got != "[[9.1652] [-9.1652]]" {
		t.Errorf("got %s, want twice the deviations of one deal", got)
	}
}

func TestStandingsFilterByAllIns(t *testing.T) {
	out, _, err := dealsJob(Standings).toString(Config{
		Inputs: []string{"../docs/examples/home-game.phhs"}, Where: []string{"all_in == 'preflop' and luck != 0"}, By: "ev_net", Format: "csv", Columns: strings.Fields("name deals net"),
	})
	if want := "name,deals,net\nDev,1,198\nCleo,1,-198\n"; err != nil || out != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}

func TestEquityOnALiveBoard(t *testing.T) {
	dir := t.TempDir()
	job := startFollowing(t, Config{Inputs: []string{dir}, Where: []string{"beaten and equity >= 0.9"}, Format: "csv", Columns: strings.Fields("name equity luck")})
	job.shows("name,equity,luck")
	appendTo(t, dir+"/a.txt", starsDeal("Hold'em No Limit", toTheTurn+kingComes+bothShow+"Bo collected $88 from pot\n*** SUMMARY ***\nTotal pot $88 | Rake $0\n"))
	job.shows("name,equity,luck Amy,0.954545455,-84")
}
