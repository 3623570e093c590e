package alias

import (
	"fmt"
	"maps"
	"slices"
)

// Matches is what the players have shown of a table's names. Only all players together
// can show that a name matches in another case alone. Checkpoints store it.
type Matches struct {
	// Exact has a bit for each name that some player has, 64 in each word.
	Exact map[int]uint64 `json:"exact,omitempty"`
	// OtherCase has, for the number of a name, a player who has that name in another case.
	OtherCase map[int]string `json:"other_case,omitempty"`
}

// maxOtherCase bounds their memory.
const maxOtherCase = 8192

// Resolve is [Table.Resolve], and notes the match. It also reports whether that is news.
func (m *Matches) Resolve(t *Table, player []byte) (joined []byte, listed, isNews bool) {
	joined, listed, similar := t.Resolve(player)
	switch {
	case listed:
		isNews = m.AddExact(similar/64, 1<<(similar%64))
	case similar >= 0 && len(m.OtherCase) < maxOtherCase:
		isNews = m.AddOtherCase(similar, string(player))
	}
	return joined, listed, isNews
}

// AddExact sets some bits, and reports whether any is new.
func (m *Matches) AddExact(word int, bits uint64) bool {
	if m.Exact == nil {
		m.Exact = make(map[int]uint64)
	}
	before := m.Exact[word]
	m.Exact[word] |= bits
	return m.Exact[word] != before
}

// AddOtherCase keeps the first of such players in the alphabet, and reports whether that is this player.
func (m *Matches) AddOtherCase(name int, player string) bool {
	if m.OtherCase == nil {
		m.OtherCase = make(map[int]string)
	}
	if before, known := m.OtherCase[name]; known && before <= player {
		return false
	}
	m.OtherCase[name] = player
	return true
}

// Add adds other matches.
func (m *Matches) Add(other Matches) {
	for word, bits := range other.Exact {
		m.AddExact(word, bits)
	}
	for name, player := range other.OtherCase {
		m.AddOtherCase(name, player)
	}
}

// Check returns an error for a name that some player has in another case, and none exactly.
func (m *Matches) Check(t *Table) error {
	for _, name := range slices.Sorted(maps.Keys(m.OtherCase)) {
		if player := m.OtherCase[name]; name < len(t.Ends) && m.Exact[name/64]>>(name%64)&1 == 0 {
			return fmt.Errorf("no player is named %.40q, and %.40q differs only in case: write the name as the histories do, "+
				"or add the line %.82q if that is someone else", t.Name(name), player, player+","+player)
		}
	}
	return nil
}
