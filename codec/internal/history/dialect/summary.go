package dialect

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

func summarises(p *parser) { p.summarised, p.paidBeforeSummary = true, p.anyPaid }

// noteOutcome notes that the current line is the player's line in the summary.
func (p *parser) noteOutcome() { p.lines.outcome, p.lines.outcomeSeat = p.line, p.seat }

// settlesSeat is [parser.noteOutcome] for a summary that alone tells payouts and cards.
func (p *parser) settlesSeat() {
	p.noteOutcome()
	p.settlesBySeat, p.seats[p.seat].inSummary = true, true
}

// totalPot takes the pot, and text in which each fee has its name and amount.
func totalPot(p *parser) {
	p.Pot, p.lines.pot = deal.Figure{Amount: p.amounts[0], Stated: true}, p.line
	for rest := p.texts[0]; len(rest) > 0; {
		name, amount, after, ok := p.cutNamedAmount(bytes.TrimLeft(rest, " .|"))
		if !ok {
			p.fail("%.80q is not understood", p.texts[0])
			return
		}
		if rest = after; slices.Contains(fees, name) {
			p.Rake = deal.Figure{Amount: deal.AddUp(p.Rake.Amount, amount), Stated: true}
		}
	}
}

// fees names the amounts beside a total pot that were taken from the pot. besidePot names all amounts there.
var (
	fees      = []string{"Rake", "No rake", "Jackpot", "Bingo", "Fortune", "Tax", "JP Fee", "Splash Fee"}
	besidePot = slices.Concat(fees, []string{"Main pot", "Side pot", "STP"})
)

func (p *parser) cutNamedAmount(text []byte) (name string, amount deal.Amount, rest []byte, ok bool) {
	if len(text) == 0 {
		return "", 0, nil, true
	}
	for _, name := range besidePot {
		if rest, ok = cutLiteral(text, name); !ok {
			continue
		}
		if name == "No rake" {
			return name, 0, rest, true
		}
		if value.HasPrefix(rest, "-") { // as in "Side pot-2"
			_, rest = cutID(rest[1:])
		}
		amount, rest, ok = p.cutAmount(bytes.TrimLeft(rest, " ("))
		return name, amount, bytes.TrimPrefix(rest, []byte{')'}), ok
	}
	return "", 0, nil, false
}

// finalBoard returns the action for a summary's board. That may be only the cards in which it differs from the first board.
func finalBoard(run int) func(*parser) { return func(p *parser) { p.endBoard(run) } }

// nextBoard is for a summary's line that does not say which board it is.
func nextBoard(p *parser) {
	p.endBoard(min(p.boardsListed, len(p.Runs())-1))
	p.boardsListed++
}

func (p *parser) endBoard(run int) {
	switch board := p.board(run); {
	case p.cards.Includes(board):
		*board = p.cards
	case !board.Includes(&p.cards):
		p.otherBoard = fmt.Errorf("the board is %s, but %s in the summary", board.Append(nil), p.cards.Append(nil))
	}
}

// outcome takes the rest of a line like "Seat 3: NAME (button) showed [As Kd] and won ($5) with a pair".
func outcome(p *parser) {
	p.noteOutcome()
	s, text := &p.seats[p.seat], value.TrimSpaces(p.texts[0])
	for value.HasPrefix(text, "(") {
		_, text, _ = bytes.Cut(text, []byte{')'})
		text = value.TrimSpaces(text)
	}
	if text = p.cutTimeBankCard(text); p.hasUnknownAmount(text) {
		p.declined = true
		return
	}
	verb, rest, _ := bytes.Cut(text, []byte{' '})
	switch string(verb) {
	case "folded":
		folds(p)
		s.inSummary = true
		return
	case "showed", "mucked":
		if _, hasCards := p.cutCards(rest); hasCards {
			shows(p)
		} else if len(rest) == 0 && string(verb) == "mucked" {
			p.add(deal.Concedes, 0)
		} else if !value.HasPrefix(rest, "hand") {
			return
		}
		if indexFrom(rest, 0, "] and folded") < len(rest) {
			folds(p)
		}
	case "collected", "won", "did":
		isDealtIn(p)
	default:
		s.inSummary = s.sittingOut || string(text) == "is sitting out"
		return
	}
	s.inSummary, s.summarised = true, deal.AddUp(s.summarised, p.wonIn(text))
}

var (
	boughtTime   = compile("bought time bank card ({amount}), {text}")
	receivedTime = compile("received ({amount}) from time bank card, {text}")
)

// cutTimeBankCard is for GGPoker, where a player can buy more time from the others.
func (p *parser) cutTimeBankCard(text []byte) (rest []byte) {
	for _, trade := range [...]struct {
		pattern pattern
		sign    deal.Amount
	}{{boughtTime, -1}, {receivedTime, 1}, {boughtTime, -1}} {
		if len(text) > 0 && text[0] == trade.pattern[0].first && p.matches(trade.pattern, text, cursor{}) {
			amount, player := trade.sign*p.amounts[0], p.player()
			player.CashOut, player.Traded, text = player.CashOut+amount, player.Traded+amount, p.texts[0]
		}
	}
	return text
}

// knownAmounts are the words that may come before an amount in brackets. All but the first two repeat a line of the play.
var knownAmounts = []string{"won", "collected", "Cashout Risk", "Cashout", "AII Premium"}

// hasUnknownAmount reports whether a player's line in the summary has an amount in brackets whose meaning we do not know.
func (p *parser) hasUnknownAmount(text []byte) bool {
	for open := indexFrom(text, 0, "("); open < len(text); open = indexFrom(text, open+1, "(") {
		_, rest, isAmount := p.notation.Cut(text[open+1:])
		isKnown := func(words string) bool { return bytes.HasSuffix(bytes.TrimSpace(text[:open]), []byte(words)) }
		if isAmount && value.HasPrefix(rest, ")") && !slices.ContainsFunc(knownAmounts, isKnown) {
			return true
		}
	}
	return false
}

// wonIn adds up the amounts that follow "won" or "collected".
func (p *parser) wonIn(text []byte) (won deal.Amount) {
	for _, word := range [...]string{"won ", "collected "} {
		for at := indexFrom(text, 0, word); at < len(text); at = indexFrom(text, at+1, word) {
			amount, _, _ := p.cutAmount(bytes.TrimPrefix(text[at+len(word):], []byte{'('}))
			won = deal.AddUp(won, amount)
		}
	}
	return won
}

// lacksInSummary returns a player whom the summary should list and does not, or nil.
func (p *parser) lacksInSummary() *deal.Seat {
	for i := range p.seats {
		if s := &p.seats[i]; p.listsAll && !s.inSummary && !s.sittingOut && !p.Cancelled {
			return &p.Seats[i]
		}
	}
	return nil
}

// settleSummary takes the summary's amounts if the play has no payouts, and otherwise compares the two.
func (p *parser) settleSummary() {
	if lacking := p.lacksInSummary(); lacking != nil && p.seats[len(p.seats)-1].inSummary {
		p.fail("the summary has no line for %.40q, or spells that line in another way", lacking.Name)
	} else if lacking != nil {
		p.err = cmp.Or(p.err, p.lacks(fmt.Sprintf("the summary's line for %.40q", lacking.Name)))
	}
	if p.otherBoard != nil && len(p.stillIn()) > 1 {
		p.err = cmp.Or(p.err, p.otherBoard)
	}
	inPlay := p.anyPaid
	for i := range p.seats {
		switch s, player := &p.seats[i], &p.Seats[i]; {
		case s.summarised == 0 || player.SoldShare:
		case !inPlay:
			player.Paid, p.anyPaid = s.summarised, true
		case p.omitsSidePots && s.summarised < player.Paid:
		case s.summarised == player.Paid-s.paidAgain:
			player.Paid = s.summarised
		case s.summarised != player.Paid:
			p.Contradict("%.40q collects %s, and the summary says %s", player.Name, player.Paid, s.summarised)
		}
	}
	p.checkSoldShares()
}

// checkSoldShares is for what the summary says that a player won after cashing out. Nobody is paid that,
// so only the pot can show it to be wrong.
func (p *parser) checkSoldShares() {
	var sold, paid deal.Amount
	for i := range p.seats {
		if player := &p.Seats[i]; player.SoldShare && player.Paid == 0 {
			sold = deal.AddUp(sold, p.seats[i].summarised)
		} else {
			paid = deal.AddUp(paid, player.Paid)
		}
	}
	if sold > 0 && p.Pot.Stated && p.Rake.Stated && sold+paid+p.Rake.Amount != p.Pot.Amount {
		p.Contradict("the summary awards %s from a pot of %s, with a rake of %s", sold+paid, p.Pot.Amount, p.Rake.Amount)
	}
}
