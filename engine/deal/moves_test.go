package deal

import (
	"fmt"
	"strings"
	"testing"
)

func describeMoves(o *Outcome) string {
	var parts []string
	for _, m := range o.AppendMoves(nil) {
		text := fmt.Sprintf("%s %s %s", m.Street, m.Player.Name, m.Kind)
		if m.Amount != 0 {
			text += " " + m.Amount.String()
		}
		if m.To != 0 {
			text += " to " + m.To.String()
		}
		if m.AllIn {
			text += " all in"
		}
		parts = append(parts, strings.TrimSpace(string(m.Cards.Append([]byte(text+" ")))))
	}
	return strings.Join(parts, ", ")
}

func TestMoves(t *testing.T) {
	for _, c := range []struct{ name, stacks, steps, want string }{
		{"a raise that nobody calls", "50 50", "a posts 1, b posts 2, a to 6, b folds",
			"preflop a blind 1 to 1, preflop b blind 2 to 2, preflop a raise 5 to 6, preflop b fold, preflop a return 4, preflop a collect 4"},
		{"a bet that is a short call", "50 8", "a bets 10, b bets 8, /, /, /" + twoShow + ", a shows AsAh",
			"preflop a bet 10 to 10, preflop b call 8 to 8 all in, preflop a return 2, river a show AsAh, river b show KsKh, river a collect 16"},
		{"streets that are not marked", "50 50", "a posts 1, b posts 2, a matches, b matches, b to 2, a folds, board 2c7d9h",
			"preflop a blind 1 to 1, preflop b blind 2 to 2, preflop a call 1 to 2, preflop b check, flop b bet 2 to 2, flop a fold, flop b return 2, flop b collect 4"},
		{"missed blinds", "50 50", "a posts 2, b late 3, a folds",
			"preflop a blind 2 to 2, preflop b blind 3 to 2, preflop a fold, preflop b collect 5"},
		{"an ante that is not matched", "5 2", "a antes 5, b antes 2" + twoShow,
			"preflop a ante 5 all in, preflop b ante 2 all in, preflop a return 3, river a show AsAh, river b show KsKh, river a collect 4"},
		{"a bring-in", "50 50", "game stud, /, a brings-in 1, b to 2, a calls 1, /, a bets 2, b folds, /, a shows As",
			"third a blind 1 to 1, third b raise 2 to 2, third a call 1 to 2, fourth a bet 2 to 2, fourth b fold, fourth a return 2, fourth a show As, fourth a collect 4"},
		{"a deal that stops early", "50 50", "partial, a posts 1, b posts 2", "preflop a blind 1 to 1, preflop b blind 2 to 2"},
	} {
		if got := describeMoves(replay(t, script(c.stacks, c.steps))); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}
