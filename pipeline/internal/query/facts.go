package query

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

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
	clock     *value.Clock
	hasPoints bool // The table has that column.
	currency  string
	date      []byte
	cell      []byte // It is not empty.
	isNumber  bool   // The format knows the cell to be a number.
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
	{"date", false, (*tableRow).readDate},
	{"time", false, (*tableRow).readTime},
	{"currency", false, (*tableRow).readCurrency},
	{"buy_in", false, (*tableRow).readBuyIn},
	{"buy-in", false, (*tableRow).readBuyIn},
	{"buy in", false, (*tableRow).readBuyIn},
	{"buyin", false, (*tableRow).readBuyIn},
	{"prize", false, (*tableRow).readPrize},
	{"bounties", false, func(t *tableRow) error { return t.readMoney(&t.Entry.Bounties) }},
	{"knockouts", false, func(t *tableRow) error { return t.readNumber(&t.Entry.Knockouts) }},
	{"points", false, func(t *tableRow) error { return t.readNumber(&t.Entry.Points) }},
}

const entrantsAt, pointsAt = 2, len(entryColumns) - 1

var errNoTournament = errors.New("the tournament is empty")

func (r *Runner) factsOfTable() *column.Text {
	var cells [len(entryColumns)]*column.Text
	for i, f := range r.ofEntry {
		cells[i] = r.column(f).Text(r.rows)
	}
	blank := tableRow{clock: r.Clock}
	blank.CountsField, blank.Entry.File = r.lacks(r.ofEntry[entrantsAt]), addToDigest(0, []byte(r.request.Source))
	blank.hasPoints = !r.lacks(r.ofEntry[pointsAt])
	var further []*column.Text
	for _, c := range r.carried {
		if c.Definition == ofInput {
			further = append(further, r.column(c.field).Text(r.rows))
		}
	}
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
		for _, cells := range further {
			t.Entry.Digest = addToDigest(t.Entry.Digest, record.Trim(cells.At(row)))
		}
		err := t.finish()
		return t.Append(dst), err
	})
}

// addToDigest gives a number that is not negative.
func addToDigest(digest int64, text []byte) int64 {
	hash := fnv.New64a()
	_, _ = hash.Write(text) // a hash cannot fail
	return int64((31*uint64(digest) + hash.Sum64()) >> 1)
}

func (t *tableRow) finish() error {
	if t.Tournament == nil {
		return errNoTournament
	}
	if t.Entrants > 0 && t.Entry.Finish > t.Entrants {
		return fmt.Errorf("the finish is %d, and there are only %d entrants: count the re-entries too", t.Entry.Finish, t.Entrants)
	}
	if t.hasPoints && t.Entry.Finish > 0 { // An empty cell is no points.
		t.Entry.Points.Stated = true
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
	t.BuyIn.Currency, t.OfWinner, t.Entry.IsTyped = t.currency, t.Entry.Finish == 1, t.Site == nil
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

// readDate also takes the dates with a month's name that spreadsheets write.
func (t *tableRow) readDate() error {
	if t.date = t.cell; !bytes.ContainsFunc(t.cell, unicode.IsLower) {
		return nil
	}
	for _, layout := range namedDates {
		if day, err := time.Parse(layout, string(t.cell)); err == nil {
			t.date = day.AppendFormat(nil, time.DateOnly)
		}
	}
	return nil
}

var namedDates = [...]string{"2-Jan-06", "2-Jan-2006", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"}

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

func (t *tableRow) readBuyIn() error { return t.readMoney(&t.Entry.BuyIn) }

// writtenTicket takes "ticket", "Main Event ticket" and "$50 + ticket".
var writtenTicket = regexp.MustCompile(`(?i)^(?:([^+]*\d[^+]*?) *\+ *)?(no )?[^+]*ticket[^+]*$`)

func (t *tableRow) readPrize() error {
	if !bytes.Contains(bytes.ToLower(t.cell), []byte("ticket")) {
		return t.readMoney(&t.Entry.Prize)
	}
	found := writtenTicket.FindSubmatch(t.cell)
	if found == nil || found[2] != nil {
		return fmt.Errorf("%.40q is not a prize such as 50, ticket or 50 + ticket", t.cell)
	}
	if t.cell, t.Entry.Ticket = found[1], true; t.cell == nil {
		return nil
	}
	return t.readMoney(&t.Entry.Prize)
}

// readMoney takes the currency from a sign, unless the row has a column for it. A dollar sign fits any dollar.
func (t *tableRow) readMoney(to *tournament.Money) error {
	m, err := money.ParseCell(t.cell, t.isNumber)
	isDollar := m.Currency == "USD" && bytes.IndexByte(t.cell, '$') >= 0 && strings.HasSuffix(t.currency, "D")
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

func (t *tableRow) readNumber(to *deal.Figure) (err error) {
	to.Stated = true
	to.Amount, err = money.ParseNumber(t.cell, t.isNumber)
	return err
}
