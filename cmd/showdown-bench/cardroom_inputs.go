//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/showdown/showdown/engine"
)

// A roomDeal is three of a million players, at one of a thousand tables.
type roomDeal struct {
	id, room int
	at       time.Time
	stake    string
	board    string
	players  [3]roomPlayer
}

type roomPlayer struct {
	name, hand, category string
	class                engine.Class
}

// eachDeal always gives the same deals, which span 30 days.
func eachDeal(count int, v variant, visit func(*roomDeal) error) error {
	random := rand.New(rand.NewPCG(1, 2))
	var deck []string
	for card := range 52 {
		deck = append(deck, engine.NewCard(engine.Rank(2+card/4), engine.Suit(card%4)).String())
	}
	for number := range count {
		for i := range 11 {
			j := i + random.IntN(len(deck)-i)
			deck[i], deck[j] = deck[j], deck[i]
		}
		d := roomDeal{
			id: 250_000_000_000 + 7*number, room: random.IntN(1000), stake: []string{"0.5", "1", "2", "5", "10"}[random.IntN(5)],
			at:    time.Date(2026, 3, 1, 0, 0, number*30*24*60*60/count, 0, time.UTC),
			board: deck[6] + deck[7] + deck[8] + deck[9] + deck[10],
		}
		for i := range d.players {
			hand := deck[2*i] + deck[2*i+1]
			class, _ := holdemRules.Score([]byte(hand), []byte(d.board)) // these are seven cards of one deck
			d.players[i] = roomPlayer{v.name(random.IntN(1_000_000)), hand, holdemRules.Category(class), class}
		}
		if err := visit(&d); err != nil {
			return err
		}
	}
	return nil
}

func roomInput(name string, v variant, records int, extension string, scored bool) input {
	if scored {
		name = "scored-" + name
	}
	return input{name: fmt.Sprintf("%s-%s%d.%s", name, v.namesTag(), records, extension), peerOnly: scored}
}

// roomsAs gives one row for each player. DuckDB writes the formats other than CSV.
func roomsAs(format string) func(*bench, variant, int, bool) []input {
	return func(b *bench, v variant, records int, scored bool) []input {
		rows := roomInput("rooms", v, records, "csv", scored)
		rows.write = func(w *bufio.Writer) error { return writeRooms(w, v, records, scored) }
		if format == "csv" {
			return v.apply(b, []input{rows})
		}
		copied := roomInput("rooms", v, records, format, scored)
		copied.shell = fmt.Sprintf(`%q -c "COPY (FROM '%s') TO '/dev/stdout' (FORMAT %s)"`, b.duckdb, rows.name, format)
		return v.apply(b, []input{rows, copied})
	}
}

func writeRooms(w *bufio.Writer, v variant, records int, scored bool) error {
	header := "deal,room,name,hand,board"
	if scored {
		header += ",category,class"
	}
	_, _ = w.WriteString(header + "\n")
	return eachDeal(records/3, v, func(d *roomDeal) error {
		for _, p := range d.players {
			_, _ = fmt.Fprintf(w, "%d,room_%d,%s,%s,%s", d.id, d.room, p.name, p.hand, d.board)
			if scored {
				_, _ = fmt.Fprintf(w, ",%s,%d", p.category, p.class)
			}
			_ = w.WriteByte('\n')
		}
		return nil
	})
}

// roomEvents gives one line of JSON for each deal.
func roomEvents(b *bench, v variant, records int, scored bool) []input {
	events := roomInput("events", v, records, "jsonl", scored)
	events.write = func(w *bufio.Writer) error {
		return eachDeal(records/3, v, func(d *roomDeal) error {
			_, _ = fmt.Fprintf(w, `{"deal":%d,"time":"%s","room":"room_%d","stake":%s,"board":"%s","players":`,
				d.id, d.at.Format(time.RFC3339), d.room, d.stake, d.board)
			for i, p := range d.players {
				_, _ = fmt.Fprintf(w, `%c{"name":"%s","hand":"%s"`, "[,,"[i], p.name, p.hand)
				if scored {
					_, _ = fmt.Fprintf(w, `,"class":%d`, p.class)
				}
				_ = w.WriteByte('}')
			}
			_, err := w.WriteString("]}\n")
			return err
		})
	}
	return v.apply(b, []input{events})
}

// smallHistories compares a folder of one deal a file with the same deals in one file.
func (b *bench) smallHistories() workload {
	count := b.records / 200
	folder := fmt.Sprint("histories-", count)
	joined := input{name: folder + ".phhs", write: func(w *bufio.Writer) error {
		if err := os.MkdirAll(filepath.Join(b.dir, folder), 0o777); err != nil {
			return err
		}
		return eachDeal(count, variant{}, func(d *roomDeal) error {
			_, _ = fmt.Fprintf(w, "[%d]\n%s\n", d.id, d.asPHH())
			return os.WriteFile(filepath.Join(b.dir, folder, fmt.Sprint(d.id, ".phh")), d.asPHH(), 0o666)
		})
	}}
	return workload{name: "Histories of one deal each", inputs: []input{joined}, programs: []program{
		b.rank("showdown", folder), b.rank("showdown, as one file", joined.name),
		apart(shell("cat", "find "+folder+" -type f -exec cat {} + >/dev/null")),
	}}
}

func (d *roomDeal) asPHH() []byte {
	a, b, c := &d.players[0], &d.players[1], &d.players[2]
	const checks = "'p1 cc', 'p2 cc', 'p3 cc'"
	return fmt.Appendf(nil, `variant = 'NT'
ante_trimming_status = true
antes = [0, 0, 0]
blinds_or_straddles = [50, 100, 0]
min_bet = 100
starting_stacks = [10000, 10000, 10000]
actions = ['d dh p1 %s', 'd dh p2 %s', 'd dh p3 %s', 'p3 cbr 225', 'p1 cc', 'p2 cc', 'd db %s', %[7]s, 'd db %[5]s', %[7]s, 'd db %[6]s', %[7]s, 'p1 sm %[1]s', 'p2 sm %[2]s', 'p3 sm %[3]s']
hand = %[8]d
table = 'room_%d'
players = ['%s', '%s', '%s']
`, a.hand, b.hand, c.hand, d.board[:6], d.board[6:8], d.board[8:], checks, d.id, d.room, a.name, b.name, c.name)
}
