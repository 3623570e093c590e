package key

import (
	"bytes"
	"iter"

	"github.com/showdown/showdown/codec/column"
)

// Separator stands between packed values. It is less than any byte of one, so that a
// value sorts before its extensions.
const Separator = 1

// escape stands before the bytes 0, 1 and 2, which are stored as 2, 3 and 4.
const escape = 2

func needsEscape(value []byte) bool {
	if column.IsPrintable(value) {
		return false
	}
	for _, char := range value {
		if char <= escape {
			return true
		}
	}
	return false
}

// Pack appends a value in a form that holds no zero byte and no Separator.
func Pack(dst, value []byte) []byte {
	if len(value) == 0 || !needsEscape(value) {
		return column.AppendShort(dst, value)
	}
	for _, char := range value {
		if char <= escape {
			dst = append(dst, escape, char+escape)
		} else {
			dst = append(dst, char)
		}
	}
	return dst
}

// Unpack returns the value that was packed.
func Unpack(packed []byte) []byte {
	if bytes.IndexByte(packed, escape) < 0 {
		return packed
	}
	value := make([]byte, 0, len(packed))
	for i := 0; i < len(packed); i++ {
		if packed[i] == escape {
			i++
			value = append(value, packed[i]-escape)
		} else {
			value = append(value, packed[i])
		}
	}
	return value
}

// PackItem adds a value to a list. A list is packed values that each end with a
// Separator, packed again, so that it is one field and sorts item by item.
func PackItem(dst, value []byte) []byte {
	if needsEscape(value) {
		dst = Pack(dst, Pack(nil, value))
	} else {
		dst = append(dst, value...)
	}
	return endItem(dst)
}

func endItem(list []byte) []byte { return append(list, escape, Separator+escape) }

// AllEmpty reports whether every value of a list is empty.
func AllEmpty(list []byte) bool {
	for len(list) >= 2 && list[0] == escape && list[1] == Separator+escape {
		list = list[2:]
	}
	return len(list) == 0
}

// Items yields the values of a list.
func Items(list []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start, at := 0, 0; at < len(list); at += 2 {
			at += bytes.IndexByte(list[at:], escape)
			if list[at+1] != Separator+escape {
				continue
			}
			if !yield(Unpack(Unpack(list[start:at]))) {
				return
			}
			start = at + 2
		}
	}
}
