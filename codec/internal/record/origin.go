package record

import (
	"bytes"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// An origin is what a layout knows of the one input that it is used for.
type origin struct {
	name       string
	partitions []partition
	isTopic    bool
	noColumns  Match // for a format that has none of its own
}

// A partition is a column that a folder's name gives, as in day=2026-03-01.
type partition struct {
	label string
	value []byte // never nil
}

// partitionsOf reads a folder's path as Hive, Spark and DuckDB write it. Of two
// folders with one label, the inner counts.
func partitionsOf(folder string) (all []partition) {
	for name := range strings.SplitSeq(filepath.ToSlash(folder), "/") {
		label, text, found := strings.Cut(name, "=")
		if !found || label == "" {
			continue
		}
		if text == "__HIVE_DEFAULT_PARTITION__" || text == "NULL" {
			text = ""
		}
		added := partition{unescape(label), []byte(unescape(text))}
		all = append(slices.DeleteFunc(all, func(p partition) bool { return fold(p.label) == fold(added.label) }), added)
	}
	return all
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text // its % escapes nothing
}

// valueOf returns nil if no partition has that name.
func valueOf(partitions []partition, name string) []byte {
	if at := slices.IndexFunc(partitions, func(p partition) bool { return fold(p.label) == name }); at >= 0 {
		return partitions[at].value
	}
	return nil
}

// ForFile returns the layout for the records of one file.
func (l *Layout) ForFile(name string) *Layout {
	return l.withOrigin(origin{name: name, partitions: partitionsOf(filepath.Dir(name))})
}

// ForTopic returns the layout for the messages of one topic.
func (l *Layout) ForTopic(name string) *Layout {
	return l.withOrigin(origin{name: name, isTopic: true})
}

func (l *Layout) withOrigin(o origin) *Layout {
	if len(l.Inputs) == 0 && !l.AllInputs {
		return l
	}
	bound := *l
	bound.origin = o
	bound.origin.noColumns = bound.matchInputs(nil)
	return &bound
}

// Excludes reports whether the partitions in a folder's path rule out all that is in it. A
// partition does not count if the files have a column of its name, since that column wins.
func (l *Layout) Excludes(folder string, ownColumns []string) bool {
	q := &l.question
	if q.filter == nil || !strings.Contains(folder, "=") {
		return false
	}
	partitions, cells := partitionsOf(filepath.Clean(folder)), make([][]byte, len(q.filtered))
	partitions = slices.DeleteFunc(partitions, func(p partition) bool {
		return slices.ContainsFunc(ownColumns, func(column string) bool { return fold(column) == fold(p.label) })
	})
	for i, field := range q.filtered {
		if field.Kind != Input {
			continue
		}
		if cell := valueOf(partitions, l.Inputs[field.Input].Name); cell != nil {
			cells[i] = append([]byte{}, bytes.TrimSpace(cell)...)
		}
	}
	return slices.ContainsFunc(cells, func(cell []byte) bool { return cell != nil }) && q.filter.Excludes(cells)
}

// rulesOutFile reports whether a file's name and partitions keep the filter from holding for any record in it.
func (v *values) rulesOutFile() bool {
	q := &v.question
	if q.filter == nil || len(v.match.supplied) == 0 {
		return false
	}
	clear(v.tested)
	for _, s := range v.match.supplied {
		switch at := slices.Index(q.filtered, Field{Input, s.input}); {
		case at >= 0 && s.value != nil:
			v.tested[at] = append([]byte{}, trim(s.value)...)
		case at >= 0 && s.ours == source:
			v.tested[at] = []byte(v.Source)
		}
	}
	return q.filter.Excludes(v.tested)
}
