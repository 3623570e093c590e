package codec

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/record"
)

// splitPots turn each site's deal into one with several payouts, of which the last is at times less than a rake could be.
var splitPots = []struct {
	name  string
	pairs []string // OLD, NEW
}{
	{"cases/888-whole.txt", nil},
	{"cases/888-whole.txt", []string{"Bo ( $100 )", "Bo ( $100 )\nSeat 3: Cy ( $5 )", "Amy raises", "Cy raises [$5]\nAmy raises", "[ Ac, Qd ]", "[ Ac, Jd ]\nCy shows [ 2c, 7d ]",
		"Amy collected [ $98 ]\nBo collected [ $98 ]", "Amy collected [ $188 ]\nAmy collected [ $14.50 ]"}},
	{"partypoker.txt", []string{"Kc, Kd ]a pair of Kings", "Ah, As ]a pair of Aces", "Ada wins $77 USD", "Ben wins $38.55 USD from the main pot with a pair of Aces.\nAda wins $38.55 USD"}},
	{"partypoker.txt", []string{"main pot with a pair of Aces.\n", "main pot with a pair of Aces.\nPlayer Ben finished in 12 place and received $30.50 USD\n"}},
	{"partypoker-export.txt", []string{"collected $19", "collected $9.50", "lost $10[ Kc, Kd ]", "bet $10, collected $9.50, net -$0.50[ Ah, As ]"}},
	{"wpn.txt", []string{"Kc Kd", "Ah As", "Ada collected $19.00", "Ben checks collected $9.50 from main pot\nAda collected $9.50", "won $19.00", "won $9.50", "and lost", "and won $9.50"}},
	{"wpn-old.txt", []string{"Kc Kd", "Ah As", "Collects: 19", "Collects: 9.50", "Collects: 0", "Collects: 9.50"}},
	{"winamax.txt", []string{"Kc Kd", "Ah As", "Ada collected 2020", "Zoé B. collected 1010 from main pot\nAda collected 1010", "won 2520", "won 1510", "and lost", "and won 1010"}},
	{"bovada.txt", []string{"Mucks [Kc Kd] (One pair)", "Showdown [Ah As Js 9h 7d] (One pair)\nBig Blind : Hand result $9.50", "[Mucked] [Kc Kd]", "$9.50", "Kc Kd", "Ah As", "$19", "$9.50"}},
	{"ggpoker.txt", []string{"Kc Kd", "Ah As", "Hero collected $57", "ab12 collected $28.5 from pot\nHero collected $28.5", "won ($57)", "won ($28.5)", "and lost", "and won ($28.5)"}},
}

// eachHistory visits the histories in testdata, and the split pots.
func eachHistory(t *testing.T, visit func(t *testing.T, name string, text []byte)) {
	if testing.Short() {
		t.Skip("each history is read once for each of its bytes")
	}
	run := func(name string, text []byte) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			visit(t, name, text)
		})
	}
	for name, text := range growingSamples(t) {
		if _, err := os.Stat("internal/history/testdata/" + name); err == nil {
			run(name, text)
		}
	}
	for _, c := range splitPots {
		text, err := os.ReadFile("internal/history/testdata/" + c.name)
		if err != nil {
			t.Fatal(err)
		}
		run(c.name, []byte(strings.NewReplacer(c.pairs...).Replace(string(text))))
	}
}

func auditRequest(columns ...string) *record.Request {
	request := recordtest.Request("", columns...)
	request.History = record.History{Table: record.Audits, Command: "audit"}
	return request
}

func TestAPieceOfADealContradictsNothingOfTheWhole(t *testing.T) {
	eachHistory(t, func(t *testing.T, name string, text []byte) {
		audit := auditRequest("deal", "verdict", "pot")
		for _, request := range []*record.Request{audit, requestFor(name)} {
			whole := readOn(t, request, name, bytes.NewReader(text), Complete, new(record.Position))
			if len(whole) == 0 || request == audit && slices.ContainsFunc(whole, func(row string) bool { return !strings.Contains(row, "|ok|") }) {
				t.Fatalf("the whole gives %q", whole)
			}
			for end := range text {
				for _, row := range readOn(t, request, name, bytes.NewReader(text[:end]), Complete, new(record.Position)) {
					if !slices.Contains(whole, row) && !isReject(row) && !strings.Contains(row, "|unknown|") {
						t.Fatalf("cut after %q: got %s, and the whole gives %q", text[max(0, end-40):end], row, whole)
					}
				}
			}
		}
	})
}

func TestAWriterMayPauseAnywhereInADeal(t *testing.T) {
	eachHistory(t, func(t *testing.T, name string, text []byte) {
		request := requestFor(name)
		want := readOn(t, request, name, bytes.NewReader(text), Complete, new(record.Position))
		for end := len(text) / 3; end < len(text); end++ {
			var at record.Position
			got := readOn(t, request, name, bytes.NewReader(text[:end]), Idle+Growth(end%2), &at)
			got = append(got, readOn(t, request, name, bytes.NewReader(text), Idle, &at)...)
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("with a pause after %q:\ngot  %q\nwant %q", text[max(0, end-40):end], got, want)
			}
		}
	})
}

func TestAShortPayoutIsWrongOnlyIfTheDealIsWhole(t *testing.T) {
	audit := auditRequest("verdict")
	text, err := os.ReadFile("internal/history/testdata/cases/888-whole.txt")
	if err != nil {
		t.Fatal(err)
	}
	cut, _, _ := strings.Cut(string(text), "Bo collected")
	for text, want := range map[string]string{
		cut:                                   "unknown",
		strings.ReplaceAll(cut, "\n", "\n\n"): "unknown",
		cut + "\n":                            "wrong-winner",
		cut + "#Game No : 7\n":                "wrong-winner",
	} {
		if got := readOn(t, audit, "888.txt", strings.NewReader(text), Complete, new(record.Position)); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("ending in %q: got %q, want %s", text[len(text)-20:], got, want)
		}
	}
}
