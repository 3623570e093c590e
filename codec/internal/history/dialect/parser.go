package dialect

import (
	"cmp"
	"errors"
	"fmt"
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
	unknown  []unknownLine // These lines of the deal were passed over.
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
	lineNumber, refusedLine  int64
	apart                    bool   // A blank line has followed the payouts.
	holders                  uint32 // a bit for each seat whose closed cards are told
	boardsListed             int    // by the summary
	streetText, repeated     []byte // ClubGG's text from the latest street on, and the part of it that is being written again
	hasSpanishCards          bool
	statesBets               bool  // partypoker's stakes are the sizes of the bets, and not the blinds.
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
	p.Site, p.Payout, p.StatesBounties, p.unknown = d.siteText, d.payout, d.statesBounties, p.unknown[:0]
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

// section returns the rules for the part of the deal that is being read.
func (p *parser) section() *section {
	if p.summarised {
		return &p.inSummary
	}
	return &p.inPlay
}

// read reports whether a pattern matches a line.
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
	index := p.section()
	p.line, p.lastLine = line, p.line
	return p.eachName(line, func(rest []byte) bool { return p.apply(&index.afterName, rest) }) || p.apply(&index.others, line)
}

func (p *parser) apply(index *ruleIndex, text []byte) bool {
	signature, _ := signatureOf(text)
	rules := index.rulesFor(signature)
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

var errRunsOn = errors.New("the deal runs into another, which has lost its header")

// end checks that the deal is whole, and fills in what only the whole deal tells.
func (p *parser) end() error {
	lacksSummary := p.summary != nil && !p.summarised
	switch {
	case p.refusedLine == p.lineNumber && lacksSummary:
		return fmt.Errorf("the deal is cut short in line %d", p.lineNumber)
	case p.err != nil:
		return p.err
	case len(p.seats) == 0:
		return p.lacks("its seats")
	case lacksSummary:
		return p.lacks("its summary")
	}
	p.markHero()
	p.settleSummary()
	if p.finish != nil {
		p.finish(p)
	}
	if !p.listsAll && !p.anyPaid && !p.Cancelled && p.Pot != (deal.Figure{Stated: true}) {
		p.err = cmp.Or(p.err, p.lacks("its payouts"))
	}
	if p.Stakes[1] == 0 {
		p.Stakes = history.BlindsOf(p.Deal)
	}
	p.settleCurrency()
	return p.err
}
