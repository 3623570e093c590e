package jsonl

import (
	"slices"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/lockstep"
	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// Objects reads the JSON objects of one chunk as records. It gathers them into a window, and reads those together that fit a template.
type Objects struct {
	batcher *record.Batcher
	decoder decoder
	records nested.Records

	*window
	last  *template // of the last object that was parsed; may be nil
	plain bool      // no template is made, which gives the tests their oracle
}

// NewObjects takes the result of findOwnKeys, or nil for messages, each of which stands alone. The caller must call Close.
func NewObjects(b *record.Batcher, ownKeys []bool) *Objects {
	o := &Objects{batcher: b, decoder: decoderFor(b.Request), window: windows.Get().(*window)}
	o.records.ExpectOwnKeys(ownKeys)
	o.reset(b.Chunk())
	return o
}

// Add takes one object, which must lie in the chunk. The batcher is sure to have its records only after Flush.
func (o *Objects) Add(position int64, object []byte) {
	start := o.batcher.OffsetOf(object)
	if o.size+len(object) > lockstep.WindowSize {
		o.Flush()
	}
	o.Window.Add(column.SpanOf(start, start+len(object)))
	o.positions, o.size = append(o.positions, position), o.size+len(object)
}

// Flush adds the records of the objects that wait.
func (o *Objects) Flush() {
	if len(o.positions) > 0 {
		o.clearStates()
		o.readWindow()
	}
}

func (w *window) clearStates() { w.states = append(w.states[:0], make([]state, len(w.positions))...) }

func (o *Objects) readWindow() {
	o.match(o.last, 0)
	for next := 0; next < len(o.states) && !o.batcher.Stopped(); {
		switch o.states[next].kind() {
		case blank:
			next++
		case unmatched:
			o.parse(o.positions[next], o.textOf(next))
			next++
			o.match(o.last, next)
		default:
			next = o.addMatched(next)
		}
	}
	o.reset(o.Text)
}

// Close follows the last object.
func (o *Objects) Close() {
	o.Flush()
	o.reset(nil)
	windows.Put(o.window)
}

// parse is the definition of the format.
func (o *Objects) parse(position int64, object []byte) {
	if _, err := o.records.Read(o.decoder, object); err != nil {
		o.batcher.Reject(position, err, object)
		return
	}
	if o.records.Add(o.batcher, position); !o.plain {
		o.last = learnTemplate(&o.records, o.batcher.Request, object)
	}
}

// findOwnKeys tells which of the request's inputs the objects at the start of a file
// have. Any object may leave a key out, so one alone cannot tell.
func findOwnKeys(request *record.Request, head []byte) []bool {
	if !slices.ContainsFunc(request.Inputs, func(input record.Input) bool { return input.Computed }) {
		return nil
	}
	var records nested.Records
	has := make([]bool, len(request.Inputs))
	for start, end := nextValue(head, 0); end > 0; start, end = nextValue(head, end) {
		if _, err := records.Read(decoderFor(request), head[start:end]); err == nil {
			records.NoteOwnKeys(request, has)
		}
	}
	return has
}
