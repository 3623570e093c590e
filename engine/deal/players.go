package deal

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/showdown/showdown/engine"
)

// NameWithID returns the name of one of the players who share a nickname.
func NameWithID(nickname, id []byte) []byte { return slices.Concat(nickname, []byte(" @ "), id) }

// NicknameDigest stands for a nickname of any length in a few bytes.
func NicknameDigest(nickname []byte) string {
	hash := sha256.Sum256(nickname)
	return hex.EncodeToString(hash[:8])
}

// TellApart renames the seats that share a name by [NameWithID], so that they do not count as one player.
func (d *Deal) TellApart(idOf func(seat int) string) {
	var shared uint64
	for i := range min(len(d.Seats), MaxSeats) {
		for j := range i {
			if bytes.Equal(d.Seats[i].Name, d.Seats[j].Name) && len(d.Seats[i].Name) > 0 {
				shared |= 1<<i | 1<<j
			}
		}
	}
	for i := 0; shared>>i != 0; i++ {
		if shared>>i&1 == 1 {
			d.Seats[i].Name = NameWithID(d.Seats[i].Name, []byte(idOf(i)))
		}
	}
}

// A BestHand is the best hand that a player showed in a deal, as bytes that are less for a better hand of any
// game. It is empty if the player showed none. Checkpoints store these bytes.
type BestHand []byte

// bestRules has high hands before short-deck hands, and those before lowball.
var bestRules = []*engine.Rules{Holdem.Rules, ShortDeck.Rules, ShortDeckTrips.Rules, Razz.Rules, TripleDraw.Rules, Badugi.Rules}

// AppendBestHand appends a player's [BestHand].
func (o *Outcome) AppendBestHand(dst []byte, p *Player) []byte {
	rules := o.Game.Rules
	if rules == nil || !o.AtShowdown(p) {
		return dst
	}
	var best Hand
	for hand := range o.Hands(rules) {
		if hand.Player == p && (best.Player == nil || hand.Class(rules) < best.Class(rules)) {
			best = hand
		}
	}
	if best.Player == nil {
		return dst
	}
	order := max(0, slices.Index(bestRules, rules))                // Omaha has the classes of hold'em
	cards, _ := rules.NewHand(p.Cards.Slice(), best.Board.Slice()) // the replay has checked them
	return rules.AppendBest(binary.BigEndian.AppendUint16(append(dst, byte(order)), uint16(best.Class(rules))), &cards)
}

// Strength returns the start of the bytes, which is equal for hands that tie.
func (h BestHand) Strength() []byte { return h[:3] }

// Cards returns the cards that play, as text.
func (h BestHand) Cards() []byte { return h[3:] }

// Class returns the hand's class, and the rules that it is a class of.
func (h BestHand) Class() (*engine.Rules, engine.Class) {
	return bestRules[h[0]], engine.Class(binary.BigEndian.Uint16(h[1:]))
}
