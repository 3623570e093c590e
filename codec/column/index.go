package column

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// An Index numbers the different cells of some columns from 0, in the order in which they first come. It does not
// tell a null from an empty cell. The zero value is empty.
type Index struct {
	slots   []uint32 // a hash table of numbers, plus 1
	digests []digest // by number
	entries Cells
	loaded  uint64 // keeps the compiler from dropping loads
}

// A digest is a cell of up to 15 bytes itself, padded with zeros, and then its length. Of a longer cell it is a hash.
type digest struct{ low, high uint64 }

const (
	longCell  = 16
	cacheSize = 512 << 10
)

var (
	longSeed          = maphash.MakeSeed()
	lowSeed, highSeed = rand.Uint64(), rand.Uint64()
	digestMasks       = func() (masks [longCell]digest) {
		for length := range masks {
			masks[length] = digest{1<<(8*length) - 1, 1<<(8*max(0, length-8)) - 1}
		}
		return masks
	}()
)

// digestOf may read the cell's spare capacity.
func digestOf(cell []byte) digest {
	switch {
	case len(cell) >= longCell:
		return digest{maphash.Bytes(longSeed, cell), longCell << 56}
	case cap(cell) >= longCell:
		return shortDigest((*[longCell]byte)(pointerAt(cell, 0)), len(cell))
	}
	var padded [longCell]byte
	copy(padded[:], cell)
	return shortDigest(&padded, len(cell))
}

func shortDigest(text *[longCell]byte, length int) digest {
	mask := &digestMasks[length%longCell]
	return digest{binary.LittleEndian.Uint64(text[:]) & mask.low, binary.LittleEndian.Uint64(text[8:])&mask.high | uint64(length)<<56}
}

func (d digest) isLong() bool { return d.high == longCell<<56 }

func (d digest) hash() uint32 {
	high, low := bits.Mul64(d.low^lowSeed, d.high^highSeed)
	return uint32((high ^ low) * 0x9e3779b97f4a7c15 >> 32)
}

// Len returns how many different cells have come.
func (x *Index) Len() int { return len(x.digests) }

// At returns the cell that has a number.
func (x *Index) At(number int) []byte { return x.entries.At(number) }

// Joined returns all cells, one after another in the order of their numbers.
func (x *Index) Joined() []byte { return x.entries.Data }

// Size returns about how many bytes the index takes.
func (x *Index) Size() int { return 4*len(x.slots) + 24*len(x.digests) + len(x.entries.Data) }

// Reset forgets all cells, and keeps the memory.
func (x *Index) Reset() {
	clear(x.slots)
	x.digests, x.entries.Data, x.entries.Spans = x.digests[:0], x.entries.Data[:0], x.entries.Spans[:0]
}

// AppendNumbers appends the number of the cell in each of some rows.
func (x *Index) AppendNumbers(numbers []uint32, cells Cells, rows Selection) []uint32 {
	x.makeRoom(len(rows))
	all := slices.Grow(numbers, len(rows))[:len(numbers)+len(rows)]
	if numbers = all[len(numbers):]; x.Size() > cacheSize {
		x.findByStages(numbers, cells, rows)
		return all
	}
	for len(rows) > 0 {
		done := 0
		if len(rows) == 1 || cells.Spans[rows[0]] != cells.Spans[rows[1]] {
			done = x.findShort(numbers, cells, rows)
		}
		if done < len(rows) { // the cell is new, or long, or shared by a run of rows
			first, number := cells.Spans[rows[done]], x.findOrAdd(cells.At(rows[done]), digestOf(cells.At(rows[done])))
			for ; done < len(rows) && cells.Spans[rows[done]] == first; done++ {
				numbers[done] = number
			}
		}
		numbers, rows = numbers[done:], rows[done:]
	}
	return all
}

// findByStages is for an index that has outgrown the cache. Before it looks for some cells, it loads
// what each will need, in loops so short that the processor waits for many loads at once.
func (x *Index) findByStages(numbers []uint32, cells Cells, rows Selection) {
	var digests [64]digest
	for some := range slices.Chunk(rows, len(digests)) {
		for i, row := range some {
			digests[i] = digestOf(cells.At(row))
		}
		for i := range some {
			numbers[i] = x.slots[int(digests[i].hash())&(len(x.slots)-1)]
		}
		var loaded uint64
		for i, slot := range numbers[:len(some)] {
			if slot > 0 {
				if loaded += x.digests[slot-1].low; digests[i].isLong() {
					loaded += uint64(x.entries.Data[:cap(x.entries.Data)][x.entries.Spans[slot-1].Start])
				}
			}
		}
		x.loaded = loaded
		for i, row := range some {
			if slot := numbers[i]; slot > 0 && x.digests[slot-1] == digests[i] && !digests[i].isLong() {
				numbers[i] = slot - 1
			} else {
				numbers[i] = x.findOrAdd(cells.At(row), digests[i])
			}
		}
		numbers = numbers[len(some):]
	}
}

// findShort is findOrAdd for the first rows, for as long as each cell is short and known, and counts them. With
// no call in the loop, all that it needs stays in registers.
func (x *Index) findShort(numbers []uint32, cells Cells, rows Selection) int {
	slots, digests, numbers := x.slots, x.digests, numbers[:len(rows)]
	for i, row := range rows {
		s := cells.Spans[row]
		if uint32(s.End-s.Start) >= longCell || int(s.Start)+longCell > cap(cells.Data) {
			return i
		}
		wanted := shortDigest((*[longCell]byte)(pointerAt(cells.Data, int(s.Start))), int(s.End-s.Start))
		for at := wanted.hash(); ; at++ {
			number := slots[int(at)&(len(slots)-1)] - 1
			if uint(number) >= uint(len(digests)) {
				return i
			}
			if numbers[i] = number; digests[number] == wanted {
				break
			}
		}
	}
	return len(rows)
}

func (x *Index) findOrAdd(cell []byte, wanted digest) (number uint32) {
	mask := uint32(len(x.slots) - 1)
	at := wanted.hash() & mask
	for ; x.slots[at] != 0; at = (at + 1) & mask {
		if number = x.slots[at] - 1; x.digests[number] == wanted && (!wanted.isLong() || string(x.At(int(number))) == string(cell)) {
			return number
		}
	}
	start := len(x.entries.Data)
	x.digests, x.entries.Data = append(x.digests, wanted), slices.Grow(append(x.entries.Data, cell...), 1)
	x.entries.Spans, x.slots[at] = append(x.entries.Spans, SpanOf(start, len(x.entries.Data))), uint32(len(x.digests))
	return x.slots[at] - 1
}

// makeRoom keeps three slots in four empty, so that a cell is nearly always in the first slot that is tried.
func (x *Index) makeRoom(coming int) {
	if 4*len(x.digests)+2*coming < len(x.slots) {
		return
	}
	x.slots = make([]uint32, 1<<bits.Len(uint(4*len(x.digests)+2*coming)))
	mask := uint32(len(x.slots) - 1)
	for number, d := range x.digests {
		at := d.hash() & mask
		for x.slots[at] != 0 {
			at = (at + 1) & mask
		}
		x.slots[at] = uint32(number + 1)
	}
}

// AppendRunNumbers is [Index.AppendNumbers] with no memory: a cell that differs from the cell before it gets the next number.
func (c Cells) AppendRunNumbers(numbers []uint32, rows Selection) []uint32 {
	all := slices.Grow(numbers, len(rows))[:len(numbers)+len(rows)]
	numbers = all[len(numbers):][:len(rows)]
	number, last := ^uint32(0), digest{high: ^uint64(0)}
	for i, row := range rows {
		s, next := c.Spans[row], digest{high: ^uint64(0)}
		if uint32(s.End-s.Start) < longCell && int(s.Start)+longCell <= cap(c.Data) {
			next = shortDigest((*[longCell]byte)(pointerAt(c.Data, int(s.Start))), int(s.End-s.Start))
		}
		differs := (next.low ^ last.low) | (next.high ^ last.high)
		if int64(next.high|last.high) < 0 { // one of the two has no digest
			if differs = 0; i == 0 || string(c.At(row)) != string(c.At(rows[i-1])) {
				differs = 1
			}
		}
		number += uint32((differs | -differs) >> 63)
		numbers[i], last = number, next
	}
	return all
}
