//go:build !purego

package marks

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

func find(text []byte, into *offsets) (count int, isASCII bool) {
	if hasVectors {
		return findByVectors(text, into)
	}
	return findByWords(text, into)
}

// findByVectors is findByWords with AVX2. The text must not be empty.
//
//go:noescape
func findByVectors(text []byte, into *offsets) (count int, isASCII bool)
