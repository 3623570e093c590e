// Package page writes pages: the report of a ranking, an audit, standings, results, a league or a census, and the live board.
//
// A page is one file, and fetches nothing from elsewhere. Users' text reaches it only
// through html/template. Its policy allows just its own style and script, by their hashes.
//
// Read page.go and cells.go first. Then report.go, scope.go and tables.go make a report, and board.go, panels.go and windows.go
// make a board. The files in assets have the look.
package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/showdown/showdown/pipeline/internal/query"
)

// A Subject is what a page is about.
type Subject struct {
	*query.Output
	// Counts has how many records of each category the rows come from. It may be nil.
	Counts map[string]int64
	Scope
	Omissions Omissions
	// Remarks are what a reader of the result must know.
	Remarks []string
}

// page returns the zero value for a ranking of hands.
func (s Subject) page() query.ReportPage {
	if s.Report == nil {
		return query.ReportPage{}
	}
	return s.Report.Page
}

var (
	//go:embed assets/*.html
	pages embed.FS
	//go:embed assets/base.css
	baseStyle string
	//go:embed assets/report.css
	reportStyle string
	//go:embed assets/board.css
	boardStyle string
	//go:embed assets/wall.js
	wallScript string
	//go:embed assets/board.js
	boardScript string
)

// Policy returns the content security policy of every page.
var Policy = sync.OnceValue(func() string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return fmt.Sprintf("default-src 'none'; style-src %s %s; script-src %s; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'",
		hash(baseStyle+reportStyle), hash(baseStyle+boardStyle), hash(wallScript+boardScript))
})

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"reportStyle": func() template.CSS { return template.CSS(baseStyle + reportStyle) },
		"boardStyle":  func() template.CSS { return template.CSS(baseStyle + boardStyle) },
		"script":      func() template.JS { return template.JS(wallScript + boardScript) },
		"policy":      Policy,
		"isLong":      isLong,
		"words":       words,
	}).ParseFS(pages, "assets/*.html"))
})

func write(w io.Writer, page string, data any) error {
	return templates().ExecuteTemplate(w, page, data)
}

// words spells a name of ours, such as four-of-a-kind, for people.
func words(name string) string {
	if name == "" || name == "ok" {
		return strings.ToUpper(name)
	}
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "-", " ")
}

func count(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(n) + " " + many
}
