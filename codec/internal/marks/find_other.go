//go:build !amd64 || purego

package marks

func find(text []byte, into *offsets) (count int, isASCII bool) { return findByWords(text, into) }
