//go:build !amd64 || purego

package column

func joinByMoves(dst []byte, _ []Cells, _ Selection, _ []Span, _, _ byte) (length, done int) {
	return len(dst), 0
}

func cutByVectors(*Cells, []Span, byte) (done int) { return 0 }
