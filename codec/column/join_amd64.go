//go:build !purego

package column

// joinByMoves is appendJoined for as many rows as it can copy 16 bytes at a time, within the capacity of both
// sides. It returns the new length of dst and the number of those rows. Each column must have a span for every row.
//
//go:noescape
func joinByMoves(dst []byte, columns []Cells, rows Selection, joined []Span, separator, end byte) (length, done int)

// cutByVectors is Cut for as many cells as it can search 16 bytes at a time, and returns their number.
//
//go:noescape
func cutByVectors(cells *Cells, firsts []Span, separator byte) (done int)
