package results

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/showdown/showdown/engine/tournament"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// A joiner makes each player's entries, and the outline of each tournament. Its records are:
//
//	tournament, occasion, site ¦ eventPart outline
//	tournament, occasion, site ¦ playerPart order ¦ name ¦ entry
type joiner struct {
	subject []byte
	fields  map[string]*siteField // by site, since two sites may have tournaments of one number
	sites   []*siteField

	// The player is of that field, or there is none.
	player tournament.Player
	name   []byte
	field  *siteField

	event tournament.Event
	entry tournament.Entry
	out   key.Buffer
	made  key.Record
	code  []byte
	pass  key.Pass
}

// A siteField is the tournament of one site.
type siteField struct {
	tournament.Field
	group []byte
	// unnamed has the entries of a summary that does not name its owner, until a history has shown who that is.
	unnamed  [][]byte
	heroName []byte
}

// maxSites bounds the memory of one subject.
const maxSites = 10_000

func newJoiner() *joiner {
	return &joiner{fields: make(map[string]*siteField), made: key.Record{Class: 1}}
}

func (j *joiner) Add(r *key.Record, pass key.Pass) error {
	if j.pass = pass; !bytes.Equal(r.Group, j.subject) {
		if err := j.finishTournaments(); err != nil {
			return err
		}
		j.subject = append(j.subject[:0], r.Group...)
	}
	first, rest := key.TakeField(r.Fields[1:])
	if r.Fields[0] == eventPart {
		return j.explain(j.addEvent(first, key.Unpack(rest)))
	}
	site, code := key.TakeField(rest)
	f := j.fields[string(site)]
	if r.Fields[0] == unnamedPart {
		return j.explain(f.addUnnamed(first, key.Unpack(code)))
	}
	if f != j.field || !bytes.Equal(first, j.name) {
		if err := j.finishPlayer(); err != nil {
			return err
		}
		j.beginPlayer(f, first)
	}
	return j.addEntry(key.Unpack(code))
}

func (j *joiner) Finish(pass key.Pass) error {
	j.pass = pass
	if err := j.finishTournaments(); err != nil {
		return err
	}
	return j.out.Take(pass)
}

// explain names the tournament in an error.
func (j *joiner) explain(err error) error {
	if err == nil {
		return nil
	}
	return faultIn(slices.Collect(key.Items(j.subject))[0], err, "")
}

// faultIn is an error in a tournament. It is too late to skip a record, since the others' places depend on it.
func faultIn(tournament []byte, reason error, option string) error {
	return &fault.Input{Source: fmt.Sprintf("the tournament %.60q", tournament), Reason: reason.Error(), Field: option}
}

// addEvent gives the rows of a table that names no site to the tournament of that name, if only one site has one.
func (j *joiner) addEvent(site, code []byte) error {
	f := j.fields[string(site)]
	switch {
	case f != nil:
	case string(site) == noSite && len(j.sites) == 1:
		f = j.sites[0]
		j.fields[noSite] = f
	case len(j.sites) == maxSites:
		return fmt.Errorf("it is at more sites than the limit of %d", maxSites)
	default:
		f = &siteField{group: key.PackItem(bytes.Clone(j.subject), bytes.TrimPrefix(key.Unpack(site), []byte(noSite)))}
		j.fields[string(site)], j.sites = f, append(j.sites, f)
	}
	j.event.Parse(code)
	return f.AddEvent(&j.event)
}

func (f *siteField) addUnnamed(name, code []byte) error {
	if last := len(f.unnamed) - 1; last < 0 || !bytes.Equal(f.unnamed[last], code) {
		f.unnamed, f.heroName = append(f.unnamed, bytes.Clone(code)), bytes.Clone(name)
	}
	if len(f.unnamed) > tournament.MaxEntries {
		return tournament.ErrTooManyEntries
	}
	return nil
}

func (j *joiner) beginPlayer(f *siteField, name []byte) {
	j.field, j.name = f, append(j.name[:0], name...)
	j.player.Begin(&f.Field)
}

func (j *joiner) addEntry(code []byte) error {
	j.entry.Parse(code)
	if err := j.player.Add(&j.entry); err != nil {
		return j.explain(fmt.Errorf("%.40q: %w", j.name, err))
	}
	return nil
}

func (j *joiner) finishPlayer() error {
	f := j.field
	if j.field = nil; f == nil {
		return nil
	}
	if j.player.SavedHistory() || bytes.Equal(j.name, f.heroName) {
		for _, code := range f.unnamed {
			if err := j.addEntry(code); err != nil {
				return err
			}
		}
		f.unnamed = nil
	}
	entries, err := j.player.Entries()
	if err != nil {
		return j.explain(fmt.Errorf("%.40q: %w", j.name, err))
	}
	for i := range entries {
		j.code = entries[i].AppendOrder(j.code[:0])
		j.made.Fields = key.NextField(append(key.NextField(key.Pack(append(j.made.Fields[:0], playerPart), j.code)), j.name...))
		j.code = entries[i].Append(j.code[:0])
		if err := j.emit(f); err != nil {
			return err
		}
	}
	return nil
}

func (j *joiner) finishTournaments() error {
	if err := j.finishPlayer(); err != nil {
		return err
	}
	for _, f := range j.sites {
		if len(f.unnamed) > 0 && !f.HasList() { // A list has this entry already, under some name.
			j.beginPlayer(f, f.heroName)
			if err := j.finishPlayer(); err != nil {
				return err
			}
		}
		outline := f.Outline()
		j.made.Fields, j.code = append(j.made.Fields[:0], eventPart), outline.Append(j.code[:0])
		if err := j.emit(f); err != nil {
			return err
		}
	}
	clear(j.fields)
	j.sites = j.sites[:0]
	return nil
}

// emit ends the record that is being made with the code.
func (j *joiner) emit(f *siteField) error {
	j.made.Group, j.made.Fields = f.group, key.Pack(j.made.Fields, j.code)
	if j.out.Add(&j.made); j.out.Full() {
		return j.out.Take(j.pass)
	}
	return nil
}
