package offheap

import "golang.org/x/sys/unix"

// preferHugePages asks for 2 MiB pages, which take one page fault instead of 512. The kernel may ignore
// the request. The start keeps its small pages, so that a buffer that is hardly used takes hardly any memory.
func preferHugePages(bytes []byte) {
	if start := 2 << 20; len(bytes) > start {
		_ = unix.Madvise(bytes[start:], unix.MADV_HUGEPAGE)
	}
}
