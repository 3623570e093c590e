//go:build !unix

package offheap

import "runtime/debug"

// Alloc returns size bytes. Without mmap they come from the heap after all.
func Alloc(size int) ([]byte, error) { return make([]byte, size), nil }

// Free lets the collector return earlier buffers to the system.
func Free(bytes []byte) {
	if len(bytes) >= slabSize/4 {
		debug.FreeOSMemory()
	}
}
