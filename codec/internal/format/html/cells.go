package html

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"time"

	"github.com/showdown/showdown/codec/internal/record"
	"github.com/showdown/showdown/codec/internal/rows"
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

var rolesByKind = map[string]role{
	"place": placeRole, "name": nameRole, "hand": cardsRole, "board": cardsRole, "best": cardsRole,
	"category": categoryRole, "description": descriptionRole,
}

type column struct {
	Label string
	Role  role
}

func (c column) isGroup() bool { return c.Role == groupRole || c.Role == windowRole }

func columnsOf(out rows.Output) (columns []column) {
	for i := range out.Columns {
		columns = append(columns, column{out.Columns[i].Label, roleOf(out.Layout, &out.Columns[i])})
	}
	return columns
}

func roleOf(layout *record.Layout, c *record.Column) role {
	switch group := layout.GroupOf(c.Field); {
	case group >= 0 && group == layout.WindowColumn():
		return windowRole
	case group >= 0:
		return groupRole
	case rolesByKind[c.Name] != "":
		return rolesByKind[c.Name]
	case layout.Report != nil && c.Label == "verdict":
		return verdictRole
	case c.IsNumber():
		return numberRole
	}
	return textRole
}

type cell struct {
	column
	Text string
}

func cellsOf[T string | []byte](columns []column, texts []T) (groups, others []cell) {
	for i, c := range columns {
		if c.isGroup() {
			groups = append(groups, cell{c, string(texts[i])})
		} else {
			others = append(others, cell{c, string(texts[i])})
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
