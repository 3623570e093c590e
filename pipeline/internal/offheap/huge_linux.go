package offheap

import "golang.org/x/sys/unix"

// preferHugePages trades 512 page faults for one. It is only advice.
func preferHugePages(bytes []byte) { _ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) }
