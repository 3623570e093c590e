package deal

import "testing"

func TestUncalledAnte(t *testing.T) {
	const short, behind = "a antes 30, b antes 20", "a antes 30, b antes 20, a posts 9"
	for _, c := range []struct {
		payout              Payout
		stacks, steps, want string
	}{
		{PotOnly, "30 20", short + ", b paid 40", "-20 20"},
		{PotOnly, "30 20", short + ", b paid 40, a paid 10, pot 50", "-20 20"},
		{PotOnly, "30 20", short + ", b paid 40, a returned 10, pot 40", "-20 20"},
		{WithUncalled, "30 20", short + ", b paid 40", "-20 20"},
		{Net, "30 20", short + ", b paid 20, a paid -20", "-20 20"},
		{Unstated, "30 20", short, "-20 20"},
		{PotOnly, "99 20", behind + ", b paid 40", "-20 20"},
		{PotOnly, "99 20", behind + ", b paid 40, a returned 9", "-20 20"},
		{PotOnly, "99 20", behind + ", b paid 40, a returned 9, a paid 10, pot 50", "-20 20"},
		{PotOnly, "99 20", behind + ", b paid 40, a paid 10", "-20 20"},
		{WithUncalled, "99 20", behind + ", b paid 40, a paid 19", "-20 20"},
		{PotOnly, "99 20", "a antes 30, a posts 30, b calls 20, b paid 70", "-50 50"}, // the big blind's ante is for the table
	} {
		d := script(c.stacks, c.steps+", rake 0, a shows KsKh, b shows AsAh"+board)
		d.Payout = c.payout
		o := replay(t, d)
		if nets(o) != c.want || o.Players[0].Won != 0 || o.Total != o.Players[1].Won || c.payout != Unstated && verdictOf(o) != "ok" {
			t.Errorf("%d, %s: got %s from a pot of %s, %s", c.payout, c.steps, nets(o), o.Total, verdictOf(o))
		}
	}
}
