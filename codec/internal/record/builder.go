package record

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/codec/internal/marks"
	"github.com/showdown/showdown/engine"
)

// A batch is handed over while it is still in the processor's cache.
const (
	batchRecords = 256
	batchBytes   = 32 << 10
)

// A Builder turns the fields that a format finds into batches of records. Each
// worker has its own.
type Builder struct {
	Layout *Layout
	// Block is the number of the count-headed block that is being read.
	Block int64
	// Message, if not nil, is the offset of the message that is being read. It is the
	// position of every note, whichever line that is about.
	Message *int64
	// Cursor is for the format to use. It is too large to make anew for each message.
	Cursor marks.Cursor

	nameOnly bool
	inDeal   bool // no batch may end now
	cardUse  cardUse
	values   values // of the record that is being added
	batch    Batch
	packed   []byte
	rowName  []byte
	before   engine.Class // the classes of the scale that precede those of the rules in use
	worst    engine.Class // the last of theirs that is kept
	scratch  spanScratch
	lacks    []error         // for each input that no record of the chunk has had
	noted    []*engine.Rules // by NoteRules
	emitted  int
	emit     func(*Batch) error
	err      error
}

// NewBuilder returns a builder for records of a layout.
func NewBuilder(layout *Layout) *Builder {
	b := &Builder{
		Layout:   layout,
		nameOnly: layout.isNameOnly(),
		cardUse:  layout.cardUse(),
		values: values{
			found:    make(Found),
			ownCells: Unshared[[]byte](len(layout.Inputs)), tested: Unshared[[]byte](len(layout.question.filtered)),
		},
		batch: Batch{Records: make([]Record, 0, batchRecords)},
	}
	return b
}

// Under says which of the layout's rule sets judges the next hands.
func (b *Builder) Under(rules *engine.Rules) {
	at := slices.Index(b.Layout.Scale.rules, rules)
	b.values.Scored.Rules, b.before, b.worst = rules, b.Layout.Scale.before[at], ^engine.Class(0)
	if worst := b.Layout.question.worst; worst != nil {
		b.worst = worst[at]
	}
}

// Build runs a format's decoding of one chunk. Each batch is valid only during
// its call of emit, whose first error ends the work.
func (b *Builder) Build(decode func(*Builder), emit func(*Batch) error) error {
	b.emit, b.err, b.emitted, b.Message = emit, nil, 0, nil
	b.From(b.Layout)
	if b.Layout.Rules != nil {
		b.Under(b.Layout.Rules)
	}
	decode(b)
	b.noteLacks()
	b.Flush()
	return b.err
}

// From says which input the next records are from, by its layout. Until [Builder.Use]
// is called, they have no cells.
func (b *Builder) From(layout *Layout) {
	b.Layout, b.values.Layout, b.values.Source = layout, layout, layout.origin.name
	b.Use(&layout.origin.noColumns)
}

// Use says where the cells of the next records are from.
func (b *Builder) Use(match *Match) { b.values.match = match }

// SetMessage says which one the next records are in.
func (b *Builder) SetMessage(m *Message) { b.values.Message, b.Message = m, &m.Offset }

// Fail ends the work with an error of the input as a whole, unless it is nil.
func (b *Builder) Fail(err error) {
	b.Flush()
	if b.err == nil {
		b.err = err
	}
}

// Stopped reports whether the rest of the chunk is no longer wanted.
func (b *Builder) Stopped() bool { return b.err != nil }

// Flush hands over the batch, after which no name given to Add is referred to.
func (b *Builder) Flush() {
	good := len(b.batch.Records) + b.batch.Filtered
	if good > 0 && len(b.batch.Deals) == 0 {
		b.NoteRules(b.Layout.Rules)
	}
	if b.err == nil && (good+len(b.batch.Notes) > 0 || b.values.foundChanged) {
		if b.values.foundChanged {
			b.batch.Found, b.values.foundChanged = b.values.found, false
		}
		b.err = b.emit(&b.batch)
	}
	b.emitted += good
	b.batch = Batch{Records: b.batch.Records[:0], Notes: b.batch.Notes[:0], Deals: b.batch.Deals[:0]}
	b.packed = b.packed[:0]
}

// Note records something that is not a good record.
func (b *Builder) Note(note Note) {
	if b.Message != nil {
		note.Position = *b.Message
	}
	note.After = b.emitted + len(b.batch.Records) + b.batch.Filtered
	b.batch.Notes = append(b.batch.Notes, note)
	if len(b.batch.Notes) == batchRecords {
		b.Flush()
	}
}

// maxQuoted bounds the memory that listing a bad record takes.
const maxQuoted = 16 << 10

// Reject records a bad record. Text beyond 16 KiB is replaced by an ellipsis.
func (b *Builder) Reject(position int64, reason error, text []byte) {
	if len(text) > maxQuoted {
		text = append(text[:maxQuoted:maxQuoted], "…"...)
	}
	b.Note(Note{Kind: Rejected, Position: position, Reason: reason.Error(), Text: string(text)})
}

// Add checks and scores a record, or says what is wrong with it. The cells are
// those of the match in use, and may be overwritten. The name must stay as it is until
// the chunk is done or Flush is called.
func (b *Builder) Add(name, hole, board []byte, cells [][]byte) error {
	if err := checkName(name); err != nil {
		return err
	}
	return b.AddNamed(name, hole, board, cells)
}

// AddCells is Add for the cells of a table, which may have spaces around them.
func (b *Builder) AddCells(name, hole, board []byte, cells [][]byte) error {
	hole, board = SplitHand(hole, board)
	return b.Add(trim(name), hole, board, cells)
}

// trim is bytes.TrimSpace, without the call if both ends are printable ASCII.
func trim(text []byte) []byte {
	if len(text) > 0 && text[0]-'!' < 94 && text[len(text)-1]-'!' < 94 {
		return text
	}
	return bytes.TrimSpace(text)
}

// SplitHand returns the hole cards and the board, which is the cell beside the
// hand or, if that is empty, what follows a | in the hand.
func SplitHand(hand, beside []byte) (hole, board []byte) {
	if board = trim(beside); len(board) > 0 {
		return hand, board
	}
	hole, board, _ = bytes.Cut(hand, []byte{'|'})
	return hole, board
}

// Keep returns a copy of a name that lasts as long as Add needs it to.
func (b *Builder) Keep(name []byte) []byte {
	if len(b.packed) >= batchBytes {
		b.Flush()
	}
	b.packed = append(b.packed, name...)
	return b.packed[len(b.packed)-len(name):]
}

// AddNamed is Add for a name that is known to be good.
func (b *Builder) AddNamed(name, hole, board []byte, cells [][]byte) error {
	if !b.nameOnly {
		return b.addPacked(name, hole, board, cells)
	}
	class, err := b.Layout.Rules.Score(hole, board)
	if err != nil {
		return ExplainHand(err, hole, board)
	}
	b.push(nil, name, class)
	return nil
}

func (b *Builder) push(group, fields []byte, class engine.Class) {
	n := len(b.batch.Records)
	b.batch.Records = b.batch.Records[:n+1]
	added := &b.batch.Records[n]
	added.Group, added.Fields, added.Class = group, fields, class
	if (n+1 == batchRecords || len(b.packed) >= batchBytes) && !b.inDeal {
		b.Flush()
	}
}

func (b *Builder) addPacked(name, hole, board []byte, cells [][]byte) error {
	start := len(b.packed)
	packed, groupEnd, err := b.pack(name, hole, board, cells)
	switch {
	case err != nil:
		return err
	case packed == nil:
		b.batch.Filtered++
		return nil
	}
	if _, onBoard := b.values.Hand.Size(); onBoard > 0 || len(b.values.board) > 0 {
		b.batch.HasBoard = true
	}
	b.packed = packed
	b.push(packed[start:groupEnd], packed[groupEnd:], b.before+b.values.Class)
	return nil
}

// pack returns b.packed with a record's group and fields appended, or nil if the filters leave it out.
func (b *Builder) pack(name, hole, board []byte, cells [][]byte) (packed []byte, groupEnd int, err error) {
	v := &b.values
	v.Name, v.Block = name, b.Block
	if err := b.score(hole, board); err != nil {
		return nil, 0, ExplainHand(err, hole, board)
	}
	if v.Class > b.worst {
		return nil, 0, nil
	}
	return b.packScored(cells)
}

func (b *Builder) packScored(cells [][]byte) (packed []byte, groupEnd int, err error) {
	v := &b.values
	if passes, err := v.admit(cells); !passes {
		return nil, 0, err
	}
	if packed, err = v.appendGroup(b.packed); err != nil {
		return nil, 0, err
	}
	groupEnd = len(packed)
	if packed, err = v.appendFields(packed); err == nil && len(packed)-len(b.packed) > MaxSize+MaxName {
		err = ErrTooLong
	}
	return packed, groupEnd, err
}

func (b *Builder) score(hole, board []byte) (err error) {
	r := &b.values.Scored
	switch {
	case b.cardUse == theirClass:
	case b.cardUse == theirSpelling && isAsWritten(hole) && isAsWritten(board):
		r.Hand, r.hole, r.board = engine.Hand{}, hole, board
	default:
		r.hole, r.board = nil, nil
		if r.Hand, err = r.Rules.Parse(hole, board); err == nil {
			r.Class = r.Rules.Evaluate(&r.Hand)
		}
		return err
	}
	r.Class, err = r.Rules.Score(hole, board)
	return err
}
