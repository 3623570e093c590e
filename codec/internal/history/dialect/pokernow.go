package dialect

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/engine/deal"
)

// PokerNow is that site's log: CSV, with the newest entry first.
var PokerNow = format.Format{
	Name: pokerNow.site, Traits: format.History | format.Disguised | format.Rewritten,
	Recognise: func(head []byte) bool {
		return value.HasPrefix(bytes.ReplaceAll(head[:min(len(head), 32)], []byte{'"'}, nil), "entry,at,order")
	},
	ReadText: func(s *stream.Stream, request *record.Request) (record.Splitter, error) {
		deals := &history.Splitter{Stream: s, Whole: wholeLogDeals, Decode: decodeLog}
		err := deals.ChooseColumns(request)
		if err == nil && deals.WantsSummaries() {
			deals.Night, err = nightOf(s)
		}
		return deals, err
	},
}

// A player is written as "NAME @ ID", in quotes. A call gives the player's total for the round.
var pokerNow = &dialect{
	site: "pokernow",
	play: []rule{
		{"{player} folds", folds},
		{"{player} checks", does(deal.Checks)},
		{"{player} calls {amount}{all-in}", does(deal.CallsTo)},
		{"{player} bets {amount}{all-in}", does(deal.RaisesTo)},
		{"{player} raises to {amount}{all-in}", does(deal.RaisesTo)},
		{"{player} posts an ante of {amount}{all-in}", does(deal.Antes)},
		{"{player} posts a small blind of {amount}{all-in}", does(deal.Posts)},
		{"{player} posts a big blind of {amount}{all-in}", does(deal.Posts)},
		{"{player} posts a straddle of {amount}{all-in}", does(deal.PostsTo)},
		{"{player} posts a missing small blind of {amount}{all-in}", does(deal.PostsDead)},
		{"{player} posts a missed big blind of {amount}{all-in}", does(deal.PostsTo)},
		{"{player} posts a bet of {amount}{all-in} (bomb pot bet)", does(deal.Antes)},
		{"{player} calls {amount}{all-in} (bomb pot bet)", does(deal.Antes)},
		{"{player} shows a {text}", logShows},
		{"{player} collected {amount} from pot{text}", collects},
		{"{player} collected {amount} from the 7-2 bounty", getsApart},
		{"{player} paid {amount} for the 7-2 bounty to {text}", paysApart},
		{"{player} chooses to {text}", nil},
		{"-- starting hand #{id} {text}", logHeader},
		{"-- ending hand #{id} --", func(p *parser) { p.ended = true }},
		{"Player stacks: {text}", logSeats},
		{"Uncalled bet of {amount} returned to {player}", getsBack},
		{"Flop: {text}", logStreet(0)},
		{"Turn: {text}", logStreet(0)},
		{"River: {text}", logStreet(0)},
		{"{id} (second {id}): {text}", func(p *parser) { p.texts[0] = p.texts[2]; logStreet(1)(p) }},
		{"Your hand is {text}", nil}, // The log does not say whose hand it is.
		{"Undealt cards: {text}", nil},
		{"Dead {id} Blind", nil},
		{"The admin approved the player {text}", handsOutChips},
		{"The admin updated the player {text}", handsOutChips},
		{"The admin {text}", nil},
		{"WARNING: the admin {text}", nil},
		{"The player {name} changed the ID from {text} to {text}", logsIn},
		{"The player {text}", nil},
		{"The game's {text}", nil},
		{"Game {text}", nil},
		{"{text} run it twice{text}", nil},
		{"{text} will be playing on table {text}", nil},
	},
	finish: func(p *parser) { p.Rake.Stated, p.unsigned = true, deal.Chips },
}

var startsDeal = []byte("\n\"-- starting hand #")

var firstEntryOfDeal = regexp.MustCompile(`(?m)^"-- starting hand #(\d{1,6}).*,"?(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)`)

// nightOf names a log by the time of its newest deal, as in 20260307-231502. Nothing else in a log tells its game, and a copy may have any name.
func nightOf(s *stream.Stream) (history.Night, error) {
	for size := stream.HeadSize; ; size *= 4 {
		head, err := s.Peek(size)
		if at := firstEntryOfDeal.FindSubmatch(head); at != nil {
			deals, _ := strconv.Atoi(string(at[1])) // they are digits
			return history.Night{Name: slices.Concat(at[2], at[3], at[4], []byte{'-'}, at[5], at[6], at[7]), Deals: deals}, err
		}
		if err != nil || len(head) < size || size >= record.MaxSize {
			return history.Night{}, err
		}
	}
}

// wholeLogDeals ends after the first entry of a deal, which is its last line.
func wholeLogDeals(text []byte) int {
	text = text[:stream.WholeLines(text)]
	at := bytes.LastIndex(text, startsDeal) + 1
	if at == 0 {
		return 0
	}
	return at + bytes.IndexByte(text[at:], '\n') + 1
}

type entry struct {
	text, at string
	line     int64 // It counts from 0 in the deal's text.
}

func decodeLog(recorder *history.Recorder, chunk []byte, firstLine int64) {
	p := parser{Deal: &recorder.Deal}
	for len(chunk) > 0 && !recorder.Stopped() {
		end := len(chunk)
		if at := bytes.Index(chunk, startsDeal); value.HasPrefix(chunk, string(startsDeal[1:])) {
			end = bytes.IndexByte(chunk, '\n') + 1
		} else if at >= 0 {
			end = at + 1 + bytes.IndexByte(chunk[at+1:], '\n') + 1
		}
		p.recordLog(recorder, chunk[:end], firstLine)
		chunk, firstLine = chunk[end:], firstLine+int64(bytes.Count(chunk[:end], []byte{'\n'}))
	}
}

var errOldestFirst = errors.New("the log has its oldest line first, and the site writes the newest first: has a spreadsheet sorted it?")

// recordLog takes the lines of one deal. The lines before the first deal of a log are about the room.
func (p *parser) recordLog(recorder *history.Recorder, text []byte, firstLine int64) {
	entries, err := readEntries(text)
	isEnd := func(e entry) bool { return strings.HasPrefix(e.text, "-- ending hand #") }
	switch {
	case err != nil:
	case len(entries) == 0:
		return
	case !strings.HasPrefix(entries[0].text, "-- starting hand #"):
		if !slices.ContainsFunc(entries, func(e entry) bool { return strings.HasPrefix(e.text, `"`) && !strings.Contains(e.text, "on table") }) {
			return
		}
		err = errStray
	case firstLine == 1 && !slices.ContainsFunc(entries, isEnd) && !runsBackwards(entries):
		recorder.LeaveInPlay(firstLine)
		return
	default:
		if err = p.readLog(entries, firstLine); err == nil {
			err = p.proveUnknownLines(recorder)
		}
	}
	if err != nil && runsBackwards(entries) {
		err = errOldestFirst
	}
	recorder.Add(err, firstLine, text)
}

// runsBackwards compares the times as text, which is right for the site's own spelling.
func runsBackwards(entries []entry) bool {
	return len(entries) > 0 && entries[0].at > entries[len(entries)-1].at
}

func (p *parser) readLog(entries []entry, firstLine int64) error {
	p.begin(pokerNow, nil)
	start, err := time.Parse(time.RFC3339Nano, entries[0].at)
	if err != nil {
		return fmt.Errorf("the time %.40q is not as the site writes it: has a spreadsheet saved the log?", entries[0].at)
	}
	// Older logs number the deals of each game from 1, and have nothing else to tell them by.
	p.Start, p.ID = deal.Start{Wall: start.UTC().Truncate(time.Second), Zone: time.UTC}, strconv.AppendInt(nil, start.UnixMilli(), 10)
	for _, e := range entries {
		line := []byte(e.text)
		if p.lineNumber = firstLine + e.line; p.err == nil && !p.read(line) && !p.passOver(line) {
			p.refuse(line)
		}
	}
	if !p.ended {
		p.fail("the deal has no line that ends it, and a later deal follows")
	}
	return p.end()
}

// readEntries returns the entries of a log, oldest first.
func readEntries(text []byte) (entries []entry, err error) {
	if bytes.Count(text, []byte{','}) > deal.MaxItems {
		return nil, fmt.Errorf("the deal is beyond the limit of %d values", deal.MaxItems)
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.FieldsPerRecord = 3
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			slices.Reverse(entries)
			return entries, nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("the deal's line %d is not valid CSV: %w", bad.Line, bad.Err)
		}
		if cells[1] != "at" {
			line, _ := reader.FieldPos(0)
			entries = append(entries, entry{cells[0], cells[1], int64(line - 1)})
		}
	}
}

// logHeader takes text like `(id: abc) (No Limit Texas Hold'em) (dealer: "NAME @ ID") --`.
func logHeader(p *parser) {
	text, dealer, _ := bytes.Cut(p.texts[1], []byte("(dealer:"))
	if after, found := bytes.CutPrefix(text, []byte("(id: ")); found {
		p.ID, text = cutID(after)
	}
	p.Number, p.Game, p.dealer = p.texts[0], history.GameIn(text), value.TrimSpaces(dealer)
	if p.Limit = history.LimitIn(text); bytes.Contains(text, []byte("(dead button)")) {
		p.Button = deal.DeadButton
	}
}

// handsOutChips shows that the game is no tournament of several tables, where the site gives everyone the same chips.
func handsOutChips(p *parser) { p.OnlyTable = true }

// logsIn gives a seat the new spelling of its player, who keeps the old id for this deal.
func logsIn(p *parser) {
	for i := range p.seats {
		if spelling := p.texts[0]; bytes.Equal(p.Seats[i].PlayerID, p.texts[1]) && len(spelling) > 0 && spelling[0] == p.seats[i].spelling[0] {
			p.seats[i].spelling = spelling
		}
	}
}

var logSeat = compile(`#{id} {name} ({amount})`)

func logSeats(p *parser) {
	for seat := range bytes.SplitSeq(bytes.ReplaceAll(p.texts[0], []byte(") | #"), []byte(")\n#")), []byte{'\n'}) {
		if !p.matches(logSeat, seat, cursor{}) {
			p.fail("%.80q is not understood", seat)
		}
		if sits(p); p.err != nil {
			return
		}
		name, player := p.texts[1], p.player()
		if bytes.HasPrefix(p.dealer, name) {
			p.Button = player.Number
		}
		player.Name = bytes.TrimPrefix(name[:max(0, bytes.LastIndex(name, []byte(" @ ")))], []byte{'"'})
		player.Nickname, player.PlayerID = player.Name, bytes.TrimSuffix(name[bytes.LastIndexByte(name, ' ')+1:], []byte{'"'})
	}
	p.TellApart(func(seat int) string { return string(p.Seats[seat].PlayerID) })
}

var suitSigns = strings.NewReplacer("♠", "s", "♥", "h", "♦", "d", "♣", "c", "[", "", "]", "", ".", "")

func (p *parser) readSuitSigns() {
	if p.cards = (deal.Cards{}); !p.cards.Read([]byte(suitSigns.Replace(string(p.texts[0])))) {
		p.fail("%.80q is not a list of cards", p.texts[0])
	}
}

// logShows adds the cards that the player has shown before, since a player may turn the cards over one by one.
func logShows(p *parser) {
	p.readSuitSigns()
	for _, action := range p.Actions {
		if action.Verb == deal.Shows && action.Seat == p.seat {
			p.cards = action.Cards.Join(&p.cards)
		}
	}
	shows(p)
}

func logStreet(run int) func(*parser) {
	return func(p *parser) {
		p.readSuitSigns()
		street(run)(p)
	}
}
