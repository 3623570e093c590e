package engine

var omaha = newRules(Rules{
	name:    "omaha",
	summary: "exactly two of 4 to 6 hole cards and three of 3 to 5 board cards",
	classes: 7462,
	order:   highOrder,
	judge:   holdem.judge,
	shape:   omahaCards,
	flushes: true,
})

var omahaLow = newRules(Rules{
	name:    "omaha-low",
	summary: "omaha's low hand, eight or better; hands with no low tie for last",
	classes: 57,
	order:   []category{low, noLow},
	judge:   judgeEightOrBetter,
	shape:   omahaCards,
	lowball: true,
})
