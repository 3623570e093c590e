package deal

// StackAfter returns the player's chips after the deal, if their stack is known.
func (p *Player) StackAfter() Amount { return max(0, p.Stack+p.Net()) }

// IsOut reports whether the player has lost their last chips, and has not bought more at once.
func (p *Player) IsOut() bool {
	return p.Stack > 0 && p.StackAfter() == 0 && (p.Rebuys == 0 || p.HasLeft)
}

// Knockouts counts the players whose last chips this player won. Each of those who split such a pot has the knockout. In a hi-lo game, it goes to the high hand.
func (o *Outcome) Knockouts(p *Player) int {
	if p.Won <= 0 {
		return 0
	}
	return o.count(func(loser *Player) bool {
		covers := func(winner *Player) bool { return winner.Won > 0 && winner.live >= loser.live }
		return loser.IsOut() && covers(p) && !o.isBeatenByOneOf(p, covers)
	})
}

// isBeatenByOneOf reports whether, on every board, one of some rivals has shown a better hand.
func (o *Outcome) isBeatenByOneOf(p *Player, isRival func(*Player) bool) bool {
	rules, runs := o.Game.Rules, o.Runs()
	if rules == nil || !o.isSeen(p) {
		return false
	}
	for run := range runs {
		classOf := func(p *Player) int { return int(Hand{p, &runs[run], run + 1}.Class(rules)) }
		if o.count(func(rival *Player) bool { return isRival(rival) && o.isSeen(rival) && classOf(rival) < classOf(p) }) == 0 {
			return false
		}
	}
	return true
}
