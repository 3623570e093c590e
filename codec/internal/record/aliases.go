package record

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Only all records together can show that a name of --aliases matches in another case alone, so
// what each has shown goes into [Found], which checkpoints and clusters merge. No label begins
// as these keys do.
const (
	// exactKey, with a number N after it, has a bit for each of the names from 64×N on that a player has.
	exactKey = "\talias "
	// otherCaseKey, with the number of a name after it, has as its label a player who has that name in another case.
	otherCaseKey = "\tcase "
	// maxCaseFindings bounds their memory. The keys of the first kind never take all of it.
	maxCaseFindings = 8192
)

// ResolveAlias returns the name under which standings count a player, and whether
// --aliases has the player on either side.
func (b *Builder) ResolveAlias(player []byte) (joined []byte, listed bool) {
	joined, listed, similar := b.Layout.Aliases.Resolve(player)
	switch v := &b.values; {
	case listed:
		v.foundChanged = v.found.add(exactKey+strconv.Itoa(similar/64), Finding{Bits: 1 << (similar % 64)}) || v.foundChanged
	case similar >= 0 && len(v.found) < maxCaseFindings:
		v.note(otherCaseKey+strconv.Itoa(similar), Finding{Label: string(player)})
	}
	return joined, listed
}

// CheckAliases returns an error for a name of --aliases that some player has in another case, and none exactly.
func (l *Layout) CheckAliases(found Found) error {
	for _, key := range slices.Sorted(maps.Keys(found)) {
		digits, isOtherCase := strings.CutPrefix(key, otherCaseKey)
		number, _ := strconv.Atoi(digits)
		if !isOtherCase || number >= len(l.Aliases.Ends) || found[exactKey+strconv.Itoa(number/64)].Bits>>(number%64)&1 == 1 {
			continue
		}
		player := found[key].Label
		return fmt.Errorf("no player is named %.40q, and %.40q differs only in case: write the name as the histories do, "+
			"or add the line %.82q if that is someone else", l.Aliases.Name(number), player, player+","+player)
	}
	return nil
}
