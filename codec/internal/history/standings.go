package history

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/standings"
	"github.com/showdown/showdown/engine/deal"
)

var forStandings = use{
	columns: slices.Concat(dealColumns, []column{
		won, cashOut,
		text("prize_currency", func(s *subject) string { return s.outcome.PrizeCurrency }),
	}),
	add: (*Recorder).addEntries,
}

// addEntries adds one record for the whole deal: a list of its players, whose group is the site.
func (r *Recorder) addEntries() error {
	o := &r.outcome
	if o.Cancelled || o.Partial || o.Unsettled {
		r.note(record.Undecided, "")
		return nil
	}
	if err := r.listPlayers(); err != nil {
		return err
	}
	site := o.Site
	if o.Unnumbered && r.builder.Layout.Version1 { // which did not store it
		site = nil
	}
	return r.addCopy(usualPrecedence, func() error {
		r.builder.AddList(site, r.list.Packed)
		return nil
	})
}

func (r *Recorder) listPlayers() error {
	o := &r.outcome
	var tournament []byte
	if len(o.Tournament) > 0 {
		r.scratch = append(append(append(r.scratch[:0], o.Site...), ' '), o.Tournament...)
		tournament = r.scratch
	}
	r.list.Packed = r.list.Packed[:0]
	names := make([][]byte, 0, deal.MaxSeats)
	for i := range o.Players {
		p := &o.Players[i]
		if p.Title {
			standings.NoteTitle(r.builder)
		}
		if !p.DealtIn || p.Anonymous && !p.Hero {
			continue
		}
		name, needsID := r.nameOf(p)
		r.hand = deal.Hand{Player: p}
		group, passes, err := r.builder.AppendGroup(r.name[:0], name, r.fillCells())
		if r.name = group; err != nil {
			return ofPlayer(p.Name, err)
		}
		if passes {
			entry := r.entryOf(p)
			entry.Again = slices.ContainsFunc(names, func(other []byte) bool { return bytes.Equal(other, name) })
			if entry.HasID = needsID; needsID {
				r.list.Add(group, p.Nickname, p.PlayerID, entry)
			} else {
				r.list.Add(group, name, tournament, entry)
			}
			names = append(names, name)
		}
	}
	return nil
}

// nameOf returns the name under which a player counts. It also reports whether that
// is a nickname, which other deals may show to be several players'.
func (r *Recorder) nameOf(p *deal.Player) (name []byte, needsID bool) {
	if name = p.Name; p.Hero {
		name = heroName
	}
	if len(p.PlayerID) == 0 || r.builder.Layout.Version1 {
		name, _ = r.builder.ResolveAlias(name)
		return name, false
	}
	if !bytes.Equal(name, p.Nickname) {
		standings.NoteSharedName(r.builder, p.Nickname)
	}
	if joined, listed := r.builder.ResolveAlias(standings.WithID(p.Nickname, p.PlayerID)); listed {
		return joined, false
	}
	name, listed := r.builder.ResolveAlias(name)
	return name, !listed
}

func (r *Recorder) entryOf(p *deal.Player) *standings.Entry {
	o, entry := &r.outcome, &r.entry
	*entry = standings.Entry{Net: p.Net(), Showdown: o.AtShowdown(p), Won: p.Won > 0, Best: standings.Hand{Cards: entry.Best.Cards[:0]}}
	entry.Title, entry.TitleKnown, entry.PrizeKnown = p.Title, p.TitleKnown, p.PrizeKnown
	if p.Prize > 0 {
		entry.Prize, entry.PrizeCurrency = p.Prize, cmp.Or(o.PrizeCurrency, deal.Chips)
	}
	rules := o.Game.Rules
	if !entry.Showdown || rules == nil {
		return entry
	}
	for hand := range o.Hands(rules) {
		if hand.Player != p {
			continue
		}
		cards, _ := rules.NewHand(hand.Cards.Slice(), hand.Board.Slice()) // the replay has checked them
		if class := rules.Evaluate(&cards); entry.Best.Rules == nil || class < entry.Best.Class {
			entry.Best = standings.Hand{Rules: rules, Class: class, Cards: rules.AppendBest(entry.Best.Cards[:0], &cards)}
		}
	}
	return entry
}
