package spots

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/engine/equity"
)

// MaxHands is the most hands of one spot.
const MaxHands = 10

// A Spot is the text of one.
type Spot struct {
	Game, Board, Dead string
	Hands             []string
	// fields has the packed fields of each hand's row.
	fields []string
}

// A parser reads hands and ranges. It remembers some ranges, since a table mostly has the same few, and a range takes long to read.
type parser struct {
	ranges map[string]equity.Range
}

func (p *parser) parse(hand string) (equity.Range, error) {
	const mostRanges, longest = 32, 16 << 10
	r, known := p.ranges[hand]
	if known {
		return r, nil
	}
	r, err := equity.ParseRange(hand)
	if err == nil && r.Len() > 1 && len(hand) <= longest {
		if p.ranges == nil || len(p.ranges) == mostRanges {
			p.ranges = make(map[string]equity.Range)
		}
		p.ranges[strings.Clone(hand)] = r
	}
	return r, err
}

// parseCards also takes a list of JSON.
func parseCards(what, text string) ([]engine.Card, error) {
	cards, err := engine.ParseCards(strings.ReplaceAll(text, `"`, " "))
	if err != nil {
		return nil, fmt.Errorf("the %s: %w", what, err)
	}
	return cards, nil
}

// Check returns what is wrong with a spot. A fault of one hand is an [*equity.HandError].
func (c *Config) Check(s *Spot) error {
	_, err := c.newJob(s, new(parser), nil)
	return err
}

func (c *Config) newJob(s *Spot, p *parser, cache *equity.Cache) (_ *equity.Job, err error) {
	if len(s.Hands) < 2 || len(s.Hands) > MaxHands {
		return nil, fmt.Errorf("a spot has 2 to %d hands, not %d", MaxHands, len(s.Hands))
	}
	spot := equity.Spot{Game: c.Game, Hands: make([]equity.Range, len(s.Hands))}
	if c.Game == nil && s.Game != "" {
		if spot.Game, err = equity.LookUpGame(s.Game); err != nil {
			return nil, option.Errorf("Game", "the column game: %w; --game would stand in for that column", err)
		}
	}
	if spot.Board, err = parseCards("board", s.Board); err != nil {
		return nil, err
	}
	if spot.Dead, err = parseCards("dead cards", s.Dead); err != nil {
		return nil, err
	}
	for i, hand := range s.Hands {
		if spot.Hands[i], err = p.parse(hand); err != nil {
			return nil, &equity.HandError{Hand: i, Err: err}
		}
	}
	job, err := equity.NewJob(spot, equity.Options{Exact: c.Exact, Cache: cache})
	switch {
	case errors.Is(err, equity.ErrTooManyDeals):
		err = option.Errorf("Exact", "%w in a day: without --exact, they are sampled", err)
	case errors.Is(err, equity.ErrWhichGame):
		err = option.Errorf("Game", "%w: choose with --game", err)
	case errors.Is(err, equity.ErrHandSize) && spot.Game == nil:
		err = option.Errorf("Game", "%w: --game names another game", err)
	}
	return job, err
}

// appendTo appends the spot as the spool holds it: a list of texts, each behind its length.
func (s *Spot) appendTo(dst []byte) []byte {
	add := func(text string) { dst = append(binary.LittleEndian.AppendUint32(dst, uint32(len(text))), text...) }
	add(s.Game)
	add(s.Board)
	add(s.Dead)
	for i, hand := range s.Hands {
		add(hand)
		add(s.fields[i])
	}
	return dst
}

// load is the inverse of appendTo.
func (s *Spot) load(stored string) {
	next := func() string {
		const lengthSize = 4
		text := stored[lengthSize:][:binary.LittleEndian.Uint32([]byte(stored[:lengthSize]))]
		stored = stored[lengthSize+len(text):]
		return text
	}
	s.Game, s.Board, s.Dead, s.Hands, s.fields = next(), next(), next(), s.Hands[:0], s.fields[:0]
	for stored != "" {
		s.Hands = append(s.Hands, next())
		s.fields = append(s.fields, next())
	}
}

// A header precedes each spot in the spool.
type header struct{ size, steps uint64 }

const headerSize = 16

func (h header) put(dst []byte) {
	binary.LittleEndian.PutUint64(dst, h.size)
	binary.LittleEndian.PutUint64(dst[8:], h.steps)
}

func headerIn(data []byte) header {
	return header{binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])}
}
