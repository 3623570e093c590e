package deal

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var verbs = map[string]Verb{
	"antes": Antes, "dead": PostsDead, "posts": Posts, "posts-to": PostsTo, "late": PostsLate,
	"calls": Calls, "matches": Matches, "brings-in": BringsIn, "bets": Bets, "to": RaisesTo, "folds": Folds,
	"has": Dealt, "discards": Discards, "shows": Shows, "mucks": Concedes,
}

func amountOf(text string) Amount {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(err)
	}
	amount, _ := FromFloat(number)
	return amount
}

// script builds a deal of hold'em for the players a, b, c and so on. Its steps are apart by commas:
// "a VERB [AMOUNT or CARDS]", "a paid AMOUNT", "/" for the next round, "board CARDS" and the like.
func script(stacks, steps string) *Deal {
	d := &Deal{Game: Holdem, Payout: Unstated}
	for i, stack := range strings.Fields(stacks) {
		d.Seats = append(d.Seats, Seat{Name: []byte{'a' + byte(i)}, Stack: amountOf(stack)})
	}
	for step := range strings.SplitSeq(steps, ",") {
		switch words := append(strings.Fields(step), ""); words[0] {
		case "/":
			d.Actions = append(d.Actions, Action{Verb: NextRound})
		case "board":
			d.Boards = append(d.Boards, cardsOf(words[1]))
		case "game":
			d.Game = map[string]*Game{"hi-lo": OmahaHiLo, "stud": Stud, "other": Other}[words[1]]
		case "rake":
			d.Rake = Figure{amountOf(words[1]), true}
		case "pot":
			d.Pot = Figure{amountOf(words[1]), true}
		case "added":
			d.Added = amountOf(words[1])
		case "cancelled":
			d.Cancelled = true
		case "partial":
			d.MayBePartial = true
		default:
			addPlayerStep(d, int(words[0][0]-'a'), words[1], words[2])
		}
	}
	return d
}

func addPlayerStep(d *Deal, at int, word, rest string) {
	switch seat, verb := &d.Seats[at], verbs[word]; {
	case word == "paid":
		seat.Paid, d.Payout = amountOf(rest), PotOnly
	case word == "returned":
		seat.Returned = amountOf(rest)
	case word == "staked":
		seat.Staked = Figure{amountOf(rest), true}
	case word == "cashes-out":
		seat.CashOut, seat.SoldShare, d.Payout = amountOf(rest), true, PotOnly
	case verb == NextRound:
		panic("not a verb: " + word)
	case verb >= Dealt:
		d.Actions = append(d.Actions, Action{Seat: at, Verb: verb, Cards: cardsOf(rest)})
	default:
		d.Actions = append(d.Actions, Action{Seat: at, Verb: verb, Amount: amountOf(cmp.Or(rest, "0"))})
	}
}

func replay(t *testing.T, d *Deal) *Outcome {
	t.Helper()
	o := new(Outcome)
	if err := o.Replay(d); err != nil {
		t.Fatal(err)
	}
	return o
}

func nets(o *Outcome) string {
	var all []string
	for i := range o.Players {
		all = append(all, o.Players[i].Net().String())
	}
	return strings.Join(all, " ")
}

func verdictOf(o *Outcome) string {
	verdict, detail := o.Audit()
	return strings.TrimSuffix(verdict.String()+": "+detail, ": ")
}

// In these endings, a beats b, who beats c, or else a and b tie.
const (
	board     = ", board 2c7d9hJs3s"
	twoShow   = ", a shows AsAh, b shows KsKh" + board
	threeShow = twoShow + ", c shows QsQh"
	twoTie    = ", a shows AsKh, b shows AhKs" + board
	tenEach   = "a bets 10, b calls 10"
	hiLo      = "game hi-lo, board 3c4d8hKsQs, "
)

func TestPotsGoByTheCards(t *testing.T) {
	for _, c := range []struct{ name, stacks, steps, want string }{
		{"side pot", "10 50 90", "c to 90, a matches, b matches" + threeShow, "20 30 -50"},
		{"folded chips in both pots", "10 50 50", "c to 20, a matches, b to 50, c folds" + twoShow, "20 0 -20"},
		{"odd chip", "99 99 99", "c posts 1, " + tenEach + ", c folds" + twoTie, "1 0 -1"},
		{"odd cent", "9 9 9", "c posts 0.05, a to 1, b matches, c folds" + twoTie, "0.03 0.02 -0.05"},
		{"quartered", "99 99", hiLo + tenEach + ", a shows As2sKhKd, b shows Ah2hJcJd", "5 -5"},
		{"no low", "99 99", hiLo + tenEach + ", a shows 9s9cKhKd, b shows Ah9hJcJd", "10 -10"},
		{"odd chip to the high", "99 99 99", hiLo + "c posts 1, " + tenEach + ", c folds, a shows Ah2hJcJd, b shows 9s9cKhKd", "0 1 -1"},
		{"no low in the side pot", "10 30 30", hiLo + "b to 30, c matches, a matches, a shows Ah2hJcJd, b shows 9s9cKhKd, c shows TsTcQhQd", "5 25 -30"},
		{"three runs", "30 30", "a to 30, b matches" + twoShow + ", board 2c7d9hJsKd, board 2c7d9hJs4d", "10 -10"},
		{"straddle", "99 99 99", "a posts 1, b posts 2, c posts 4, a matches, b matches, c matches" + threeShow, "8 -4 -4"},
		{"straddle on a blind", "99 99", "a posts 1, b posts 2, a posts-to 4, b matches, a matches" + twoShow, "4 -4"},
		{"dead blind", "99 99", "a posts 2, b dead 1, b matches, a matches" + twoShow, "3 -3"},
		{"both blinds late", "99 99 99", "a posts 1, b posts 2, c late 3, c matches, a matches, b matches" + threeShow, "5 -2 -3"},
		{"small blind late", "99 99 99", "a posts 1, b posts 2, c late 1, c matches, a matches, b matches" + threeShow, "5 -2 -3"},
		{"short ante", "2 99 99", "a antes 2, b antes 5, c antes 5, b bets 10, c calls 10" + threeShow, "4 11 -15"},
		{"big blind's ante", "3 99 99", "b dead 6, b posts 6, c matches, a matches" + threeShow, "12 -6 -6"},
		{"short big blind", "1 99 99", "a posts 1, b calls 2, c calls 2" + threeShow, "2 0 -2"},
		{"walk", "99 99", "a posts 1, b posts 2, a folds", "-1 1"},
		{"added by the site", "99 99", "added 5, " + tenEach + twoShow, "15 -10"},
		{"best hand mucked", "99 99", "a has AsAh, " + tenEach + ", b shows KsKh, a mucks" + board, "-10 10"},
		{"all muck", "99 99", tenEach + ", a mucks, b mucks" + board, "-10 10"},
		{"left the table", "99 99 99", "c posts 2, " + tenEach + twoShow, "12 -10 -2"},
		{"stud's shared card", "99 99", "game stud, a brings-in 3, b matches, a shows 2c3c4c5c9dTd, b shows AsAhAdKs7h8h, board Jc", "3 -3"},
	} {
		if o := replay(t, script(c.stacks, c.steps)); nets(o) != c.want || o.fault != "" {
			t.Errorf("%s: got %s %s, want %s", c.name, nets(o), o.fault, c.want)
		}
	}
}

func TestUncalledBet(t *testing.T) {
	for _, c := range []struct {
		payout Payout
		paid   string
	}{
		{PotOnly, "a paid 19"},
		{PotOnly, "a paid 19, a returned 30"},
		{PotOnly, "a paid 49"}, // the sums outweigh the site's habit
		{WithUncalled, "a paid 49"},
		{WithUncalled, "a paid 19"},
		{Net, "a paid 9, b paid -10"},
	} {
		d := script("99 99", tenEach+", /, a bets 30, b folds, rake 1, "+c.paid)
		d.Payout = c.payout
		if o := replay(t, d); nets(o) != "9 -10" || o.Total != 20*One || verdictOf(o) != "ok" {
			t.Errorf("%d, %s: got %s from a pot of %s, %s", c.payout, c.paid, nets(o), o.Total, verdictOf(o))
		}
	}
	// With no stated rake and a small bet, the sums allow both readings.
	for payout, want := range map[Payout]string{PotOnly: "9.50 -10", WithUncalled: "8.50 -10"} {
		d := script("99 99", tenEach+", /, a bets 1, b folds, a paid 19.5")
		d.Payout = payout
		if got := nets(replay(t, d)); got != want {
			t.Errorf("%d: got %s, want %s", payout, got, want)
		}
	}
}

func TestCashOut(t *testing.T) {
	for paid, want := range map[string]string{
		"a cashes-out 15":           "5 -10 ok",
		"b cashes-out 3, a paid 20": "10 -7 ok",
		"b cashes-out 3":            `-10 -7 wrong-winner: paid nothing; the cards give 20 to "a"`,
	} {
		o := replay(t, script("10 10", tenEach+twoShow+", rake 0, "+paid))
		if got := nets(o) + " " + verdictOf(o); got != want {
			t.Errorf("%s: got %s, want %s", paid, got, want)
		}
	}
}

func TestAudit(t *testing.T) {
	const won, tied = tenEach + twoShow, "c posts 1, " + tenEach + ", c folds" + twoTie
	for steps, want := range map[string]string{
		won + ", a paid 19, rake 1, pot 20":           "ok",
		won + ", a paid 19, rake 1, pot 19":           "ok",
		won + ", a paid 18":                           "ok",
		tied + ", a paid 10, b paid 11, rake 0":       "ok",
		tied + ", a paid 10.5, b paid 8.5, rake 2":    "ok",
		tenEach + ", a shows 4s5h, a paid 20" + board: "ok",
		won + ", b paid 19, rake 1":                   `wrong-winner: paid 19 to "b"; the cards give 20 to "a" before the rake`,
		tied + ", a paid 21":                          `wrong-winner: paid 21 to "a"; the cards give 10.50 to "a" and 10.50 to "b"`,
		tied + ", a paid 12, b paid 9":                `wrong-amount: paid 12 to "a" and 9 to "b"; the cards give 10.50 to "a" and 10.50 to "b"`,
		won + ", a paid 19.01, rake 1":                "wrong-amount: 19.01 was paid from a pot of 20, with a rake of 1",
		won + ", a paid 17":                           "wrong-amount: 17 was paid from a pot of 20, and no rake is stated",
		won + ", a paid 20, pot 21":                   "wrong-amount: the bets make a pot of 20, and it is given as 21",
		won + ", a paid 20, b staked 9":               `wrong-amount: the bets of "b" come to 10, and their sum is given as 9`,
		"a bets 100, b folds":                         `wrong-amount: "a" bets 100, with 99 left`,
		"a bets 10, b calls 9" + twoShow:              `wrong-amount: "b" stays in with 9, against a bet of 10`,
		"a bets 10, b calls 11" + twoShow:             `wrong-amount: "b" calls 11, against a bet of 10`,
		won:                                           "unknown: the history does not say who was paid",
		won + ", cancelled":                           "unknown: the deal was cancelled",
		"partial, a bets 10":                          "unknown: the history stops before the deal ends",
		won + ", a paid 20, game other":               "unknown: no rules judge this game",
		tenEach + ", b shows KsKh, a paid 20" + board: `unknown: the history hides the cards of "a"`,
	} {
		if got := verdictOf(replay(t, script("99 99 99", steps))); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", steps, got, want)
		}
	}
}

func TestImpossibleDeals(t *testing.T) {
	for steps, want := range map[string]string{
		"a has AsKs, a shows AsQs":           `"a" shows AsQs, but had AsKs`,
		"a has AsKs, a discards 2c":          `"a" discards 2c, and does not hold it`,
		"a has 2c3c4c5c, a has 6c7c8c9c":     `"a" is dealt more than 7 cards`,
		"a shows AsKs, b shows AsQs" + board: "the card As is in two hands",
		"a shows AsKs, b shows 2h2d":         "the board has 0 cards at the showdown, or unknown ones, and needs 5",
		"a bets 1e13, /, a bets 1":           errTooLarge.Error(),
	} {
		if err := new(Outcome).Replay(script("0 0", steps)); fmt.Sprint(err) != want {
			t.Errorf("%s: got %v, want %s", steps, err, want)
		}
	}
}

// randomDeal has players go all in or fold, with cards from a small deck so that they often tie.
func randomDeal(random *rand.Rand) *Deal {
	var deck []string
	for _, rank := range "A2348TJK" {
		for _, suit := range "cdhs" {
			deck = append(deck, string(rank)+string(suit))
		}
	}
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	take := func(count int) string {
		cards := strings.Join(deck[:count], "")
		deck = deck[count:]
		return cards
	}
	steps, hole, stacks := []string{"board " + take(5)}, 2, ""
	if random.IntN(2) == 0 {
		steps, hole = append(steps, "game hi-lo"), 4
	}
	if random.IntN(2) == 0 {
		steps = append(steps, "board "+take(5))
	}
	for _, name := range "abcde"[:2+random.IntN(4)] {
		stacks += fmt.Sprint(" ", 100+random.IntN(400))
		steps = append(steps, fmt.Sprintf("%c has %s, %[1]c antes 9", name, take(hole)))
	}
	d := script(stacks, strings.Join(steps, ","))
	for i, seat := range d.Seats {
		action := Action{Seat: i, Verb: Bets, Amount: seat.Stack - 9*One}
		if i > 0 && random.IntN(4) == 0 {
			action = Action{Seat: i, Verb: Folds}
		}
		d.Actions = append(d.Actions, action)
	}
	return d
}

func TestNetsSumToMinusTheRake(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 3000 {
		d := randomDeal(random)
		byCards := replay(t, d)
		d.Payout, d.Rake = PotOnly, Figure{Amount(random.IntN(4)) * One, true}
		for i, p := range byCards.Players {
			d.Seats[i].Paid = p.Won
		}
		winner := &d.Seats[slices.IndexFunc(d.Seats, func(s Seat) bool { return s.Paid > d.Rake.Amount })]
		winner.Paid -= d.Rake.Amount
		o, sum := replay(t, d), Amount(0)
		for i := range o.Players {
			sum += o.Players[i].Net()
		}
		if sum != -d.Rake.Amount || verdictOf(o) != "ok" {
			t.Fatalf("deal %d: nets of %s with a rake of %s, %s", n, nets(o), d.Rake.Amount, verdictOf(o))
		}
		winner.Paid += Cent
		if verdict, _ := replay(t, d).Audit(); verdict != WrongAmount {
			t.Fatalf("deal %d: a cent too much is %s", n, verdict)
		}
	}
}
