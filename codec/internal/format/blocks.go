package format

import "github.com/showdown/showdown/codec/column"

// A block that is not the last has MinBlockRows, or cells of more than BlockBytes, or
// about maxBlockCells, which take memory even if they are empty.
const (
	maxBlockCells = 128 << 10
	MinBlockRows  = 1000
	BlockBytes    = 1 << 20
)

// Each block that is being encoded takes memory for each column, and several copies of its cells.
// So blocks with more columns than this for each core, or with many bytes, are encoded one at a time.
const columnsPerCore, copiesOfBlock = 512, 7

// A Block is some consecutive rows.
type Block struct {
	First bool // no rows come before it
	column.Table
}

func (b *Block) size() int { return b.Size(b.Rows) }

// take copies rows until the block is full, and returns the rows that are left.
func (b *Block) take(from *column.Table, rows column.Selection, maxRows int) (rest column.Selection, full bool) {
	count := min(len(rows), maxRows-len(b.Rows))
	if b.size()+from.Size(from.Rows) > BlockBytes { // the row that goes beyond is the last
		fitting := 0
		for size := b.size(); fitting < count && size <= BlockBytes; fitting++ {
			size += from.Size(rows[fitting : fitting+1])
		}
		count = fitting
	}
	b.AppendTable(from, rows[:count])
	return rows[count:], len(b.Rows) == maxRows || b.size() > BlockBytes
}

// A BlockEncoder takes one block after another. Several work at once.
type BlockEncoder interface {
	// Start is called for all blocks in order, on one goroutine. What it returns runs on another.
	Start(*Block) (encode func())
	// Write follows that, again in order. The block is valid until it returns.
	Write() error
}

// InBlocks returns a writer whose blocks have about the given number of cells. The blocks depend
// on the rows alone, and not on how they arrived.
func InBlocks(out Output, cells int, newEncoder func() BlockEncoder) *Blocks {
	count, slots := len(out.Columns), max(1, out.Cores)+1
	if count > columnsPerCore*max(1, out.Cores) {
		slots = 1
	}
	blocks := &Blocks{newEncoder: newEncoder, maxRows: max(1, min(MinBlockRows, maxBlockCells/count), cells/count), slots: make([]slot, slots)}
	blocks.heavy = min(max(out.Memory/slots/copiesOfBlock, BlockBytes/2), BlockBytes+BlockBytes/8)
	for i := range blocks.slots {
		blocks.slots[i].block.Columns = make([]column.Text, count)
	}
	return blocks
}

// Blocks fills its slots in turn. The goroutine of a slot waits for no I/O, so
// it ends by itself even if the writer is abandoned.
type Blocks struct {
	newEncoder func() BlockEncoder
	maxRows    int
	heavy      int // the size beyond which a block is encoded alone
	slots      []slot
	started    int // blocks
}

type slot struct {
	block   Block
	encoder BlockEncoder
	encoded chan struct{} // nil unless the block is started and not yet written
}

func (w *Blocks) current() *slot { return &w.slots[w.started%len(w.slots)] }

// Write copies the rows of a table.
func (w *Blocks) Write(table *column.Table) error {
	for rows, full := table.Rows, false; len(rows) > 0; {
		s := w.current()
		if err := s.write(); err != nil {
			return err
		}
		if rows, full = s.block.take(table, rows, w.maxRows); !full {
			continue
		}
		if err := w.start(s); err != nil {
			return err
		}
	}
	return nil
}

func (w *Blocks) start(s *slot) error {
	alone := s.block.size() > w.heavy
	if alone {
		if err := w.writeStarted(); err != nil {
			return err
		}
	}
	if s.encoder == nil {
		s.encoder = w.newEncoder()
	}
	s.block.First, s.encoded = w.started == 0, make(chan struct{})
	w.started++
	encode, encoded := s.encoder.Start(&s.block), s.encoded
	go func() {
		defer close(encoded)
		encode()
	}()
	if !alone {
		return nil
	}
	err := s.write()
	if len(w.slots) > 1 { // or each would keep the copies of a heavy block
		s.encoder = nil
		clear(s.block.Columns)
	}
	return err
}

// writeStarted writes all blocks that are started, the oldest first.
func (w *Blocks) writeStarted() error {
	for i := range w.slots {
		if err := w.slots[(w.started+i)%len(w.slots)].write(); err != nil {
			return err
		}
	}
	return nil
}

// write empties a slot, if its block is started.
func (s *slot) write() error {
	if s.encoded == nil {
		return nil
	}
	<-s.encoded
	err := s.encoder.Write()
	s.block.Reset()
	s.encoded = nil
	return err
}

// Close gives even a ranking with no rows its first block.
func (w *Blocks) Close() error {
	if s := w.current(); s.encoded == nil && (len(s.block.Rows) > 0 || w.started == 0) {
		if err := w.start(s); err != nil {
			return err
		}
	}
	return w.writeStarted()
}
