// Package marks finds the bytes that divide lines of words, 64 bytes at a time: control characters,
// spaces and the vertical bar. A mark is the offset of such a byte.
//
// A text must end with a line feed, and have [Slack] bytes of spare capacity.
//
// Read marks.go, then find.go, then the AVX2 version in find_amd64.go and find_amd64.s.
package marks

const (
	// Slack is the capacity that a text needs beyond its end.
	Slack = stride

	stride     = 64      // bytes that find scans at a time
	windowSize = 4 << 10 // bytes scanned ahead: few enough to stay cached for the parser
)

// offsets has room for a window's marks, and for the extra entries that find may write.
type offsets [windowSize + stride]uint16

// A Cursor moves through lines that each end with a line feed.
type Cursor struct {
	isASCII bool
	text    []byte
	start   int
	marks   []uint16
	offsets offsets
}

// Reset moves to the beginning of a text.
func (c *Cursor) Reset(text []byte) { c.text, c.start, c.marks = text, 0, nil }

// More reports whether any text is left. If the marks are used up, it finds more.
func (c *Cursor) More() bool {
	if len(c.marks) == 0 {
		c.findNextMarks()
	}
	return c.start < len(c.text)
}

func (c *Cursor) findNextMarks() {
	c.text, c.start = c.text[c.start:], 0
	size := min(len(c.text), windowSize)
	if size == 0 {
		return
	}
	count, isASCII := find(c.text[:(size+stride-1)&^(stride-1)], &c.offsets)
	for count > 0 && (int(c.offsets[count-1]) >= size || c.text[c.offsets[count-1]] != '\n') {
		count--
	}
	c.marks, c.isASCII = c.offsets[:count], isASCII
}

// Ahead returns the text, the cursor's offset in it, and all the marks of the next
// few whole lines. There are no marks if the next line is longer than a window.
func (c *Cursor) Ahead() (text []byte, start int, marks []uint16) { return c.text, c.start, c.marks }

// IsASCII reports true only if all that lies between the marks ahead is printable ASCII.
func (c *Cursor) IsASCII() bool { return c.isASCII }

// MoveTo advances the cursor. Its arguments are the start and marks from Ahead,
// moved past the lines that the caller has read.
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
