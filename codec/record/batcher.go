package record

import (
	"cmp"
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/codec/value"
)

// A batch of long records or of many notes ends early, which bounds the memory of the later stages.
const (
	// MaxBatchBytes is about the most that the cells of a batch take, unless one record is larger.
	MaxBatchBytes = 64 << 10
	maxNotes      = 256
	cellOverhead  = 8
)

// A Batcher gathers what a format finds in a chunk into batches. Each worker has its own.
type Batcher struct {
	*Request
	// MaxRows is the size of a batch. Only a deal may go beyond it.
	MaxRows int
	// Message, if not nil, is the offset of the message that is being read. It is the
	// position of every record and note, whichever line that is in.
	Message *int64
	// Cursor and Window are for the format to use. They are too large to make anew for each message.
	Cursor marks.Cursor
	Window lockstep.Window

	batch      Batch
	rows       int // of the batch
	size       int // of the batch, in bytes
	chunk      []byte
	match      *Match
	texts      []*column.Text
	supplied   []column.Column // by index; nil for the columns that Add fills
	adders     []func() (size int)
	identities []byte // of the batch's deals
	lacks      []Note // for each input; of no kind if some record of the chunk has had it

	emit func(*Batch) error
	err  error
}

// Run has a format decode a chunk. Each batch is valid only during its call of emit, whose first error ends the work.
func (b *Batcher) Run(request *Request, chunk *Chunk, emit func(*Batch) error) error {
	b.Request, b.chunk, b.emit, b.err = request, chunk.Data, emit, nil
	b.Message, b.match, b.supplied, b.adders, b.lacks = nil, nil, b.supplied[:0], b.adders[:0], nil
	b.batch.Request = request
	b.batch.texts.SetChunk(chunk.Data)
	b.MaxRows = cmp.Or(b.MaxRows, column.MaxRows)
	chunk.Decode(b)
	b.Flush()
	for _, lack := range b.lacks {
		if lack.Kind == Lacking {
			b.addNote(lack)
		}
	}
	b.Flush()
	return b.err
}

// Supply gives the batches a column that the format fills by itself, or takes it back if c is nil. The function
// add, if not nil, is called for each row that is added. It appends the row's value, and returns about how long that is.
func (b *Batcher) Supply(index int, c column.Column, add func() (size int)) {
	for len(b.supplied) <= index {
		b.supplied = append(b.supplied, nil)
	}
	if b.supplied[index] = c; add != nil {
		b.adders = append(b.adders, add)
	}
}

// Use says where the cells of the next records are from, and how their rejections are worded.
func (b *Batcher) Use(match *Match, wording Wording) {
	if match != b.match && (b.match == nil || !match.fillsSameColumns(b.match)) {
		b.Flush()
		for i := range match.Columns {
			if i == len(b.texts) {
				b.texts = append(b.texts, new(column.Text))
			}
			b.texts[i].SetChunk(b.chunk)
		}
	}
	b.match = match
	if all := b.batch.runs; len(all) == 0 || all[len(all)-1].match != match || all[len(all)-1].Wording != wording {
		b.batch.runs = append(all, run{Wording: wording, match: match, row: b.Len()})
	}
}

// Len returns how many rows the batch has so far.
func (b *Batcher) Len() int { return b.rows }

// Room returns how many more rows fit.
func (b *Batcher) Room() int { return b.MaxRows - b.Len() }

// Add adds a record. It takes a cell for each column of the match in use, and their types or nil.
// Cells that do not lie in the chunk are copied.
func (b *Batcher) Add(origin Origin, cells [][]byte, types []value.Type) {
	size, rows := cellOverhead*len(cells), b.Len()
	for i, cell := range cells {
		if text := b.texts[i]; types != nil {
			text.Pad(rows)
			text.AppendTyped(cell, types[i])
		} else if cell != nil {
			text.Pad(rows)
			text.Append(cell)
		}
		size += len(cell)
	}
	if origin.Element > 0 {
		b.noteElements(int32(origin.Element))
	}
	b.batch.texts.Pad(rows)
	b.batch.texts.Append(origin.Text)
	b.AddRows(origin.Position, 1, size)
}

// Texts is for a fast path that adds cells by itself, and then calls AddRows. It returns the columns, and the
// text of each record. Each may be shorter than the batch, and is null in the other rows.
func (b *Batcher) Texts() (columns []*column.Text, origins *column.Text) {
	return b.texts[:len(b.match.Columns)], &b.batch.texts
}

// OffsetOf returns where a part of the chunk begins, for a [column.Span]. The part must keep the chunk's capacity.
func (b *Batcher) OffsetOf(part []byte) int { return cap(b.chunk) - cap(part) }

// UpTo returns the chunk from its start to the end of a part.
func (b *Batcher) UpTo(part []byte) []byte { return b.chunk[:b.OffsetOf(part)+len(part)] }

// Chunk returns the bytes that are being decoded.
func (b *Batcher) Chunk() []byte { return b.chunk }

// AddRows adds rows whose cells are already in their columns, and take about size bytes. Their positions count up from the first.
func (b *Batcher) AddRows(first int64, count, size int) {
	step := int64(1)
	if b.Message != nil {
		first, step = *b.Message, 0
	}
	if all := b.batch.positions; count > 0 && (len(all) == 0 || all[len(all)-1].step != step || all[len(all)-1].at(b.rows) != first) {
		b.batch.positions = append(all, positionsFrom{b.rows, first, step})
	}
	b.addRows(count, size)
}

// AddElements is AddRows for the elements of some lists. It takes the number of each element in its list, from 1.
// The positions of the lists count up from the first.
func (b *Batcher) AddElements(first int64, numbers []int32, size int) {
	b.noteElements(numbers...)
	b.batch.positions = append(b.batch.positions, positionsFrom{b.rows, first, eachList})
	b.addRows(len(numbers), size)
}

func (b *Batcher) noteElements(numbers ...int32) {
	b.batch.elements = append(append(b.batch.elements, make([]int32, b.rows-len(b.batch.elements))...), numbers...)
}

func (b *Batcher) addRows(count, size int) {
	b.rows += count
	for _, label := range b.match.Labels { // a row of input.* is stored with its labels
		size += count * len(label)
	}
	for _, add := range b.adders {
		for range count {
			size += add()
		}
	}
	b.size, b.batch.Longest = b.size+size, max(b.batch.Longest, size)
	b.flushIfFull()
}

// AddDeal is AddRows for the rows of one deal, which share their origin. It copies the identity.
func (b *Batcher) AddDeal(deal Deal, origin Origin, count, size int) {
	b.identities = append(b.identities, deal.Identity...)
	deal.Identity, deal.From, deal.To = b.identities[len(b.identities)-len(deal.Identity):], b.rows, b.rows+count
	if b.batch.Deals = append(b.batch.Deals, deal); count > 0 {
		b.batch.positions = append(b.batch.positions, positionsFrom{b.rows, b.positionOf(origin.Position), 0})
		b.batch.texts.Pad(b.rows)
		b.batch.texts.Append(origin.Text)
		b.batch.texts.Repeat(deal.To)
	}
	b.addRows(count, size+len(deal.Identity))
}

// positionOf returns the offset of the message that is being read, or else the position within the input.
func (b *Batcher) positionOf(within int64) int64 {
	if b.Message != nil {
		return *b.Message
	}
	return within
}

// See notes that a column with few values has this one.
func (b *Batcher) See(column, value string) {
	if seen := (Sighting{column, value}); !slices.Contains(b.batch.Seen, seen) {
		b.batch.Seen = append(b.batch.Seen, seen)
	}
}

// Note records something that is not a good record.
func (b *Batcher) Note(note Note, position int64) {
	note.Position = b.positionOf(position)
	b.addNote(note)
}

func (b *Batcher) addNote(note Note) {
	note.After = b.Len()
	b.batch.Notes = append(b.batch.Notes, note)
	b.flushIfFull()
}

// Reject records text that is no record.
func (b *Batcher) Reject(position int64, reason error, text []byte) {
	b.Note(NoteOf(Rejected, reason, text), position)
}

// noteGoodRuns waits until the bad rows are known, since they tell nothing of which columns the input has.
func (b *Batcher) noteGoodRuns() {
	for i, r := range b.batch.runs {
		end := b.Len()
		if i+1 < len(b.batch.runs) {
			end = b.batch.runs[i+1].row
		}
		if end-r.row > r.rejected && r.match.LabelsOf != nil {
			b.NoteColumns(r.match, b.batch.originOf(r.row))
		}
	}
}

// NoteColumns notes which columns a record has. The match must have its LabelsOf.
func (b *Batcher) NoteColumns(m *Match, origin Origin) {
	isFirst := b.lacks == nil
	if isFirst {
		b.lacks = make([]Note, len(b.Inputs))
	}
	for i, input := range b.Inputs {
		if m.Columns[FirstInput+i] != Missing {
			b.lacks[i] = Note{}
		} else if isFirst {
			b.lacks[i] = NoteOf(Lacking, b.Missing(i, m.LabelsOf(origin)), []byte(input.Name))
		}
	}
}

// Fail ends the work with an error of the input as a whole, unless it is nil.
func (b *Batcher) Fail(err error) {
	b.Flush()
	b.err = cmp.Or(b.err, err)
}

// Stopped reports whether the rest of the chunk is no longer wanted.
func (b *Batcher) Stopped() bool { return b.err != nil }

func (b *Batcher) flushIfFull() {
	if b.Room() <= 0 || b.size >= MaxBatchBytes || len(b.batch.Notes) >= maxNotes {
		b.Flush()
	}
}

// Flush hands over the batch, and then resets its columns.
func (b *Batcher) Flush() {
	batch, rows := &b.batch, b.Len()
	if rows+len(batch.Notes)+len(batch.Deals)+len(batch.Seen) == 0 {
		return
	}
	batch.Rows = batch.Rows.All(rows)
	b.gatherColumns()
	if b.err == nil {
		b.err = b.emit(batch)
	}
	b.noteGoodRuns()
	for i, c := range batch.Columns {
		b.texts[i].SetChunk(b.chunk) // the column may have let go of it
		if c != nil {
			c.Reset()
		}
	}
	if last := len(batch.runs) - 1; last >= 0 {
		batch.runs = append(batch.runs[:0], run{Wording: batch.runs[last].Wording, match: batch.runs[last].match})
	}
	batch.texts.Reset()
	batch.Notes, batch.Deals, batch.Seen, b.identities = batch.Notes[:0], batch.Deals[:0], batch.Seen[:0], b.identities[:0]
	batch.positions, batch.elements, batch.Longest, b.size, b.rows = batch.positions[:0], batch.elements[:0], 0, 0, 0
}

func (b *Batcher) gatherColumns() {
	batch := &b.batch
	if batch.Columns, batch.Labels = batch.Columns[:0], nil; b.match == nil { // it has only notes
		return
	}
	batch.Labels, batch.Bare, batch.MayOmit = b.match.Labels, b.match.Bare, b.match.LabelsOf != nil
	for i, label := range b.match.Columns {
		var c column.Column
		if i < len(b.supplied) && b.supplied[i] != nil {
			c = b.supplied[i]
		} else if label != Absent {
			c = b.texts[i]
		}
		batch.Columns = append(batch.Columns, c)
	}
}
