package csv

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/recordtest"
	"github.com/showdown/showdown/codec/internal/rows"
	"github.com/showdown/showdown/engine"
)

func (e *rowEncoder) appendPlainly(dst []byte, records []record.Record) []byte {
	for i := range records {
		dst = e.appendRecord(dst, &records[i])
	}
	return dst
}

// rankedRecords change their group, class or place about once in so many rows.
// Their fields lie end to end, as they do in a sorted batch.
func rankedRecords(random *rand.Rand, layout *record.Layout, count, tied int, name func() string) []record.Record {
	records, packed := make([]record.Record, count), make([]byte, 0, 64*count)
	next := record.Record{Class: 1, Place: 1}
	for i := range records {
		switch random.IntN(3 * tied) {
		case 0:
			next.Class = engine.Class(1 + random.IntN(7462))
		case 1:
			next.Place++
		case 2:
			next.Group = []byte(name())
		}
		start := len(packed)
		packed = append(packed, name()...)
		for _, field := range layout.Carried {
			value := "QdJd9c8c7c"
			if field.Kind == record.Input {
				value = name()
			}
			packed = append(append(packed, record.Separator), value...)
		}
		if records[i] = next; layout.Groups == nil {
			records[i].Group = nil
		}
		records[i].Fields = packed[start:]
	}
	return records
}

func TestTiedRowsAgreeWithDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	name := func() (text string) {
		for range 1 + random.IntN(12) {
			text += []string{"a", "b", "c", "7", "é", "¬", "¢", " ", "-", "=", ",", ";", "\""}[random.IntN(13)]
		}
		return text
	}
	rules, templated := recordtest.Layout(t, "holdem").Rules, 0
	for range 3000 {
		columns := strings.Fields("place name hand board category class best description note")
		random.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
		layout, err := record.NewLayout(rules, record.Request{
			Columns: columns[:random.IntN(6)], GroupBy: [][]string{nil, nil, {"table"}, {"name"}, {"hand"}}[random.IntN(5)],
		})
		if err != nil {
			t.Fatal(err)
		}
		out := rows.Output{Layout: layout, Columns: layout.Shown(random.IntN(2) == 0, nil), FormulaGuard: random.IntN(2) == 0}
		d, records := delimiter(",\t"[random.IntN(2)]), rankedRecords(random, layout, 40, 8, name)
		if d.newEncoder(out).template.to > 0 {
			templated++
		}
		if got, want := d.encoder(out)(nil, records), d.newEncoder(out).appendPlainly(nil, records); string(got) != string(want) {
			t.Fatalf("%v: got\n%s\nwant\n%s", out.Columns, got, want)
		}
	}
	if templated < 500 {
		t.Errorf("only %d layouts had a template", templated)
	}
}

func BenchmarkEncode(b *testing.B) {
	layout, random := recordtest.Layout(b, "holdem"), rand.New(rand.NewPCG(1, 1))
	records := rankedRecords(random, layout, 1<<14, 1000, func() string { return strings.Repeat("n", 4+random.IntN(7)) })
	e := delimiter(',').newEncoder(rows.Output{Layout: layout, Columns: layout.Columns, FormulaGuard: true})
	for name, encode := range map[string]rows.AppendFunc{"templated": e.appendRows, "plain": e.appendPlainly} {
		b.Run(name, func(b *testing.B) {
			var dst []byte
			for b.Loop() {
				dst = encode(dst[:0], records)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(records)), "ns/row")
		})
	}
}
