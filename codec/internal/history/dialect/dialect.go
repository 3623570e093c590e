// Package dialect reads the hand histories that are lines of English. Each site is a
// table of line patterns, with what a line that matches does to the deal.
//
// Names can hold anything, so they are learned from the list of seats and after that only
// matched. A pattern must match a whole line, so chat cannot pass for play. A line that no
// pattern matches is passed over or makes the deal a bad record, as unknown.go decides. It never affects the next deal.
//
// Read pokerstars.go for an example. Then come dialect.go, pattern.go, match.go, parser.go, the shared
// actions in describe.go, seats.go, hands.go, play.go and summary.go, and header.go, split.go and cut.go. others.go names what we
// do not read, and the files named tournament read the summaries. Every other file is a site.
package dialect

import (
	"regexp"
	"sync"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/money"
	"github.com/showdown/showdown/engine/deal"
)

// A dialect is how one site, in one era, writes a deal.
type dialect struct {
	site     string
	notation money.Notation
	payout   deal.Payout

	// The first rule that matches a line takes it. Rules that begin with {player} are tried first.
	headers       []rule
	play, summary []rule

	// anonymous means that a name is only a position at the table.
	anonymous bool
	// mark, if not "", follows the name of the history's own player in some lines.
	mark string
	// dealsAll means that every card of a stud hand has its line.
	dealsAll bool
	// listsAll means that the summary has a line for every player.
	listsAll bool
	// statesPot means that the summary has the pot and the rake.
	statesPot bool
	// showsLate means that each hand at a showdown has a line, which may follow the payouts.
	showsLate bool
	// respell, if not nil, turns a list of cards that cannot be read into English.
	respell func(p *parser, cards []byte) []byte
	// omitsSidePots means that the summary has only the first payout of a player.
	omitsSidePots bool
	// statesBounties means that each bounty has its line.
	statesBounties bool
	// buyIn, if not nil, finds the buy-in in a header. Its groups together begin with the amounts.
	buyIn *regexp.Regexp
	// readUsual, if not nil, may take a line before the patterns do, mostly as a fast path.
	readUsual func(p *parser, line []byte) bool
	// finish, if not nil, runs after the last line.
	finish func(*parser)

	compile           sync.Once
	siteText          []byte
	inPlay, inSummary section
}

// A rule is a pattern, and what a line that matches it does. With no action, the line is passed over.
type rule struct {
	pattern string
	action  func(*parser)
}

var dialects = []*dialect{pokerStars, ggPoker, clubGG, coinPoker, winning, oldWinning, winamax, partyPoker, poker888, bovada}

// Formats returns a format for each site. They all share a reader, so a file may mix sites.
func Formats() (formats []*format.Format) {
	for _, d := range dialects {
		if d != oldWinning {
			formats = append(formats, &format.Format{Name: d.site, Traits: format.History | format.Splittable, ReadText: open, Finished: finishedDeal})
		}
	}
	formats[0].Recognise = begins
	return formats
}
