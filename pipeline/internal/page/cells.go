package page

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"time"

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
	numberRole      role = "number"
	textRole        role = "text"
	groupRole       role = "group"
	windowRole      role = "window"
)

var rolesByName = map[string]role{
	"place": placeRole, "name": nameRole, "hand": cardsRole, "board": cardsRole, "best": cardsRole,
	"category": categoryRole, "description": descriptionRole,
}

type heading struct {
	Label string
	Role  role
}

func (c heading) isGroup() bool { return c.Role == groupRole || c.Role == windowRole }

func columnsOf(out Subject) (columns []heading) {
	shown := len(out.Columns)
	if out.Draws {
		shown -= len(out.page().Draws)
	}
	for i := range shown {
		columns = append(columns, heading{out.Columns[i].Label, roleOf(out, &out.Columns[i])})
	}
	return columns
}

func roleOf(out Subject, c *query.Column) role {
	hasPodium := out.page().Place != ""
	switch isGroup, isWindow := out.IsGroup(c); {
	case isWindow || isGroup && hasPodium && c.Type == value.Time:
		return windowRole
	case isGroup:
		return groupRole
	case hasPodium && c.Label == out.page().Place:
		return placeRole
	case hasPodium && c.Label == "name":
		return nameRole
	case rolesByName[c.Name] != "":
		return rolesByName[c.Name]
	case c.Label == out.CategoryColumn():
		return verdictRole
	case c.Type == value.Number || c.Type == value.Float:
		return numberRole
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
}

func cellsOf(columns []heading, texts []string) (groups, others []cell) {
	for i, c := range columns {
		if c.isGroup() {
			groups = append(groups, cell{c, texts[i]})
		} else {
			others = append(others, cell{c, texts[i]})
		}
	}
	return groups, others
}

// IsWord reports whether it reads badly if broken at a hyphen, as a time does.
func (c cell) IsWord() bool {
	return len(c.Text) <= len(time.RFC3339Nano) && !strings.Contains(c.Text, " ")
}

// Time spells the start of a window.
func (c cell) Time() string {
	at, err := time.Parse(time.RFC3339, c.Text)
	if err != nil {
		return c.Text
	}
	return at.Format("Mon 2 Jan 2006, " + clockLayout(at))
}

// Day spells the start of a tournament. A table may have given only its date.
func (c cell) Day() string {
	at, err := time.Parse(time.RFC3339, c.Text)
	if err != nil {
		return c.Text
	}
	return strings.TrimSuffix(at.Format("Mon 2 Jan 2006, 15:04"), ", 00:00")
}

func clockLayout(times ...time.Time) string {
	for _, at := range times {
		if at.Second() != 0 {
			return time.TimeOnly
		}
	}
	return "15:04"
}

var (
	cardPattern = regexp.MustCompile(`(10|[2-9TJQKA])([cdhs]?)`)
	suitNames   = map[string]string{"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
)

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
