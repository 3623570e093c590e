package phh

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/showdown/showdown/codec/internal/history"
	"github.com/showdown/showdown/codec/internal/stream"
	"github.com/showdown/showdown/codec/record"
)

// A dealReader adds the deals of one chunk.
type dealReader struct {
	path     string
	recorder *history.Recorder
	plain    plainReader
	hand     hand
	id       []byte
}

// readers lets the next file reuse a reader's memory, since many files hold a single deal.
var readers = sync.Pool{New: func() any { return new(dealReader) }}

func (r *dealReader) add(text []byte, line int64) {
	if firstLine(text) == nil {
		return
	}
	text = stream.TrimLine(text)
	table, err := r.parse(text)
	if d := &r.recorder.Deal; err == nil {
		d.Reset()
		r.id = append(append(r.id[:0], r.path...), table...)
		d.ID, err = r.id, r.hand.fill(d)
	}
	r.recorder.Add(err, line, text)
}

// parse sets the hand. It returns the name of the deal's table behind a #, if the deal is a table.
func (r *dealReader) parse(text []byte) (table string, err error) {
	header, body, _ := bytes.Cut(text, []byte{'\n'})
	if header = bytes.TrimSuffix(header, []byte{'\r'}); isNumbered(header) {
		table = "#" + string(header[1:len(header)-1])
	} else {
		body = text
	}
	if len(text) <= maxValues && r.plain.read(&r.hand, body) {
		return table, nil
	}
	return parseTOML(&r.hand, text)
}

// These bound the memory of the TOML parser, which builds a tree by recursion.
const (
	maxBrackets = 1000
	maxValues   = 10_000
)

func parseTOML(h *hand, text []byte) (table string, err error) {
	count := func(char byte) int { return bytes.Count(text, []byte{char}) }
	if count('[')+count('{') > maxBrackets || count(',')+count('=')+count('.') > maxValues {
		return "", fmt.Errorf("the deal is beyond the limit of %d brackets or %d values", maxBrackets, maxValues)
	}
	var fields map[string]any
	if header, _, _ := bytes.Cut(text, []byte{'\n'}); isHeader(header) {
		var tables map[string]map[string]any
		err = toml.Unmarshal(text, &tables)
		for key, only := range tables {
			table, fields = "#"+key, only
		}
		if len(tables) > 1 {
			err = errors.New("a table belongs to another deal")
		}
	} else {
		err = toml.Unmarshal(text, &fields)
	}
	if err != nil {
		return "", cmp.Or(record.CheckEncoding("deal", text), fmt.Errorf("the deal is cut short or malformed: %w", err))
	}
	h.reset()
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !h.set(strings.ToLower(key), asField(fields[key])) {
			return "", fmt.Errorf("the field %.40q has a value that the format does not allow", key)
		}
	}
	return table, nil
}

func asField(value any) field {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	f := field{isList: isList}
	for _, item := range list {
		switch item := item.(type) {
		case string:
			f.items = append(f.items, "'"+item+"'")
		case float64:
			f.items = append(f.items, strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(item, 'f', -1, 64), "+")))
		default:
			f.items = append(f.items, fmt.Sprint(item))
		}
	}
	return f
}
