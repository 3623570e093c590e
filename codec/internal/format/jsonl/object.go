package jsonl

import (
	"slices"

	"github.com/showdown/showdown/codec/internal/nested"
	"github.com/showdown/showdown/codec/record"
)

// Objects reads the JSON objects of one chunk as records.
type Objects struct {
	decoder decoder
	records nested.Records

	last     *template // of the last object; may be nil
	values   []nested.Value
	elements [][]byte // the text of each element that the template has read
	plain    bool     // no template is made, which gives the tests their oracle
}

// NewObjects takes the result of findOwnKeys, or nil for messages, each of which stands alone.
func NewObjects(request *record.Request, ownKeys []bool) *Objects {
	o := &Objects{decoder: decoderFor(request)}
	o.records.ExpectOwnKeys(ownKeys)
	return o
}

// Add adds the records of one object, which must stay as it is until the chunk is done.
func (o *Objects) Add(b *record.Batcher, position int64, object []byte) {
	if o.addByTemplate(b, position, object) {
		return
	}
	if _, err := o.records.Read(o.decoder, object); err != nil {
		b.Reject(position, err, object)
		return
	}
	if o.records.Add(b, position); !o.plain {
		o.learnTemplate(b.Request, object)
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
