package sorter

import (
	"math"
	"math/bits"
)

// maxLists is the most ascending lists that are merged. Beyond it the radix
// sort is as fast; see BenchmarkOrder.
const maxLists = 32

// mergeLists orders refs if they consist of at most maxLists ascending lists.
//
// Each node of the tree holds the loser of its match: a word, with the number
// of its list instead of the offset. Replaying a match is then a min and a
// max, with no branch to mispredict.
func mergeLists(refs, spare []ref) (merged bool) {
	var next, end [maxLists]int
	lists := 1
	for i := 1; i < len(refs); i++ {
		if refs[i]|offsetMask < refs[i-1] {
			if lists == maxLists {
				return false
			}
			end[lists-1], next[lists] = i, i
			lists++
		}
	}
	if lists == 1 {
		return true
	}
	end[lists-1] = len(refs)

	head := func(list ref) ref {
		if next[list] == end[list] {
			return math.MaxUint64
		}
		return refs[next[list]]&^offsetMask | list
	}
	leaves := ref(1)
	for int(leaves) < lists {
		leaves *= 2
	}
	var losers [maxLists]ref
	var winners [2 * maxLists]ref
	for list := range leaves {
		winners[leaves+list] = head(list)
	}
	for node := leaves - 1; node > 0; node-- {
		left, right := winners[2*node], winners[2*node+1]
		winners[node], losers[node] = min(left, right), max(left, right)
	}

	winner := winners[1]
	for i := range spare {
		list := winner % maxLists
		spare[i] = refs[next[list]]
		next[list]++
		winner = head(list)
		for node := (leaves + list) / 2; node > 0; node /= 2 {
			winner, losers[node%maxLists] = minMax(winner, losers[node%maxLists])
		}
	}
	copy(refs, spare)
	return true
}

// minMax returns the smaller and the larger ref without a branch. The compiler would
// turn the built-in min and max into a branch here, because the winner is then used
// as an index.
func minMax(a, b ref) (winner, loser ref) {
	_, bWins := bits.Sub64(uint64(b), uint64(a), 0)
	swap := (a ^ b) & -ref(bWins)
	return a ^ swap, b ^ swap
}
