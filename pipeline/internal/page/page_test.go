package page

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/sink"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// noon is the time at which boards are drawn.
var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// A hand is one row of the input.
type hand struct {
	Name  string `json:"name"`
	Hand  string `json:"hand"`
	Table string `json:"table"`
	Note  string `json:"note"`
	Time  string `json:"time"`
}

// score returns the records of some hands, which must be in the order of the ranking.
func score(t *testing.T, question query.Question, hands ...hand) (Subject, []key.Record) {
	t.Helper()
	question.Rules, _ = engine.Lookup("suitless")
	q, err := query.New(question)
	must(t, err)
	var lines strings.Builder
	for _, h := range hands {
		must(t, json.NewEncoder(&lines).Encode(h))
	}
	c, err := codec.New(codec.Options{}, ingest.Client{Query: q})
	must(t, err)
	reader, err := c.NewReader(t.Context(), codec.Input{Name: "in.jsonl", Reader: strings.NewReader(lines.String()), ChunkSize: 1 << 20})
	must(t, err)
	var records []key.Record
	for chunk := new(codec.Chunk); reader.Next(chunk) == nil; {
		must(t, ingest.NewScanner(q, 0).Scan(chunk, func(result *query.Result) error {
			for _, r := range result.AppendRecords(nil, result.Rows) {
				records = append(records, key.Record{Group: slices.Clone(r.Group), Fields: slices.Clone(r.Fields), Class: r.Class, Place: 1})
			}
			return nil
		}))
	}
	if len(records) != len(hands) {
		t.Fatalf("%d of %d hands are good", len(records), len(hands))
	}
	return Subject{Output: q.Output(query.Findings{})}, records
}

func reportOf(out Subject, records []key.Record) (string, error) {
	var text strings.Builder
	err := sink.ToWriter(&text, nil).WriteAll(sink.Form{Columns: out.Stored(), Format: Report{out}}, records)
	return text.String(), err
}

// boardOf gives a lead of one row to each group that is beyond the leads.
func boardOf(t *testing.T, question query.Question, hands []hand, leads ...Lead) *Board {
	t.Helper()
	out, records := score(t, question, hands...)
	return NewBoard(out, records, append(leads, slices.Repeat([]Lead{{Rows: 1}}, len(hands))...))
}

func draw(t *testing.T, b *Board, now time.Time, asked string) string {
	t.Helper()
	var text strings.Builder
	must(t, b.Write(&text, now.Unix(), Omissions{}, strings.TrimPrefix(asked, "?")))
	return text.String()
}

// find returns the text of the pattern's group in each match.
func find(page, pattern string) (texts []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		texts = append(texts, html.UnescapeString(match[1]))
	}
	return texts
}

func leaders(page string) string {
	return strings.Join(find(page, `★ </span><bdi[^>]*>(.*?)</bdi>`), " ")
}

var (
	byTable  = query.Question{GroupBy: []string{"table"}}
	byWindow = query.Question{GroupBy: []string{"table"}, Flags: query.Flags{Window: "1h", TimeZone: "UTC"}}
)

func TestUsersTextStaysText(t *testing.T) {
	const markup = `"'></td><img src=x>&amp;{{.}}`
	pages := func(text string) map[string]string {
		question := byWindow
		question.Columns = []string{"place", "name", "hand", "note", "table"}
		var hands []hand
		for _, at := range []string{"11:30", "12:00", "12:00"} {
			hands = append(hands, hand{"name" + text, "AAKKQ", "table" + text, "note" + text, "2026-03-01 " + at})
		}
		out, records := score(t, question, hands...)
		out.Columns[slices.IndexFunc(out.Columns, func(c query.Column) bool { return c.Label == "note" })].Label = "label" + text
		out.Title, out.Inputs, out.Omissions = "title"+text, []string{"input" + text}, NewOmissions(1, []string{"file" + text}, nil)
		written, err := reportOf(out, records)
		must(t, err)
		board := NewBoard(out, records, make([]Lead, 2))
		var rows []map[string]any
		if must(t, json.Unmarshal(board.JSON, &rows)); len(rows) != 3 || rows[2]["name"] != "name"+text {
			t.Errorf("the JSON is %s", board.JSON)
		}
		return map[string]string{"report": written, "board": draw(t, board, noon, url.Values{"group": {"table" + text}}.Encode())}
	}
	// The shape of a page is its tags and the names of their attributes.
	values := regexp.MustCompile(`="[^"]*"`)
	shapeOf := func(page string) []string { return find(values.ReplaceAllString(page, ""), `<([^>]*)>`) }
	plain := pages("")
	for kind, page := range pages(markup) {
		if !slices.Equal(shapeOf(page), shapeOf(plain[kind])) {
			t.Errorf("the text has changed the markup of the %s", kind)
		}
		for _, start := range []string{"name", "table", "note", "label", "title"} {
			if !slices.Contains(find(page, `>([^<]+)<`), start+markup) {
				t.Errorf("the %s does not show the %s as it is", kind, start)
			}
		}
	}
	if drawn := string(cell{Text: "Ts<img src=x>"}.Cards()); strings.Contains(drawn, "<img") || !strings.Contains(drawn, `spades">10<`) {
		t.Errorf("the cards are %s", drawn)
	}
}

func TestAReportPastItsLimitsIsRefusedWhole(t *testing.T) {
	out, _ := score(t, query.Question{Flags: query.Flags{Columns: []string{"name"}}})
	for _, c := range []struct {
		rows, size int
		want       string
	}{{10_000, 1, ""}, {10_001, 1, "at most 10,000 rows"}, {7, 1 << 20, ""}, {9, 1 << 20, "at most 8 MiB"}} {
		page, err := reportOf(out, slices.Repeat([]key.Record{{Fields: []byte(strings.Repeat("x", c.size)), Class: 1}}, c.rows))
		refusal, isRefused := errors.AsType[*record.Error](err)
		switch rows := strings.Count(page, "<tr><td"); {
		case c.want == "" && (err != nil || rows != c.rows):
			t.Errorf("%+v: %d rows, %v", c, rows, err)
		case c.want != "" && (!isRefused || refusal.Option() != "Top" || !strings.Contains(err.Error(), c.want) || page != ""):
			t.Errorf("%+v: %d bytes were written, %v", c, len(page), err)
		}
	}
}

func TestAChartFillsItsWidth(t *testing.T) {
	for name, c := range map[string]struct{ bars, want []bar }{
		"counts":       {[]bar{{Length: 30}, {Length: 10}, {}}, []bar{{Length: 100}, {Length: 33.33}, {}}},
		"a far mark":   {[]bar{{Length: 10, Mark: 40}, {Length: 20, Mark: 10}}, []bar{{Length: 25, Mark: 100}, {Length: 50, Mark: 25}}},
		"only losses":  {[]bar{{Length: -1}, {Length: -4}}, []bar{{Start: 75, Length: 25, IsBad: true}, {Length: 100, IsBad: true}}},
		"gain or loss": {[]bar{{Length: 0.75}, {Length: -0.25}}, []bar{{Start: 25, Length: 75}, {Length: 25, IsBad: true}}},
		"all zero":     {[]bar{{}, {}}, []bar{{}, {}}},
	} {
		drawn := chart{Bars: c.bars}
		if drawn.scale(); !slices.Equal(drawn.Bars, c.want) {
			t.Errorf("%s: got %+v", name, drawn.Bars)
		}
	}
}

func TestThePolicyAllowsThePagesOwnStyleAndScript(t *testing.T) {
	out, records := score(t, byTable, hand{Name: "amy", Hand: "AAKKQ", Table: "a"})
	out.Counts = map[string]int64{out.Classes.Category(records[0].Class): 1}
	written, err := reportOf(out, records)
	must(t, err)
	for page, tags := range map[string]string{written: "style", draw(t, NewBoard(out, records, make([]Lead, 1)), noon, ""): "style script"} {
		policy := find(page, `http-equiv="Content-Security-Policy" content="([^"]*)"`)
		if !slices.Equal(policy, []string{Policy()}) || !strings.HasPrefix(Policy(), "default-src 'none';") {
			t.Fatalf("the policy is %q", policy)
		}
		var found []string
		for _, match := range regexp.MustCompile(`(?s)<(style|script)[^>]*>(.*?)</(?:style|script)>`).FindAllStringSubmatch(page, -1) {
			sum := sha256.Sum256([]byte(match[2]))
			if found = append(found, match[1]); !strings.Contains(find(Policy(), match[1]+`-src ([^;]*)`)[0], "'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'") {
				t.Errorf("a browser would refuse the %s", match[1])
			}
		}
		if inline := find(page, `<[a-z][^<>]* (style|on[a-z]+)="`); strings.Join(found, " ") != tags || inline != nil {
			t.Errorf("the page has the elements %q, and the attributes %q", found, inline)
		}
	}
}
