package column

// Cells is a [Text] whose cells all lie in one slice. It is for the loops that every row goes
// through. It does not tell a null from an empty cell.
type Cells struct {
	Data  []byte
	Spans []Span // by row
}

// A Span is where a cell lies. The type has no name, so that the engine can take it too.
type Span = struct{ Start, End int32 }

// Null is the span of a cell that has no value.
var Null = Span{0, -1}

// SpanOf returns the span between two offsets.
func SpanOf(start, end int) Span { return Span{int32(start), int32(end)} }

// Length returns the length of a cell.
func Length(s Span) int { return int(max(s.End, 0) - s.Start) }

// At returns a cell.
func (c *Cells) At(row int) []byte {
	s := c.Spans[row]
	return c.Data[s.Start:max(s.End, 0)]
}
