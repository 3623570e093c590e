package history_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/history/ipoker"
	"github.com/showdown/showdown/codec/internal/history/ohh"
	"github.com/showdown/showdown/codec/internal/history/phh"
	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

func formatOf(name string) *format.Format {
	return map[string]*format.Format{
		".txt": textSites, ".csv": &dialect.PokerNow, ".xml": &ipoker.Format, ".ohh": &ohh.Format, ".phh": &phh.Format,
	}[filepath.Ext(name)]
}

// A variant is a file of testdata in which each OLD of some pairs is replaced by its NEW.
type variant struct {
	name  string
	pairs []string
}

func with(name string, pairs ...string) variant { return variant{name, pairs} }

func (v variant) text(t *testing.T) string {
	t.Helper()
	text := siteFile(t, v.name)
	for pair := range slices.Chunk(v.pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s lacks %q", v.name, pair[0])
		}
	}
	return strings.NewReplacer(v.pairs...).Replace(text)
}

// ranked returns the names and some other columns of the hands at the showdowns, as a user in New York sees them.
func (v variant) ranked(t *testing.T, columns string) string {
	t.Helper()
	clock, err := value.NewClock("America/New_York", "")
	if err != nil {
		t.Fatal(err)
	}
	request := recordtest.Request("", strings.Fields(columns)...)
	request.Zone = clock.Zone
	return strings.Join(recordtest.Read(formatOf(v.name).ReadText, request, v.text(t), record.MaxSize), ", ")
}

// lastDeal also checks that the audit finds every deal right.
func (v variant) lastDeal(t *testing.T) *deal.Outcome {
	t.Helper()
	var last deal.Deal
	keep := func(r *history.Recorder) {
		last = r.Deal
		last.Seats, last.Actions, last.Boards = slices.Clone(last.Seats), slices.Clone(last.Actions), slices.Clone(last.Boards)
	}
	open := func(s *stream.Stream, request *record.Request) (record.Splitter, error) {
		splitter, err := formatOf(v.name).ReadText(s, request)
		if deals, ok := splitter.(*history.Splitter); ok {
			decode := deals.Decode
			deals.Decode = func(r *history.Recorder, chunk []byte, line int64) { decode(r, chunk, line); keep(r) }
		}
		return splitter, err
	}
	for _, line := range recordtest.Read(open, auditRequest(), v.text(t), record.MaxSize) {
		if !strings.HasSuffix(line, "|ok|") {
			t.Errorf("%q: the audit gives %q", v, line)
		}
	}
	o := new(deal.Outcome)
	if err := o.Replay(&last); err != nil {
		t.Fatal(err)
	}
	return o
}

// describePlayers returns what describe says of each player in the last deal.
func (v variant) describePlayers(t *testing.T, describe func(*deal.Player) string) string {
	t.Helper()
	var players []string
	for _, p := range v.lastDeal(t).Players {
		players = append(players, describe(&p))
	}
	return strings.Join(players, ", ")
}

func TestNets(t *testing.T) {
	const showdown = `{"action_number": 13,`
	for _, c := range []struct {
		variant
		want string
	}{
		{with("cases/888-antes.txt"), "Ada -2400, Ben 2400"},
		{with("cases/pokernow-two-alexes.csv"), "Alex @ aaaaaaaaaa 500, Alex @ bbbbbbbbbb -500"},
		{with("cases/pokernow-small-blind-owes-big-blind.csv"), "Ada -3, Ben 3, Cy 0"},
		{with("cases/pokernow-small-blind-owes-big-blind.csv", "Cy @", "Ada @"), "Ada @ aaaAAA1111 -3, Ben 3, Ada @ cccCCC3333 0"},
		{with("cases/pokernow-login-mid-deal.csv"), "Ada -1, Ben -2, Cy 3"},
		{with("cases/pokernow-converted-total-pot-colon.txt"), "Ada -1, Ben -2, Cy 3"},
		{with("cases/wpn-stud-2026.txt"), "Ada 0.02, Ben -0.02"},
		{with("cases/ggpoker-time-bank-card.txt"), "11aa22bb 0, Hero 1.80, 33cc44dd -2.10"},
		{with("cases/winamax-escape-to-pot.txt"), "Ada 0.23, Ben -0.02, Cy -0.02"},
		{with("clubgg.txt"), "Ada -125, Hero 5125, Cy -5000"},
		{with("coinpoker.txt"), "11aa22bb -8, Hero 7.20"},
		{with("cases/coinpoker-splash.txt", "collected ₮0.84", "collected ₮0.80 from pot\nDot collected ₮0.04", "won (₮0.84)", "won (₮0.80)"),
			"Ada -0.01, Hero -0.06, Cy -0.41, Dot 1.43"},
		{with("cases/coinpoker-splash.txt"), "Ada -0.01, Hero -0.06, Cy -0.41, Dot 1.43"},
		{with("cases/coinpoker-splash.txt", "Dot: AUTOBB ₮0.10", "Dot: STRADDLE ₮0.20", "₮0.30 to ₮0.30", "₮0.20 to ₮0.40"), "Ada -0.01, Hero -0.06, Cy -0.41, Dot 1.43"},
		{with("ggpoker.txt", "Hero: Chooses to EV Cashout", "Hero: get an all-in insurance (premium for turn ($2)) - (mandatory ($0))",
			"Hero: Pays Cashout Risk ($5.4)", "Hero: pay premium of all-in insurance ($2)"), "ab12 -30, Hero 25, cd34 -1"},
		{with("cases/bonus.ohh"), "Amy 125, Bo -100"},
		{with("cases/bonus.ohh", "25}", `25}, {"player_id": 2, "win_amount": 0, "bonus_amount": 500}`), "Amy 125, Bo 400"},
		{with("cases/bonus.ohh", `"Bo"`, `"Amy"`), "Amy @ 1 125, Amy @ 2 -100"},
		{with("cases/cashout-two-pots.ohh"), "Amy 80, Bo -100, Cy -50"},
		{with("cases/cashout-two-pots.ohh", `, "cashout_amount": 100`, "", ": 80", ": 180"), "Amy 80, Bo -100, Cy -50"},
		{with("cases/cashout-two-pots.ohh", showdown, `{"player_id": 1, "action": "Payout", "amount": 180}, `+showdown), "Amy 80, Bo -100, Cy -50"},
		{with("cases/cashout-two-pots.ohh", ": 80", `: 80, "bonus_amount": 5`), "Amy 85, Bo -100, Cy -50"},
	} {
		if got := c.describePlayers(t, func(p *deal.Player) string { return string(p.Name) + " " + p.Net().String() }); got != c.want {
			t.Errorf("%q: got %s, want %s", c.variant, got, c.want)
		}
	}
}

func TestCurrencies(t *testing.T) {
	const final = "pokerstars-badugi-final.txt"
	for _, c := range []struct {
		variant
		want string // and that of the prizes
	}{
		{with("cases/play-money.txt"), "play "},
		{with("cases/play-money.txt", "PokerStars", "PPPoker"), "chips "},
		{with("cases/play-money.txt", "(1/2)", "(\uFFFD1/\uFFFD2)"), "chips "},
		{with(final), "chips USD"},
		{with(final, "$10+$1 USD", "1000+100", "$", ""), "chips play"},
		{with(final, "$10+$1 USD", "Freeroll"), "chips USD"},
		{with("ggpoker.txt", "$", ""), "play "},
		{with("wpn.txt", "$", ""), "play "},
		{with("wpn-old.txt", "Alder", "PM Alder"), "play "},
		{with("bovada.txt", "$", ""), "play "},
		{with("888.txt", "Real Money", "Practice Play"), "play "},
		{with("cases/888-antes.txt", "Real Money", "Practice Play"), "chips play"},
		{with("partypoker.txt", "Real Money", "Play Money"), "play "},
		{with("partypoker-export.txt", "$", ""), "chips "},
		{with("winamax.txt", "real money", "play money"), "chips play"},
		{with("pokernow.csv"), "chips "},
		{with("cases/bonus.ohh", "USD", "XSC"), "play "},
		{with("cases/bonus.ohh", `"USD"`, `"T$", "tournament": true, "tournament_info": {"currency": "XSC"}`), "chips play"},
	} {
		if o := c.lastDeal(t); o.Currency+" "+o.PrizeCurrency != c.want {
			t.Errorf("%q: got %s %s, want %s", c.variant, o.Currency, o.PrizeCurrency, c.want)
		}
	}
}

func TestRankedColumns(t *testing.T) {
	const day, place = "day = 1", "day = 1\ncity = 'Albany'\nregion = 'New York'"
	for _, c := range []struct {
		variant
		columns, want string
	}{
		{with("cases/pokernow-loser-shows-card-by-card.csv"), "hand", "Ben|9s9c, Cy|KhQh"},
		{with("cases/pokernow-loser-shows-card-by-card.csv", "shows a 9♣.", "shows a 9♣, 9♠."), "hand", "Ben|9s9c, Cy|KhQh"},
		{with("cases/pokernow-loser-shows-card-by-card.csv", "shows a 9♣.", "shows a 9♠."), "hand", "Cy|KhQh"},
		{with("cases/no-zone.phh"), "time", "p1|2026-02-28T21:00:00-05:00"},
		{with("cases/no-zone.phh", day, place), "time", "p1|2026-02-28T21:00:00-05:00"},
		{with("cases/no-zone.phh", day, place+"\ncountry = 'United States of America'"), "time", "p1|2026-03-01T02:00:00-05:00"},
		{with("cases/no-zone.phh", day, day+"\ntime_zone = 'Europe/Berlin'"), "time", "p1|2026-02-28T20:00:00-05:00"},
		{with("cases/no-zone.phh", "time = 02:00:00", ""), "time", "p1|2026-03-01T00:00:00-05:00"},
		{with("cases/no-zone.phh", day, day+"\nplayers = ['Al', 'Al']"), "", "Al @ p1, Al @ p2"},
		{with("ipoker.xml", ">real<", ">fun<"), "currency", "Ada & Co|play"},
	} {
		if got := c.ranked(t, c.columns); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q: got %s, want it to begin with %s", c.variant, got, c.want)
		}
	}
}

// dealtTwice has a card of each site's loser in the winner's hand, and then some cards that reach no showdown.
func dealtTwice() (variants []variant) {
	for _, c := range siteFiles {
		variants = append(variants, with(c.name, c.loser, c.winner))
	}
	return append(variants,
		with("cases/no-zone.phh", "KsKh", "AsKh"),
		with("888.txt", "[ Js ]", "[ 2c ]"),
		with("ggpoker.txt", "cd34: folds", "cd34: folds [Ac 5h]"),
		with("cases/pokernow-loser-shows-card-by-card.csv", "shows a 9♣.", "shows a K♥.", "shows a 9♠.", "shows a K♥."),
	)
}

func TestACardDealtTwiceIsNotRanked(t *testing.T) {
	for _, v := range dealtTwice() {
		if got := v.ranked(t, ""); !strings.Contains(got, ": the card ") {
			t.Errorf("%q: got %s", v, got)
		}
	}
}

func TestAnActionOfCountlessWordsIsRefused(t *testing.T) {
	words := strings.Repeat(" a", 1000)
	for action, want := range map[string]string{"p1 cc" + words: "makes no sense", "p1 cc #" + words: "p1, p2"} {
		if got := with("cases/no-zone.phh", "p1 cc", action).ranked(t, ""); !strings.Contains(got, want) {
			t.Errorf("%.20s: got %s, want %s", action, got, want)
		}
	}
}

func TestADealOfCountlessItemsIsRefused(t *testing.T) {
	many := func(item string) string { return strings.Repeat(item, deal.MaxItems+1) }
	for _, v := range []variant{
		with("cases/bonus.ohh", `"actions": []`, `"actions": [`+many("{},")+"{}]"),
		with("ipoker.xml", `<round no="4">`, many("<round/>")+`<round no="4">`),
		with("pokernow.csv", `"Flop:`, many(",,\n")+`"Flop:`),
		with("888.txt", "** Dealing turn", many("Ada checks\n")+"** Dealing turn"),
		with("pokerstars-stud.txt", "*** RIVER", many("Ada: checks\n")+"*** RIVER"),
	} {
		if got := v.ranked(t, ""); !strings.Contains(got, "is beyond the limit of 10000") {
			t.Errorf("%s: got %.200s", v.name, got)
		}
	}
}
