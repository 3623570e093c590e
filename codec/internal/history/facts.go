package history

import (
	"cmp"
	"regexp"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/engine/tournament"
)

// facts has a row for each seat in a tournament's deal, and for each entry in a summary.
var facts = newTable(table{
	fields: []*tableColumn{text("name", func(dst []byte, r *row) []byte { return append(dst, r.fact.Name...) })},
	// Any table of entries has these two.
	columns: []*tableColumn{
		text("tournament", func(dst []byte, r *row) []byte { return append(dst, r.fact.Tournament...) }),
		typed("finish", column.Integers, func(r *row) (int64, bool) { return int64(r.fact.Entry.Finish), r.fact.Entry.Finish > 0 }),
	},
	extras: []*tableColumn{
		text("nickname", func(dst []byte, r *row) []byte { return append(dst, r.fact.nickname...) }),
		text("id", func(dst []byte, r *row) []byte { return append(dst, r.fact.id...) }),
		text(record.Fact, func(dst []byte, r *row) []byte { return r.fact.Append(dst) }),
	},
	addRows: (*Recorder).addFacts,
})

// A Fact is a [tournament.Fact], and the player whom it is about.
type Fact struct {
	tournament.Fact
	Name         []byte
	nickname, id []byte
}

// A Night is a log that holds one game and names no tournament, as at PokerNow.
type Night struct {
	Name []byte
	// Deals is greater for a later copy of the log. The name is that copy's.
	Deals int
}

// WantsSummaries reports whether the request is for a table that the summaries of tournaments have rows of.
func (s *Splitter) WantsSummaries() bool { return s.table == facts }

// AddSummary adds the facts that a function yields, each with its line. It follows a summary that is known to be good.
func (r *Recorder) AddSummary(each func(add func(f *Fact, line int64, text []byte))) {
	r.batcher.Flush() // A batch has only deals, or none.
	each(func(f *Fact, line int64, text []byte) {
		r.rows = append(r.rows[:0], row{fact: f})
		for _, filler := range r.wanted {
			filler.add(r.rows)
		}
		r.batcher.Add(record.Origin{Position: line, Text: text}, nil, nil)
	})
	r.batcher.Flush()
}

// RejectSummary makes a whole summary one bad record.
func (r *Recorder) RejectSummary(fault error, line int64, text []byte) {
	bad := record.NoteOf(record.Rejected, fault, stream.TrimLine(text))
	bad.Noun = "summary"
	r.batcher.Note(bad, line)
}

// Seconds returns a start in seconds since 1970, or 0 if it is not known.
func (r *Recorder) Seconds(start deal.Start) int64 {
	if at, known := r.timeOf(start); known {
		return at.Unix()
	}
	return 0
}

func (r *Recorder) addFacts() {
	o := &r.outcome
	if len(o.Tournament) == 0 && r.night.Name == nil {
		r.note(record.CashDeal, "")
		return
	}
	if !r.isSettled() {
		return
	}
	shared := r.factOfDeal()
	r.facts = r.facts[:0]
	for i := range o.Players {
		if p := &o.Players[i]; p.Stack > 0 || p.DealtIn && !p.Anonymous {
			r.noteNickname(p)
			r.facts = append(r.facts, r.factOfSeat(shared, p))
		}
	}
	for i := range o.Players {
		if p := &o.Players[i]; p.Hero && o.HeroFinish > 0 {
			own := Fact{Fact: shared, Name: p.Name}
			own.Entry = tournament.Entry{Source: tournament.Own, Hero: true, Finish: o.HeroFinish, Prize: tournament.Money{Figure: o.HeroPrize}}
			r.facts = append(r.facts, own)
		}
	}
	for i := range r.facts {
		r.addRow(deal.Hand{}, nil).fact = &r.facts[i]
	}
	r.addCopy(usualPrecedence)
}

// numberInFileName is how the Winning Poker Network numbered its tournaments before 2019.
var numberInFileName = regexp.MustCompile(`T\d{6,}`)

// factOfDeal returns all that the seats of the deal share.
func (r *Recorder) factOfDeal() tournament.Fact {
	o := &r.outcome
	f := tournament.Fact{Site: o.Site, Tournament: o.Tournament, Event: tournament.Event{
		Source: tournament.Play, Start: r.Seconds(o.Start), OnlyTable: o.OnlyTable, IsFirst: string(o.Number) == "1",
		BuyIn: tournament.Money{Figure: o.BuyIn, Currency: cmp.Or(o.BuyInCurrency, o.PrizeCurrency)},
	}}
	if r.night.Name != nil {
		f.Tournament = r.night.Name
	} else if o.TournamentIsUnnumbered {
		f.Occasion = []byte(cmp.Or(numberInFileName.FindString(r.request.Source), r.request.Source))
	}
	f.Deal = tournament.Moment{Time: max(0, f.Start), Number: 1 + digitsIn(o.Deal)}
	for i := range o.Players {
		p := &o.Players[i]
		if p.Stack == 0 && !p.DealtIn {
			continue
		}
		if f.Seats, f.Chips = f.Seats+1, f.Chips+p.Stack; !p.IsOut() {
			f.Survivors++
		}
		if f.Seats == 1 {
			f.EvenStack = p.Stack
		} else if p.Stack != f.EvenStack {
			f.EvenStack = 0
		}
	}
	return f
}

// digitsIn joins the last digits of a deal's number, which orders the deals of one second.
func digitsIn(d *deal.Deal) (number int64) {
	const limit = 1e17
	text := d.Number
	if len(text) == 0 {
		text = d.ID
	}
	for _, char := range text {
		if char-'0' <= 9 {
			number = (10*number + int64(char-'0')) % limit
		}
	}
	return number
}

func (r *Recorder) factOfSeat(shared tournament.Fact, p *deal.Player) Fact {
	o := &r.outcome
	shared.Entry = tournament.Entry{
		Source: tournament.Play, Deal: shared.Deal, Finish: p.Finish, Hero: p.Hero, Ticket: p.Ticket,
		Prize:     tournament.Money{Figure: deal.Figure{Amount: p.Prize, Stated: p.PrizeKnown}, Currency: o.PrizeCurrency},
		Bounties:  tournament.Money{Figure: deal.Figure{Amount: p.Bounties, Stated: o.StatesBounties}, Currency: o.PrizeCurrency},
		Rebuys:    tournament.Money{Figure: deal.Figure{Amount: p.Rebuys, Stated: p.Rebuys > 0}},
		Knockouts: deal.Figure{Amount: deal.One * deal.Amount(o.Knockouts(p)), Stated: true},
		Stack:     p.Stack, StackAfter: p.StackAfter(), IsOut: p.IsOut(), HasLeft: p.HasLeft,
	}
	if p.Anonymous && !p.Hero { // Bovada numbers the entrants in place of the seats.
		shared.Entry.Stranger = 1 + max(0, p.Number)
	}
	return Fact{Fact: shared, Name: nameOf(p), nickname: p.Nickname, id: p.PlayerID}
}
