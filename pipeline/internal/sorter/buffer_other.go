//go:build !amd64 || purego

package sorter

import (
	"unsafe"

	"github.com/showdown/showdown/codec/column"
)

func addByMoves([]extent, unsafe.Pointer, *keyCells, column.Selection) (done int) { return 0 }
