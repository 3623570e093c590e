package live

import (
	"bytes"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/key"
)

// copies is --distinct for records whose repeats may lie in other groups, or have other names. A
// record far from any top still hides its repeats, so every subject is held until it expires.
type copies struct {
	key key.Selection
	// bySubject has the best copy first, and then those that outlast all before them.
	bySubject map[string][]*entry
}

func (c *copies) keyOf(e *entry) []byte {
	_, key := c.key.AppendKey(nil, &e.Record)
	return key
}

func outlasts(a, b *entry) bool { return a.time >= b.time && a.group.window >= b.group.window }

// add reports false if an entry can never count.
func (c *copies) add(e *entry) bool {
	key := c.keyOf(e)
	subject := string(c.key.Subject(key))
	if subject == "" {
		return true
	}
	var better, worse []*entry
	for _, other := range c.bySubject[subject] {
		switch order := bytes.Compare(c.keyOf(other), key); {
		case order <= 0 && outlasts(other, e):
			return false
		case order < 0:
			better = append(better, other)
		default:
			worse = append(worse, other)
		}
	}
	worse = slices.DeleteFunc(worse, func(other *entry) bool {
		other.replaced, other.repeat, other.group.stale = outlasts(e, other), true, true
		return other.replaced
	})
	e.repeat = len(better) > 0
	c.bySubject[subject] = append(append(better, e), worse...)
	return true
}

// remove lets the next copy count, once one has expired.
func (c *copies) remove(e *entry) {
	subject := string(c.key.Subject(c.keyOf(e)))
	left := slices.DeleteFunc(c.bySubject[subject], func(other *entry) bool { return other == e })
	if len(left) == 0 {
		delete(c.bySubject, subject)
		return
	}
	c.bySubject[subject], left[0].repeat, left[0].group.stale = left, false, true
}
