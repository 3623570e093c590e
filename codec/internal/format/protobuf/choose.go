package protobuf

import (
	"encoding/binary"
	"errors"
	"slices"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
	pb "google.golang.org/protobuf/types/descriptorpb"

	"github.com/showdown/showdown/codec/internal/nested"
)

var errNoType = errors.New("its indexes name no message type of the schema")

// Choose reads the indexes with which Confluent's framing names a message type.
//
// Clients differ on the types that are nested beside a map. Java's counts those that the schema's text declares.
// Those of Python, Go and .NET also count each map's entry type, wherever it stood in their own .proto file.
// So the data decides, and if it fits several types, the first of [File.appendNamed].
func (f *File) Choose(data []byte) (_ nested.Decoder, rest []byte, err error) {
	next := func() int64 {
		number, size := binary.Varint(data)
		if size <= 0 {
			return -1
		}
		data = data[size:]
		return number
	}
	count := next()
	if count <= 0 { // a count of 0 stands for the first type
		if count < 0 || len(f.nested) == 0 {
			return nil, nil, errNoType
		}
		return f.nested[0], data, nil
	}
	candidates := f.appendNamed(make([]*message, 0, 4), next())
	for ; count > 1 && len(candidates) > 0; count-- {
		index, outer := next(), len(candidates)
		for _, m := range candidates[:outer] {
			candidates = m.appendNamed(candidates, index)
		}
		candidates = candidates[outer:]
	}
	switch len(candidates) {
	case 0:
		return nil, nil, errNoType
	case 1:
		return candidates[0], data, nil
	}
	fitting := slices.IndexFunc(candidates, func(m *message) bool { return m.fits(data, nested.MaxDepth) })
	return candidates[max(0, fitting)], data, nil
}

// appendNamed appends the types that an index may name. The first is the one that the registered schema has there.
func (f *File) appendNamed(named []*message, index int64) []*message {
	start := len(named)
	add := func(types []*message, at int64) {
		if at >= 0 && at < int64(len(types)) && !types[at].isEntry && !slices.Contains(named[start:], types[at]) {
			named = append(named, types[at])
		}
	}
	if f.impliesEntries {
		add(f.declared, index)
	}
	add(f.nested, index)
	for entriesBefore := range int64(len(f.nested) - len(f.declared) + 1) {
		add(f.declared, index-entriesBefore)
	}
	return named
}

// fits reports whether each field of some data is one of the message's, in a form that its type can have.
func (m *message) fits(data []byte, depth int) bool {
	for len(data) > 0 {
		number, wire, tagSize := protowire.ConsumeTag(data)
		if tagSize < 0 || depth == 0 {
			return false
		}
		it, size := consume(number, wire, data[tagSize:])
		if at := m.indexOf(number); size < 0 || at < 0 || !m.fields[at].fits(it, depth) {
			return false
		}
		data = data[tagSize+size:]
	}
	return true
}

func (f *field) fits(it item, depth int) bool {
	switch {
	case f.message != nil:
		return it.wire == protowire.BytesType && f.message.fits(it.data, depth-1)
	case f.kind == pb.FieldDescriptorProto_TYPE_STRING:
		return it.wire == protowire.BytesType && utf8.Valid(it.data)
	}
	return f.kind == 0 || it.wire == wireOf(f.kind) || f.repeated && it.wire == protowire.BytesType
}
