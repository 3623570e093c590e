//go:build !amd64 || purego

package marks

func find(text []byte, set *Set, into *offsets) int { return findByWords(text, set, into) }
