package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/checkpoint"
)

// A resultsCase has the text of some files, and the rows that they give with spaces between, or a part of the error after "!".
type resultsCase struct {
	name, columns string
	files         []string
	want          string
}

// checkResults also reads the files in the other order, and each of them twice.
func checkResults(t *testing.T, job dealsJob, config Config, cases []resultsCase) {
	for _, c := range cases {
		dir := t.TempDir()
		var files, copies []string
		for i, text := range c.files {
			files, copies = append(files, writeFile(t, dir, fmt.Sprint("T100000", i), text)), append(copies, writeFile(t, dir, fmt.Sprint("copy of T100000", i), text))
		}
		slices.Reverse(copies)
		for _, config.Inputs = range [][]string{files, slices.Concat(copies, files)} {
			config.Columns, config.Format = strings.Fields(cmp.Or(c.columns, "finish name")), "csv"
			out, _, err := job.toString(config)
			_, rows, _ := strings.Cut(out, "\n")
			got := strings.ReplaceAll(strings.TrimSpace(rows), "\n", " ")
			if reason, fails := strings.CutPrefix(c.want, "!"); fails != (err != nil) || fails && !strings.Contains(err.Error(), reason) || !fails && got != c.want {
				t.Errorf("%s, from %d files:\ngot  %s (%v)\nwant %s", c.name, len(config.Inputs), got, err, c.want)
			}
		}
	}
}

const (
	starsHead   = "PokerStars Tournament #7, No Limit Hold'em\nBuy-In: $4.50/$0.50 USD\n"
	starsStart  = "Tournament started 2026/03/01 20:00:00 CET [2026/03/01 14:00:00 ET]\n"
	starsEnd    = "Tournament finished 2026/03/01 22:00:00 CET [2026/03/01 16:00:00 ET]\n"
	starsFinal  = starsHead + "3 players\n" + starsStart + starsEnd + "  1: Ada (Canada), $9.00 (66%)\n  2: Ben (x) (Korea (South)), $4.50 (33%)\n  3: Cy (Peru),\n"
	winamaxHead = "Winamax Poker - Tournament summary : Kill (the) Fish(88)\nPlayer : Ada\nBuy-In : 4.50€ + 0.50€\nRegistered players : 40\nTournament started 2026/03/01 20:00:00 UTC\n"
	head888     = "***** Cassava Tournament Summary *****\nTournament ID: 9\n"
	ggHead      = "Tournament #50005, Bounty Hunters $5.40, Hold'em No Limit\nBuy-in: $2.5+$0.4+$2.5\n900 Players\nTotal Prize Pool: $4,500\nTournament started 2026/03/01 20:00:00\n"
	paidColumns = "finish name entrants buy_in prize currency"
)

func TestSummaries(t *testing.T) {
	one := func(text string) []string { return []string{text} }
	checkResults(t, Results, Config{}, []resultsCase{
		{"a list", paidColumns, one(starsFinal), "1,Ada,3,5,9,USD 2,Ben (x),3,5,4.50,USD 3,Cy,3,5,0,USD"},
		{"its start", "site tournament time", one(starsHead + "1 players\n" + starsStart + "  1: Ada (Canada), $9\n"), "pokerstars,7,2026-03-01T19:00:00Z"},
		{"the owner's lines", "name hero buy_in bounties knockouts", one(starsFinal + "You finished in 3rd place (eliminated at hand #1).\n" +
			"You made 2 rebuys and 1 addon for a total of USD 13.50.\nYou collected 2 bounties for a total of USD 3.00.\n"), "Ada,false,5,, Ben (x),false,5,, Cy,true,18.50,3,2"},
		{"a re-entry", "finish name entry last_entry", one(starsHead + "3 players\n  1: Ada [2] (Canada), $9\n  2: Ben (Peru),\n  3: Ada (Canada),\n"), "1,Ada,2,true 2,Ben,1,true 3,Ada,1,false"},
		{"players who are still in", "finish name prize", one(starsHead + "3 players\n  1: Ada (Canada), still playing\n  2: Ben (Peru), still playing\n  3: Cy (Peru),\n"), "3,Cy,0 ,Ada, ,Ben,"},
		{"an earlier list", "finish name", []string{starsHead + "2 players\n  1: Ada (Canada), still playing\n  2: Cy (Peru),\n", starsFinal}, "1,Ada 2,Ben (x) 3,Cy"},
		{"tickets", "name prize ticket", one(starsHead + "4 players\nTarget Tournament #8 Buy-In: $100.00/$9.00 USD\n  1: Ada (Peru), (qualified for the target tournament)\n" +
			"  2: Ben (Peru), $50 Entry\n  3: Cy (Peru), Sunday Million ticket\n  4: Di (Peru),\n"), "Ada,109,true Ben,50,true Cy,,true Di,0,false"},
		{"points pay for dollars", "buy_in prize currency", one("PokerStars Tournament #7, Razz\nBuy-In: 100 FPP\n2 players\n  1: Ada (Peru), $5\n  2: Ben (Peru),\n"), ",5,USD 100,0,FPP"},
		{"an e-mail", paidColumns, one(starsHead + "10 players\n\nDear Ada,\n\nYou finished the tournament in 2nd place. A USD 0.90 award has been credited to your account.\n"), "2,Ada,10,5,0.90,USD"},
		{"a list that is cut", "", one(starsHead + "3 players\n  1: Ada (Canada), $9\n"), "!cut short after 1 of its 3 players"},
		{"a line about money", "", one(starsFinal + "You were granted $5.\n"), "!line 9 is not understood"},
		{"a list that is too long", "", one(starsHead + strings.Repeat("  1: Ada (Canada), $9\n", 200_000)), "!limit of 4 MiB"},

		{"Winamax", "site tournament " + paidColumns, one(winamaxHead + "You finished in 3rd place\nYou won 12.50€\n"), "winamax,88,3,Ada,40,5,12.50,EUR"},
		{"Winamax with all prizes", "prize bounties ticket", one(winamaxHead + "You finished in 1st place\nYou won 9.58€ + Ticket 5€ + Bounty 4.07€\n"), "14.58,4.07,true"},
		{"Winamax's re-entry", "finish entry prize", []string{winamaxHead + "You finished in 31st place\n", winamaxHead + "You finished in 2nd place\nYou won 20€\n"}, "2,2,20 31,1,0"},
		{"Winamax's rebuys", "buy_in", one(winamaxHead + "Rebuy cost : 4.50€ + 0€\nAddon cost : 2€ + 0€\nYour rebuys : 2\nYour addons : 1\nYou finished in 9th place\n"), "16"},
		{"Winamax names nobody", "", one(strings.Replace(winamaxHead, "Player : Ada\n", "", 1) + "You finished in 9th place\n"), "9,Hero"},
		{"Winamax is cut in the prize", "", one(winamaxHead + "You finished in 1st place\nYou won 5"), "!cut short"},
		{"Winamax is cut before the finish", "", one(winamaxHead), "!cut short"},

		{"888", paidColumns, one(head888 + "Buy-In: 1,80 € + 0,20 €\nRebuy: 1,80 €\nAdd-On: 1 €\nAda performed 2 rebuys\nAda performed 1 add-ons\nAda finished 7/254 and won 1 050,80 €\n"), "7,Ada,254,6.60,1050.80,EUR"},
		{"888 with play money", paidColumns, one(head888 + "Buy-In: 10 + 1\nAda finished 39/175"), "39,Ada,175,11,0,play"},

		{"GGPoker", paidColumns, one(ggHead + "12th : Hero, $45.5\nYou finished the tournament in 12th place.\nYou made 1 re-entries and received a total of $45.5.\n"), "12,Hero,900,5.40,45.50,USD ,Hero,900,5.40,0,USD"},
		{"GGPoker's next day", "finish name prize", one(ggHead + "3rd : Hero, 0 chips\nYou have advanced to Day2 with 90,000 chips.\n"), ",Hero,"},

		{"two sites with one number", "site finish", []string{head888 + "Ada finished 3/6\n", strings.Replace(winamaxHead, "(88)", "(9)", 1) + "You finished in 4th place\n"}, "winamax,4 888,3"},
	})
}

// allIn returns a deal in which the first player wins all the chips of the next few. Each seat is a name and a stack.
func allIn(number, losers int, seats, lines string) string {
	fields := strings.Fields(seats)
	text := fmt.Sprintf("PokerStars Hand #%d: Tournament #7, $4.50+$0.50 USD Hold'em No Limit - Level I (1/2) - 2026/03/01 20:%02[1]d:00 UTC\nTable 'T' 6-max Seat #1 is the button\n", number)
	stacks, bet := make([]int, len(fields)/2), 0
	for i := range stacks {
		_, _ = fmt.Sscan(fields[2*i+1], &stacks[i])
		if text += fmt.Sprintf("Seat %d: %s (%d in chips)\n", i+1, fields[2*i], stacks[i]); i > 0 && i <= losers {
			bet = max(bet, stacks[i])
		}
	}
	text += fmt.Sprintf("*** HOLE CARDS ***\n%s: bets %d\n", fields[0], bet)
	pot, shows, summary := bet, fields[0]+": shows [As Ah]\n", ""
	for i := 1; i < len(stacks); i++ {
		if i > losers {
			text, summary = text+fields[2*i]+": folds\n", summary+fmt.Sprintf("Seat %d: %s folded before Flop\n", i+1, fields[2*i])
			continue
		}
		text, pot = text+fmt.Sprintf("%s: calls %d\n", fields[2*i], stacks[i]), pot+stacks[i]
		cards := []string{"Ks Kh", "Qs Qh"}[i-1]
		shows += fmt.Sprintf("%s: shows [%s]\n", fields[2*i], cards)
		summary += fmt.Sprintf("Seat %d: %s showed [%s] and lost\n", i+1, fields[2*i], cards)
	}
	return text + "*** FLOP *** [2c 7d 9h]\n*** TURN *** [2c 7d 9h] [Js]\n*** RIVER *** [2c 7d 9h Js] [3s]\n*** SHOW DOWN ***\n" + shows +
		fmt.Sprintf("%s collected %d from pot\n%s*** SUMMARY ***\nTotal pot %[2]d | Rake 0\nSeat 1: %[1]s showed [As Ah] and won (%[2]d)\n%[4]s\n\n", fields[0], pot, lines, summary)
}

func TestResultsOfHistories(t *testing.T) {
	first, last := allIn(1, 1, "Ada 100 Cy 100 Ben 100", ""), allIn(9, 1, "Ada 200 Ben 100", "")
	night := readFile(t, "../docs/examples/nights/march-20.csv")
	lines := strings.SplitAfter(night, "\n")
	halftime := lines[0] + strings.Join(lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "ending hand #2") }):], "")
	const session = `<session sessioncode="1"><general><gametype>Holdem NL</gametype><tablename>Twister, 55, 55</tablename><nickname>Ada</nickname><tournamentname>Twister</tournamentname>
<tournamentcurrency>EUR</tournamentcurrency><place>2</place><buyin>€1,86 + €0,14</buyin><win>€3</win></general><game gamecode="1"><general><startdate>2026-03-01 20:00:00</startdate><players>
<player seat="1" name="Ada" chips="500" win="0" bet="10"/><player seat="2" name="Ben" chips="500" win="30" bet="20"/></players></general>
<round no="0"><action no="1" player="Ada" type="1" sum="10"/><action no="2" player="Ben" type="2" sum="20"/></round><round no="1"><action no="3" player="Ada" type="0" sum="0"/></round></game></session>`
	const open = `{"ohh": {"site_name": "Club", "game_number": "1", "game_type": "Holdem", "tournament": true,
"tournament_info": {"tournament_number": "4", "currency": "USD", "buyin_amount": 8, "fee_amount": 1, "bounty_fee_amount": 2},
"tournament_bounties": [{"player_id": 1, "bounty_won": 2}], "tournament_rebuys": [{"player_id": 0, "amount": 8}],
"players": [{"id": 0, "name": "Ada", "starting_stack": 20}, {"id": 1, "name": "Ben", "starting_stack": 20}],
"rounds": [{"street": "Preflop", "actions": [{"player_id": 0, "action": "Post SB", "amount": 1}, {"player_id": 1, "action": "Post BB", "amount": 2}, {"player_id": 0, "action": "Fold"}]}],
"pots": [{"amount": 2, "rake": 0, "player_wins": [{"player_id": 1, "win_amount": 2}]}]}}`
	const bovada = `Bovada Hand #1: HOLDEM Tournament #3 TBL#1, No Limit- Level 1 (10/20) - 2026-03-01 20:00:00
Seat 1: Big Blind (20 in chips)
Seat 2: Dealer [ME] (20 in chips)
Dealer [ME] : Small Blind 10
Big Blind : Big blind 20
*** HOLE CARDS ***
Big Blind : Card dealt to a spot [As Ah]
Dealer [ME] : Card dealt to a spot [Ks Kh]
Dealer [ME] : All-in 10
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
Big Blind : Hand Result 40
*** SUMMARY ***
Total Pot(40)

`
	oldWinning := strings.Replace(readFile(t, "../codec/internal/history/testdata/wpn-old.txt"), "Alder", "Daily, Table 1", 1)
	checkResults(t, Results, Config{}, []resultsCase{
		{"two files", "finish name entrants knockouts", []string{last, first}, "1,Ada,3,2 2,Ben,3,0 3,Cy,3,0"},
		{"no end", "finish name entrants", []string{first}, ",Ada, ,Ben, ,Cy,"},
		{"equal stacks share a place", "", []string{allIn(1, 2, "Ada 100 Cy 100 Ben 100", "")}, "1,Ada 2,Ben 2,Cy"},
		{"the larger stack finishes higher", "", []string{allIn(1, 2, "Ada 100 Ben 60 Cy 80", "")}, "1,Ada 2,Cy 3,Ben"},
		{"a rebuy", "finish name entry buy_in", []string{allIn(1, 1, "Ada 100 Cy 100 Ben 100", "Cy re-buys and receives 100 chips for $4.50\n"), allIn(2, 1, "Ada 200 Ben 100 Cy 100", ""), allIn(3, 1, "Ada 300 Cy 100", "")},
			"1,Ada,1,5 2,Cy,1,9.50 3,Ben,1,5"},
		{"a re-entry", "finish name entry", []string{allIn(1, 1, "Ada 100 Cy 100 Ben 100", "Cy finished the tournament\n"), allIn(2, 1, "Ada 200 Ben 100 Cy 100", ""), allIn(3, 1, "Ada 300 Cy 100", "")},
			"1,Ada,1 2,Cy,2 3,Ben,1 4,Cy,1"},
		{"a split bounty", "name bounties", []string{allIn(1, 1, "Ada 100 Cy 100 Ben 100", "Ada, Ben split the $0.25 bounty for eliminating Cy\n"), allIn(2, 1, "Ada 200 Ben 100", "Ada wins the $1 bounty for eliminating Ben\n")},
			"Ada,1.13 Ben,0.12 Cy,0"},
		{"prizes in rupees", "finish prize", []string{allIn(9, 1, "Ada 200 Ben 100", "Ben finished the tournament in 2nd place and received ₹1520 .35.\nAda wins the tournament and receives ₹3040 .70 - congratulations!\n")}, "1,3040.70 2,1520.35"},
		{"a list has other names", "finish name knockouts", []string{first + last, starsFinal}, "1,Ada,2 2,Ben (x), 3,Cy,0"},
		{"a table counts before the deals", "finish name prize", []string{first + last, "tournament,name,finish,prize\n7,Ben,1,8\n7,Ada,1,7\n"}, "1,Ada,7 1,Ben,8 ,Cy,"},
		{"a table of one row is no field", "name entrants", []string{allIn(5, 1, "Ada 700 Cy 200 Ben 50", ""), "tournament,name,finish\n7,Cy,2\n"}, "Cy, Ada, Ben,"},

		{"PokerNow, saved twice", "tournament finish name", []string{halftime, night}, "20260320-203956,1,Cy 20260320-203956,2,Ada 20260320-203956,3,Ben 20260320-203956,4,Eli"},
		{"PokerNow with no end", "", []string{halftime}, ",Ada ,Ben ,Cy ,Eli"},
		{"PokerNow with two Adas", "", []string{strings.ReplaceAll(night, "Ben @", "Ada @")}, "1,Cy 2,Ada @ k3Jd81xQpA 3,Ada @ Zr7mW2cLe4 4,Eli"},
		{"PokerNow with a name in another case", "", []string{night, "tournament,name,finish\n20260320-203956,ada,2\n"}, `!"Ada" and "ada" are spelled almost alike`},
		{"iPoker", "tournament finish name buy_in prize currency", []string{session}, "55,2,Ada,2,3,EUR 55,,Ben,2,,EUR"},
		{"Open Hand History", "name buy_in bounties", []string{open}, "Ada,19,0 Ben,11,2"},
		{"Bovada", "finish name entrants", []string{bovada}, "2,Hero,2"},
		{"two tournaments with no number", "tournament name", []string{oldWinning, strings.NewReplacer("602", "702", "2016/5/6", "2016/5/7").Replace(oldWinning)}, "Daily,Ada Daily,Ben Daily,Ada Daily,Ben"},
	})
}

func TestResultsOfTables(t *testing.T) {
	table := func(more string, rows ...string) (files []string) {
		for _, text := range rows {
			files = append(files, "tournament,name,finish"+more+"\n"+strings.ReplaceAll(text, "; ", "\n")+"\n")
		}
		return files
	}
	checkResults(t, Results, Config{}, []resultsCase{
		{"places as people write them", "finish name entrants", table("", "W,Ada,1st; W,Ben,T2; W,Cy,=2; W,Di,4.; W,Eli,"), "1,Ada,5 2,Ben,5 2,Cy,5 4,Di,5 ,Eli,5"},
		{"Week 2 is before Week 10", "tournament", table("", "Week 10,Ada,1; Week 2,Ada,1"), "Week 2 Week 10"},
		{"a date and a time", "time", table(",date,time", "W,Ada,1,2026-03-06,20:15"), "2026-03-06T20:15:00Z"},
		{"the names of months", "time", table(",date", `A,Ada,1,6-Mar-26; B,Ada,1,7 March 2026; C,Ada,1,"Mar 8, 2026"`), "2026-03-06T00:00:00Z 2026-03-07T00:00:00Z 2026-03-08T00:00:00Z"},
		{"a log of one's own finishes", "finish entrants", table("", "A,Ada,56; B,Ada,1"), "56, 1,"},
		{"an older copy", "finish name knockouts", table(",knockouts", "W,Ada,,1; W,Ben,,0; W,Cy,3,0", "W,Ada,1,2; W,Ben,2,0; W,Cy,3,0"), "1,Ada,2 2,Ben,0 3,Cy,0"},
		{"amounts", "buy_in prize ticket currency", table(",Buy-In,prize", `W,Ada,1,$20,"$1,200"; W,Ben,2,$20,$50 + ticket; W,Cy,3,$20,Main ticket`), "20,1200,false,USD 20,50,true,USD 20,,true,USD"},
		{"German amounts", "buy_in prize currency", []string{"Tournament;Name;Finish;Buy In;Prize\nW;Ada;1;12,50 €;1.200,00 €\n"}, "12.50,1200,EUR"},
		{"a column of the table", "name club", table(",club", "W,Ada,1,North; W,Ben,2,South"), "Ada,North Ben,South"},
		{"two players of a site", "", table(",site", "W,Ada,1,x; W,ada,2,x"), "1,Ada 2,ada"},

		{"no finish", "", table("", "W,Ada,out"), `!column "finish": "out" is not a whole number`},
		{"no tournament", "", table("", ",Ada,1"), "!the tournament is empty"},
		{"too few entrants", "", table(",entrants", "W,Ada,12,5"), "!only 5 entrants"},
		{"decimals or thousands", "", table(",prize", "W,Ada,1,1.200"), "!could have decimals or thousands"},
		{"points with three decimals", "", []string{"tournament;name;finish;points\nW;Ada;1;17,321\n"}, "!could have decimals or thousands"},
		{"no ticket", "", table(",prize", "W,Ada,1,no ticket"), "!is not a prize"},
		{"two currencies in a row", "", table(",buy_in,prize", "W,Ada,1,$5,€9"), "!the rest of the row is in USD"},

		{"a corrected finish", "", table("", "W,Ada,1; W,Ben,2; W,Cy,3", "W,Ada,1; W,Cy,2; W,Ben,3"), "! in one table and "},
		{"a corrected prize", "", table(",prize", "W,Ada,1,60", "W,Ada,1,40"), `!"Ada": prize is`},
		{"corrected entrants", "", table(",entrants", "W,Ada,1,9; W,Ben,2,8"), "!8 entrants in one row and 9 in another"},
		{"two seasons", "name season", table(",season", "W,Ada,1,2025", "W,Ada,1,2026"), "!differ in a column"},
		{"two seasons in one file", "", table("", "W,Ada,1; W,Ben,2; W,Ada,1; W,Cy,2"), "!two first and two second places"},
		{"each Friday", "", table(",date", "Friday,Ada,3,2026-03-06; Friday,Ada,3,2026-03-13"), "!a name of its own"},
		{"two on one evening", "", table(",time", "W,Ada,1,2026-03-06 20:00; W,Ben,1,2026-03-06 23:00"), "!it has a winner at"},
		{"a name in two cases", "", table("", "A,Ada,1; B,ada,1"), "!are spelled almost alike"},
		{"an accent in two forms", "", table("", "A,Zo\u00eb,1; B,Zoe\u0308.,1"), "!are spelled almost alike"},
		{"a tournament in two cases", "", table("", "W2,Ada,1; w2,Ben,2"), "!are spelled almost alike"},
	})

	mixed := table(",buy_in,prize", "A,Ada,1,$5,$9; B,Ada,1,€5,€7; C,Ben,1,$5,$20")
	checkResults(t, Results, Config{By: "profit", Top: 1}, []resultsCase{{"the best in each currency", "currency name profit", mixed, "EUR,Ada,2 USD,Ben,15"}})
	checkResults(t, League, Config{}, []resultsCase{
		{"all totals", "name tournaments entries titles cashes points prizes bounties knockouts profit roi", table(",buy_in,prize,bounties,knockouts", "W,Ada,1,10,25,5,2; W,Ben,2,10,,0,0; W,Ada,3,10,,0,1"),
			"Ada,1,2,1,1,27.32,25,5,3,10,50.00 Ben,1,1,0,0,12.25,0,0,0,-10,-100.00"},
		{"the table's points", "name points", table(",points", "W,Ada,1,10; W,Ben,2,5; W,Cy,3,"), "Ada,10.00 Ben,5.00 Cy,0.00"},
		{"two currencies", "name prizes", mixed, "!--group-by currency"},
	})
	checkResults(t, League, Config{Points: "ln(1 + buy_in) + (knockouts ?? 0)"}, []resultsCase{{"empty cells", "name points", table(",buy_in,knockouts", "W,Ada,1,0,2; W,Ben,2,0,; W,Cy,3,,"), "Ada,2.00 Ben,0.00 Cy,"}})
	aliases := writeFile(t, t.TempDir(), "aliases.csv", "ada,Ada\n")
	checkResults(t, League, Config{Aliases: aliases}, []resultsCase{{"an alias", "name titles", table("", "A,Ada,1; B,ada,1"), "Ada,2"}})
}

func TestResultsReadWhatTheyWrite(t *testing.T) {
	_, files := newLeague(t, t.TempDir(), 9)
	want, _ := dealsJob(Results).text(t, Config{Inputs: files})
	for _, extension := range []string{".csv", ".jsonl", ".parquet", ".xlsx"} {
		written := filepath.Join(t.TempDir(), "results"+extension)
		_, err := Results(t.Context(), Config{Inputs: files, Output: written})
		must(t, err)
		if got, _ := dealsJob(Results).text(t, Config{Inputs: []string{written}}); got != want {
			t.Errorf("%s: got\n%swant\n%s", extension, got, want)
		}
	}
}

func TestResultsAndLeaguesResume(t *testing.T) {
	_, files := newLeague(t, t.TempDir(), 20)
	for name, job := range map[string]dealsJob{"results": Results, "league": League} {
		want, _ := job.text(t, Config{Inputs: files})
		for _, saves := range []int{2, 5} {
			config := Config{Inputs: files, Checkpoint: t.TempDir(), resize: tiny}
			interrupted := config
			interrupted.Format = "csv"
			interrupted.fs, _ = failing(saves, syscall.EIO, func(op, path string) bool { return op == "rename" && filepath.Base(path) == checkpoint.Progress })
			if _, _, err := job.toString(interrupted); !errors.Is(err, syscall.EIO) {
				t.Fatalf("%s was not interrupted: %v", name, err)
			}
			if got, summary := job.text(t, config); got != want || summary.Resumed == 0 {
				t.Errorf("%s: got %+v\n%s", name, summary, got)
			}
		}
	}
}
