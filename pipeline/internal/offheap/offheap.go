// Package offheap allocates large buffers outside the Go heap.
//
// They do not raise the garbage collector's heap target, and they return to the
// system as soon as they are freed, so a memory limit can be kept by adding up
// sizes. Nothing may use a buffer after it is freed, or store a Go pointer in a buffer.
package offheap

import (
	"errors"
	"unsafe"
)

// Words reinterprets bytes as 64-bit numbers. The bytes must be 8-byte aligned.
func Words[Word ~uint64](bytes []byte) []Word {
	return unsafe.Slice((*Word)(unsafe.Pointer(unsafe.SliceData(bytes))), len(bytes)/8)
}

// slabSize is how much address space a Region takes at a time. Pages count as
// resident only once they are written.
const slabSize = 32 << 20

// A Region hands out memory up to a limit, and takes it all back at once. It is
// for one goroutine at a time.
type Region struct {
	Limit int

	slabs [][]byte
	next  int    // This slab is used after the current slab.
	free  []byte // the rest of the current slab
	taken int    // the sizes of slabs[:next]
}

// ErrFull means that a region has reached its limit.
var ErrFull = errors.New("a record does not fit: raise --memory")

// Alloc returns size bytes, or ErrFull.
func (r *Region) Alloc(size int) ([]byte, error) {
	for size > len(r.free) {
		if r.next == len(r.slabs) {
			length := min(slabSize, r.Limit-r.taken)
			if size > length {
				return nil, ErrFull
			}
			slab, err := Alloc(length)
			if err != nil {
				return nil, err
			}
			r.slabs = append(r.slabs, slab)
		}
		r.free = r.slabs[r.next]
		r.taken += len(r.free)
		r.next++
	}
	bytes := r.free[:size:size]
	r.free = r.free[size:]
	return bytes, nil
}

// Used returns how many bytes of the limit are in use.
func (r *Region) Used() int { return r.taken - len(r.free) }

// Reset takes back all that was handed out, and keeps the pages for reuse.
func (r *Region) Reset() { r.next, r.free, r.taken = 0, nil, 0 }

// Free returns the pages to the system. The region can be used again.
func (r *Region) Free() {
	for _, slab := range r.slabs {
		Free(slab)
	}
	*r = Region{Limit: r.Limit}
}
