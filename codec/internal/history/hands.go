package history

import (
	"slices"
	"strconv"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/engine"
)

var forRanking = use{
	columns: slices.Concat(dealColumns, []column{
		{"run", func(dst []byte, s *subject) []byte { return strconv.AppendInt(dst, int64(s.run), 10) }},
		won, cashOut,
	}),
	add: (*Recorder).addHands,
}

// addHands adds a record for each board and each player who reached the showdown with
// all cards known. If it returns an error, it has added none.
func (r *Recorder) addHands() error {
	o, chosen := &r.outcome, r.builder.Layout.Rules
	switch {
	case o.Game.Rules == nil:
		r.note(record.Ignored, "")
	case chosen != nil && !o.Game.ReadBy(chosen):
		r.note(record.Ignored, o.Game.Rules.Name())
	case o.WinnerUnknown():
		r.note(record.Undecided, "")
	default:
		if err := r.eachHand(r.builder.Check); err != nil {
			return err
		}
		return r.eachHand(r.builder.Add)
	}
	return nil
}

func (r *Recorder) eachHand(visit func(name, hole, board []byte, cells [][]byte) error) error {
	o := &r.outcome
	ruleSets := [...]*engine.Rules{o.Game.Rules, o.Game.Low}
	if chosen := r.builder.Layout.Rules; chosen != nil {
		ruleSets[0], ruleSets[1] = chosen, nil
	}
	for i, rules := range ruleSets {
		if rules == nil {
			break
		}
		r.builder.Under(rules)
		for hand := range o.Hands(rules) {
			if i == 1 && !o.HasLow(hand) {
				continue
			}
			r.player, r.run = hand.Player, hand.Run
			if err := visit(hand.Name, hand.Cards.Text(), hand.Board.Text(), r.fillCells()); err != nil {
				return ofPlayer(hand.Name, err)
			}
		}
	}
	return nil
}
