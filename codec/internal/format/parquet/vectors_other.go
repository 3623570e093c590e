//go:build !amd64 || purego

package parquet

const hasVectors = false

func unpackGroups([]uint32, []byte, int) (done int, greatest uint32) { return 0, 0 }

func decodeUsualTags(out, _ []byte) (length, used int) { return len(out), 0 }
