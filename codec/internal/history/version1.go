package history

import "github.com/showdown/showdown/engine/deal"

// A job that version 1 of the checkpoint began must go on knowing deals and players as the stored part knows them.

// appendIdentityOfVersion1 follows the site. That version knew a deal by its number alone.
func appendIdentityOfVersion1(dst []byte, d *deal.Deal) []byte {
	if d.Unnumbered {
		return hashOf(appendPlay(appendTable(dst, d), d, d.ID))
	}
	return append(dst, d.ID...)
}

// appendSite appends the site at which a player counts. Version 1 stored none for a deal without a number.
func appendSite(dst []byte, r *row) []byte {
	if r.request.History.Version1 && r.outcome.Unnumbered {
		return dst
	}
	return append(dst, r.outcome.Site...)
}

// playerID returns the id that tells players of one nickname apart. Version 1 stored none.
func (r *row) playerID() []byte {
	if r.request.History.Version1 {
		return nil
	}
	return r.hand.PlayerID
}
