package dialect

import (
	"bytes"
	"errors"
	"regexp"
	"slices"

	"github.com/showdown/showdown/engine/deal"
)

// An ending is how the text of a file's last deal stops.
type ending struct {
	lastLine []byte
	closed   bool // a blank line follows, or a line that stands between deals
	inLine   bool // the last line may be cut
}

// endOf takes the text of a deal, to which a line feed may have been added.
func endOf(text []byte, feedAdded bool) (e ending) {
	if feedAdded {
		text = text[:len(text)-1]
	}
	var blanks, spacing int // These count the blank lines after the last line, and before it.
	for line := range bytes.Lines(text) {
		whole := bytes.HasSuffix(line, []byte{'\n'})
		if trimmed := trim(bytes.TrimSuffix(line, []byte{'\n'})); len(trimmed) > 0 {
			e.lastLine, e.inLine = trimmed, !whole && !bytes.HasSuffix(line, []byte{'\r'})
			blanks, spacing = 0, blanks
		} else if whole {
			blanks++
		}
	}
	e.closed = blanks > spacing || separator.Match(e.lastLine)
	return e
}

// lastLines holds a deal's latest line of each kind. Only the very last line of a file can be cut.
type lastLines struct {
	payout, pot             []byte
	outcome, finish         []byte // a player's line in the summary, and their place in a tournament
	outcomeSeat, finishSeat int
}

func (e ending) cuts(line []byte) bool {
	return e.inLine && line != nil && bytes.HasSuffix(e.lastLine, line)
}

var errUnfinished = errors.New("the deal is not all written yet")

// checkCut marks a file's last deal if it is cut short. If the file may yet grow, such a deal is an
// error instead, so that it waits. So is a deal to which more text could add a hand or a pot.
func (p *parser) checkCut(e ending, mayGrow bool) error {
	if e.closed || p.ended || p.Cancelled || p.listsAll && !e.inLine {
		return nil
	}
	if e.cuts(p.lines.finish) {
		p.doubtFinish()
	}
	var o deal.Outcome
	if o.Replay(p.Deal) != nil {
		return nil //nolint:nilerr // the recorder replays the deal, and reports this
	}
	p.CutShort = p.paidSidePot && !p.paidMainPot || p.lacksSummary(&o, e) || p.endsInAmount(e) || p.mayPayMore(e) && o.FallsShort()
	if !p.CutShort && p.cutsPayoutSentence(e) {
		verdict, _ := o.Audit()
		p.CutShort = verdict == deal.WrongWinner
	}
	if mayGrow && (p.CutShort || p.mayTellMore(&o, e)) {
		return errUnfinished
	}
	return nil
}

// lacksSummary reports whether a summary stops before it has told the rake, a player's result or their cards.
func (p *parser) lacksSummary(o *deal.Outcome, e ending) bool {
	if p.statesPot && p.lines.pot == nil || e.cuts(p.lines.pot) {
		return true
	}
	return p.settlesBySeat && (p.lacksSeatLine() || e.cuts(p.lines.outcome) && o.IsUnseenAtShowdown(&o.Players[p.lines.outcomeSeat]))
}

var openPayout = regexp.MustCompile(`(?:wins|\() ?\D{0,3}[\d.,\pZ\x{fffd}]+$`)

// endsInAmount reports whether the last line may lack some digits of what a player won, or the summary may lack an amount.
func (p *parser) endsInAmount(e ending) bool {
	if e.cuts(p.lines.payout) && !p.Rake.Stated && openPayout.Match(e.lastLine) {
		return true
	}
	for i := range p.seats {
		said, player := p.seats[i].summarised, &p.Seats[i]
		mayGoOn := e.cuts(p.lines.outcome) && i == p.lines.outcomeSeat || !p.listsAll && player.Payments > 1
		if p.Contradiction != "" && mayGoOn && said > 0 && (said < player.Paid || player.SoldShare) {
			return true
		}
	}
	return false
}

// mayPayMore is false if the text shows that all payouts are there, so that a short payout is the site's fault.
func (p *parser) mayPayMore(e ending) bool {
	hasAllLines := (p.summarised || p.settlesBySeat) && !p.lacksSeatLine() && (!e.cuts(p.lines.outcome) || p.seats[p.lines.outcomeSeat].folded)
	return !p.paidBeforeSummary && !hasAllLines
}

func (p *parser) lacksSeatLine() bool {
	return slices.ContainsFunc(p.acting(), func(seat int) bool { return !p.seats[seat].inSummary && p.seats[seat].number != nil })
}

func (p *parser) mayTellMore(o *deal.Outcome, e ending) bool {
	if e.inLine && bytes.HasSuffix(e.lastLine, []byte(" mucked")) {
		return true
	}
	for i := range o.Players {
		if p.showsLate && o.IsUnseenAtShowdown(&o.Players[i]) && !p.seats[i].inSummary {
			return true
		}
	}
	return p.cutsPayoutSentence(e) && slices.ContainsFunc(p.Actions, func(a deal.Action) bool { return a.Verb == deal.Shows })
}

// cutsPayoutSentence is for partypoker, whose payouts at a showdown name their pot and end with a full stop.
func (p *parser) cutsPayoutSentence(e ending) bool {
	return p.showsLate && !p.settlesBySeat && e.cuts(p.lines.payout) && !bytes.HasSuffix(e.lastLine, []byte{'.'})
}
