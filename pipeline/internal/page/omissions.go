package page

import (
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Omissions are what a page has had to do without.
type Omissions struct {
	records int64
	// Text is "" if there are none.
	Text string
}

// NewOmissions takes how many bad records were skipped, the paths of the files that are set aside, and the paths of the files whose last record waits.
// A page names no folder. The reasons are for the log, since they may quote a file that is private.
func NewOmissions(records int64, aside, unfinished []string) Omissions {
	var parts []string
	if records > 0 {
		parts = append(parts, count(records, "bad record was", "bad records were")+" skipped")
	}
	if len(aside) > 0 {
		parts = append(parts, listFiles(aside)+" cannot be read, and "+english.PluralWord(len(aside), "is", "are")+" left out")
	}
	if len(unfinished) > 0 {
		parts = append(parts, "the end of "+listFiles(unfinished)+" is half written or bad, and waits for more text")
	}
	return Omissions{records, strings.Join(parts, "; ")}
}

func listFiles(paths []string) string {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return listSome(names, 5, "other file")
}
