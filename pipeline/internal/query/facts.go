package query

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/tournament"
)

// addFacts makes the fields of each record: the name, the id, the bytes of a [tournament.Fact], and a list of the carried columns.
func (r *Runner) addFacts() {
	facts, names, ids := r.extra(record.Fact), r.names.Text(r.rows), r.newText()
	if facts == nil {
		facts = r.factsOfTable()
	} else if ids = r.extra(idColumn).Text(r.rows); ids.Size(r.rows) > 0 {
		names, ids = r.nicknamesAndIDs(names, ids)
	}
	r.list.AsList = true
	for _, c := range r.carried {
		r.list.Add(r.trimmed(c.field))
	}
	r.fields.AddPacked(names)
	r.fields.Add(ids)
	r.fields.Add(facts)
	r.fields.AddPacked(&r.list)
}

// A tableRow is a row of a table of entries, while it is being read.
type tableRow struct {
	tournament.Fact
	clock    *value.Clock
	currency string
	date     []byte
	cell     []byte // It is not empty.
	isNumber bool   // The format knows the cell to be a number.
}

// entryColumns are the columns of a table of entries, in the order in which they are read.
var entryColumns = [...]struct {
	name     string
	isNeeded bool
	read     func(*tableRow) error
}{
	{"tournament", true, func(t *tableRow) error { t.Tournament = t.cell; return checkName("tournament", t.cell) }},
	{"finish", true, func(t *tableRow) error { return t.readPlace(&t.Entry.Finish) }},
	{"entrants", false, func(t *tableRow) error { return t.readPlace(&t.Entrants) }},
	{"site", false, func(t *tableRow) error { t.Site = bytes.ToLower(t.cell); return checkName("site", t.cell) }},
	{"date", false, func(t *tableRow) error { t.date = t.cell; return nil }},
	{"time", false, (*tableRow).readTime},
	{"currency", false, (*tableRow).readCurrency},
	{"buy_in", false, func(t *tableRow) error { return t.readMoney(&t.Entry.BuyIn) }},
	{"prize", false, (*tableRow).readPrize},
	{"bounties", false, func(t *tableRow) error { return t.readMoney(&t.Entry.Bounties) }},
	{"knockouts", false, func(t *tableRow) error { return t.readNumber(&t.Entry.Knockouts) }},
	{"points", false, func(t *tableRow) error { return t.readNumber(&t.Entry.Points) }},
}

const entrantsAt = 2

var errNoTournament = errors.New("the tournament is empty")

func (r *Runner) factsOfTable() *column.Text {
	var cells [len(entryColumns)]*column.Text
	for i, f := range r.ofEntry {
		cells[i] = r.column(f).Text(r.rows)
	}
	file := fnv.New64a()
	_, _ = file.Write([]byte(r.request.Source)) // a hash cannot fail
	blank := tableRow{clock: r.Clock}
	blank.CountsField, blank.Entry.File = r.lacks(r.ofEntry[entrantsAt]), int64(file.Sum64()>>1)
	t := new(tableRow)
	return r.convert(func(dst []byte, row int) ([]byte, error) {
		*t = blank
		for i := range entryColumns {
			if t.cell = record.Trim(cells[i].At(row)); len(t.cell) == 0 || string(t.cell) == "-" {
				continue
			}
			t.isNumber = cells[i].TypeAt(row) == value.Number || cells[i].TypeAt(row) == value.Float
			if err := entryColumns[i].read(t); err != nil {
				return dst, fmt.Errorf("column %q: %w", entryColumns[i].name, err)
			}
		}
		err := t.finish()
		return t.Append(dst), err
	})
}

func (t *tableRow) finish() error {
	if t.Tournament == nil {
		return errNoTournament
	}
	if t.cell, t.date = t.date, nil; t.Start == 0 && t.cell != nil {
		if err := t.readTime(); err != nil {
			return fmt.Errorf("column %q: %w", "date", err)
		}
	}
	for _, m := range [...]*tournament.Money{&t.Entry.BuyIn, &t.Entry.Prize, &t.Entry.Bounties} {
		if m.Stated {
			m.Currency = t.currency
		}
	}
	t.BuyIn.Currency, t.OfWinner = t.currency, t.Entry.Finish == 1
	return nil
}

// writtenPlace takes 3, 3rd, 3., and T3 or =3 for a place that is shared.
var writtenPlace = regexp.MustCompile(`(?i)^(?:T-?|=|#)?(\d+|\d{1,3}(?:,\d{3})+)(?:st|nd|rd|th|\.0*|=|T)?$`)

func (t *tableRow) readPlace(place *int) error {
	const most = 1_000_000_000
	number, err := strconv.Atoi(string(t.cell))
	if err != nil {
		if found := writtenPlace.FindSubmatch(t.cell); found != nil {
			number, err = strconv.Atoi(string(bytes.ReplaceAll(found[1], []byte{','}, nil)))
		}
	}
	if *place = number; err != nil || number < 1 || number > most {
		return fmt.Errorf("%.40q is not a whole number from 1 to a billion: leave the cell empty if it is not known", t.cell)
	}
	return nil
}

// readTime also takes a time of day, beside a column date.
func (t *tableRow) readTime() error {
	at, err := t.clock.Parse(t.cell)
	if _, isOfDay := value.ReadDuration(t.cell); isOfDay && t.date != nil {
		at, err = t.clock.Parse(slices.Concat(t.date, []byte{' '}, t.cell))
	}
	t.Start = at.Unix()
	return err
}

func (t *tableRow) readCurrency() error {
	if t.currency = money.CurrencyOf(string(t.cell)); t.currency == "" {
		t.currency = money.CurrencyNamed(string(t.cell))
	}
	return checkName("currency", t.cell)
}

func (t *tableRow) readPrize() error {
	if t.Entry.Ticket = bytes.Contains(bytes.ToLower(t.cell), []byte("ticket")); t.Entry.Ticket {
		return nil
	}
	return t.readMoney(&t.Entry.Prize)
}

// readMoney takes the currency from a sign, unless the row has a column for it. A dollar sign fits any dollar.
func (t *tableRow) readMoney(to *tournament.Money) error {
	m, err := money.ParseCell(t.cell, t.isNumber)
	isDollar := m.Currency == "USD" && bytes.IndexByte(t.cell, '$') >= 0 && bytes.HasSuffix([]byte(t.currency), []byte{'D'})
	switch {
	case err != nil:
		return err
	case m.Amount < 0:
		return fmt.Errorf("%.40q is less than nothing", t.cell)
	case t.currency == "":
		t.currency = m.Currency
	case m.Currency != "" && m.Currency != t.currency && !isDollar:
		return fmt.Errorf("%.40q is in %s, and the rest of the row is in %.40s", t.cell, m.Currency, t.currency)
	}
	*to = tournament.Stated(m.Amount, "")
	return nil
}

func (t *tableRow) readNumber(to *deal.Figure) error {
	m, err := money.ParseCell(t.cell, t.isNumber)
	*to = deal.Figure{Amount: m.Amount, Stated: true}
	return err
}
