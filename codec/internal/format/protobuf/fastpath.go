package protobuf

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/types/descriptorpb"

	"github.com/showdown/showdown/codec/internal/nested"
)

// markFlat gives a message its tags, if each field is one scalar with a tag of one byte.
func (m *message) markFlat() {
	const maxShortNumber = 15
	if m.spell != nil || slices.ContainsFunc(m.fields, func(f field) bool {
		return f.repeated || f.kind == 0 || f.oneof > 0 || f.number < 1 || f.number > maxShortNumber
	}) {
		return
	}
	for _, f := range m.fields {
		m.flatTags = append(m.flatTags, byte(protowire.EncodeTag(f.number, wireOf(f.kind))))
	}
}

// addFlat reads a flat message as producers write it: in the order of its fields, and each at
// most once. That needs no slots. If the data is any other way, it adds nothing.
func (r *reader) addFlat(key string, m *message, data []byte, want nested.Want) (added bool) {
	opened := r.OpenObject(key)
	for i, tag := range m.flatTags {
		var it item
		f, present := &m.fields[i], len(data) > 1 && data[0] == tag
		if present {
			size := 1 + int(data[1])
			if wire := protowire.Type(tag & 7); wire == protowire.BytesType && size <= 0x80 && size < len(data) {
				it.wire, it.data = wire, data[2:1+size]
			} else if it, size = consume(f.number, wire, data[1:]); size < 0 {
				break
			}
			data = data[1+size:]
		}
		switch {
		case want.Inside(f.want) == nested.None:
		case !present && f.presence:
			r.Null(f.name)
		case f.kind == pb.FieldDescriptorProto_TYPE_STRING:
			r.Text(f.name, it.data)
		default:
			r.scalar(f.name, f, &it)
		}
	}
	if len(data) > 0 {
		r.Drop(opened)
		return false
	}
	r.Close(opened)
	return true
}
