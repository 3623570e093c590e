package format

import "github.com/showdown/showdown/codec/column"

// A BlockWriter is for a format whose rows cannot be encoded one by one. It takes them in blocks, of which it gets at
// least one. The rows alone must decide where a block ends, so that the file does not depend on how they arrived.
type BlockWriter struct {
	// MaxRows is the size of a block, unless the block is the last or its rows take more than [BlockBytes].
	MaxRows    int
	NewEncoder func() BlockEncoder
	// Close follows the last block. It ends the file, and does not close the writer below.
	Close func() error
}

// A BlockEncoder takes one block after another. Several work at once.
type BlockEncoder interface {
	// Start is called for all blocks in order, on one goroutine. What it returns runs on another.
	Start() (encode func(*column.Batch))
	// Write follows that, again in order. The batch is valid until it returns.
	Write() error
}

// The bounds of a block.
const (
	BlockBytes    = 1 << 20
	MinBlockRows  = 1000
	maxBlockCells = 128 << 10 // since even an empty cell takes memory
)

// BlockRows returns how many rows have about that many cells. It is at least MinBlockRows, unless the rows are very wide.
func (o Output) BlockRows(cells int) int {
	return max(1, min(MinBlockRows, maxBlockCells/len(o.Columns)), cells/len(o.Columns))
}

// InOrder returns a writer that encodes nothing ahead: write gets each block in its turn.
func InOrder(write func(*column.Batch) error, end func() error) *BlockWriter {
	const few = 64
	return &BlockWriter{MaxRows: few, NewEncoder: func() BlockEncoder { return &inOrder{write: write} }, Close: end}
}

type inOrder struct {
	write func(*column.Batch) error
	batch *column.Batch
}

func (e *inOrder) Start() func(*column.Batch) { return func(batch *column.Batch) { e.batch = batch } }
func (e *inOrder) Write() error               { return e.write(e.batch) }
