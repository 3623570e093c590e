package history

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/showdown/showdown/codec/internal/deal"
)

// identity is the same for all copies of the deal. Checkpoints store it.
func (r *Recorder) identity() []byte {
	d := &r.Deal
	r.scratch = append(append(r.scratch[:0], d.Site...), ' ')
	if !d.Unnumbered {
		r.scratch = append(r.scratch, d.ID...)
		return r.scratch
	}
	r.scratch = appendContent(r.scratch, d)
	hash := sha256.Sum256(r.scratch)
	r.scratch = append(r.scratch[:0], hash[:16]...)
	return r.scratch
}

// appendContent is for a deal that has only that to tell it by. With no time, number or card,
// two that are alike may well be two, and then their IDs count too.
func appendContent(dst []byte, d *deal.Deal) []byte {
	addText := func(text []byte) { dst = append(binary.AppendUvarint(dst, uint64(len(text))), text...) }
	addText(d.Number)
	addText(d.Table)
	addText(d.Tournament)
	dst = binary.AppendVarint(dst, d.Start.Wall.Unix())
	for i := range d.Seats {
		addText(d.Seats[i].Name)
		dst = binary.AppendVarint(dst, int64(d.Seats[i].Stack))
	}
	for i := range d.Actions {
		action := &d.Actions[i]
		addText(action.Cards.Text())
		dst = binary.AppendVarint(append(dst, byte(action.Seat), byte(action.Verb)), int64(action.Amount))
	}
	for i := range d.Boards {
		addText(d.Boards[i].Text())
	}
	tellsCards := func(a deal.Action) bool { return a.Cards.Count() > 0 && a.Cards.Known() }
	if d.Start.Wall.IsZero() && len(d.Number) == 0 && !slices.ContainsFunc(d.Actions, tellsCards) {
		addText(d.ID)
	}
	return dst
}
