// Package nested makes records of data with fields inside fields, such as JSON, Avro and Protobuf.
// It names the fields, and unnests lists.
//
// A format's [Decoder] turns one datum into a [Tree] of its fields. From there on the rules are the
// same for every format, so a datum of Avro gives the same rows as its JSON.
//
// Read tree.go, scalar.go and selection.go for what a decoder sees, and then labels.go, shape.go, view.go,
// records.go and describe.go. Parquet stores each field apart, so it shares only labels.go.
package nested

import (
	"errors"
	"fmt"
	"unicode/utf8"
	"unsafe"

	"github.com/showdown/showdown/codec/value"
)

// A Decoder reads the data of one schema. It is safe for concurrent use.
type Decoder interface {
	// Decode adds the datum that data starts with to an empty tree, and returns what follows it.
	Decode(t *Tree, data []byte, want Want) (rest []byte, err error)
}

// A TextDecoder reads JSON. It adds every key, and leaves each list as text, since a long list would not fit in a tree.
type TextDecoder interface {
	Decoder
	// EachElement adds one element of a list after another, and calls visit after each.
	EachElement(t *Tree, list []byte, visit func())
}

// The limits on one datum.
const (
	MaxDepth = 64
	MaxKeys  = 4096
	maxNodes = 1 << 16
)

// The errors that decoders share.
var (
	ErrShort     = errors.New("it ends early")
	ErrMalformed = errors.New("it does not fit its schema")
	ErrTooDeep   = fmt.Errorf("it is nested deeper than the limit of %d", MaxDepth)
	ErrTooMany   = fmt.Errorf("it has more values than the limit of %d", maxNodes)
)

// A Tree is the values of one datum, each before those inside it. It refers to the
// datum's bytes. Keys are "" in a list.
type Tree struct {
	nodes []node
	text  []byte // holds the values that had to be spelled out
	err   error

	// Scratch is for a decoder to keep memory in between data.
	Scratch any
}

type node struct {
	key  string
	text []byte // of a scalar, or of JSON that came as text; nil for null
	end  int32  // the index of the first node that is not inside it
	kind kind
	typ  value.Type
}

type kind uint8

const (
	scalar kind = iota
	object
	list
)

// Load replaces the tree with the datum that data starts with, and returns what follows it.
func (t *Tree) Load(d Decoder, data []byte, want Want) (rest []byte, err error) {
	t.nodes, t.text, t.err = t.nodes[:0], t.text[:0], nil
	return d.Decode(t, data, want)
}

// Fail notes what is wrong with the datum, unless something else was first.
func (t *Tree) Fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// Err returns the first failure. A decoder must stop soon after it.
func (t *Tree) Err() error { return t.err }

func (t *Tree) add(key string, k kind, typ value.Type, text []byte) (at int) {
	at = len(t.nodes)
	if at >= maxNodes {
		t.Fail(ErrTooMany)
	}
	t.nodes = append(t.nodes, node{})
	n := &t.nodes[at]
	n.key, n.text, n.end, n.kind, n.typ = key, text, int32(at+1), k, typ
	return at
}

// OpenObject begins a record or a map. What is added until [Tree.Close] lies inside it.
func (t *Tree) OpenObject(key string) (at int) { return t.add(key, object, value.JSON, nil) }

// OpenText is OpenObject for an object that came as text.
func (t *Tree) OpenText(key string, text []byte) (at int) {
	return t.add(key, object, value.JSON, text)
}

// Value adds a value that came as text, and returns how many come before it.
func (t *Tree) Value(key string, v Value) (at int) { return t.add(key, scalar, v.Type, v.Text) }

// OpenList is OpenObject for a list.
func (t *Tree) OpenList(key string) (at int) { return t.add(key, list, value.JSON, nil) }

// Close ends an object or a list.
func (t *Tree) Close(at int) { t.nodes[at].end = int32(len(t.nodes)) }

// Drop takes back an object or a list, and all that was added after it.
func (t *Tree) Drop(at int) { t.nodes = t.nodes[:at] }

// Pop takes back the last scalar, and returns its text.
func (t *Tree) Pop() []byte {
	last := t.nodes[len(t.nodes)-1]
	t.nodes = t.nodes[:len(t.nodes)-1]
	return last.text
}

// Key returns the key of a map's entry, without a copy.
func (t *Tree) Key(text []byte) string {
	if !utf8.Valid(text) {
		t.Fail(errors.New("the key of a map is not valid UTF-8"))
	}
	return AsString(text)
}

// AsString copies nothing, so the string must not outlive the bytes.
func AsString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
