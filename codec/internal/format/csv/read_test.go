package csv

import (
	stdcsv "encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

var open = CSV.ReadText

func TestTablesAsPeopleSaveThem(t *testing.T) {
	request := recordtest.Request("holdem", "hand", "board", "note")
	want := []string{"a,b|AsKs|QdJd9c|x\ny", `"Big" Al|2c3c|4c5c6c|`}
	const clean = "name,hand,board,note\n\"a,b\",AsKs,QdJd9c,\"x\ny\"\n\"\"\"Big\"\" Al\",2c3c,4c5c6c,\n"
	for name, text := range map[string]string{
		"clean":      clean,
		"crlf":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"mark":       "\uFEFF\"name\"" + clean[4:],
		"titles":     "Results,,,\n\"12\" inch, \"open\n,,,\n" + strings.Repeat("more\n\n", 18) + clean,
		"semicolons": "sep=;\nPlayer;CARDS;Board;Note;;\na,b;As,Ks;Qd Jd 9c;\"x\ny\";;\n;;;;;\n\"Big\" Al;2c3c;4c5c6c",
		"spaces":     " note , Hole , Name , board \n \"x\ny\" , AsKs , \"a,b\" , QdJd9c \n , 2c3c|4c5c6c , \"Big\" Al , \n",
		"joined":     strings.Replace(clean, "y\"\n", "y\"\n\uFEFFname,hand,board,note\n", 1),
	} {
		for _, size := range []int{1, 9, 1 << 20} {
			if got := recordtest.Read(open, request, text, size); !slices.Equal(got, want) {
				t.Errorf("%s, in chunks of %d: got %q", name, size, got)
			}
		}
	}
}

func TestWhatIsWrongWithATable(t *testing.T) {
	request := recordtest.Request("suitless")
	for text, want := range map[string]string{
		"amy;A2345\nbo;A2345": "amy\nbo",
		"Venue,Dallas\nname,hand\n\t\n\" \",\u00a0\nName,Hand\namy,A2345": "amy",
		"username,hand\namy,A2345":                                        `choose from "username", "hand" with --name-column`,
		"\n,,\n":                                                          "",
		"amy,AsKsQsJsTs\n":                                                "1: the cards have suits: choose a game with --rules",
		"amy,A234\nbo,A2345":                                              "1: a suitless hand has 5 cards, not 4",
		"Spieler,Karten\namy,A2345":                                       `choose from "Spieler", "Karten" with --name-column`,
		"title\nid,name,holding\n1,amy,A2345":                             `no column for the hand (hand or cards or hole) among "id", "name", "holding": name it with --hand-column`,
		"name,hand,cards\namy,7,A2345":                                    `more than one of "name", "hand", "cards" could be the hand: --hand-column`,
		"name,hand\na,b,A2345\n\"x\ny\",1\nc,1":                           "2: the row has 3 cells, and the table 2",
		"name,hand\n\"x\ny\",A2345\nc,1":                                  "4: \"1\" is not a card",
		"name,hand\n\"a,A2345\nb,A2345\n":                                 "2: a quote is never closed\nb",
		"name,hand\n\"a,A2345\n\"b\",A2345":                               "2: a quote joins lines 2 to 3",
		"name,hand\n\"a\n\"b\",A2345":                                     "2: text follows a closing quote",
		"n\x00a\x00m\x00e\x00,\x00h\x00":                                  "--encoding utf-16le",
		strings.Repeat("t\n", 21) + "name,hand\n":                         "no column for the name",
		"name,hand\n\"" + strings.Repeat("a\n", 1<<20):                    "1 MiB: is a quote left open?",
	} {
		got := strings.Join(recordtest.Read(open, request, text, 16), "\n")
		if !strings.Contains(got, want) || !strings.Contains(want, " ") && got != want {
			t.Errorf("%.50q: got %q, want %q", text, got, want)
		}
	}
}

func TestQuotesSeparatorLinesAndComments(t *testing.T) {
	const stray = "name\thand\tnote\na\tA2345\t\"so close\nb\tA2345\tfine\nc\tA2345\t6\"\nd\tA2345\t\n"
	const joined = "a quote joins lines 2 to 4 into one row, though they read as several records: " +
		"if no cell is quoted, use --quotes none; if they are one row, --quotes doubled\n"
	for _, c := range []struct {
		quotes     record.Quotes
		text, want string
	}{
		{"", stray, "2: " + joined + "3: " + joined + "4: " + joined + "d"},
		{record.NoQuotes, stray, "a\nb\nc\nd"},
		{record.DoubledQuotes, stray, "a\nd"},
		{"", "note,name,hand\n\"x,a,A2345\ny,b,A2345\nz\",c,A2345\n", "2: " + joined + "3: " + joined + "4: " + strings.TrimSpace(joined)},
		{"", "note,name,hand\n\"two\nlines\",a,A2345\n", "a"},
		{"", `"a \"b\" c",A2345` + "\n" + `"6\"",A2345` + "\n" + `"d\",A2345` + "\n" + `"\"e\", \\",A2345`, "a \"b\" c\n6\"\nd\\\n\"e\", \\"},
		{"", "name,hand\n" + `"a\", b",A2345`, `2: the row has 3 cells, and the table 2: does a cell need quotes, or its column a name?; ` +
			`if a backslash escapes a quote here, as Spark writes it, use --quotes backslash, and if not, --quotes doubled`},
		{record.BackslashQuotes, `"a\", b",A2345` + "\n" + `"c\\",A2345`, "a\", b\nc\\"},
		{"", "sep=|\r\nname|hand\r\na,b|A2345\r\nsep=|\r\nname|hand\r\nc|A2345\r\n", "a,b\nc"},
		{"", "\"sep=;\"\na;A2345\n", "a"},
		{"", strings.Repeat("# a, b\n", 30) + "name,hand\n#a,A2345\n# b, by c\n#end\n#d,A234\n", "#a\n35: a suitless hand has 5 cards, not 4"},
		{"", "name\thand\t\"note\na\tA2345\tx\nb\tA2345\t6\"\n", "a quote joins lines 1 to 3" + strings.TrimSpace(joined)[26:]},
		{"", "name\thand\tnote\na\tA2345\t\"x\nb\tA23\ty\nc\t\t6\"\n", "2: " + joined + "3: " + joined + "4: " + strings.TrimSpace(joined)},
		{"", "id,name,hand\n#1,a,A2345\n#2,b,\n", "a\n3: a suitless hand has 5 cards, not 0"},
		{"", "# no header\na,A2345\n", "a"},
	} {
		request := recordtest.Request("suitless")
		request.Quotes = c.quotes
		for _, size := range []int{1, 30, 1 << 20} {
			if got := strings.Join(recordtest.Read(open, request, c.text, size), "\n"); got != c.want {
				t.Errorf("%q in chunks of %d: got %q, want %q", c.text, size, got, c.want)
			}
		}
	}
}

func TestRowsAgreeWithTheStandardWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		want := make([]string, 2+random.IntN(4))
		for i := range want {
			for range random.IntN(12) {
				want[i] += []string{"a", "é", ",", "\"", "\n", " b"}[random.IntN(6)]
			}
		}
		var text strings.Builder
		_ = stdcsv.NewWriter(&text).WriteAll([][]string{want})
		r := row{dialect: dialect{separator: ','}}
		length, err := r.read([]byte(text.String() + "next"))
		var got []string
		for _, cell := range r.cells {
			got = append(got, string(cell))
		}
		if err != nil || length != text.Len() || !slices.Equal(got, want) || r.wholeRows([]byte(text.String()+"\"cut\n")) != length {
			t.Fatalf("%q: got %q, %v", text.String(), got, err)
		}
	}
}

func TestBlankLinesInAWideTableTakeLittleMemory(t *testing.T) {
	request, header := recordtest.Request("suitless"), "name,hand"
	request.AllInputs = true
	for i := range 1000 {
		header += fmt.Sprint(",c", i)
	}
	row := "amy,A2345" + strings.Repeat(",1", 1000) + strings.Repeat("\n", 16_000)
	if lines, size := recordtest.Allocated(open, request, header+"\n"+row+row); len(lines) != 2 || size > 16<<20 {
		t.Errorf("%d records took %d MiB", len(lines), size>>20)
	}
}

func FuzzChunks(f *testing.F) {
	recordtest.Fuzz(f, open, recordtest.Request("suitless", "note"),
		"name,hand,note\na,A2345,\"x\n\"\"y\"\"\"\r\n \"b\" c,A2345,d\"e\n\"f\n",
		"t\n\"name\";hand;note\n;;\n\"\";1;\"\n\";\n",
		"sep=|\nname|hand|note\n"+`"a\"b\""|A2345|"c\"`+"\n# d\ne|A2345|\"\nf|A2345|\"\n")
}

// decodePlainly is decode without its fast path.
func (t *table) decodePlainly(b *record.Batcher, data []byte, line int64) {
	b.Use(&t.match, t)
	r, cells := row{dialect: t.dialect}, make([][]byte, len(t.match.Columns))
	for ; len(data) > 0; line += r.lines {
		data = data[t.addRow(b, &r, data, line, cells):]
	}
}

// belowHeader returns a chunk that begins at line 2.
func belowHeader(data []byte, decode func(*record.Batcher, []byte, int64)) *record.Chunk {
	return &record.Chunk{Data: data, Decode: func(b *record.Batcher) { decode(b, data, 2) }}
}

func tableOf(t testing.TB, header string, request *record.Request) *table {
	t.Helper()
	found, _, err := findTable([]byte(header), ",;\t", request)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFastRowsAgreeWithDefinition(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow under the race detector, and has nothing for the detector to find")
	}
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	oddities := []string{"", " ", ",", "\t", "\r", "\n", "\"", "|", `\`, "é", "\u00a0", "\x7f", "\x01", "As", strings.Repeat("n", 1020), strings.Repeat(" ", 5000)}
	for _, request := range []*record.Request{recordtest.Request("holdem"), recordtest.Request("holdem", "hand", "board", "note")} {
		for range 400 {
			separator, ending := pick(",", ";", "\t"), pick("\n", "\r\n")
			found := tableOf(t, strings.Join([]string{"note", "name", "hand", "board"}, separator), request)
			found.quotes = record.Quotes(pick("", "", "doubled", "backslash", "none"))
			var text string
			for range 1 + random.IntN(200) {
				line := strings.Join([]string{
					pick("", "x y", `" x,;y "`, `""`), pick("amy", "Bo Li", "", `"amy"`, " 李明 "), pick("AsKs", "As Ks|2c3c4c", `"AsKs"`), pick("", "QdJd9c", `"QdJd9c"`),
				}, separator)
				if at := random.IntN(2 * len(line)); at <= len(line) {
					line = line[:at] + pick(oddities...) + line[at:]
				}
				text += line + ending
			}
			data := slices.Grow([]byte(text), stream.Slack)
			want := recordtest.Decode(request, belowHeader(data, found.decodePlainly), 0)
			for _, maxRows := range []int{1, 3, 0} {
				if got := recordtest.Decode(request, belowHeader(data, found.decode), maxRows); !slices.Equal(got, want) {
					t.Fatalf("%q with MaxRows %d: got %q, want %q", text, maxRows, got, want)
				}
			}
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	const rows = 1 << 14
	request, random := recordtest.Request("holdem", "hand", "board"), rand.New(rand.NewPCG(1, 1))
	var data []byte
	for range rows {
		hand := request.Rules.Random(random)
		data = fmt.Appendf(data, "%s,%s,%s\n", strings.Repeat("n", 4+random.IntN(7)), hand.AppendHole(nil), hand.AppendBoard(nil))
	}
	data = slices.Grow(data, stream.Slack)
	found := tableOf(b, "name,hand,board", request)
	for name, decode := range map[string]func(*record.Batcher, []byte, int64){"fast": found.decode, "plain": found.decodePlainly} {
		b.Run(name, func(b *testing.B) {
			for batcher, chunk := new(record.Batcher), belowHeader(data, decode); b.Loop(); {
				_ = batcher.Run(request, chunk, func(*record.Batch) error { return nil })
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*rows), "ns/row")
		})
	}
}

func TestRowsEndWhereTheWholeScanEndsThem(t *testing.T) {
	random, pieces, shortcuts := rand.New(rand.NewPCG(1, 2)), []string{`"`, `"`, `"`, `\`, ",", ",", "\n", " ", "a", "a"}, 0
	for range 200_000 {
		var text []byte
		for range random.IntN(24) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		d := dialect{',', []record.Quotes{"", record.DoubledQuotes, record.BackslashQuotes, record.NoQuotes}[random.IntN(4)]}
		if got, want := d.wholeRows(text), d.wholeRowsFrom(text, 0); got != want {
			t.Fatalf("%q with the quotes %q: got %d, want %d", text, d.quotes, got, want)
		}
		shortcuts += min(1, d.outsideQuotes(text))
	}
	if shortcuts < 10_000 {
		t.Errorf("only %d texts had a shortcut", shortcuts)
	}
}
