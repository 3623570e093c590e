package xlsx

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/showdown/showdown/codec/option"
	"github.com/showdown/showdown/codec/record"
)

// allSheets is the --sheet for every visible one that has a header. No sheet can have this name.
const allSheets = "*"

// sheets reads one sheet after another.
type sheets struct {
	current *sheet
	chosen  []sheetName
	number  int // of the current one
	request *record.Request
}

// chooseSheets opens the sheet that is named, or else the visible ones with a header.
func (w *workbook) chooseSheets(request *record.Request) (record.Splitter, error) {
	all := &sheets{request: request}
	var names, withHeader []string
	var noHeader, badHeader, unreadHands error
	for _, each := range w.sheets {
		names = append(names, each.Name)
		if !each.isMeant(request.Sheet) {
			continue
		}
		s, err := w.openSheet(each, request)
		switch _, isBad := errors.AsType[headerError](err); {
		case errors.Is(err, record.ErrNoColumn) || errors.Is(err, errBlank):
			if noHeader == nil || errors.Is(noHeader, errBlank) {
				noHeader = each.explain(err)
			}
			if s != nil && s.rowsOfHands > 1 { // one may be an example in a note
				unreadHands = each.explain(err)
			}
			continue
		case err != nil && !isBad:
			return nil, each.explain(err)
		case err != nil && badHeader == nil:
			if badHeader = err; len(w.sheets) > 1 {
				badHeader = each.explain(err)
			}
		case all.current == nil:
			all.current = s
		}
		all.chosen, withHeader = append(all.chosen, each), append(withHeader, each.Name)
	}
	switch {
	case len(withHeader) > 1 && request.Sheet != allSheets:
		return nil, record.Refuse("Sheet", "the sheets %s each have a header: choose one with --sheet, or read them all with --sheet '*'", record.QuoteAll(withHeader))
	case badHeader != nil:
		return nil, record.Refuse("", "%v", badHeader)
	case all.current != nil && unreadHands != nil:
		return nil, &record.Error{Err: option.Suggest(unreadHands, "Sheet", ". That sheet holds hands: give it a header, or choose another with --sheet")}
	case all.current != nil:
		return all, nil
	case noHeader != nil:
		return nil, record.Refuse("", "%v", noHeader)
	}
	return nil, record.Refuse("Sheet", "no sheet %q for --sheet: the workbook has %s", request.Sheet, record.QuoteAll(names))
}

// hasHand reports whether a cell is a hand, alone or with a board in the next. Digits alone may be a number.
func hasHand(cells []string, request *record.Request) bool {
	for i, cell := range cells {
		if request.Rules == nil || !strings.ContainsFunc(cell, unicode.IsLetter) {
			continue
		}
		for _, beside := range []string{"", cells[min(i+1, len(cells)-1)]} {
			if _, err := request.Rules.Score(record.SplitHand([]byte(cell), []byte(beside))); err == nil {
				return true
			}
		}
	}
	return false
}

// isMeant takes the value of --sheet.
func (n sheetName) isMeant(flag string) bool {
	if flag == "" || flag == allSheets {
		return n.State == "" || n.State == "visible"
	}
	return strings.EqualFold(n.Name, flag)
}

func (n sheetName) explain(err error) error {
	if refusal, ok := errors.AsType[*record.Error](err); ok {
		return &record.Error{Err: fmt.Errorf("sheet %.40q: %w", n.Name, refusal.Err)}
	}
	return fmt.Errorf("sheet %.40q: %w", n.Name, err)
}

func (all *sheets) Next(chunk *record.Chunk) error {
	for {
		err := all.current.Next(chunk)
		if !errors.Is(err, io.EOF) || all.number+1 == len(all.chosen) {
			return err
		}
		if err := all.open(all.number + 1); err != nil {
			return err
		}
	}
}

func (all *sheets) open(number int) error {
	s, err := all.current.openSheet(all.chosen[number], all.request)
	if err != nil {
		return all.chosen[number].explain(err)
	}
	all.current, all.number = s, number
	return nil
}

// A position's offset has the number of the sheet above these bits.
const offsetBits = 48

func (all *sheets) Position() record.Position {
	at := all.current.At
	at.Offset += int64(all.number) << offsetBits
	return at
}

func (all *sheets) Resume(at record.Position) error {
	switch number := int(at.Offset >> offsetBits); {
	case number >= len(all.chosen):
		return record.Refuse("", "the workbook has fewer sheets than when the checkpoint was saved")
	case number != all.number:
		if err := all.open(number); err != nil {
			return err
		}
	}
	at.Offset &= 1<<offsetBits - 1
	return all.current.Resume(at)
}
