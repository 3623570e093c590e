package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A playedTournament is a model of one that is played to its end at tables of five.
type playedTournament struct {
	number    int
	deals     []playedDeal
	finish    map[string]int
	knockouts map[string]int
}

type playedDeal struct {
	text    string
	players []string
}

func playTournament(random *rand.Rand, number, entrants int) *playedTournament {
	p := &playedTournament{number: number, finish: map[string]int{}, knockouts: map[string]int{}}
	stacks, tables := map[string]int{}, make([][]string, (entrants+4)/5)
	for i, player := range random.Perm(40)[:entrants] {
		name := fmt.Sprint("player ", player)
		stacks[name], tables[i%len(tables)] = 10_000, append(tables[i%len(tables)], name)
	}
	for len(stacks) > 1 {
		table := &tables[random.IntN(len(tables))]
		random.Shuffle(len(*table), func(i, j int) { (*table)[i], (*table)[j] = (*table)[j], (*table)[i] })
		p.play(random, *table, stacks)
		*table = slices.DeleteFunc(*table, func(name string) bool { return stacks[name] == 0 })
		tables = balance(tables, len(stacks))
	}
	p.finish[tables[0][0]] = 1
	return p
}

func balance(tables [][]string, players int) [][]string {
	for {
		slices.SortStableFunc(tables, func(a, b []string) int { return len(a) - len(b) })
		from, to := &tables[len(tables)-1], &tables[0]
		switch {
		case len(tables[0]) == 0:
			tables = tables[1:]
			continue
		case players <= 5*(len(tables)-1):
			from, to = &tables[0], &tables[1]
		case len(*from)-len(*to) < 2:
			return tables
		}
		*to, *from = append(*to, (*from)[0]), (*from)[1:]
	}
}

// play lets the first player win some or all chips of the next one or two.
func (p *playedTournament) play(random *rand.Rand, seated []string, stacks map[string]int) {
	winner, losers, before := seated[0], seated[1:min(len(seated), 2+random.IntN(4)/3)], maps.Clone(stacks)
	var text, summary strings.Builder
	at := time.Date(2026, 3, 1+p.number%20, 20, 0, 30*len(p.deals), 0, time.UTC)
	fmt.Fprintf(&text, "PokerStars Hand #%d: Tournament #%d, $10+$1 USD Hold'em No Limit - Level I (1/2) - %s UTC\nTable 'T' 5-max Seat #1 is the button\n",
		10_000*p.number+len(p.deals), p.number, at.Format("2006/01/02 15:04:05"))
	for i, name := range seated {
		fmt.Fprintf(&text, "Seat %d: %s (%d in chips)\n", i+1, name, stacks[name])
	}
	bet := min(stacks[winner], slices.Max([]int{stacks[losers[0]], stacks[losers[len(losers)-1]]}))
	if random.IntN(3) > 0 {
		bet = 1 + random.IntN(bet)
	}
	fmt.Fprintf(&text, "*** HOLE CARDS ***\n%s: bets %d\n", winner, bet)
	pot, shows := bet, winner+": shows [As Ah]\n"
	for i, name := range seated[1:] {
		if i >= len(losers) {
			fmt.Fprintf(&text, "%s: folds\n", name)
			fmt.Fprintf(&summary, "Seat %d: %s folded before Flop\n", i+2, name)
			continue
		}
		call, cards := min(bet, stacks[name]), []string{"Ks Kh", "Qs Qh"}[i]
		fmt.Fprintf(&text, "%s: calls %d\n", name, call)
		fmt.Fprintf(&summary, "Seat %d: %s showed [%s] and lost\n", i+2, name, cards)
		pot, stacks[name], shows = pot+call, stacks[name]-call, fmt.Sprintf("%s%s: shows [%s]\n", shows, name, cards)
	}
	fmt.Fprintf(&text, "*** FLOP *** [2c 7d 9h]\n*** TURN *** [2c 7d 9h] [Js]\n*** RIVER *** [2c 7d 9h Js] [3s]\n*** SHOW DOWN ***\n%s%s collected %d from pot\n"+
		"*** SUMMARY ***\nTotal pot %[3]d | Rake 0\nSeat 1: %[2]s showed [As Ah] and won (%[3]d)\n%s\n", shows, winner, pot, summary.String())
	stacks[winner] += pot - bet
	maps.DeleteFunc(stacks, func(_ string, stack int) bool { return stack == 0 })
	for i, name := range losers {
		if other := losers[len(losers)-1-i]; stacks[name] == 0 {
			p.finish[name], p.knockouts[winner] = len(stacks)+1, p.knockouts[winner]+1
			if stacks[other] == 0 && before[other] > before[name] {
				p.finish[name]++
			}
		}
	}
	p.deals = append(p.deals, playedDeal{text.String(), slices.Clone(seated)})
}

func (p *playedTournament) history(has func(playedDeal) bool) (text string) {
	for _, d := range p.deals {
		if has == nil || has(d) {
			text += d.text
		}
	}
	return text
}

func (p *playedTournament) inOrder() []string {
	return slices.SortedFunc(maps.Keys(p.finish), func(a, b string) int { return cmp.Or(p.finish[a]-p.finish[b], cmp.Compare(a, b)) })
}

// summary pays the whole pool to the winner.
func (p *playedTournament) summary() string {
	text := fmt.Sprintf("PokerStars Tournament #%d, No Limit Hold'em\nBuy-In: $10.00/$1.00 USD\n%d players\n", p.number, len(p.finish))
	for _, name := range p.inOrder() {
		if text += fmt.Sprintf("  %d: %s (Canada), ", p.finish[name], name); p.finish[name] == 1 {
			text += fmt.Sprintf("$%d.00 (100%%)", 10*len(p.finish))
		}
		text += "\n"
	}
	return text
}

func (p *playedTournament) rows() (text string) {
	for _, name := range p.inOrder() {
		text += fmt.Sprintf("%d,%s,%d\n", p.number, name, p.finish[name])
	}
	return text
}

func TestTheOrderOfEliminationOfAllTablesGivesEveryFinish(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for number := range 40 {
		p := playTournament(random, 1+number, 2+random.IntN(22))
		random.Shuffle(len(p.deals), func(i, j int) { p.deals[i], p.deals[j] = p.deals[j], p.deals[i] })
		want := "finish,name,entrants,buy_in,knockouts\n"
		for _, name := range p.inOrder() {
			want += fmt.Sprintf("%d,%s,%d,11,%d\n", p.finish[name], name, len(p.finish), p.knockouts[name])
		}
		sources := slices.Concat(named("all.txt", p.history(nil)), named("some.txt", p.history(func(playedDeal) bool { return random.IntN(3) == 0 })))
		if got, _ := dealsJob(Results).text(t, Config{Sources: sources, Columns: strings.Fields("finish name entrants buy_in knockouts"), resize: tiny}); got != want {
			t.Fatalf("tournament %d: got\n%swant\n%s", number, got, want)
		}
	}
}

// A history lacks the other tables, and may lack some deals of its own.
func TestAHistoryThatLacksDealsGivesNoWrongFinish(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var text strings.Builder
	var all []*playedTournament
	for number := range 600 {
		p := playTournament(random, 1+number, 3+random.IntN(16))
		hero, lost := p.inOrder()[random.IntN(3)], number%3*6
		text.WriteString(p.history(func(d playedDeal) bool { return slices.Contains(d.players, hero) && random.IntN(100) >= lost }))
		all = append(all, p)
	}
	placed, unplaced := 0, 0
	for _, r := range typedRows(t, ResultRows, Config{Sources: named("hero.txt", text.String())}) {
		number, _ := strconv.Atoi(r.Tournament)
		switch p := all[number-1]; {
		case r.Entrants != nil && *r.Entrants != len(p.finish):
			t.Errorf("tournament %d has %d entrants, and not %d", number, len(p.finish), *r.Entrants)
		case r.Finish == nil:
			unplaced++
		case *r.Finish != p.finish[r.Name]:
			t.Errorf("tournament %d: %s finished %d, and not %d", number, r.Name, p.finish[r.Name], *r.Finish)
		default:
			placed++
		}
	}
	if placed < 1000 || unplaced < 1000 {
		t.Errorf("%d entries have a finish, and %d have none", placed, unplaced)
	}
}

// newLeague writes each tournament as a history, a summary and a table's rows, or as some of those.
func newLeague(t *testing.T, dir string, tournaments int) (all []*playedTournament, files []string) {
	random, histories, summaries, table := rand.New(rand.NewPCG(5, 6)), "", "", "tournament,name,finish\n"
	for number := range tournaments {
		p := playTournament(random, 1+number, 2+random.IntN(12))
		if all = append(all, p); number%3 != 0 {
			histories += p.history(nil)
		}
		if number%3 != 1 {
			summaries += p.summary()
		}
		if number%2 == 0 {
			table += p.rows()
		}
	}
	return all, []string{writeFile(t, dir, "table.csv", table), writeFile(t, dir, "mixed.txt", summaries+histories+summaries), writeFile(t, dir, "histories.txt", histories)}
}

func TestALeagueEqualsItsModel(t *testing.T) {
	all, files := newLeague(t, t.TempDir(), 30)
	cents, titles := map[string][]int{}, map[string]int{}
	for _, p := range all {
		for name, finish := range p.finish {
			cents[name] = append(cents[name], int(math.Round(1000*math.Sqrt(float64(len(p.finish))/float64(finish)))))
			titles[name] += 1 / finish
		}
	}
	for _, config := range []Config{{}, {Best: 3}, {Best: 1, Points: "10 * sqrt(entrants / finish)", resize: tiny}, {Having: []string{"tournaments >= 6"}, resize: tiny}} {
		var want, got []string
		for name, scores := range cents {
			slices.SortFunc(scores, func(a, b int) int { return b - a })
			sum := 0
			for _, score := range scores[:min(len(scores), cmp.Or(config.Best, len(scores)))] {
				sum += score
			}
			if config.Having == nil || len(scores) >= 6 {
				want = append(want, fmt.Sprintf("%06d %s %d %d", 999_999-sum, name, len(scores), titles[name]))
			}
		}
		config.Inputs = files
		for _, r := range typedRows(t, LeagueRows, config) {
			got = append(got, fmt.Sprintf("%06d %s %d %d", 999_999-*r.Points/100, r.Name, r.Tournaments, *r.Titles))
		}
		if slices.Sort(want); !slices.Equal(got, want) || len(want) < 10 {
			t.Errorf("%+v: got\n%q, want\n%q", config, got, want)
		}
	}
}

func TestResultsAndLeaguesOnACluster(t *testing.T) {
	_, files := newLeague(t, t.TempDir(), 12)
	for _, c := range []struct {
		job    dealsJob
		config Config
	}{
		{Results, Config{Format: "csv"}},
		{Results, Config{Format: "csv", Top: 2, Window: "1w", Where: []string{"time != nil"}}},
		{League, Config{Format: "csv", Best: 2, Having: []string{"titles == 0"}, By: "profit"}},
		{Standings, Config{Format: "html", Columns: strings.Fields("name net bb_per_100 vpip wsd"), InputFormat: "pokerstars", Inputs: files[2:]}},
	} {
		if c.config.Inputs == nil {
			c.config.Inputs = files
		}
		if parts := c.job.checkLikeOneMachine(t, c.config, 5, t.TempDir()); len(strings.Join(parts, "")) < 200 {
			t.Errorf("%+v: got %q", c.config, parts)
		}
	}
}

// With tiny sizes, this tournament spans many batches of each sort.
func TestAFieldNeedNotFitInMemory(t *testing.T) {
	const entrants = 3000
	table, want := "tournament,name,finish\n", "finish,name,entrants\n"
	for finish := 1; finish <= entrants; finish++ {
		name := fmt.Sprint("p", finish*7919%entrants)
		table, want = table+fmt.Sprintf("big,%s,%d\n", name, finish), want+fmt.Sprintf("%d,%s,%d\n", finish, name, entrants)
	}
	if got, _ := dealsJob(Results).text(t, Config{Sources: named("big.csv", table), Columns: strings.Fields("finish name entrants"), Workers: 3, resize: tiny}); got != want {
		t.Errorf("got %.300s", got)
	}
}
