package sorter

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

const readSize = 32 << 10

// A cursor reads the blocks of a run in order, and checks each.
type cursor struct {
	number int
	reader *bufio.Reader
	unread int64

	block   []byte // nil at the end of the run
	header  blockHeader
	first   position
	scratch []byte
}

func newCursor(number int, run Run) *cursor {
	section := io.NewSectionReader(run.store, run.Offset, run.Size)
	reader := bufio.NewReaderSize(section, int(min(run.Size, int64(max(readSize, run.MaxBlock)))))
	return &cursor{number: number, reader: reader, unread: run.Size}
}

// advance moves to the next block. The previous block is no longer valid.
func (c *cursor) advance() error {
	_, _ = c.reader.Discard(len(c.block)) // it is buffered
	c.unread -= int64(len(c.block))
	c.block = nil
	if c.unread == 0 {
		return nil
	}
	block, err := c.reader.Peek(headerSize)
	if err == nil {
		c.header = parseHeader(block)
		block, err = c.reader.Peek(max(c.header.size, headerSize))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
		return fmt.Errorf("%w: a block is cut short", ErrDamaged)
	} else if err != nil {
		return err
	}
	if err := checkBlock(block); err != nil {
		return err
	}
	c.block = block
	c.first = c.header.readKey(block, headerSize+c.header.prefix, &c.scratch)
	return nil
}

// cursorHeap orders cursors by the first key of their current block.
type cursorHeap []*cursor

func (c cursorHeap) Len() int           { return len(c) }
func (c cursorHeap) Less(i, j int) bool { return c[i].first.compare(c[j].first) < 0 }
func (c cursorHeap) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *cursorHeap) Push(value any)    { *c = append(*c, value.(*cursor)) }
func (c *cursorHeap) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}
