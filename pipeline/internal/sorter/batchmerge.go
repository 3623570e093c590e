package sorter

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
)

func (b *Batch) addBlock(added batchBlock, data []byte) error {
	b.footprint = b.footprint.plus(added.footprint())
	if err := b.reserve(); err != nil {
		return err
	}
	added.offset = len(b.keys)
	b.keys = append(b.keys, data...)
	b.blocks = append(b.blocks, added)
	return nil
}

// carryOver holds copies of the blocks that continue from one batch into the next.
type carryOver struct {
	blocks  []batchBlock
	data    []byte
	bound   position
	scratch []byte
}

// endBatch ends a batch at bound, and copies the blocks that have keys beyond it.
func (c *carryOver) endBatch(batch *Batch, bound position) {
	for i, block := range batch.blocks {
		data := batch.keys[block.offset:][:block.size]
		if block.readKey(data, block.last, &c.scratch).compare(bound) > 0 {
			batch.blocks[i].inNext = true
			block.offset, block.inPrevious = len(c.data), true
			c.blocks, c.data = append(c.blocks, block), append(c.data, data...)
		}
	}
	if len(c.blocks) > 0 { // only those blocks need the bound, which may be long
		c.bound = position{bound.bucket, bytes.Clone(bound.key)}
		batch.bounds.upTo = c.bound
	}
}

// startBatch starts a batch at the bound of the previous batch, with the copied blocks.
func (c *carryOver) startBatch(batch *Batch) error {
	batch.bounds.after, c.bound = c.bound, position{}
	for _, block := range c.blocks {
		if err := batch.addBlock(block, c.data[block.offset:][:block.size]); err != nil {
			return err
		}
	}
	c.blocks, c.data = c.blocks[:0], c.data[:0]
	return nil
}

// sortBlocks merges the batch's blocks. It orders them run by run, so that a
// bucket's keys form a few ascending lists, which sortKeys detects and merges.
func (b *Batch) sortBlocks(spare []ref) {
	slices.SortStableFunc(b.blocks, func(x, y batchBlock) int {
		return cmp.Or(cmp.Compare(x.bucket, y.bucket), cmp.Compare(x.run, y.run))
	})
	for i, block := range b.blocks {
		start := len(b.refs)
		b.addRefs(b.restorePrefix(block), block.count)
		if block.inNext {
			b.refs = b.refs[:b.firstBeyond(start, b.bounds.upTo.key)]
		}
		if block.inPrevious {
			b.refs = append(b.refs[:start], b.refs[b.firstBeyond(start, b.bounds.after.key):]...)
		}
		if i+1 == len(b.blocks) || b.blocks[i+1].bucket != block.bucket {
			b.endSpan(block.bucket, spare)
		}
	}
}

// restorePrefix returns the offset of a block's complete keys. If the block has a
// shared prefix, it first appends a copy of each key with that prefix in front.
func (b *Batch) restorePrefix(block batchBlock) (offset int) {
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
