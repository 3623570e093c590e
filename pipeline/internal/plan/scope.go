package plan

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
	"github.com/showdown/showdown/pipeline/internal/page"
)

// maxTitle leaves room for the hands on a wall's screen.
const maxTitle = 120

func (o *Options) writesPage() bool { return o.ForPage || codec.FormatHas(o.Format, codec.Page) }

func (o *Options) checkTitle() error {
	switch {
	case o.Title != "" && !o.writesPage() && o.Listen == "":
		return fault.Usagef("Title", "--title is for a page: add -o FILE.html, or --listen for a live board")
	case utf8.RuneCountInString(o.Title) > maxTitle:
		return fault.Usagef("Title", "--title can have at most %d characters", maxTitle)
	}
	return nil
}

// Subject returns what a page is about, given the tally of all input.
func (p *Plan) Subject(tally *ingest.Tally) page.Subject {
	o, files := p.options, p.Reading.Meter.Files()
	subject := page.Subject{
		Output: p.Output(tally.Findings), Counts: tally.Categories, Remarks: p.Query.Remarks(tally.Findings),
		Omissions: page.NewOmissions(tally.Rejected, files.Aside, files.Unfinished),
		Scope: page.Scope{
			Title: o.Title, Dates: tally.Findings.Dates, Top: o.Top, WithTies: o.WithTies, Game: o.Game, Board: o.Board, Dead: o.Dead,
		},
	}
	if _, slides := parseAgo(o.Kafka.Since); !slides || !o.Follow {
		subject.Since, subject.Until = p.Env.Kafka.Window.Since, p.Env.Kafka.Window.Until
	}
	for _, address := range o.Inputs {
		subject.Inputs = append(subject.Inputs, shortName(address))
	}
	for i := 0; i < len(o.Sources) && len(o.Hands) == 0; i++ {
		subject.Inputs = append(subject.Inputs, shortName(o.Sources[i].Name()))
	}
	subject.Inputs = slices.Compact(subject.Inputs)
	return subject
}

// shortName leaves out the folders and hosts of an address, since a page is passed on to other people.
func shortName(address string) string {
	switch name := filepath.Base(address); {
	case address == location.Stdio:
		return "standard input"
	case location.IsTopic(address):
		return "the topic " + name
	case strings.Trim(name, ".") == "":
		whole, _ := filepath.Abs(address) // Without it, the name is only less helpful.
		return filepath.Base(whole)
	default:
		return name
	}
}
