//go:build !purego

package sorter

import (
	"unsafe"

	"github.com/showdown/showdown/codec/column"
)

// addByMoves is AddAll for as many rows as it can copy 32 bytes at a time, and returns their number. The buckets are
// numbers of 16 bits. Each row must have a bucket and a span, and no key may be null.
//
//go:noescape
func addByMoves(open []extent, buckets unsafe.Pointer, keys *keyCells, rows column.Selection) (done int)
