//go:build !purego

package parquet

import (
	"math"

	"github.com/showdown/showdown/codec/column"
)

var hasVectors = column.HasVectors

// An unpacking says how to spread eight packed numbers of one width over a vector. Each half of the vector is loaded with four of them.
type unpacking struct {
	bytes  [32]byte  // for each number, the four bytes of its half that hold it
	shifts [8]uint32 // and where in the first of those bytes it begins
	mask   uint32
}

// maxVectorWidth is the most bits that always lie within four bytes.
const maxVectorWidth = 25

var unpackings = func() (all [maxVectorWidth + 1]unpacking) {
	for width := range all {
		u := &all[width]
		for i := range u.shifts {
			bit := i*width - i/4*(width/2)*8
			u.shifts[i], u.mask = uint32(bit%8), 1<<width-1
			for j := range 4 {
				u.bytes[4*i+j] = byte(bit/8 + j)
			}
		}
	}
	return all
}()

// unpackGroups unpacks the first numbers, eight at a time, as far as it can load them within the data.
// It returns their count and the greatest of them.
func unpackGroups(dst []uint32, data []byte, width int) (done int, greatest uint32) {
	const group, reach = 8, 32
	if !hasVectors || width == 0 || width > maxVectorWidth || len(data) < reach || len(dst) < group {
		return 0, 0
	}
	done = group * min(len(dst)/group, 1+(len(data)-reach)/width)
	return done, unpackByVectors(dst[:done], data, width, &unpackings[width])
}

//go:noescape
func unpackByVectors(dst []uint32, data []byte, width int, how *unpacking) (greatest uint32)

// A snappyTag is what the first byte of a tag says. For a literal, the distance only has to pass the checks of a copy.
type snappyTag struct {
	length       uint8 // or 255 for a tag that is left to the plain decoder
	distance     uint16
	distanceMask uint32 // for the bytes that follow
}

var snappyTags = func() (tags [256]snappyTag) {
	for first := range tags {
		switch size, length, distance := parseSnappyTag(uint64(first)); {
		case size == maxSnappyTag || distance == isLiteral && size > 1:
			tags[first] = snappyTag{length: math.MaxUint8}
		case distance == isLiteral:
			tags[first] = snappyTag{uint8(length), maxSnappyCopy, 0}
		default:
			tags[first] = snappyTag{uint8(length), uint16(distance), 1<<(8*(size-1)) - 1}
		}
	}
	return tags
}()

// decodeUsualTags appends to the output what the first tags stand for, and returns its new length. It stops at a long literal, a
// far copy or a fault, and near the end of the input or of the output's capacity.
func decodeUsualTags(out, src []byte) (length, used int) {
	if !hasVectors {
		return len(out), 0
	}
	return decodeTagsByVectors(out, src, &snappyTags)
}

//go:noescape
func decodeTagsByVectors(out, src []byte, tags *[256]snappyTag) (length, used int)
