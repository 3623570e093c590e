//go:build !amd64 || purego

package column

func countSurelyClean(*Cells) int { return 0 }
