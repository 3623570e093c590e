package history_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history/dialect"
	"github.com/showdown/showdown/codec/internal/history/ipoker"
	"github.com/showdown/showdown/codec/internal/history/ohh"
	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

var updateSites = flag.Bool("update", false, "rewrite the golden files in testdata")

var textSites = dialect.Formats()[0]

// siteFiles are invented histories in testdata. The records of each are in NAME.golden.
var siteFiles = []struct {
	name          string
	format        *format.Format
	winner, loser string   // cards, as the file spells them
	changes       []string // each is OLD>NEW, and makes an amount wrong
}{
	{"pokerstars-cash.txt", textSites, "Kc Kd", "Qc Qd", []string{"$59>$49", "collected $58>collected $68", "calls $48>calls $38", "($22)>($12)", "($76)>($66)"}},
	{"pokerstars-stud.txt", textSites, "Kc Kd Kh 9s 9d 4c Jh", "Qc Qd Qh Ts 8d 5c 2h", []string{"€9>€8", "Ada: calls €4>Ada: calls €3"}},
	{"pokerstars-badugi-final.txt", textSites, "Ac 2d 9h 5s", "3c 4d 6h 7h", []string{"600>590", "calls 100>calls 50"}},
	{"ggpoker.txt", textSites, "Ac Ad", "Kc Kd", []string{"$57>$58", "Jackpot $1>Jackpot $2"}},
	{"clubgg.txt", textSites, "As Ad", "Ks Kd", []string{"collected 10,125>collected 10,025", "calls 4,775>calls 4,675"}},
	{"coinpoker.txt", textSites, "As Ad", "Ks Kd", []string{"pot ₮16>pot ₮17", "RETURN ₮2>RETURN ₮1"}},
	{"wpn.txt", textSites, "Ac Ad", "Kc Kd", []string{"$19.00>$18.00", "won $19>won $20"}},
	{"wpn-old.txt", textSites, "Ac Ad", "Kc Kd", []string{"Collects: 19>Collects: 18", "Bets: 10>Bets: 11"}},
	{"winamax.txt", textSites, "Ac Ad", "Kc Kd", []string{"2020>2000", "calls 900>calls 800"}},
	{"888.txt", textSites, "Ac, Ad", "Kc, Kd", []string{"1.995,50>2.100", "1.995,50>1.700", "990>900"}},
	{"partypoker.txt", textSites, "Ac, Ad", "Kc, Kd", []string{"$77>$87", "$77>$47"}},
	{"partypoker-export.txt", textSites, "Ac, Ad", "Kc, Kd", []string{"collected $19>collected $18", "(8)>(7)"}},
	{"bovada.txt", textSites, "Ac Ad", "Kc Kd", []string{"$19>$21", "result $19>result $18", "$8>$7"}},
	{"ipoker.xml", &ipoker.Format, "CA DA", "CK DK", []string{"£19>£21", "£19>£15", "£8>£7"}},
	{"pokernow.csv", &dialect.PokerNow, "A♣, A♦", "K♣, K♦", []string{"collected 200>collected 190", "calls 100>calls 90"}},
	{"deals.ohh", &ohh.Format, `"Ac", "Ad"`, `"Kc", "Kd"`, []string{"1.9>1.8", "0.8>0.7", `"win_amount": 0.2>"win_amount": 0.3`}},
}

func siteFile(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func everyColumn() *record.Request {
	return recordtest.Request("", strings.Fields("hand board site deal game table tournament stakes currency time players run pot won")...)
}

// auditRequest asks for the table of deals: the number, the verdict, the detail and some more columns.
func auditRequest(more ...string) *record.Request {
	request := recordtest.Request("", append([]string{"deal", "verdict", "detail"}, more...)...)
	request.History = record.History{Table: record.Audits}
	return request
}

// auditOf returns a line for each deal that is not ok.
func auditOf(t *testing.T, f *format.Format, text string) string {
	t.Helper()
	lines := recordtest.Read(f.ReadText, auditRequest(), text, record.MaxSize)
	if len(lines) == 0 {
		t.Fatal("the audit found no deal")
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.HasSuffix(line, "|ok|") }), "\n")
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func TestSites(t *testing.T) {
	for _, c := range siteFiles {
		t.Run(c.name, func(t *testing.T) {
			text, request := siteFile(t, c.name), everyColumn()
			records := func(text string, chunkSize int) string {
				return strings.Join(recordtest.Read(c.format.ReadText, request, text, chunkSize), "\n") + "\n"
			}
			if *updateSites {
				if err := os.WriteFile(filepath.Join("testdata", c.name+".golden"), []byte(records(text, record.MaxSize)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if !c.format.Recognise([]byte(text)) {
				t.Error("the format does not recognise the file")
			}
			want := siteFile(t, c.name+".golden")
			for form, text := range map[string]string{
				"plain": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\uFEFF" + text, "no last line feed": strings.TrimSpace(text),
				"UTF-16LE": inUTF16(text, binary.LittleEndian), "UTF-16BE": inUTF16(text, binary.BigEndian),
			} {
				for _, size := range []int{1, 100, 1000, 1 << 16} {
					if got := records(text, size); got != want {
						t.Fatalf("%s, in chunks of %d: got\n%swant\n%s", form, size, got, want)
					}
				}
			}
			if got := auditOf(t, c.format, text); got != "" {
				t.Errorf("as it is: got %s", got)
			}
			swapped := strings.NewReplacer(c.winner, c.loser, c.loser, c.winner).Replace(text)
			if got := auditOf(t, c.format, swapped); !strings.Contains(got, "|wrong-winner|") {
				t.Errorf("with the cards swapped: got %q", got)
			}
			for _, change := range c.changes {
				from, to, _ := strings.Cut(change, ">")
				if got := auditOf(t, c.format, strings.ReplaceAll(text, from, to)+"\n\n"); !strings.Contains(got, "|wrong-amount|") {
					t.Errorf("with %s: got %q", change, got)
				}
			}
			checkResuming(t, c.format, text)
		})
	}
}

// checkResuming reads on from the end of each chunk, with a new splitter.
func checkResuming(t *testing.T, f *format.Format, text string) {
	t.Helper()
	request := everyColumn()
	open := func() record.Splitter {
		s, err := stream.New(strings.NewReader(text), nil, 64)
		if err != nil {
			t.Fatal(err)
		}
		splitter, err := f.ReadText(s, request)
		if err != nil {
			t.Fatal(err)
		}
		return splitter
	}
	rest := recordtest.ReadAll(open(), nil, request, 0)
	for first, chunk := open(), new(record.Chunk); ; {
		if err := first.Next(chunk); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		rest = rest[len(recordtest.Decode(request, chunk, 0)):]
		resumed := open()
		if err := resumed.Resume(first.Position()); err != nil {
			t.Fatal(err)
		}
		if got := recordtest.ReadAll(resumed, nil, request, 0); !slices.Equal(got, rest) {
			t.Errorf("from %+v: got %q, want %q", first.Position(), got, rest)
		}
	}
}

// withLine puts a line before the first that has some text.
func withLine(text, before, line string) string {
	above, _, _ := strings.Cut(text, before)
	at := strings.LastIndexByte(above, '\n') + 1
	return text[:at] + line + "\n" + text[at:]
}

func TestChatImitatesAnyLine(t *testing.T) {
	var lines []string
	for _, c := range siteFiles {
		if c.format == textSites {
			lines = append(lines, strings.Split(siteFile(t, c.name), "\n")...)
		}
	}
	request := everyColumn()
	for _, c := range []struct{ name, before, chat string }{
		{"pokerstars-stud.txt", "*** RIVER", `Ada said, "LINE"`},
		{"pokerstars-stud.txt", "Ada: posts", `Fay [observer] said, "LINE"`},
		{"wpn.txt", "*** TURN", `Ada said "LINE"`},
		{"partypoker.txt", "** Dealing Turn", "Ada: LINE"},
		{"partypoker.txt", "Ada posts", "Fay: LINE"},
	} {
		text, want := siteFile(t, c.name), strings.TrimSpace(siteFile(t, c.name+".golden"))
		for _, line := range lines {
			chat := strings.Replace(c.chat, "LINE", line, 1)
			if got := strings.Join(recordtest.Read(textSites.ReadText, request, withLine(text, c.before, chat), 256), "\n"); got != want {
				t.Errorf("%s with %s: got %q", c.name, chat, got)
			}
		}
	}
}

func TestAwkwardNames(t *testing.T) {
	request := everyColumn()
	for _, file := range []string{"pokerstars-stud.txt", "wpn.txt", "wpn-old.txt", "winamax.txt", "888.txt", "partypoker.txt", "partypoker-export.txt"} {
		text, golden := siteFile(t, file), strings.TrimSpace(siteFile(t, file+".golden"))
		for _, name := range []string{"a: b", "[As Kd]", "x (5)", "folds", "Ben calls 5", "Seat 2", "Board", "Dealt to", "collected $5", "won 7", "said", "Hand #1", "Table", "Ünï 牌"} {
			got := strings.Join(recordtest.Read(textSites.ReadText, request, strings.ReplaceAll(text, "Ada", name), 256), "\n")
			if got != strings.ReplaceAll(golden, "Ada", name) {
				t.Errorf("%s with %q: got %q", file, name, got)
			}
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	for _, c := range []struct{ name, from, to, want string }{
		{"partypoker.txt", "main pot with a pair of Aces.", "main pot with a pair of Aces. Well played", ""},
		{"888.txt", "Ada collected", "First runout Ada collected", ""},
		{"888.txt", "** Dealing flop", "** First runout **\n** Dealing flop", ""},
		{"888.txt", "Ac, Ad", "EKreuz, EKaro", ""},
		{"ipoker.xml", `type="3"`, `type="99"`, `the action of type "99" is not understood`},
		{"ipoker.xml", `sum="£8"`, `sum="eight"`, `"eight" is not an amount`},
		{"deals.ohh", `"Call"`, `"Insure"`, `the action "Insure" is not understood`},
		{"pokernow.csv", "calls 100", "lends 100", "is not understood"},
	} {
		for _, file := range siteFiles {
			if file.name != c.name {
				continue
			}
			if got := auditOf(t, file.format, strings.Replace(siteFile(t, c.name), c.from, c.to, 1)); !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("%s with %q: got %q, want %q", c.name, c.to, got, c.want)
			}
		}
	}
}

func TestBombPot(t *testing.T) {
	text := strings.NewReplacer(
		"posts a small blind of 10", "posts a bet of 20 (bomb pot bet)", "posts a big blind of 20", "calls 20 (bomb pot bet)",
		"collected 200", "collected 240", "collected 20 ", "collected 40 ", "Uncalled bet of 10 returned to", "The player",
	).Replace(siteFile(t, "pokernow.csv"))
	if got := auditOf(t, &dialect.PokerNow, text); got != "" {
		t.Error(got)
	}
}

func fuzzSites(f *testing.F, of *format.Format) {
	var seeds []string
	for _, c := range siteFiles {
		if c.format == of {
			seeds = append(seeds, siteFile(f, c.name))
		}
	}
	columns := strings.Fields("site game table tournament stakes currency time players pot")
	recordtest.Fuzz(f, of.ReadText, auditRequest(columns...), seeds...)
}

func FuzzDialects(f *testing.F) { fuzzSites(f, textSites) }
func FuzzPokerNow(f *testing.F) { fuzzSites(f, &dialect.PokerNow) }
func FuzzIPoker(f *testing.F)   { fuzzSites(f, &ipoker.Format) }
func FuzzOHH(f *testing.F)      { fuzzSites(f, &ohh.Format) }

func FuzzSummaries(f *testing.F) {
	request := recordtest.Request("", "tournament", "finish")
	request.Inputs, request.History = append(request.Inputs, record.Input{Name: record.Fact, Extra: true}), record.History{Table: record.Facts}
	recordtest.Fuzz(f, textSites.ReadText, request,
		"PokerStars Tournament #7, Razz\nBuy-In: $4.50/$0.50 USD\n2 players\n  1: Ada [2] (Canada), $9.00 (100%)\n  2: Ben (Peru),\nYou finished in 2nd place.\nYou collected 2 bounties for a total of USD 3.00.\n",
		"Winamax Poker - Tournament summary : Fish(88)\nBuy-In : 4.50€ + 0.50€\nRebuy cost : 1€\nYour rebuys : 2\nYou finished in 1st place\nYou won 9€ + Ticket 5€ + Bounty 4€\n",
		"***** Cassava Tournament Summary *****\nTournament ID: 9\nBuy-In: $5 + $1\nAda finished 7/254 and won $5\n",
		"Tournament #50005, Daily, Hold'em No Limit\nBuy-in: $2+$1\n1st : Hero, $4\nYou finished the tournament in 1st place.\nYou made 1 re-entries and received a total of $4.\n")
}
