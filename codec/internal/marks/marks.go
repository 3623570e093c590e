// Package marks finds the few bytes that give a text its structure, many at a
// time. A parser can then go from mark to mark, and knows that all between two
// of them is printable ASCII.
package marks

// A Set is the bytes to mark: all below Lowest, all beyond '~', and two more that
// are ASCII. Lowest is ' ' or '!', so line feeds are always marked.
type Set struct {
	Lowest byte
	Also   [2]byte
}

const (
	// Slack is the capacity that a text needs beyond its end.
	Slack = blockSize

	blockSize  = 64
	windowSize = 4 << 10 // few enough bytes to still be in the cache for the parser
)

// offsets has room for a window of marks, and for the surplus that find writes.
type offsets [windowSize + blockSize]uint16

// A Cursor moves through lines that each end with a line feed.
type Cursor struct {
	set     Set
	text    []byte
	start   int
	marks   []uint16
	offsets offsets
}

// Reset moves to the beginning of a text.
func (c *Cursor) Reset(text []byte, set Set) { c.set, c.text, c.start, c.marks = set, text, 0, nil }

// More reports whether any text is left, and looks ahead if no marks are.
func (c *Cursor) More() bool {
	if len(c.marks) == 0 {
		c.lookAhead()
	}
	return c.start < len(c.text)
}

func (c *Cursor) lookAhead() {
	c.text, c.start = c.text[c.start:], 0
	size := min(len(c.text), windowSize)
	if size == 0 {
		return
	}
	count := find(c.text[:(size+blockSize-1)&^(blockSize-1)], &c.set, &c.offsets)
	for count > 0 && (int(c.offsets[count-1]) >= size || c.text[c.offsets[count-1]] != '\n') {
		count--
	}
	c.marks = c.offsets[:count]
}

// Ahead returns where in text the cursor is, and all the marks of the next few
// whole lines. There are none if the very next line is too long.
func (c *Cursor) Ahead() (text []byte, start int, marks []uint16) { return c.text, c.start, c.marks }

// MoveTo takes the results of Ahead, less the lines that were read.
func (c *Cursor) MoveTo(start int, marks []uint16) { c.start, c.marks = start, marks }

// Rest returns the text from the cursor on.
func (c *Cursor) Rest() []byte { return c.text[c.start:] }

// Skip passes over lines that were read from Rest.
func (c *Cursor) Skip(length int) {
	c.start += length
	marks := c.marks
	for len(marks) > 0 && int(marks[0]) < c.start {
		marks = marks[1:]
	}
	c.marks = marks
}
