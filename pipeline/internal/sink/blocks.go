package sink

import (
	"sort"

	"github.com/showdown/showdown/codec"
	"github.com/showdown/showdown/pipeline/internal/key"
)

// Each block that is being encoded takes memory for each column, and several copies of its cells.
// So blocks with more columns than this for each core, or with many bytes, are encoded one at a time.
const columnsPerCore, copiesOfBlock = 512, 7

// A blockSink gathers records into blocks, and fills its slots with those in turn. The records stay packed
// until they are on the core that encodes them, since a record is far quicker to copy than its cells.
//
// The goroutine of a slot waits for no I/O, so it ends by itself even if the sink is abandoned.
type blockSink struct {
	columns []key.Column
	file    *codec.BlockWriter
	heavy   int // the size beyond which a block is encoded alone
	slots   []slot
	started int // blocks
}

type slot struct {
	block    key.Ranked
	unpacker *key.Unpacker
	encoder  codec.BlockEncoder
	encoded  chan struct{} // nil unless the block is started and not yet written
}

func newBlockSink(form Form, file *codec.BlockWriter) *blockSink {
	slots := max(1, form.Cores) + 1
	if len(form.Columns) > columnsPerCore*max(1, form.Cores) {
		slots = 1
	}
	heavy := min(max(form.Memory/slots/copiesOfBlock, codec.BlockBytes/2), codec.BlockBytes+codec.BlockBytes/8)
	return &blockSink{columns: form.Columns, file: file, heavy: heavy, slots: make([]slot, slots)}
}

func (*blockSink) NewEncoder() Encoder {
	return func(to *Rows, records *key.Ranked) { to.records.Append(records, 0, records.Len()) }
}

func (b *blockSink) current() *slot { return &b.slots[b.started%len(b.slots)] }

func (s *slot) size() int { return s.block.Size(0, s.block.Len()) }

func (b *blockSink) Write(rows *Rows) error {
	for first, records := 0, &rows.records; first < records.Len(); {
		s := b.current()
		if err := s.write(); err != nil {
			return err
		}
		// The row that goes beyond the size of a block is its last.
		most := min(records.Len()-first, b.file.MaxRows-s.block.Len())
		count := sort.Search(most, func(count int) bool { return s.size()+records.Size(first, first+count) > codec.BlockBytes })
		s.block.Append(records, first, first+count)
		if first += count; s.block.Len() < b.file.MaxRows && s.size() <= codec.BlockBytes {
			continue
		}
		if err := b.start(s); err != nil {
			return err
		}
	}
	return nil
}

func (b *blockSink) start(s *slot) error {
	alone := s.size() > b.heavy
	if alone {
		if err := b.writeStarted(); err != nil {
			return err
		}
	}
	if s.encoder == nil {
		s.unpacker, s.encoder = key.NewUnpacker(b.columns), b.file.NewEncoder()
	}
	b.started++
	encode, encoded := s.encoder.Start(), make(chan struct{})
	s.encoded = encoded
	go func() {
		defer close(encoded)
		encode(s.unpacker.Unpack(&s.block))
	}()
	if !alone {
		return nil
	}
	err := s.write()
	if len(b.slots) > 1 { // or each would keep the copies of a heavy block
		*s = slot{}
	}
	return err
}

// writeStarted writes all blocks that are started, the oldest first.
func (b *blockSink) writeStarted() error {
	for i := range b.slots {
		if err := b.slots[(b.started+i)%len(b.slots)].write(); err != nil {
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
func (b *blockSink) Close() error {
	if s := b.current(); s.encoded == nil && (s.block.Len() > 0 || b.started == 0) {
		if err := b.start(s); err != nil {
			return err
		}
	}
	if err := b.writeStarted(); err != nil {
		return err
	}
	return b.file.Close()
}
