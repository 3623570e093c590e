//go:build !purego

package column

// countSurelyClean counts the first cells for as long as a quick look shows each to be clean.
func countSurelyClean(cells *Cells) int {
	if !HasVectors {
		return 0
	}
	return countCleanByVectors(cells, &doubtfulSeconds)
}

// doubtfulSeconds has, for each first byte of a character of three bytes, the least and the greatest second byte that is
// left to IsClean. Those may begin white space, a surrogate, U+FEFF, U+FFFD, or a character that has a shorter form.
var doubtfulSeconds = [2][16]byte{
	{0x0: 0x80, 0x1: 0x9a, 0x2: 0x80, 0x3: 0x80, 0xd: 0xa0, 0xf: 0xbb},
	{0x0: 0x9f, 0x1: 0x9a, 0x2: 0x81, 0x3: 0x80, 0xd: 0xbf, 0xf: 0xbf},
}

// countCleanByVectors also stops at a character below U+00C0 or beyond U+FFFF that is not ASCII, and near the end of the data's capacity.
//
//go:noescape
func countCleanByVectors(cells *Cells, seconds *[2][16]byte) (done int)
