package protobuf

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/showdown/showdown/codec/internal/nested"
)

// An item is one occurrence of a field on the wire.
type item struct {
	wire   protowire.Type
	next   int32 // the field's next item, or 0
	number uint64
	data   []byte
}

// A slot is the first and last item of one field, or 0 and 0.
type slot struct{ first, last int32 }

// A reader walks one message. Fields come in any order and any number of times, so it
// first sorts the items of each message into slots. Both lists are stacks.
type reader struct {
	*nested.Tree
	items []item // the first is not used
	slots []slot
	depth int
}

const maxItems = 1 << 16

// scan adds the items of some data to the slots of a message, which begin at base.
func (r *reader) scan(m *message, base int, data []byte, want nested.Want) {
	for len(data) > 0 && r.Err() == nil {
		var it item
		number, wire, size := protowire.ConsumeTag(data)
		if size > 0 {
			data = data[size:]
			it, size = consume(number, wire, data)
		}
		if size < 0 {
			r.Fail(nested.ErrMalformed)
			return
		}
		data = data[size:]
		at := m.indexOf(number)
		if at < 0 {
			continue
		}
		f := &m.fields[at]
		for other := 0; f.oneof > 0 && other < len(m.fields); other++ {
			if other != at && m.fields[other].oneof == f.oneof {
				r.slots[base+other] = slot{}
			}
		}
		if want.Inside(f.want) != nested.None {
			r.add(&r.slots[base+at], it)
		}
	}
}

func (m *message) indexOf(number protowire.Number) int {
	if at := int(number) - 1; at < len(m.fields) && m.fields[at].number == number { // as is usual
		return at
	}
	if at, known := m.byNumber[number]; known {
		return at
	}
	return -1
}

func consume(number protowire.Number, wire protowire.Type, data []byte) (it item, size int) {
	switch it.wire = wire; wire {
	case protowire.VarintType:
		it.number, size = protowire.ConsumeVarint(data)
	case protowire.Fixed64Type:
		it.number, size = protowire.ConsumeFixed64(data)
	case protowire.Fixed32Type:
		var low uint32
		low, size = protowire.ConsumeFixed32(data)
		it.number = uint64(low)
	case protowire.BytesType:
		it.data, size = protowire.ConsumeBytes(data)
	case protowire.StartGroupType:
		it.wire = protowire.BytesType
		it.data, size = protowire.ConsumeGroup(number, data)
	default:
		size = -1
	}
	return it, size
}

func (r *reader) add(s *slot, it item) {
	at := int32(len(r.items))
	if at > maxItems {
		r.Fail(nested.ErrTooMany)
	}
	if s.first == 0 {
		s.first = at
	} else {
		r.items[s.last].next = at
	}
	r.items, s.last = append(r.items, it), at
}

// A frame is the slots of one message, while it is read.
type frame struct{ base, items int }

// enter scans the items from first to last as one message, which is how they merge.
func (r *reader) enter(m *message, s slot, want nested.Want) frame {
	f := frame{len(r.slots), len(r.items)}
	r.slots = slices.Grow(r.slots, len(m.fields))[:f.base+len(m.fields)]
	clear(r.slots[f.base:])
	if r.depth++; r.depth > nested.MaxDepth {
		r.Fail(nested.ErrTooDeep)
	}
	for at := s.first; at != 0; at = r.items[at].next {
		if r.items[at].wire != protowire.BytesType {
			r.Fail(nested.ErrMalformed)
		}
		if r.scan(m, f.base, r.items[at].data, want); at == s.last {
			break
		}
	}
	return f
}

func (r *reader) leave(f frame) {
	r.slots, r.items, r.depth = r.slots[:f.base], r.items[:f.items], r.depth-1
}

// last returns the zero item for a field that is absent.
func (r *reader) last(f frame, field int) *item { return &r.items[r.slots[f.base+field].last] }
