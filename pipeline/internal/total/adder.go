package total

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// An Adder adds up the entries that one worker meets. It may be emptied at any time, since a [Merger] joins the parts.
//
// It keeps its sums by subject: a name, and some labels that many entries share. The labels are the group, the
// site with the id, and the text of each measure that lists or counts texts. So a player may be several subjects,
// and who they are is settled once for each subject, and not for each entry.
type Adder struct {
	plan   *Plan
	shared []string // the digests of the nicknames that two players of one deal have

	subjects         column.Index // by the number of each label, and then the name
	group, siteAndID label
	tallies          []tally      // for each measure
	sums             []deal.Sum   // each subject's are together, and so in few lines of the cache
	width            int          // of a subject's sums
	loaded           deal.Amount  // keeps the compiler from dropping loads
	marks            []markCounts // by subject, if the plan has that measure
	textSize         int          // of the values
	labels           []*label     // all of them

	// These are for the rows of one batch.
	rows     column.Selection
	fields   [][]column.Span // of the entries
	spans    []column.Span
	keys     column.Cells
	numbers  []uint32 // of the subjects
	noGroups column.Text
}

// A label numbers the cells of a column.
type label struct {
	column.Index
	numbers []uint32 // of the batch's rows
}

// A tally is what an adder has of one measure: a label if the measure lists or counts texts, a place among the sums, or else values.
type tally struct {
	label  *label
	sum    int     // its place among a subject's sums
	values []Value // by subject
}

// NewAdder takes what the reading has noted of all deals.
func (p *Plan) NewAdder(seen Seen) *Adder {
	a := &Adder{
		plan: p, shared: seen[record.SharedNicknames],
		tallies: make([]tally, len(p.Measures)), fields: make([][]column.Span, firstValueField+len(p.Measures)),
	}
	a.labels = []*label{&a.group, &a.siteAndID}
	for i, m := range p.Measures {
		if m.isSum {
			a.tallies[i].sum, a.width = a.width, a.width+1
		} else if m.inOrder || m.isSet {
			a.tallies[i].label = new(label)
			a.labels = append(a.labels, a.tallies[i].label)
		}
	}
	return a
}

// Add adds the entry in each record, a field at a time.
func (a *Adder) Add(batch *key.Batch) {
	if len(batch.Rows) == 0 {
		return
	}
	a.rows = a.rows.All(len(batch.Rows))
	data := a.cutFields(batch)
	a.numberLabels(batch, data)
	a.numberSubjects(column.Cells{Data: data, Spans: a.fields[nameField]})
	a.sums = extend(a.sums, a.width*a.subjects.Len())
	if slices.Contains(a.plan.Measures, marks) {
		a.marks = extend(a.marks, a.subjects.Len())
	}
	a.loadSums()
	for i, m := range a.plan.Measures {
		switch kept, fields := &a.tallies[i], (column.Cells{Data: data, Spans: a.fields[firstValueField+i]}); {
		case m.isSum:
			addSums(a.sums[kept.sum:], a.width, a.numbers, fields)
		case m == marks:
			addMarks(a.marks, a.numbers, fields)
		case kept.label == nil:
			kept.values = extend(kept.values, a.subjects.Len())
			a.textSize += foldValues(m, kept.values, a.numbers, fields)
		}
	}
}

func extend[T any](s []T, length int) []T { return append(s, make([]T, length-len(s))...) }

// cutFields finds the fields of each entry, and returns the bytes in which they lie.
func (a *Adder) cutFields(batch *key.Batch) []byte {
	entries := batch.Fields.Text(batch.Rows).Cells(batch.Rows)
	rest := column.Cells{Data: entries.Data, Spans: a.spans[:0]}
	for _, row := range batch.Rows {
		rest.Spans = append(rest.Spans, entries.Spans[row])
	}
	for i := range a.fields {
		a.fields[i] = rest.Cut(a.fields[i], key.Separator)
	}
	a.spans = rest.Spans
	return rest.Data
}

func (a *Adder) numberLabels(batch *key.Batch, data []byte) {
	groups := cmp.Or[column.Column](batch.Groups, &a.noGroups)
	a.group.number(groups.Text(batch.Rows).Cells(batch.Rows), batch.Rows)
	for row, id := range a.fields[idField] { // it follows the site, so one span can hold both
		a.fields[siteField][row].End = id.End
	}
	a.siteAndID.number(column.Cells{Data: data, Spans: a.fields[siteField]}, a.rows)
	for i, m := range a.tallies {
		if m.label != nil {
			m.label.number(column.Cells{Data: data, Spans: a.fields[firstValueField+i]}, a.rows)
		}
	}
}

func (l *label) number(cells column.Cells, rows column.Selection) {
	l.numbers = l.AppendNumbers(l.numbers[:0], cells, rows)
}

func (a *Adder) numberSubjects(names column.Cells) {
	keys, spans := a.keys.Data[:0], a.keys.Spans[:0]
	for row := range a.rows {
		start := len(keys)
		for _, l := range a.labels {
			keys = binary.AppendUvarint(keys, uint64(l.numbers[row]))
		}
		keys = column.AppendShort(keys, names.At(row))
		spans = append(spans, column.SpanOf(start, len(keys)))
	}
	a.keys = column.Cells{Data: keys, Spans: spans}
	a.numbers = a.subjects.AppendNumbers(a.numbers[:0], a.keys, a.rows)
}

// loadSums brings the batch's sums into the cache. In a loop so short, the processor waits for many at once.
func (a *Adder) loadSums() {
	const sumsInLine = 4
	var loaded deal.Amount
	for _, subject := range a.numbers {
		for at := 0; at < a.width; at += sumsInLine {
			loaded += a.sums[a.width*int(subject)+at].Low
		}
	}
	for i := 0; i < len(a.numbers) && len(a.marks) > 0; i++ {
		counts := &a.marks[a.numbers[i]]
		loaded += deal.Amount(counts[0] + counts[len(counts)-1])
	}
	a.loaded = loaded
}

func addSums(sums []deal.Sum, width int, subjects []uint32, fields column.Cells) {
	for row, subject := range subjects {
		if s := fields.Spans[row]; s.End > s.Start {
			sums[width*int(subject)].Add(numberIn(fields.Data[s.Start:s.End]))
		}
	}
}

// foldValues returns by how many bytes the texts of the values have grown.
func foldValues(m *Measure, values []Value, subjects []uint32, fields column.Cells) (grown int) {
	var next Value
	for row, subject := range subjects {
		if s := fields.Spans[row]; s.End > s.Start {
			next = valueIn(fields.Data[s.Start:s.End])
			grown -= cap(values[subject].Text)
			m.Fold(&values[subject], &next)
			grown += cap(values[subject].Text)
		}
	}
	return grown
}

// identify settles who an entry's player is.
//
// At PokerNow, one player has another id on each device, and two players may have one nickname. So a
// nickname is one player, unless some deal seats two under it. Then each of its ids is one player, in all deals.
// A name that the aliases list is one player at every site.
func (a *Adder) identify(e *Entry) {
	if len(e.ID) > 0 && len(a.shared) > 0 {
		if _, isShared := slices.BinarySearch(a.shared, deal.NicknameDigest(e.Name)); isShared {
			e.Name = deal.NameWithID(e.Name, e.ID)
		}
	}
	if _, listed, _ := a.plan.aliases.Resolve(e.Name); listed {
		e.Site = nil
	}
}

// Size returns about how much memory the sums take, with what growing slices waste.
func (a *Adder) Size() int {
	const sumSize, valueSize, marksSize = 20, 48, 10 * int(record.MarkCount)
	size := a.subjects.Size()
	for _, l := range a.labels {
		size += l.Size()
	}
	size += size / 2
	for _, m := range a.tallies {
		size += valueSize * len(m.values)
	}
	return size + a.textSize + sumSize*len(a.sums) + marksSize*len(a.marks)
}

// Empty passes on each subject's sums as a record, in no order, and forgets them all.
func (a *Adder) Empty(pass func(*key.Record) error) error {
	r, e := key.Record{Class: 1}, Entry{Values: make([]Value, len(a.tallies))}
	for subject := range a.subjects.Len() {
		r.Group = a.load(&e, subject)
		a.identify(&e)
		e.ID = nil
		r.Fields = a.plan.AppendEntry(r.Fields[:0], &e)
		if err := pass(&r); err != nil {
			return err
		}
	}
	a.subjects.Reset()
	for _, l := range a.labels {
		l.Reset()
	}
	for i, m := range a.tallies {
		a.tallies[i].values = slices.Delete(m.values, 0, len(m.values))
	}
	a.sums, a.marks, a.textSize = a.sums[:0], a.marks[:0], 0
	return nil
}

// load sets an entry to the sums of a subject, and returns the subject's group.
func (a *Adder) load(e *Entry, subject int) (group []byte) {
	rest := a.subjects.At(subject)
	next := func(l *label) []byte {
		number, size := binary.Uvarint(rest)
		rest = rest[size:]
		return l.At(int(number))
	}
	group = next(&a.group)
	site, id := key.TakeField(next(&a.siteAndID))
	for i, m := range a.tallies {
		switch {
		case m.label != nil:
			e.Values[i] = valueIn(next(m.label))
		case a.plan.Measures[i].isSum:
			e.Values[i] = Value{Number: a.sums[a.width*subject+m.sum]}
		case a.plan.Measures[i] == marks:
			e.Values[i].Text = a.marks[subject].append(e.Values[i].Text[:0])
		default:
			e.Values[i] = m.values[subject]
		}
	}
	e.Name, e.Site, e.ID = rest, key.Unpack(site), key.Unpack(id)
	return group
}
