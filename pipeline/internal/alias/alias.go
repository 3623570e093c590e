// Package alias holds the names of --aliases in a few bytes more than their text.
//
// A [List] takes the lines of the file, and gives a [Table] to look names up in.
package alias

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"
)

// A Table has each name that is on either side of a line, and the name that it stands for in the
// end. It is immutable, and can be stored as JSON. The zero value has no names.
type Table struct {
	// Text is the names, joined. They are sorted, and those that differ only in case are neighbours.
	Text []byte
	// Ends and Joined have, for each name, its end in Text and the number of the name that it stands for.
	Ends, Joined []int32
}

// Name returns the name of that number.
func (t *Table) Name(number int) []byte {
	var start int32
	if number > 0 {
		start = t.Ends[number-1]
	}
	return t.Text[start:t.Ends[number]:t.Ends[number]]
}

// Resolve returns the name under which a player counts, and whether the table lists the player.
// Similar is the number of the first name that is the player's in any case, or -1.
func (t *Table) Resolve(player []byte) (joined []byte, listed bool, similar int) {
	similar, found := sort.Find(len(t.Ends), func(i int) int { return compareFolded(player, t.Name(i)) })
	if !found {
		return player, false, -1
	}
	if at, listed := sort.Find(len(t.Ends), func(i int) int { return compare(player, t.Name(i)) }); listed {
		return t.Name(int(t.Joined[at])), true, similar
	}
	return player, false, similar
}

// IsEmpty reports whether there are no aliases.
func (t *Table) IsEmpty() bool { return len(t.Ends) == 0 }

// Digest identifies what the aliases stand for, or is "" if there are none. Checkpoints store it,
// so what is hashed must stay as it is: fmt's %q of a map from each alias to its name.
func (t *Table) Digest() string {
	var aliases []int32
	for number, joined := range t.Joined {
		if int(joined) != number {
			aliases = append(aliases, int32(number))
		}
	}
	if len(aliases) == 0 {
		return ""
	}
	slices.SortFunc(aliases, func(a, b int32) int { return bytes.Compare(t.Name(int(a)), t.Name(int(b))) })
	hash, before := sha256.New(), "map["
	for _, number := range aliases {
		_, _ = fmt.Fprintf(hash, "%s%q:%q", before, t.Name(int(number)), t.Name(int(t.Joined[number]))) // a hash cannot fail
		before = " "
	}
	hash.Write([]byte("]"))
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// compare is the order of a table's names.
func compare(a, b []byte) int { return cmp.Or(compareFolded(a, b), bytes.Compare(a, b)) }

// compareFolded takes no notice of case.
func compareFolded(a, b []byte) int {
	fold := func(char rune) rune { return unicode.ToLower(unicode.ToUpper(char)) }
	for len(a) > 0 && len(b) > 0 {
		left, leftSize := utf8.DecodeRune(a)
		right, rightSize := utf8.DecodeRune(b)
		if left != right && fold(left) != fold(right) {
			return cmp.Compare(fold(left), fold(right))
		}
		a, b = a[leftSize:], b[rightSize:]
	}
	return cmp.Compare(len(a), len(b))
}
