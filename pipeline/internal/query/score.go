package query

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/deal"
)

// A scorer is the cards of a batch, in the form in which they came.
type scorer struct {
	// The cards are text, unless they are from a history.
	holes, boards           *column.Text
	dealtHoles, dealtBoards []deal.Cards
	rulesOfRows             []*engine.Rules // nil if the query's own judge all

	// areAsWritten means that all cards are known to be spelled as the output spells them.
	areAsWritten bool

	parsed engine.Hand
}

// A Row is one scored hand, for a [Definition] to compute from.
type Row struct {
	runner *Runner
	index  int
}

// Rules returns the rules that judge the hand.
func (r Row) Rules() *engine.Rules {
	if all := r.runner.rulesOfRows; all != nil {
		return all[r.index]
	}
	return r.runner.Rules
}

// Hand returns the cards, which are valid until the next call.
func (r Row) Hand() *engine.Hand {
	r.runner.parsed, _ = r.parse() // the row was scored
	return &r.runner.parsed
}

func (r Row) parse() (engine.Hand, error) {
	if s := &r.runner.scorer; s.dealtHoles != nil {
		return r.Rules().NewHand(s.dealtHoles[r.index].Slice(), s.dealtBoards[r.index].Slice())
	}
	return r.Rules().Parse(r.text())
}

// text is for cards that are not from a history.
func (r Row) text() (hole, board []byte) {
	return record.SplitHand(r.runner.holes.At(r.index), r.runner.boards.At(r.index))
}

// classify gives each row its class, and applies --at-least.
func (r *Runner) classify() {
	switch {
	case r.Report.ScoresHands():
		r.score()
	case r.Report.CountBy == "":
		class := engine.Class(1)
		if len(r.in.Deals) == 0 { // Among facts, the entries of summaries and tables are counted apart from the deals.
			class = engine.Class(r.Classes.Count())
		}
		for _, row := range r.rows {
			r.classes[row] = class
		}
	default:
		for row, verdict := range r.extra(r.Report.CountBy).(*column.Vector[deal.Verdict]).Values {
			r.classes[row] = engine.Class(verdict)
		}
	}
	if r.worst != nil {
		r.rows = r.rows.Keep(func(row int) bool { return r.classes[row] <= r.worst[r.Classes.indexOf(r.classes[row])] })
	}
}

func (r *Runner) score() {
	r.dealtHoles, r.rulesOfRows = nil, nil
	if rules, ok := r.extra(record.DealRules).(*column.Vector[*engine.Rules]); ok {
		r.rulesOfRows = rules.Values
	}
	holes, boards := r.in.Columns[record.Hand], r.in.Columns[record.Board]
	if dealt, ok := holes.(*column.Vector[deal.Cards]); ok {
		r.dealtHoles, r.dealtBoards = dealt.Values, boards.(*column.Vector[deal.Cards]).Values
		r.keep(r.scoreDealt)
		return
	}
	r.holes, r.boards = holes.Text(r.in.Rows), boards.Text(r.in.Rows)
	r.scoreText()
	if above := r.Classes.above(r.Rules); above > 0 {
		for _, row := range r.rows {
			r.classes[row] += above
		}
	}
}

func (r *Runner) scoreDealt(row int) (bool, error) {
	hand, err := Row{r, row}.parse()
	if rules := (Row{r, row}).Rules(); err == nil {
		r.classes[row] = r.Classes.above(rules) + rules.Evaluate(&hand)
	}
	return true, err
}

// scoreText leaves to the parser only the hands that are not in the usual form.
func (r *Runner) scoreText() {
	r.areAsWritten = r.Rules.ScoreUsual(r.classes, engine.Column(r.holes.Cells(r.in.Rows)), engine.Column(r.boards.Cells(nil)))
	if r.areAsWritten || !slices.Contains(r.classes, 0) {
		return
	}
	r.keep(func(row int) (_ bool, err error) {
		if r.classes[row] > 0 {
			return true, nil
		}
		hole, board := Row{r, row}.text()
		if r.classes[row], err = r.Rules.Score(hole, board); err != nil {
			return false, record.ExplainHand(err, hole, board)
		}
		return true, nil
	})
}

// holesAsRead and boardsAsRead return the input's own column, if the output would spell all of its cards alike.
func (r *Runner) holesAsRead(rows column.Selection) *column.Text { return r.asRead(r.holes, rows) }

func (r *Runner) boardsAsRead(rows column.Selection) *column.Text { return r.asRead(r.boards, rows) }

func (r *Runner) asRead(cards *column.Text, rows column.Selection) *column.Text {
	if r.dealtHoles != nil || !r.Rules.HasSuits() {
		return nil
	}
	if r.areAsWritten || !slices.ContainsFunc(rows, func(row int) bool { return len(cards.At(row)) == 0 || !isAsWritten(cards.At(row)) }) {
		return cards
	}
	return nil
}

func appendHole(dst []byte, r Row) []byte {
	if dealt := r.runner.dealtHoles; dealt != nil && r.Rules().HasSuits() {
		return dealt[r.index].Append(dst)
	}
	if r.runner.dealtHoles == nil && r.runner.Rules.HasSuits() {
		if hole, _ := r.text(); isAsWritten(hole) {
			return column.AppendShort(dst, hole)
		}
	}
	return r.Hand().AppendHole(dst)
}

func appendBoard(dst []byte, r Row) []byte {
	if r.runner.dealtHoles != nil {
		return r.runner.dealtBoards[r.index].Append(dst)
	}
	if _, board := r.text(); isAsWritten(board) {
		return column.AppendShort(dst, board)
	}
	return r.Hand().AppendBoard(dst)
}

const rankMark, suitMark = 1, 2

var cardMarks = [256]uint8{
	'2': rankMark, '3': rankMark, '4': rankMark, '5': rankMark, '6': rankMark, '7': rankMark, '8': rankMark, '9': rankMark,
	'T': rankMark, 'J': rankMark, 'Q': rankMark, 'K': rankMark, 'A': rankMark, 'c': suitMark, 'd': suitMark, 'h': suitMark, 's': suitMark,
}

// isAsWritten reports whether cards are spelled as the output spells them.
func isAsWritten(cards []byte) bool {
	all := uint8(rankMark)
	for ; len(cards) >= 2; cards = cards[2:] {
		all &= cardMarks[cards[0]] & (cardMarks[cards[1]] / suitMark)
	}
	return all != 0 && len(cards) == 0
}
