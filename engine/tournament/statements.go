package tournament

import (
	"cmp"
	"slices"
)

// statements are what the records of one source say of a player. Each finish is one entry, however often it is stated. A record with no
// finish may be an older word on one of those entries, so it is an entry of its own only if its file or its number shows that there are more.
type statements struct {
	placed, unplaced []Entry
	least            int // There are at least this many entries.

	// These are about the rows of the latest file.
	file                          int64
	inFile, unplacedInFile, place int
}

func (s *statements) count() int { return max(s.least, len(s.placed)) }

// add returns the entry that an earlier record has told of already, as it was then, or nil.
func (s *statements) add(e *Entry) (known *Entry) {
	if e.File != s.file || e.Source != Table {
		s.file, s.inFile, s.unplacedInFile, s.place = e.File, 0, 0, 0
	}
	if e.Finish == 0 || e.Finish != s.place {
		s.inFile++
	}
	s.place, s.least = e.Finish, max(s.least, s.inFile, e.Number)

	list, at := &s.placed, slices.IndexFunc(s.placed, func(known Entry) bool {
		return known.Finish == e.Finish || e.Source == List && known.Number == e.Number
	})
	if e.Finish == 0 {
		list, at = &s.unplaced, s.unplacedInFile
		s.unplacedInFile++
	}
	if at < 0 || at == len(*list) {
		*list = append(*list, e.clone())
		return nil
	}
	known = new((*list)[at])
	(*list)[at].fill(e)
	return known
}

// entries returns them from the first. A later entry finishes higher, or is still in.
func (s *statements) entries() []Entry {
	slices.SortFunc(s.placed, func(a, b Entry) int { return cmp.Compare(b.Finish, a.Finish) })
	own := min(len(s.unplaced), s.count()-len(s.placed))
	untold := s.count() - len(s.placed) - own
	all := append(s.placed, s.unplaced[:own]...)
	for i := own; i < len(s.unplaced); i++ {
		all[len(all)-1].fill(&s.unplaced[i])
	}
	for range untold { // A summary has counted the re-entries, and gives all that the player won to the last one.
		all = slices.Insert(all, 0, Entry{Source: all[0].Source, Prize: Stated(0, ""), Others: all[0].Others})
	}
	s.placed = all[:0]
	return all
}
