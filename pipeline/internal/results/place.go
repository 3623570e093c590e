package results

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/showdown/showdown/engine/tournament"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A placer takes the records of a [joiner], and fills the table of results.
type placer struct {
	table  *table
	event  *event
	places tournament.Placer
	entry  tournament.Entry

	players, tournaments *spellings
}

// An event is what the rows of one tournament share.
type event struct {
	name, occasion, site []byte
	order                []byte // nil until it is needed
	hasUnlisted          bool
}

func (p *placer) Add(r *key.Record, pass key.Pass) error {
	if r.Fields[0] == eventPart {
		items := slices.Collect(key.Items(bytes.Clone(r.Group)))
		p.event, p.places = &event{name: items[0], occasion: items[1], site: items[2]}, tournament.Placer{}
		p.places.Parse(key.Unpack(r.Fields[1:]))
		p.event.hasUnlisted = p.places.HasUnlisted
		return nil
	}
	_, rest := key.TakeField(r.Fields)
	name, code := key.TakeField(rest)
	p.entry.Parse(key.Unpack(code))
	result := p.places.Result(&p.entry)
	if p.entry.Stranger > 0 || p.entry.IsUnlisted {
		return nil
	}
	name = bytes.Clone(key.Unpack(name))
	if err := cmp.Or(p.players.check(name, p.entry.IsTyped), p.tournaments.check(p.event.name, p.entry.IsTyped)); err != nil {
		return faultIn(p.event.name, err, "")
	}
	return p.table.add(row{Result: result, event: p.event, name: name, others: slices.Collect(key.Items(bytes.Clone(p.entry.Others)))}, pass)
}

func (p *placer) Finish(pass key.Pass) error { return p.table.flush(pass) }
