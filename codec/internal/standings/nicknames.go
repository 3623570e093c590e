package standings

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/showdown/showdown/codec/internal/record"
)

// At PokerNow, one player has another id on each device, and two players may have one nickname. So
// a nickname is one player, unless some deal seats two under it. Then each of its ids is one, in all deals.

const sharedNames = "shared names"

// WithID returns the name of one of the players who share a nickname.
func WithID(nickname, id []byte) []byte { return slices.Concat(nickname, []byte(" @ "), id) }

// NoteSharedName notes that two players of a deal have this nickname.
func NoteSharedName(b *record.Builder, nickname []byte) { b.NoteValue(sharedNames, shorten(nickname)) }

// shorten bounds the memory that a noted name takes.
func shorten(nickname []byte) string {
	hash := sha256.Sum256(nickname)
	return hex.EncodeToString(hash[:8])
}

// nameOf returns the name of the row for an entry that has an id.
func (t *Table) nameOf(nickname, id []byte) []byte {
	if len(t.shared) == 0 {
		return nickname
	}
	if _, isShared := slices.BinarySearch(t.shared, shorten(nickname)); !isShared {
		return nickname
	}
	return WithID(nickname, id)
}
