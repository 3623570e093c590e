package total_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// randomColumn returns a column of one of the four forms, and the value in each of its rows.
func randomColumn(random *rand.Rand, count int) (column.Column, []total.Value) {
	truths, amounts, integers, texts := new(column.Vector[bool]), new(column.Vector[deal.Amount]), new(column.Vector[int64]), new(column.Text)
	form, values := random.IntN(4), make([]total.Value, count)
	for row := range values {
		number := int64(random.Uint64()) >> random.IntN(70)
		truths.Append(number < 0, true)
		amounts.Append(deal.Amount(number), true)
		integers.Append(number, true)
		if row > 0 && random.IntN(2) == 0 {
			texts.Repeat(row + 1)
		} else {
			texts.Append([][]byte{nil, {}, []byte("east"), {0, 1, 2, 3}}[random.IntN(4)])
		}
		asNumber := total.Value{Number: deal.Sum{Low: deal.Amount(number)}}
		values[row] = []total.Value{total.Truth(number < 0), asNumber, asNumber, {Text: texts.At(row)}}[form]
	}
	return []column.Column{truths, amounts, integers, texts}[form], values
}

func TestAPackerMakesTheFieldsOfEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var packer total.Packer
	for range 500 {
		measure := &total.Measure{OncePerDeal: random.IntN(2) == 0}
		plan, count := &total.Plan{Measures: []*total.Measure{measure}}, random.IntN(40)
		cells, values := randomColumn(random, count)
		rows := column.Selection{}.All(count).Keep(func(int) bool { return random.IntN(4) > 0 })
		again := slices.Clone(rows).Keep(func(int) bool { return random.IntN(4) == 0 })
		fields := packer.Pack(measure, cells, rows, again)
		for _, row := range rows {
			entry := plan.AppendEntry(nil, &total.Entry{Again: slices.Contains(again, row), Values: values[row:]})
			if want := entry[bytes.LastIndexByte(entry, key.Separator)+1:]; !bytes.Equal(fields.At(row), want) {
				t.Fatalf("%+v: got %q, want %q", values[row], fields.At(row), want)
			}
		}
	}
}
