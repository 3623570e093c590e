package record

import (
	"bytes"
	"slices"
)

// SameRules reports whether the hands of two packed groups are judged by one rule set.
func (l *Layout) SameRules(a, b []byte) bool {
	switch at := l.GroupOf(Field{Kind: rulesName}); {
	case at < 0:
		return true
	case len(l.Groups) > 1:
		a, b = slices.Collect(Items(a))[at], slices.Collect(Items(b))[at]
	}
	return bytes.Equal(a, b)
}
