package column

import "golang.org/x/sys/cpu"

// HasVectors reports whether this processor can run the loops that are written for AVX2.
var HasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
