package rows

import "io"

// A block that is not the last has MinBlockRows, or cells of more than BlockBytes, or
// about maxBlockCells, which take memory even if they are empty.
const (
	maxBlockCells = 128 << 10
	MinBlockRows  = 1000
	BlockBytes    = 1 << 20
)

// Each block that is being encoded takes memory for each column, and several copies of its cells.
// So blocks with more columns than this for each core, or with many bytes, are encoded one at a time.
const columnsPerCore = 512

// A Writer is for a format whose rows cannot be encoded one by one. It gets them in
// blocks that depend on the rows alone, and not on how they arrived.
type Writer interface {
	// BlockCells is about how many cells it wants in a block.
	BlockCells() int
	NewEncoder() BlockEncoder
	// Close ends the file.
	Close() error
}

// A BlockEncoder takes one block after another. Several work at once.
type BlockEncoder interface {
	// Start is called for all blocks in order, on one goroutine. What it returns runs on another.
	Start(*Block) (encode func())
	// Write follows that, again in order. The block is valid until it returns.
	Write() error
}

// InBlocks returns a writer that passes whole results of [Frame] on to w.
func InBlocks(out Output, w Writer) io.WriteCloser {
	count, slots := len(out.Columns), max(1, out.Cores)+1
	if count > columnsPerCore*max(1, out.Cores) {
		slots = 1
	}
	blocks := &blockWriter{
		file: w, maxRows: max(1, min(MinBlockRows, maxBlockCells/count), w.BlockCells()/count),
		slots: make([]slot, slots), frame: Block{Columns: make([]Column, count)},
	}
	for i := range blocks.slots {
		blocks.slots[i].block.Columns = make([]Column, count)
	}
	return blocks
}

// A blockWriter fills its slots in turn. The goroutine of a slot waits for no I/O, so
// it ends by itself even if the writer is abandoned.
type blockWriter struct {
	file    Writer
	maxRows int
	frame   Block // what is left of the one that is being read
	slots   []slot
	started int // blocks
}

type slot struct {
	block   Block
	encoder BlockEncoder
	encoded chan struct{} // nil unless the block is started and not yet written
}

func (w *blockWriter) current() *slot { return &w.slots[w.started%len(w.slots)] }

func (w *blockWriter) Write(frames []byte) (int, error) {
	for rest := frames; len(rest) > 0; {
		for rest = w.frame.readFrame(rest); w.frame.Rows > 0; {
			s := w.current()
			if err := s.write(); err != nil {
				return 0, err
			}
			if !s.block.take(&w.frame, w.maxRows) {
				continue
			}
			if err := w.start(s); err != nil {
				return 0, err
			}
		}
	}
	return len(frames), nil
}

func (w *blockWriter) start(s *slot) error {
	alone := w.isHeavy(&s.block)
	if alone {
		if err := w.writeStarted(); err != nil {
			return err
		}
	}
	if s.encoder == nil {
		s.encoder = w.file.NewEncoder()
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

// isHeavy is stricter for a writer with few cores, which has little memory too.
func (w *blockWriter) isHeavy(block *Block) bool {
	const fewSlots = 3
	if len(w.slots) <= fewSlots {
		return block.size() > BlockBytes/2
	}
	return block.size() > BlockBytes+BlockBytes/8
}

// writeStarted writes all blocks that are started, the oldest first.
func (w *blockWriter) writeStarted() error {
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
	s.block.reset()
	s.encoded = nil
	return err
}

// Close gives even a ranking with no rows its first block.
func (w *blockWriter) Close() error {
	if s := w.current(); s.encoded == nil && (s.block.Rows > 0 || w.started == 0) {
		if err := w.start(s); err != nil {
			return err
		}
	}
	if err := w.writeStarted(); err != nil {
		return err
	}
	return w.file.Close()
}
