package sorter

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
)

// keyRange trims the blocks that a batch shares with its neighbours.
type keyRange struct{ after, upTo position }

// A block of a run, as it lies in a batch.
type block struct {
	blockHeader
	run    int
	offset int // in the batch's keys

	begunEarlier bool // its keys up to keyRange.after were in the batch before
	goesOn       bool // its keys beyond keyRange.upTo are for the batch after
}

func (b *Batch) addBlock(added block, data []byte) error {
	b.load = b.load.plus(added.load())
	if err := b.reserve(); err != nil {
		return err
	}
	added.offset = len(b.keys)
	b.keys = append(b.keys, data...)
	b.blocks = append(b.blocks, added)
	return nil
}

// carry holds copies of the blocks that go on from one batch into the next.
type carry struct {
	blocks []block
	data   []byte
	bound  position
	last   position // scratch
}

// cut ends a batch at bound, and picks up the blocks that reach beyond it.
func (c *carry) cut(batch *Batch, bound position) {
	c.bound.set(bound)
	batch.bounds.upTo.set(bound)
	for i, block := range batch.blocks {
		data := batch.keys[block.offset:][:block.size]
		if block.read(data, block.last, &c.last); c.last.compare(bound) > 0 {
			batch.blocks[i].goesOn = true
			block.offset, block.begunEarlier = len(c.data), true
			c.blocks, c.data = append(c.blocks, block), append(c.data, data...)
		}
	}
}

// unload begins a batch where the last one was cut.
func (c *carry) unload(batch *Batch) error {
	batch.bounds.after.set(c.bound)
	for _, block := range c.blocks {
		if err := batch.addBlock(block, c.data[block.offset:][:block.size]); err != nil {
			return err
		}
	}
	c.blocks, c.data = c.blocks[:0], c.data[:0]
	return nil
}

// sortBlocks merges the batch's blocks. Laid out run by run, a bucket's keys
// are a few ascending lists, which sortKeys notices.
func (b *Batch) sortBlocks(spare []ref) {
	slices.SortStableFunc(b.blocks, func(x, y block) int {
		return cmp.Or(cmp.Compare(x.bucket, y.bucket), cmp.Compare(x.run, y.run))
	})
	for i, block := range b.blocks {
		start := len(b.refs)
		b.addRefs(b.wholeKeys(block), block.count)
		if block.goesOn {
			b.refs = b.refs[:b.firstBeyond(start, b.bounds.upTo.key)]
		}
		if block.begunEarlier {
			b.refs = append(b.refs[:start], b.refs[b.firstBeyond(start, b.bounds.after.key):]...)
		}
		if i+1 == len(b.blocks) || b.blocks[i+1].bucket != block.bucket {
			b.endSpan(block.bucket, spare)
		}
	}
}

// wholeKeys returns where a block's keys are stored with their prefix in place.
func (b *Batch) wholeKeys(block block) (offset int) {
	body := block.offset + headerSize
	if block.prefix == 0 {
		return body
	}
	keys, prefix := b.keys, b.keys[body:body+block.prefix]
	for start, end := 0, body+block.prefix; end < block.offset+block.size; {
		start, end = keyBounds(keys, end)
		keys = append(appendLength(keys, len(prefix)+end-start), prefix...)
		keys = append(keys, keys[start:end]...)
	}
	offset, b.keys = len(b.keys), keys
	return offset
}

// firstBeyond searches the sorted refs from start on for a key above bound.
func (b *Batch) firstBeyond(start int, bound []byte) int {
	return start + sort.Search(len(b.refs)-start, func(i int) bool {
		return bytes.Compare(b.key(b.refs[start+i]), bound) > 0
	})
}
