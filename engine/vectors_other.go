//go:build !amd64 || purego

package engine

func (*rankSums) addUsualSevens(_, boards *Column) (rest handSet) {
	return firstHands(len(boards.Spans))
}
func (*rankSums) addUsualSuitless(holes *Column) (rest handSet) { return firstHands(len(holes.Spans)) }
