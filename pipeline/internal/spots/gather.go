package spots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/query"
)

// An entry is a spot that is still to be checked, or some bad rows, or both in turn.
type entry struct {
	Spot
	name, source string
	positions    []int64 // of the rows
	size         int     // of the rows, in bytes
	rejects      []record.Note
}

// reject lists one of the spot's rows as bad.
func (e *entry) reject(row int, reason error) {
	text := strings.Join(strings.Fields(strings.Join([]string{e.name, e.Hands[row], e.Board, e.Dead}, " ")), " ")
	note := record.NoteOf(record.Rejected, reason, []byte(text))
	note.Position = e.positions[row]
	e.rejects = append(e.rejects, note)
}

// leaveOut rejects the rows from first up to end, which are good, but would have wrong equities without a bad row. The cause is where that row is.
func (e *entry) leaveOut(first, end int, cause string) {
	for row := first; row < end; row++ {
		e.reject(row, fmt.Errorf("the spot %.40q is left out, because of the bad record at %s", e.name, cause))
	}
}

func locate(source string, position int64) string { return fmt.Sprintf("%s:%d", source, position) }

// A gatherer joins neighbouring rows into spots. If a row is bad, so is its whole spot.
type gatherer struct {
	parser
	skips bool // It is set if the job goes on after a bad row, and so must list the good rows that go with it.
	send  func(*bundle) error

	bundle *bundle
	open   entry
	// spoiled means that the open spot has a bad row, and cause says where that row is. If a row is so bad that its
	// spot is not known, it spoils the spots on both sides: spoilsNext holds until the next row.
	spoiled, spoilsNext bool
	cause               string
}

// take takes the rows and the rejections of one batch.
func (g *gatherer) take(source string, result *query.Result) error {
	var cells rowCells
	if len(result.Rows) > 0 {
		cells = cellsOf(result)
	}
	taken := 0
	takeUpTo := func(end int) {
		for ; taken < end; taken++ {
			g.addRow(source, result.Input, &cells, result.Rows[taken])
		}
	}
	for _, note := range result.Notes {
		if note.Kind == record.Rejected {
			takeUpTo(note.After)
			g.spoil(source, note)
			g.spoilsNext = true
		}
	}
	takeUpTo(len(result.Rows))
	return g.flush()
}

// rowCells are the columns of a batch that make a spot.
type rowCells struct {
	name, hand, fields *column.Text
	board, dead, game  optionalCells
}

// optionalCells are a column that the input may lack. A folder such as game=razz may then give its value.
type optionalCells struct {
	cells  *column.Text // nil if the input lacks the column
	inPath string
}

func (o *optionalCells) at(row int) string {
	if o.cells == nil {
		return o.inPath
	}
	return textAt(o.cells, row)
}

func cellsOf(result *query.Result) rowCells {
	in, rows := result.Input, result.Rows
	labelled := func(name string) optionalCells {
		at := slices.IndexFunc(in.Labels, func(label string) bool { return record.Fold(label) == name })
		if at < 0 {
			return optionalCells{inPath: result.InPath(name)}
		}
		return optionalCells{cells: in.Columns[len(in.Columns)-len(in.Labels)+at].Text(rows)}
	}
	all := rowCells{
		in.Columns[record.Name].Text(rows), in.Columns[record.Hand].Text(rows), result.Fields.Text(rows),
		labelled("board"), labelled("dead"), labelled("game"),
	}
	if all.board.inPath == "" || in.Request.BoardColumn != "" {
		all.board.cells = in.Columns[record.Board].Text(rows) // which follows --board-column
	}
	return all
}

func textAt(cells *column.Text, row int) string { return string(record.Trim(cells.At(row))) }

func (g *gatherer) addRow(source string, in *record.Batch, cells *rowCells, row int) {
	name, hand := textAt(cells.name, row), textAt(cells.hand, row)
	_, err := g.parse(hand)
	var rejection record.Note
	if err != nil {
		var isRecord bool
		if rejection, isRecord = in.Reject(row, fmt.Errorf("the hand: %w", err)); !isRecord { // it is a comment, or a header again
			return
		}
	}
	if name != g.open.name {
		g.endSpot()
		g.open.name, g.open.source, g.spoiled = name, source, g.spoilsNext
	}
	if g.spoilsNext = false; err == nil {
		if err = g.join(source, cells, row); err != nil {
			rejection, _ = in.Reject(row, err)
		}
	}
	if err != nil {
		g.spoil(source, rejection)
		g.open.source = source // Only now, since the rows before may be from another input.
		return
	}
	s := &g.open
	s.Hands, s.fields, s.positions = append(s.Hands, hand), append(s.fields, string(cells.fields.At(row))), append(s.positions, in.Position(row))
	if g.spoiled {
		g.leaveOutOpenRows()
	}
}

// join returns an error if a row does not agree with the rows before it. An empty cell agrees with any other.
func (g *gatherer) join(source string, cells *rowCells, row int) error {
	s := &g.open
	switch {
	case source != s.source:
		return fmt.Errorf("%s ends with the spot %.40q too, so these may be one spot or two: join the files, or rename the spot", s.source, s.name)
	case len(s.Hands) == MaxHands:
		return fmt.Errorf("the spot %.40q has more than %d hands", s.name, MaxHands)
	}
	if s.size += len(cells.hand.At(row)) + len(cells.fields.At(row)); s.size > record.MaxSize {
		return fmt.Errorf("the rows of the spot %.40q are together longer than the limit of 1 MiB", s.name)
	}
	return cmp.Or(
		agree("board", &s.Board, cells.board.at(row)), agree("dead cards", &s.Dead, cells.dead.at(row)), agree("game", &s.Game, cells.game.at(row)),
	)
}

func agree(what string, known *string, text string) error {
	switch {
	case strings.Trim(*known, "[] ") == "":
		*known = text
	case strings.Trim(text, "[] ") != "" && !strings.EqualFold(text, *known) && !areSameCards(text, *known):
		return fmt.Errorf("the rows of one spot differ in the %s: %.40q, and before it %.40q", what, text, *known)
	}
	return nil
}

func areSameCards(a, b string) bool {
	first, errA := parseCards("", a)
	second, errB := parseCards("", b)
	return errA == nil && errB == nil && len(first) == len(second) && engine.PileOf(first...).Bits() == engine.PileOf(second...).Bits()
}

// spoil lists a bad row, behind the rows of the open spot that came before it.
func (g *gatherer) spoil(source string, bad record.Note) {
	g.spoiled, g.cause = true, locate(source, bad.Position)
	g.leaveOutOpenRows()
	g.add(entry{source: source, rejects: []record.Note{bad}})
}

func (g *gatherer) leaveOutOpenRows() {
	s := &g.open
	if g.skips {
		s.leaveOut(0, len(s.Hands), g.cause)
		g.add(entry{source: s.source, rejects: s.rejects})
	}
	s.Hands, s.fields, s.positions, s.rejects = nil, nil, nil, nil
}

func (g *gatherer) endSpot() {
	if len(g.open.Hands) > 0 {
		g.add(g.open)
	}
	g.open = entry{}
}

func (g *gatherer) add(e entry) {
	if g.bundle == nil {
		g.bundle = new(bundle)
	}
	g.bundle.entries = append(g.bundle.entries, e)
}

// flush sends all but the open spot.
func (g *gatherer) flush() error {
	full := g.bundle
	if g.bundle = nil; full == nil {
		return nil
	}
	return g.send(full)
}
