package dialect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/engine/deal"
)

// A parser fills one deal at a time, line by line.
type parser struct {
	*dialect
	*deal.Deal
	match
	progress

	seats    []seat      // These are in the order of Deal.Seats.
	initials [256]uint32 // for each byte, a bit for each seat whose name begins with it
	last     description
}

// progress is what a parser knows of a deal beyond what the deal holds.
type progress struct {
	err                      error
	dealt                    bool // The hole cards have been dealt.
	summarised               bool // The summary has begun.
	isTournament             bool
	isPlayMoney              bool
	unsigned                 string // the currency of a cash game whose amounts have no sign
	namedCurrency            string
	listedButton             int    // This is partypoker's button, if the button has a line of its own.
	dealer                   []byte // This text begins with the name of PokerNow's dealer.
	anyPaid, ended           bool
	paidBeforeSummary        bool
	paidSidePot, paidMainPot bool
	settlesBySeat            bool // the summary has a line for each player, with their payout and their cards
	lines                    lastLines
	text                     []byte // The text runs from the start of the deal to the end of the chunk.
	line, lastLine           []byte
	otherBoard               error // The summary has a different board, which matters only at a showdown.
	declined                 bool  // The last rule's action refused the line, so the rule counts as not matching.
}

// maxLine bounds the time that the patterns can take.
const maxLine = 1000

func (p *parser) begin(d *dialect, text []byte) {
	d.compile.Do(func() {
		d.siteText = []byte(d.site)
		d.inPlay.add(slices.Concat(d.play, tableTalk))
		d.inSummary.add(slices.Concat(d.summary, tableTalk))
	})
	p.Reset()
	for i := range p.seats {
		p.initials[p.seats[i].spelling[0]] = 0
	}
	p.dialect, p.progress, p.seats, p.currency = d, progress{text: text, unsigned: deal.Play}, p.seats[:0], ""
	p.Site, p.Payout = d.siteText, d.payout
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

// read reports whether it understood a line, or could pass over it.
func (p *parser) read(line []byte) bool {
	if len(line) > maxLine {
		return false
	}
	if len(p.Actions) > deal.MaxItems {
		p.fail("the deal is beyond the limit of %d actions", deal.MaxItems)
		return true
	}
	if p.readUsual != nil && p.readUsual(p, line) {
		return true
	}
	index := &p.inPlay
	p.line, p.lastLine = line, p.line
	if p.summarised {
		index = &p.inSummary
	}
	return p.eachName(line, func(rest []byte) bool { return p.apply(&index.afterName, rest) }) ||
		p.apply(&index.others, line) || !p.couldMatter(line)
}

func (p *parser) apply(index *ruleIndex, text []byte) bool {
	signature, _ := signatureOf(text)
	rules := index[signature%uint64(len(index))]
	for i := range rules {
		if signature&rules[i].mask != rules[i].signature {
			continue
		}
		p.amounts, p.allIn = [len(p.amounts)]deal.Amount{}, false
		if p.matches(rules[i].pattern, text, cursor{}) {
			if p.declined = false; rules[i].action != nil {
				rules[i].action(p)
			}
			if !p.declined {
				return true
			}
		}
	}
	return false
}

var aboutCardsOrMoney = regexp.MustCompile(`(?i)[\[$€£*]|\b(\d+|([2-9tjqka]|10)[cdhs]|seat|board|fold|check|call|bet|raise|post|show|muck|collect|win|won|all-in)(s|ed)?\b`)

// couldMatter reports whether a line that no rule matches may be about cards or money.
func (p *parser) couldMatter(line []byte) bool {
	p.eachName(line, func(rest []byte) bool {
		line = rest
		return true
	})
	return aboutCardsOrMoney.Match(line)
}

var errRunsOn = errors.New("the deal runs into another: it is cut short, and the next has lost its header")

// end checks that the deal is whole, and fills in what only the whole deal tells.
func (p *parser) end() error {
	switch {
	case p.err != nil:
		return p.err
	case p.summary != nil && !p.summarised:
		return errors.New("the deal has no summary: it is cut short, or not in English")
	case len(p.seats) == 0:
		return errors.New("the deal lists no seats")
	}
	p.settleSummary()
	if p.finish != nil {
		p.finish(p)
	}
	if !p.listsAll && !p.anyPaid && !p.Cancelled && p.Pot != (deal.Figure{Stated: true}) {
		p.fail("the deal pays nobody: is it cut short?")
	}
	if p.Stakes[1] == 0 {
		p.Stakes = history.BlindsOf(p.Deal)
	}
	p.settleCurrency()
	return p.err
}
