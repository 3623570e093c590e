package protobuf

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/types/descriptorpb"

	"github.com/showdown/showdown/codec/internal/nested"
)

// Decode takes all of the data, since a message has no end of its own.
func (m *message) Decode(t *nested.Tree, data []byte, want nested.Want) (rest []byte, err error) {
	r, used := t.Scratch.(*reader)
	if !used {
		r = &reader{Tree: t}
		t.Scratch = r
	}
	if m.flatTags != nil && r.addFlat("", m, data, want) {
		return nil, t.Err()
	}
	r.items = append(r.items[:0], item{}, item{wire: protowire.BytesType, data: data})
	r.message("", m, slot{1, 1}, want)
	return nil, t.Err()
}

func (r *reader) message(key string, m *message, s slot, want nested.Want) {
	if m.spell != nil {
		want = nested.Whole
	}
	if only := &r.items[s.first]; m.flatTags != nil && s.first == s.last && only.wire == protowire.BytesType && r.addFlat(key, m, only.data, want) {
		return
	}
	at := r.enter(m, s, want)
	switch {
	case r.Err() != nil:
	case m.spell != nil:
		m.spell(r, key, m, at)
	default:
		opened := r.OpenObject(key)
		for i := range m.fields {
			if f := &m.fields[i]; want.Inside(f.want) != nested.None {
				r.field(f.name, f, r.slots[at.base+i], want.Inside(f.want))
			}
		}
		r.Close(opened)
	}
	r.leave(at)
}

func (r *reader) field(key string, f *field, s slot, want nested.Want) {
	switch {
	case f.repeated && f.message != nil && f.message.isEntry:
		r.entries(key, f.message, s, want)
	case f.repeated:
		r.list(key, f, s, want)
	case s.first == 0 && f.presence:
		r.Null(key)
	default:
		r.single(key, f, s, want)
	}
}

// single adds the zero value for an empty slot.
func (r *reader) single(key string, f *field, s slot, want nested.Want) {
	switch it := &r.items[s.last]; {
	case f.message != nil:
		r.message(key, f.message, s, want)
	case s.last != 0 && f.kind != 0 && it.wire != wireOf(f.kind):
		r.Fail(nested.ErrMalformed)
	default:
		r.scalar(key, f, it)
	}
}

func (r *reader) list(key string, f *field, s slot, want nested.Want) {
	opened := r.OpenList(key)
	for at := s.first; at != 0 && r.Err() == nil; at = r.items[at].next {
		packed, wire := r.items[at], wireOf(f.kind)
		if packed.wire != protowire.BytesType || wire == protowire.BytesType {
			r.single("", f, slot{at, at}, want)
			continue
		}
		for data := packed.data; len(data) > 0 && r.Err() == nil; {
			it, size := consume(f.number, wire, data)
			if data = data[max(0, size):]; size < 0 {
				r.Fail(nested.ErrMalformed)
			}
			r.scalar("", f, &it)
		}
	}
	r.Close(opened)
}

func (r *reader) entries(key string, entry *message, s slot, want nested.Want) {
	opened := r.OpenObject(key)
	for at := s.first; at != 0 && r.Err() == nil; at = r.items[at].next {
		in := r.enter(entry, slot{at, at}, nested.Whole)
		r.scalar("", &entry.fields[0], r.last(in, 0))
		name := r.Key(r.Pop())
		if wanted := want.Inside(entry.selection.Of(name)); wanted != nested.None {
			r.single(name, &entry.fields[1], r.slots[in.base+1], wanted)
		}
		r.leave(in)
	}
	r.Close(opened)
}

func wireOf(kind pb.FieldDescriptorProto_Type) protowire.Type {
	switch kind {
	case 0, pb.FieldDescriptorProto_TYPE_STRING, pb.FieldDescriptorProto_TYPE_BYTES:
		return protowire.BytesType
	case pb.FieldDescriptorProto_TYPE_FLOAT, pb.FieldDescriptorProto_TYPE_FIXED32, pb.FieldDescriptorProto_TYPE_SFIXED32:
		return protowire.Fixed32Type
	case pb.FieldDescriptorProto_TYPE_DOUBLE, pb.FieldDescriptorProto_TYPE_FIXED64, pb.FieldDescriptorProto_TYPE_SFIXED64:
		return protowire.Fixed64Type
	}
	return protowire.VarintType
}

func (r *reader) scalar(key string, f *field, it *item) {
	switch number := it.number; f.kind {
	case pb.FieldDescriptorProto_TYPE_STRING:
		r.Text(key, it.data)
	case pb.FieldDescriptorProto_TYPE_BOOL:
		r.Bool(key, number != 0)
	case pb.FieldDescriptorProto_TYPE_FLOAT:
		r.Float(key, float64(math.Float32frombits(uint32(number))), 32)
	case pb.FieldDescriptorProto_TYPE_DOUBLE:
		r.Float(key, math.Float64frombits(number), 64)
	case pb.FieldDescriptorProto_TYPE_INT32, pb.FieldDescriptorProto_TYPE_SFIXED32:
		r.Int(key, int64(int32(number)))
	case pb.FieldDescriptorProto_TYPE_INT64, pb.FieldDescriptorProto_TYPE_SFIXED64:
		r.Int(key, int64(number))
	case pb.FieldDescriptorProto_TYPE_SINT32, pb.FieldDescriptorProto_TYPE_SINT64:
		r.Int(key, protowire.DecodeZigZag(number))
	case pb.FieldDescriptorProto_TYPE_ENUM:
		if name := f.enum[int32(number)]; name != nil {
			r.Text(key, name)
		} else {
			r.Int(key, int64(int32(number)))
		}
	default:
		if f.kind == pb.FieldDescriptorProto_TYPE_BYTES || it.wire == protowire.BytesType {
			r.Bytes(key, it.data)
		} else {
			r.Uint(key, number)
		}
	}
}
