package dialect

import (
	"bytes"
	"regexp"

	"github.com/showdown/showdown/codec/internal/stream"
)

// These patterns match the first lines of other files that a folder of histories may also hold.
var (
	summaries = regexp.MustCompile(`^(?i:(?:PokerStars|Full Tilt) Tournament #\d+,|Tournament History for your last|Winamax Poker - Tournament summary|` +
		`Tournament #\d{5,}, .*(?:Hold'em|Omaha|PLO|ShortDeck)|\*{5} .*Tournament Summary \*{5}|Full Tilt Poker Tournament Summary)`)
	otherSites = []struct {
		name   string
		header *regexp.Regexp
	}{
		{"Full Tilt", regexp.MustCompile(`^Full ?Tilt ?Poker Game #\d{6}`)},
		{"Absolute Poker", regexp.MustCompile(`^Stage #C?\d{6}`)},
		{"Everleaf", regexp.MustCompile(`^Everleaf Gaming Game #\d{6}`)},
		{"Ongame", regexp.MustCompile(`^\*{5} History for hand \w`)},
		{"Betfair", regexp.MustCompile(`^\*{5} Betfair Poker Hand History`)},
		{"PKR", regexp.MustCompile(`^Table #\d{6,} - `)},
		{"Cake", regexp.MustCompile(`^Hand ?#[0-9A-F]{10,} - .* -- `)},
		{"Entraction", regexp.MustCompile(`^Game # ?\d{6,} - `)},
		{"Merge", regexp.MustCompile(`^<description type="`)},
		{"Microgaming", regexp.MustCompile(`^<Game (?:hhversion|id)="`)},
		{"Boss Media", regexp.MustCompile(`^<HISTORY ID="`)},
	}
	otherLanguage = regexp.MustCompile(`(?i)PokerStars.{0,40}[^\w.]\d{7,}.*\d:\d\d`)
	fragment      = regexp.MustCompile(`(?m)^\*\*\*? [A-Z][\w /-]+ \*\*|: (?:posts|calls|bets|raises|shows) [^\n]*[\d\]]|: (?:folds|checks|mucks hand)\s*$`)
	anotherSite   = regexp.MustCompile(`^([\pL\d. ]{2,30}) (?i:Hand|Game) ?#[\w-]{4,}[: ].*\d:\d\d`)
)

// Histories in any language have cards side by side, and those in English have words of play.
var signOfPlay = regexp.MustCompile(`(?im)\b(?:(?:10|[2-9tjqka])[cdhs][ ,"']{0,4}){2,}\b|\b(?:[cdhs](?:10|[2-9tjqka])[ ,]+){2}|[\dJQKA][♠♥♦♣]|` +
	`\b(?:folds|checks)\.?\s*$|\b(?:calls|bets|raises|blind|ante)\W{1,6}\d|\bseat\W{0,3}\d`)

// IsPokerNowJSON reports whether a text is the JSON in which that site offers its deals, beside its log.
func IsPokerNowJSON(head []byte) bool {
	has := func(key string) bool { return bytes.Contains(head, []byte(`"`+key+`"`)) }
	return has("hands") && (has("handVersion") || has("generatedAt") && has("gameId"))
}

// ShowsPlay reports whether the start of a file may be a history of any site, or have hands of cards. It may be UTF-16.
func ShowsPlay(head []byte) bool {
	description, _ := Other(head)
	return description != "" || IsPokerNowJSON(head) || signOfPlay.Match(bytes.ReplaceAll(head, []byte{0}, nil))
}

// IsSummary reports whether a text begins as the summary of a tournament does.
func IsSummary(head []byte) bool {
	_, isSummary := Other(head)
	return isSummary
}

// Other describes a text that is a tournament's summary, or a history that we do not read. For any other text it returns "".
func Other(head []byte) (description string, isSummary bool) {
	line, _, _ := bytes.Cut(stream.TrimLine(head), []byte{'\n'})
	if !bytes.ContainsAny(line, "#*<:") && !bytes.HasPrefix(line, []byte("Tournament History")) {
		return "", false
	}
	if begins(head) {
		return "", false
	}
	if summaries.Match(line) {
		return "this is the summary of a tournament, which has no deals: name its hand history, or run showdown results", true
	}
	const ours = ": we read the hand histories of PokerStars, GGPoker, ClubGG, CoinPoker, Winning Poker Network, Winamax, 888, partypoker, Bovada, iPoker and PokerNow, and the formats OHH and PHH"
	for _, site := range otherSites {
		if site.header.Match(line) {
			return "this is a hand history of another site, " + site.name + ours, false
		}
	}
	if otherLanguage.Match(line) {
		return "this is a PokerStars history in another language: have the client save histories in English", false
	}
	if found := anotherSite.FindSubmatch(line); found != nil {
		return "this is a hand history of another site, " + string(found[1]) + ours, false
	}
	if fragment.Match(head) {
		return "this is a part of a hand history, with no header that we know" + ours, false
	}
	return "", false
}
