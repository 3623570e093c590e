package generate

import (
	"bytes"
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/pipeline/internal/flow"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// Pace publishes rate records a second, a few at a time. They are the records that Write gives. If it
// falls behind, it catches up.
func (t Tournament) Pace(ctx context.Context, rate int64, publish func([]key.Record) error) error {
	const tick = 20 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	chunk, tables := generatedChunk{number: -1}, rand.New(rand.NewPCG(t.Seed, 0))
	var unsent []key.Record
	for start, sent := time.Now(), int64(0); sent < t.Records; {
		if len(unsent) == 0 {
			chunk.number++
			t.fill(&chunk)
			unsent = chunk.records
		}
		due := min(1+int64(time.Since(start).Seconds()*float64(rate))-sent, int64(len(unsent)))
		if t.Tables > 0 {
			t.seat(unsent[:due], tables)
		}
		if due > 0 {
			if err := publish(unsent[:due]); err != nil {
				return err
			}
		}
		if unsent, sent = unsent[due:], sent+due; len(unsent) == 0 && ctx.Err() == nil {
			continue
		}
		if _, err := flow.Receive(ctx, ticker.C); err != nil {
			return err
		}
	}
	return nil
}

// The cast sits at the tables in this order. It is no multiple of the seats, so later tables get other company.
var cast = strings.Fields(`Amara Bruno Chloe Dmitri Elena Farid  Greta Hiroshi Ingrid Jamal Keiko Lucas  Maya Nikolai Olivia Pablo Quinn Rosa
	Samir Tessa Umberto Vera Wendell Ximena  Yusuf Zara Anders Bianca Caleb Daria  Emeka Fiona Gustavo Hana Ivan Jolene
	Kofi Leila Mateo Nadia Oscar Priya  Rafael Sofia Tariq Ursula Viktor Willa  Xavier Yara Zoltan Aisha Boris Carmen
	Declan Esther Felix Gita Hugo Imani  Jonas`)

const seats = 6

// seat gives each record to a player at one of the tables, and adds that table and the time.
func (t Tournament) seat(records []key.Record, tables *rand.Rand) {
	now, digits := time.Now().UTC().AppendFormat(nil, "2006-01-02T15:04:05.000Z07:00"), len(strconv.Itoa(t.Tables))
	for i := range records {
		table := tables.IntN(t.Tables)
		name := cast[(table*seats+tables.IntN(seats))%len(cast)]
		cards := records[i].Fields[bytes.IndexByte(records[i].Fields, key.Separator):]
		fields := key.NextField(append(append(make([]byte, 0, 96), name...), cards...))
		number := strconv.Itoa(1 + table)
		for range digits - len(number) { // so that they sort by number
			fields = append(fields, '0')
		}
		records[i].Fields = append(key.NextField(append(fields, number...)), now...)
	}
}
