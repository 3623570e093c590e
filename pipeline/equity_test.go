package pipeline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/equity"
)

const ourColumns = "equity,win,tie,deals,error\n"

// randomSpots returns a table, and what it becomes. A few of the spots are large enough for several parts.
func randomSpots(t *testing.T, count int) (table, want string) {
	random := rand.New(rand.NewPCG(9, 9))
	table, want = "note,spot,hand,board\n", "note,spot,hand,board,"+ourColumns
	for number := range count {
		deck := deal.Holdem.Rules.Deck()
		random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		spot := equity.Spot{Board: deck[20:][:[]int{0, 3, 4, 5}[random.IntN(4)]]}
		var hands []string
		for i := range 2 + random.IntN(9) {
			hands = append(hands, deck[2*i].String()+deck[2*i+1].String())
		}
		if number%100 == 50 {
			hands, spot.Board = []string{"random", "22+ A2+:0.5"}, deck[:3]
		}
		for _, hand := range hands {
			r, err := equity.ParseRange(hand)
			must(t, err)
			spot.Hands = append(spot.Hands, r)
		}
		result, err := equity.Calculate(spot)
		must(t, err)
		for i, share := range result.Shares {
			row := fmt.Sprintf("n%d,%d,%s,%s", random.IntN(99), number%7, hands[i], strings.Trim(fmt.Sprint(spot.Board), "[]"))
			table, want = table+row+"\n", want+fmt.Sprintf("%s,%.9f,%.9f,%.9f,%v,0.000000000\n", row, share.Equity, share.Win, share.Tie, result.Deals)
		}
	}
	return table, want
}

func TestSpotsKeepTheirRowsWhateverTheWorkers(t *testing.T) {
	table, want := randomSpots(t, 300)
	for _, config := range []Config{{}, {Workers: 1}, {Workers: 5, resize: tiny}} {
		var last Progress
		config.Sources, config.Format, config.Progress = named("spots.csv", table), "csv", func(p Progress) { last = p }
		got, summary, err := dealsJob(Equity).toString(config)
		rows := int64(strings.Count(table, "\n") - 1)
		if err != nil || got != want || summary.Read != rows || summary.Written != rows {
			t.Fatalf("%d workers: %v, %+v\n%.300s\nwant\n%.300s", config.Workers, err, summary, got, want)
		}
		if last.Phase != "equity" || last.Done != last.Total || last.Total <= 300 {
			t.Errorf("the progress ends at %+v", last)
		}
	}
}

func TestSpotsInEveryTableFormat(t *testing.T) {
	dir := t.TempDir()
	table, want := randomSpots(t, 20)
	for _, format := range []string{"csv.gz", "tsv", "jsonl", "parquet", "xlsx"} {
		converted := filepath.Join(dir, "spots."+format)
		_, err := Equity(t.Context(), Config{Sources: named("spots.csv", table), Columns: []string{"input.*"}, Output: converted})
		must(t, err)
		if got, _, err := dealsJob(Equity).toString(Config{Inputs: []string{converted}, Format: "csv"}); err != nil || got != want {
			t.Errorf("%s: %v\n%.300s\nwant\n%.300s", format, err, got, want)
		}
	}
}

func TestSpotsAsPeopleWriteThem(t *testing.T) {
	const aces, kings = "0.954545455,44", "0.045454545,44"
	for _, c := range []struct{ file, table, want string }{
		{"-", "Spot;Hand;Board\r\n1;As Ad;2c7d9h3s\r\n1; KsKd ;\r\n", aces + " " + kings},
		{"a.csv", "spot,hand,board\n# a remark\n1,AsAd,\nspot,hand,board\n1,KsKd,2c 7d 9h 3s\n", aces + " " + kings},
		{"a.csv", "spot,hand,board,dead\n1,AsAd,2c7d9h3s,Kh\n1,KsKd,3s 9h 7d 2c,kh\n", "0.976744186,43 0.023255814,43"},
		{"a.jsonl", `{"spot":1,"hand":["As","Ad"],"board":["2c","7d","9h","3s"]}` + "\n" + `{"spot":1,"hand":"KsKd","dead":["Kh","Kc"]}`, "1.000000000,42 0.000000000,42"},
		{"a.csv", "spot,game,hand\n1,razz,As2s3s4s5sKdKh\n1,razz,6c7c8c9cTcJcQc\n2,stud,As2s3s4s6sKdKh\n2,,6c7c8c9cTcJcQc\n", "1.000000000,1 0.000000000,1 0.000000000,1 1.000000000,1"},
		{"a.csv", "spot,hand\n", ""},
	} {
		out, _, err := dealsJob(Equity).toString(Config{Sources: named(c.file, c.table), Format: "csv", Columns: []string{"equity", "deals"}})
		if got := strings.Join(strings.Fields(out)[min(1, len(out)):], " "); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.table, got, err, c.want)
		}
	}
}

func TestFoldersOfALakeGiveTheGameAndTheCards(t *testing.T) {
	lake := t.TempDir()
	folder := filepath.Join(lake, "game=shortdeck", "board=6c7d9hTs", "dead=Qh")
	must(t, os.MkdirAll(folder, 0o700))
	writeFile(t, folder, "a.csv", "spot,hand\n1,AhKh\n1,QsQd\n")
	got := numbersOf(t, Equity, Config{Inputs: []string{lake}, Columns: []string{"equity", "deals"}})
	want := numbersOf(t, Equity, Config{Hands: []string{"AhKh", "QsQd"}, Game: "shortdeck", Board: "6c7d9hTs", Dead: "Qh", Columns: []string{"equity", "deals"}})
	if fmt.Sprint(got) != fmt.Sprint(want) || got[0][1] != 27 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnInputsOwnColumnKeepsItsName(t *testing.T) {
	table := `{"spot":7,"hand":"AsAd","equity":0.5,"win":true,"win_1":null,"board":"2c7d9h3sKh"}` + "\n" + `{"spot":7,"hand":"KsKd"}`
	got, _, err := dealsJob(Equity).toString(Config{Sources: named("a.jsonl", table), Format: "jsonl"})
	want := `{"spot":7,"hand":"AsAd","equity":0.5,"win":true,"win_1":null,"board":"2c7d9h3sKh","equity_1":0.000000000,"win_2":0.000000000,"tie":0.000000000,"deals":1,"error":0.000000000}`
	if first, _, _ := strings.Cut(got, "\n"); err != nil || first != want {
		t.Errorf("got %s, %v", first, err)
	}
}

func TestABadRowTakesItsWholeSpotWithIt(t *testing.T) {
	const before, after = "spot,hand,board\na,AsAd,2c7d9h\na,KsKd,\n", "z,AsAd,2c7d9h\nz,KsKd,\n"
	for _, c := range []struct {
		rows, reason string
		line         int64
		rejected     string
	}{
		{"b,AsAd,\nb,\"KK,QQx\",\nb,JsJd,\n", `the hand: "QQx" at character 4: two ranks may be`, 5, "4 5 6"},
		{"b,Zs,\nb,KK,\nb,JsJd,\n", `the hand: "Zs" at character 1`, 4, "4 5 6"},
		{"b,AsAd,\nb,KsKd,\nb,JsAs,\nb,2s2d,\n", `the spot "b": hand 3: the card As is also in hand 1`, 6, "4 5 6 7"},
		{"b,AsAd,\n", `the spot "b": a spot has 2 to 10 hands, not 1: the rows of a spot must be neighbours`, 4, "4"},
		{"b,AsAd,2c3c4c\nb,KsKd,2c3c5c\n", `the rows of one spot differ in the board: "2c3c5c", and before it "2c3c4c"`, 5, "4 5"},
		{"b,AsAd,2c3c4\nb,KsKd,\n", `the spot "b": the board: the card 4 has no suit`, 4, "4 5"},
		{strings.Repeat("b,random,\n", 12), `the spot "b" has more than 10 hands`, 14, "4 5 6 7 8 9 10 11 12 13 14 15"},
		{strings.Repeat("b,"+strings.Repeat("AA ", 100_000)+",\n", 4), `the rows of the spot "b" are together longer than the limit of 1 MiB`, 7, "4 5 6 7"},
		{"#1,AhKh,\n#1,QsQd,\n#1,,\n", "the hand: it is empty", 6, "4 5 6"},
		{"# 2,AhKh,\n# 2,KK,QQ,JJ\n# 2,QsQd,\n", "the row has 4 cells", 5, "4 5 6"},
		// The spots of these rows are not known.
		{"b,AsAd,\nb,KK,QQ,JJ\nb,JsJd,\n", "the row has 4 cells, and the table 3: does a cell need quotes, or its column a name?", 5, "4 5 6"},
		{"b,AsAd,\nb,KsKd,\n,QsQd,\nc,AsAd,\nc,KsKd,\n", "the spot is empty", 6, "4 5 6 7 8"},
	} {
		for _, config := range []Config{{}, {resize: tiny}} {
			config.Sources, config.Format, config.Columns = named("a.csv", before+c.rows+after), "csv", []string{"spot"}
			_, _, err := dealsJob(Equity).toString(config)
			if bad, ok := errors.AsType[*InputError](err); !ok || bad.Position != c.line || !strings.HasPrefix(bad.Reason, c.reason) {
				t.Errorf("%q: got %v, want line %d: %s", c.rows, err, c.line, c.reason)
			}
			config.Sources, config.Rejects = named("a.csv", before+c.rows+after), filepath.Join(t.TempDir(), "rejects")
			out, summary, err := dealsJob(Equity).toString(config)
			var lines []string
			for line := range strings.Lines(readFile(t, config.Rejects)) {
				var reject struct{ Position json.Number }
				must(t, json.Unmarshal([]byte(line), &reject))
				lines = append(lines, reject.Position.String())
			}
			if err != nil || out != "spot\na\na\nz\nz\n" || strings.Join(lines, " ") != c.rejected || summary.Rejected != int64(len(lines)) || summary.Ranked != 4 {
				t.Errorf("%q: got %q, %v, %+v, and rejected %v", c.rows, out, err, summary, lines)
			}
		}
	}
}

func TestASpotMustNotGoOnInTheNextFile(t *testing.T) {
	_, _, err := dealsJob(Equity).toString(Config{Sources: append(named("a.csv", "spot,hand\n1,AA\n1,KK\n"), named("b.csv", "spot,hand\n1,QQ\n1,JJ\n")...)})
	if err == nil || !strings.HasPrefix(err.Error(), `b.csv:2: a.csv ends with the spot "1" too`) {
		t.Errorf("got %v", err)
	}
}

func TestRejectsNameTheirOwnFile(t *testing.T) {
	rejects := filepath.Join(t.TempDir(), "rejects")
	_, _, err := dealsJob(Equity).toString(Config{
		Sources: append(named("a.csv", "spot,hand\n1,AA\n1,KK\n2,AA\n2,KK\n"), named("b.csv", "spot,hand\n2,QQ\n2,JJ\n")...), Rejects: rejects,
	})
	must(t, err)
	var got []string
	for line := range strings.Lines(readFile(t, rejects)) {
		var reject InputError
		must(t, json.Unmarshal([]byte(line), &reject))
		got = append(got, fmt.Sprint(reject.Source, ":", reject.Position, " ", strings.HasSuffix(reject.Reason, "the bad record at b.csv:2")))
	}
	if want := "[a.csv:4 true a.csv:5 true b.csv:2 false b.csv:3 true]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// On the river there is one deal to count, so this measures all else that a spot costs.
func BenchmarkSpotsOnTheRiver(b *testing.B) {
	const spots = 100_000
	var table strings.Builder
	table.WriteString("spot,hand,board\n")
	for number := range spots {
		fmt.Fprintf(&table, "%d,AsAd,2c7d9hKhJs\n%[1]d,KsKd,2c7d9hKhJs\n", number)
	}
	for b.Loop() {
		_, err := Equity(b.Context(), Config{Sources: named("a.csv", table.String()), Format: "csv", Sink: WriterSink(io.Discard)})
		must(b, err)
	}
	b.ReportMetric(float64(b.N*spots)/b.Elapsed().Seconds(), "spots/s")
}
