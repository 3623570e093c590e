package checkpoint

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/report"
)

func TestOldFindingsAreConverted(t *testing.T) {
	const old = `{"tally":{"has_board":true,"found":{
		"stake":{"type":2,"whole":3,"scale":2}," seat":{"type":1,"label":"Seat","position":7},
		"\u0000rules\u0000omaha":{},"\u0000rules\u0000holdem":{},"\talias 1":{"bits":9223372036854775809},"\tcase 70":{"label":"AMY"}}},
		"board":{"has_board":false,"found":{"time":{"type":3}}}}`
	const (
		wantTally = `{"has_board":true,"columns":{" seat":{"type":1,"label":"Seat","position":7},"stake":{"type":2,"whole":3,"scale":2}},` +
			`"values":{"rules":["holdem","omaha"]},"aliases":{"exact":{"1":9223372036854775809},"other_case":{"70":"AMY"}}}`
		wantBoard = `{"columns":{"time":{"type":3}}}`
	)
	today := `{"tally":{"findings":` + wantTally + `},"board":{"findings":` + wantBoard + `}}`
	for _, file := range []string{old, today} {
		var progress LiveProgress
		content := io.NewSectionReader(strings.NewReader(file), 0, int64(len(file)))
		must(t, decode(content).Decode(&progress))
		must(t, migrateFindings(content, &progress.Tally.Findings, &progress.Board.Findings))
		got, err := json.Marshal([]query.Findings{progress.Tally.Findings, progress.Board.Findings})
		if must(t, err); string(got) != "["+wantTally+","+wantBoard+"]" {
			t.Errorf("%s gives\n%s", file, got)
		}
	}
}

// finalTable has a title, two prizes and two hands that are shown.
const finalTable = `PokerStars Hand #9201: Tournament #440, $10+$1 USD Badugi Limit - Level V (100/200) - 2025/02/01 12:00:00 ET
Table '440 1' 8-max Seat #1 is the button
Seat 1: Ada (2700 in chips)
Seat 2: Ben (300 in chips)
Ada: posts small blind 50
Ben: posts big blind 100
*** DEALING HANDS ***
Dealt to Ada [Ac 2d 9h 9s]
Ada: raises 100 to 200
Ben: raises 100 to 300 and is all-in
Ada: calls 100
*** FIRST DRAW ***
Ben: discards 2 cards
Ada: discards 1 card [9s]
Dealt to Ada [Ac 2d 9h] [5s]
*** SECOND DRAW ***
Ben: discards 1 card
Ada: stands pat on [Ac 2d 9h 5s]
*** THIRD DRAW ***
Ben: stands pat
Ada: stands pat on [Ac 2d 9h 5s]
*** SHOW DOWN ***
Ben: shows [3c 4d 6h 7h] (3-card: 6,4,3)
Ada: shows [Ac 2d 9h 5s] (Badugi: 9,5,2,A)
Ada collected 600 from pot
Ben finished the tournament in 2nd place and received $7.00.
Ada wins the tournament and receives $13.00 - congratulations!
*** SUMMARY ***
Total pot 600 | Rake 0
Seat 1: Ada (button) (small blind) showed [Ac 2d 9h 5s] and won (600) with a Badugi: 9,5,2,A
Seat 2: Ben (big blind) showed [3c 4d 6h 7h] and lost with a 3-card: 6,4,3
`

// homeGame has players with ids.
const homeGame = `entry,at,order
"-- ending hand #1 --",2026-03-01T20:00:08.000Z,177239520800000
"""Bo @ idbo"" collected 20 from pot",2026-03-01T20:00:07.000Z,177239520700000
"Uncalled bet of 10 returned to ""Bo @ idbo""",2026-03-01T20:00:06.000Z,177239520600000
"""Amy @ idamy"" folds",2026-03-01T20:00:05.000Z,177239520500000
"""Bo @ idbo"" posts a big blind of 20",2026-03-01T20:00:04.000Z,177239520400000
"""Amy @ idamy"" posts a small blind of 10",2026-03-01T20:00:03.000Z,177239520300000
"Player stacks: #1 ""Amy @ idamy"" (1000) | #2 ""Bo @ idbo"" (1000)",2026-03-01T20:00:02.000Z,177239520200000
"-- starting hand #1 (id: abc123) (No Limit Texas Hold'em) (dealer: ""Amy @ idamy"") --",2026-03-01T20:00:01.000Z,177239520100000
`

// storedToday returns the key of a history's one deal, for standings with every total.
func storedToday(t *testing.T, name, history string, version1 bool) (q *query.Query, stored []byte) {
	columns := strings.Fields("name site deals showdowns wins net best tournaments titles prizes")
	q, err := query.New(query.Question{Report: report.Standings, Flags: query.Flags{Columns: columns}, Version1: version1})
	must(t, err)
	c, err := codec.New(codec.Options{}, ingest.Client{Query: q})
	must(t, err)
	reader, err := c.NewReader(t.Context(), codec.Input{Name: name, Reader: strings.NewReader(history), ChunkSize: 1 << 16, Memory: 10 << 20})
	must(t, err)
	for chunk := new(codec.Chunk); reader.Next(chunk) == nil; {
		must(t, ingest.NewScanner(q, 0).Scan(chunk, func(result *query.Result) error {
			for _, d := range result.Deals {
				_, stored = key.AppendDeal(nil, &d.Deal, result.AppendRecords(nil, d.Rows))
			}
			return nil
		}))
	}
	if stored == nil {
		t.Fatal("there is no deal")
	}
	return q, stored
}

// The old keys are what the encoders of those versions make of the histories.
func TestAnOldDealGivesTodaysEntries(t *testing.T) {
	const finalists = "chips\x02\x03Ada\x02\x04\x03pokerstars 440\x02\x04\x037\x80\x9b\xee\x02\x04\x04\x04\xa0\xef\x0f\x03USD\x05\x02\x04\x04\x02\x04\x04K9h5s2dAc\x02\x03" +
		"chips\x02\x03Ben\x02\x04\x03pokerstars 440\x02\x04\x031\xff\x9a\xee\x02\x04\x04\x04\xe0\xc5\b\x03USD\x05\x02\x04\x04\x04\xdb6h4d3c\x02\x03"
	for _, c := range []struct {
		version            int
		name, history, old string
	}{
		{1, "final.txt", finalTable, "pokerstars 9201\x02\x03\x01\x80\x81" + finalists + "\x01"},
		{2, "final.txt", finalTable, "pokerstars 9201 440 1 20120\x02\x03\x01\x80\x81\x01\xff\xff\xe1\x80\x81pokerstars\x01\x80\x80\xfa" + finalists},
		{1, "home.csv", homeGame, "pokernow abc123\x02\x03\x01\x80\x81" +
			"chips\x02\x03Amy\x02\x04\x03\x02\x04\x03\x02\x04\x04\x02\x04\x04\xbf\x9a\f\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x03" +
			"chips\x02\x03Bo\x02\x04\x03\x02\x04\x03\x02\x04\x04\x04\xc0\x9a\f\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x03\x01"},
		{2, "home.csv", homeGame, "pokernow abc123  20513\x02\x03\x01\x80\x81\x01\xff\xff\xf8\x80\x81pokernow\x01\x80\x80\xcc" +
			"chips\x02\x03Amy\x02\x04\x03idamy\x02\x04\x03@\xbf\x9a\f\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x03" +
			"chips\x02\x03Bo\x02\x04\x03idbo\x02\x04\x03B\xc0\x9a\f\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x04\x04\x02\x03"},
	} {
		t.Run(fmt.Sprint(c.name, " in version ", c.version), func(t *testing.T) {
			q, today := storedToday(t, c.name, c.history, c.version == 1)
			spell := func(records []key.Record) (text string) {
				for _, r := range records {
					text += fmt.Sprintf("%q %d %q\n", r.Group, r.Class, r.Fields)
				}
				return text
			}
			want := spell(key.AppendDealRecords(nil, today))
			for _, stored := range [][]byte{[]byte(c.old), today} {
				if records := MigrateDeal(nil, stored, q.Totals); len(records) != 2 || spell(records) != want {
					t.Errorf("%q gives\n%swant\n%s", stored, spell(records), want)
				}
			}
			if !strings.HasPrefix(c.old, string(key.DealIdentity(today))) {
				t.Errorf("a copy that is read today would count again, as %q", key.DealIdentity(today))
			}
		})
	}
}

func TestVersion1HasNoSiteForADealWithNoNumber(t *testing.T) {
	for identity, want := range map[string]string{"full tilt 12": "full tilt", "ab\xf3 cd": "", "ab\x07 cd": "", "abcd": ""} {
		if got := siteOfVersion1(key.NextField(key.PackItem(nil, []byte(identity)))); string(got) != want {
			t.Errorf("%q: got %q", identity, got)
		}
	}
}
