package value

import (
	"bytes"
	"strconv"
)

// A Shape is the type of some cells, and the room that they need.
type Shape struct {
	Type Type `json:"type,omitempty"`
	// Whole and Scale are the most digits that the numbers, or the seconds of the times, have
	// before and after the point. An integer that fits in 64 bits counts as at most 18.
	Whole int `json:"whole,omitempty"`
	Scale int `json:"scale,omitempty"`
}

// Merge returns the shape that holds the cells of both shapes.
func (s Shape) Merge(other Shape) Shape {
	return Shape{s.Type.Merge(other.Type), max(s.Whole, other.Whole), max(s.Scale, other.Scale)}
}

// With returns the shape that also holds a cell. A short whole number is not parsed.
func (s Shape) With(cell []byte, t Type) Shape {
	if t == Number && s.Type == Number && len(cell) <= s.Whole {
		if _, rest := cutDigits(cell); len(rest) == 0 {
			return s
		}
	}
	return s.Merge(ShapeOf(cell, t))
}

// ShapeOf measures a cell that is spelled as its type is.
func ShapeOf(cell []byte, t Type) Shape {
	shape := Shape{Type: t}
	switch {
	case len(cell) == 0:
	case t == Number || t == Float:
		shape.Whole, shape.Scale = countDigits(cell)
	case t == Time || t == LocalTime:
		_, fraction, _ := bytes.Cut(cell, []byte{'.'})
		digits, _ := cutDigits(fraction)
		shape.Scale = len(digits)
	}
	return shape
}

func countDigits(cell []byte) (whole, scale int) {
	const int64Digits, tooMany = 19, 1000
	number, ok := ReadDecimal(cell)
	if !ok { // it is infinite, or not a number
		return tooMany, 0
	}
	whole, scale = number.Size()
	if whole == int64Digits {
		if _, err := strconv.ParseInt(string(cell), 10, 64); err == nil {
			whole--
		}
	}
	return whole, scale
}
