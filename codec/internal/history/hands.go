package history

import (
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/engine"
)

var forRanking = use{
	columns: slices.Concat(dealColumns, []column{
		{"run", func(dst []byte, s *subject) []byte { return strconv.AppendInt(dst, int64(s.hand.Run), 10) }},
		won, cashOut,
		{"beaten", func(dst []byte, s *subject) []byte { return strconv.AppendBool(dst, s.outcome.Beaten(s.hand, s.rules)) }},
	}),
	add: (*Recorder).addHands,
}

// addHands adds a record for each board and each player who reached the showdown with all cards known.
func (r *Recorder) addHands() error {
	o, layout := &r.outcome, r.builder.Layout
	high, low := layout.Rules, (*engine.Rules)(nil)
	if layout.ByGame {
		high, low = o.Game.Rules, o.Game.Low
		r.builder.NoteRules(high)
		r.builder.NoteRules(low)
	}
	switch {
	case o.Game.Rules == nil:
		r.note(record.Ignored, "")
	case !o.Game.ReadBy(high):
		r.note(record.Ignored, o.Game.Rules.Name())
	case o.WinnerUnknown():
		r.note(record.Undecided, "")
	default:
		return r.addCopy(usualPrecedence, func() error {
			if err := r.addHandsUnder(high, false); err != nil || low == nil {
				return err
			}
			return r.addHandsUnder(low, true)
		})
	}
	return nil
}

func (r *Recorder) addHandsUnder(rules *engine.Rules, onlyLows bool) error {
	r.builder.Under(rules)
	for hand := range r.outcome.Hands(rules) {
		if onlyLows && !r.outcome.HasLow(hand) {
			continue
		}
		r.hand, r.rules = hand, rules
		if layout := r.builder.Layout; layout.BestPerPlayer && !layout.Version1 {
			r.name = r.appendPlayer(r.name[:0], hand.Player)
			r.builder.SetPlayer(r.name)
		}
		r.scratch = hand.Board.Append(hand.Cards.Append(r.scratch[:0]))
		hole := 2 * hand.Cards.Count()
		if err := r.builder.Add(hand.Name, r.scratch[:hole], r.scratch[hole:], r.fillCells()); err != nil {
			return ofPlayer(hand.Name, err)
		}
	}
	return nil
}
