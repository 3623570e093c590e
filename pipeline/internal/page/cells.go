package page

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/value"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// A role says how a column is shown. It is also the class of its cells.
type role string

const (
	placeRole       role = "place"
	nameRole        role = "name"
	cardsRole       role = "cards"
	categoryRole    role = "category"
	descriptionRole role = "description"
	verdictRole     role = "verdict"
	reasonRole      role = "reason"
	numberRole      role = "number"
	timeRole        role = "time"
	textRole        role = "text"
	groupRole       role = "group"
	windowRole      role = "window"
	// hiddenRole is for the class among the default columns, which means nothing to a person.
	hiddenRole role = "hidden"
)

var rolesByName = map[string]role{
	"place": placeRole, "name": nameRole, "hand": cardsRole, "board": cardsRole, "best": cardsRole,
	"category": categoryRole, "description": descriptionRole,
}

// rolesByLabel are for the columns of a history.
var rolesByLabel = map[string]role{"name": nameRole, "hand": cardsRole, "board": cardsRole, "cards": cardsRole, "detail": reasonRole}

type heading struct {
	Label string
	Role  role
	// isTime is true of a group too.
	isTime bool
}

func (c heading) isGroup() bool { return c.Role == groupRole || c.Role == windowRole }

func columnsOf(out Subject) (columns []heading) {
	shown := len(out.Columns)
	if out.Draws {
		shown -= len(out.page().Draws)
	}
	for i := range shown {
		c := &out.Columns[i]
		columns = append(columns, heading{c.Label, roleOf(out, c), isTime(c)})
	}
	return columns
}

// isTime also goes by the label, since the cells of a CSV file have no type.
func isTime(c *query.Column) bool {
	return c.Type == value.Time || strings.EqualFold(c.Label, "time") || strings.EqualFold(c.Label, "timestamp")
}

func roleOf(out Subject, c *query.Column) role {
	switch isGroup, isWindow := out.IsGroup(c); {
	case isWindow:
		return windowRole
	case isGroup:
		return groupRole
	case c.Label == out.page().Place:
		return placeRole
	case c.Name == "class" && len(out.Query.Columns) == 0:
		return hiddenRole
	case rolesByName[c.Name] != "":
		return rolesByName[c.Name]
	case out.Report.IsOfDeals() && rolesByLabel[c.Label] != "":
		return rolesByLabel[c.Label]
	case c.Label == out.CategoryColumn():
		return verdictRole
	case c.Type == value.Number || c.Type == value.Float:
		return numberRole
	case isTime(c):
		return timeRole
	}
	return textRole
}

// Title spells a label for the players.
func (c heading) Title() string {
	if c.Label == "roi" {
		return "ROI %"
	}
	return strings.Replace(words(strings.ReplaceAll(c.Label, "_", "-")), "Buy in", "Buy-in", 1)
}

type cell struct {
	heading
	Text string
	// Time is the text as people write it, if it is a time.
	Time string
}

func (s Subject) cellOf(c heading, text string) cell {
	made := cell{heading: c, Text: text}
	if !c.isTime && c.Role != windowRole {
		return made
	}
	switch at, ok := s.Clock.Read([]byte(text)); {
	case !ok:
	case c.Role == windowRole:
		made.Time = s.windowAt(at.Unix()).String()
	case isMidnight(at.In(s.Clock.Zone)) && (s.page().Place != "" || !strings.Contains(text, ":")): // A table may have given only the date.
		made.Time = at.In(s.Clock.Zone).Format(dayLayout)
	default:
		made.Time = spellTime(at.In(s.Clock.Zone))
	}
	return made
}

func (s Subject) cellsOf(columns []heading, texts []string) (groups, others []cell) {
	for i, c := range columns {
		if c.isGroup() {
			groups = append(groups, s.cellOf(c, texts[i]))
		} else if c.Role != hiddenRole {
			others = append(others, s.cellOf(c, texts[i]))
		}
	}
	return groups, others
}

// longestWord is the most characters that a phone is sure to fit in a line.
const longestWord = 30

// isLong reports whether a text has a word that may have to be broken.
func isLong(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool { return utf8.RuneCountInString(word) > longestWord })
}

// Wrapping is the class that says where a cell of a table may be broken into lines.
func (c cell) Wrapping() string {
	const longestLine = 40
	switch {
	case c.Role == cardsRole || c.Role == numberRole || c.Time != "":
		return ""
	case isLong(c.Text):
		return " long"
	case c.Role == descriptionRole || utf8.RuneCountInString(c.Text) > longestLine:
		return " prose"
	}
	return ""
}

var (
	cardPattern = regexp.MustCompile(`(10|[2-9TJQKA])([cdhs]?)`)
	suitNames   = map[string]string{"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
)

func (c cell) countCards() int { return len(cardPattern.FindAllStringIndex(c.Text, -1)) }

// Cards draws them. Only what the pattern matches gets into the markup.
func (c cell) Cards() template.HTML {
	var drawn strings.Builder
	for _, card := range cardPattern.FindAllStringSubmatch(c.Text, -1) {
		rank, suit := strings.Replace(card[1], "T", "10", 1), suitNames[card[2]]
		if suit == "" {
			fmt.Fprintf(&drawn, `<span class="card">%s</span>`, rank)
		} else {
			fmt.Fprintf(&drawn, `<span class="card %s">%s<svg><use href="#%[1]s"/></svg></span>`, suit, rank)
		}
	}
	return template.HTML(drawn.String())
}
